package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/healthgate/healthgate/pkg/health"
)

// Selection picks parts of a target. An empty field selects all.
type Selection struct {
	Part      string
	Port      int32
	Hostnames []string
}

// Fingerprint is equal for equal selections, and "" for one that selects all.
func (s Selection) Fingerprint() string {
	if s.Port == 0 && len(s.Hostnames) == 0 {
		return s.Part
	}
	return s.Part + ":" + strconv.Itoa(int(s.Port)) + ":" + strings.Join(s.Hostnames, ",")
}

// Selects says whether a part is among those picked.
func (s Selection) Selects(part *health.Part) bool {
	return (s.Part == "" || s.Part == part.Name) &&
		(s.Port == 0 || part.Port == 0 || s.Port == part.Port) &&
		(len(s.Hostnames) == 0 || part.Hostname == "" ||
			slices.ContainsFunc(s.Hostnames, func(name string) bool { return covers(name, part.Hostname) || covers(part.Hostname, name) }))
}

// covers follows Gateway API: a leading "*." stands for one or more labels.
func covers(pattern, hostname string) bool {
	if suffix, wild := strings.CutPrefix(pattern, "*"); wild {
		return strings.HasSuffix(hostname, suffix)
	}
	return pattern == hostname
}
