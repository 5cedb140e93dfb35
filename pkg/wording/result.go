// Package wording puts findings into words, and tells each audience only what it may learn.
package wording

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Text is a problem and its chain of causes, each on one line and safe to print.
type Text struct {
	Problem string
	Causes  []string
}

// Audience is whoever reads a text. They may read all that is in the changed object's namespace.
type Audience struct {
	Namespace string
	// MayGet says whether they may read an object elsewhere. Nil says that they may read none.
	MayGet func(object.Key) bool
}

func (a Audience) mayRead(key object.Key) bool {
	return !graph.Outside(key, a.Namespace) || a.MayGet != nil && a.MayGet(key)
}

// Unrestricted is the audience that may read everything that was read for it.
var Unrestricted = Audience{MayGet: func(object.Key) bool { return true }}

// Explain says what is wrong with a result, and why. The status is the result's as a gate sees it.
func (a Audience) Explain(ctx context.Context, reader graph.Graph, result *checks.Result, status health.Status) Text {
	text := Text{Problem: a.Problem(result, status, reader.Now)}
	if result.Record != nil && a.mayRead(result.Record.Key) {
		text.Causes = a.causes(ctx, reader, result.Assessment)
	}
	return text
}

// Problem is Explain without the causes.
func (a Audience) Problem(result *checks.Result, status health.Status, now time.Time) string {
	return display.Clean(a.problem(result, status, now))
}

func (a Audience) problem(result *checks.Result, status health.Status, now time.Time) string {
	// What is said without a record is healthgate's own word, not the target's.
	switch readable := result.Record == nil || a.mayRead(result.Record.Key) || result.IsSignalPart(a.Namespace); {
	case result.Summary != "":
		return result.Summary + a.nameMembers(result.Members, now)
	case result.Err != nil:
		return result.Subject() + " was not checked: " + result.Err.Error()
	case result.Shortfall != "" && readable && result.Detail != "":
		return result.Subject() + " " + result.Shortfall + ": " + result.Detail
	case result.Shortfall != "":
		return result.Subject() + " " + result.Shortfall
	case !readable && result.Lacks == "":
		return result.Subject() + " is " + string(status)
	}
	shown := result.Assessment
	shown.Status = status
	if result.Borrowed() {
		// The first cause is the provider, with this same message.
		shown.Message = ""
	}
	return result.Subject() + Describe(shown, now)
}

// causes ends with the first cause that the audience may not read, of which it gives only the status.
func (a Audience) causes(ctx context.Context, reader graph.Graph, effect graph.Assessment) (lines []string) {
	visible := func(link rules.Link) bool {
		return !reader.Probes(link, a.Namespace) || a.mayRead(reader.Kinds.Scope(link.Target))
	}
	for _, cause := range reader.Causes(ctx, effect, visible) {
		if cause.Record != nil && !a.mayRead(cause.Target) {
			return append(lines, display.Clean(cause.Target.String()+" is "+string(cause.Status)))
		}
		cause.Since = time.Time{}
		lines = append(lines, display.Clean(cause.Target.String()+Describe(cause, reader.Now)))
	}
	return lines
}

func (a Audience) nameMembers(members graph.Selection, now time.Time) string {
	var named []string
	for _, member := range members[:min(len(members), maxNamed)] {
		if state := member.At(now); state.Status != health.Healthy && a.mayRead(member.Key) {
			named = append(named, member.Name+" is "+string(state.Status))
		}
	}
	if len(named) == 0 {
		return ""
	}
	if more := len(members) - len(named); more > 0 {
		named = append(named, fmt.Sprintf("and %d more", more))
	}
	return ": " + strings.Join(named, ", ")
}
