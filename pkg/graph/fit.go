package graph

import (
	"context"
	"errors"
	"strconv"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Fit says whether a target can serve a link at all, however healthy it is: whether a grant allows the
// link, the target has its port, and a part admits the object. It takes what AssessHealth said, and
// returns no status where nothing is lacking.
func (g Graph) Fit(ctx context.Context, from object.Key, link rules.Link, judged *Assessment) (Assessment, error) {
	a := Assessment{Target: judged.Target}
	if judged.ungranted && !link.GrantOptional {
		a.lack(rules.GrantCheck, "needs a ReferenceGrant in its namespace for "+describeSource(from))
	}
	if judged.Record == nil || judged.Borrowed() {
		return a, nil
	}
	if link.Via.NeedsPort {
		if port := lackingPort(judged.Record.Ports, link); port != "" {
			a.Record = judged.Record
			a.lack(rules.PortCheck, "has no port "+port)
			return a, nil
		}
	}
	if link.Via.NeedsAttachment {
		refused, err := g.refuses(ctx, from, link.Selection, judged.Record.Parts)
		if !refused {
			return a, err
		}
		a.Record = judged.Record
		a.lack(rules.AttachmentCheck, describeUnmatched(a.Record.Parts[0].Type, link.Selection)+" that admits "+describeSource(from))
	}
	return a, nil
}

func (a *Assessment) lack(optIn, what string) {
	a.State, a.Lacks, a.OptIn = health.State{Status: health.Missing, Message: "it " + what}, what, optIn
}

func describeSource(from object.Key) string {
	if from.Namespace == "" {
		return "the kind " + from.Kind
	}
	return "the kind " + from.Kind + " from namespace " + from.Namespace
}

func lackingPort(ports health.List, link rules.Link) string {
	var digits [11]byte
	switch {
	case link.NamedPort != "" && !ports.Allows(link.NamedPort):
		return link.NamedPort
	case link.Port != 0 && !ports.Allows(string(strconv.AppendInt(digits[:0], int64(link.Port), 10))):
		return strconv.Itoa(int(link.Port))
	}
	return ""
}

// refuses says whether some parts are selected, and none of them admits an object.
func (g Graph) refuses(ctx context.Context, from object.Key, selection rules.Selection, parts []health.Part) (refused bool, err error) {
	var namespace *Record
	for i := range parts {
		admits := parts[i].Admits
		if !selection.Selects(&parts[i]) {
			continue
		}
		if admits == nil {
			return false, nil
		}
		refused = true
		if !admits.Kinds.AllowsKind(from.GroupKind()) || admits.Namespace != "" && admits.Namespace != from.Namespace {
			continue
		}
		if admits.Selector == nil {
			return false, nil
		}
		if namespace == nil {
			namespace, err = ReadNamespace(ctx, g.Source, from.Namespace)
			if err != nil && !errors.Is(err, ErrForbidden) {
				return false, err
			}
		}
		// A namespace that is unread or yet to be created may well have the labels.
		if namespace.Name == "" || admits.Selector.Matches(&namespace.Labels) {
			return false, nil
		}
	}
	return refused, nil
}
