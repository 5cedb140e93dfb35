package checks

import (
	"sync"

	"github.com/healthgate/healthgate/pkg/object"
)

// Quorums remembers the unmet quorums of a survey, which would otherwise count each one's members again
// for every object that requires it. It suits only a source and a time that do not change.
type Quorums struct{ unmet sync.Map }

type quorumIn struct {
	requirement *Requirement
	namespace   string
}

type unmetQuorum struct {
	result Result
	short  map[object.Key]bool
}

func (s *Quorums) recall(q *Requirement, namespace string, subject object.Key) (result Result, known bool) {
	if s == nil {
		return result, false
	}
	stored, _ := s.unmet.Load(quorumIn{q, namespace})
	quorum, known := stored.(unmetQuorum)
	quorum.result.IncludesSelf = quorum.short[subject]
	return quorum.result, known
}

func (s *Quorums) remember(q *Requirement, namespace string, result Result) {
	if s == nil || q.spec.SameImages {
		return
	}
	short := make(map[object.Key]bool, len(result.Members))
	for _, member := range result.Members {
		short[member.Key] = true
	}
	s.unmet.Store(quorumIn{q, namespace}, unmetQuorum{result, short})
}
