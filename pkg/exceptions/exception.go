// Package exceptions holds the cases in which a gate that would deny only warns. Each is one file,
// and one line of the table.
package exceptions

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/release"
	"github.com/healthgate/healthgate/pkg/rules"
)

// table holds every exception. The first that holds is the one named. Those that read the cluster
// come after those that do not, and the override is last, so that it is used only where it is needed.
var table = []Exception{
	uncertainGate,
	warnOnly,
	advisory,
	optIn,
	ownQuorum,
	gitOpsDryRun,
	noNewSync,
	noMoreTraffic,
	trafficShift,
	existingReference,
	restart,
	replacement,

	batchRepair,
	sameFailingShare,
	saferTraffic,
	sameKustomization,
	controllerWrite,
	rollback,
	fixForward,
	goneReference,
	prunedSecret,
	admittedRelease,
	cycle,
	override,
}

// ID names an exception in metrics, audit annotations and JSON output.
type ID string

// Exception turns a denial into a warning.
type Exception struct {
	ID        ID
	AppliesTo checks.Class
	// Reads says that the exception asks the API server, or rests on what was confirmed there. Where
	// one that does not read holds, nothing is confirmed.
	Reads bool
	// Scope says for what the answer is remembered.
	Scope Scope
	// Lists, if set, returns the kinds that the exception lists for an object that has a rule.
	Lists func(*rules.Rule) []schema.GroupKind
	// Holds returns an error if it cannot tell. The change is then not denied, and counts as unchecked.
	Holds func(context.Context, Denial) (Ruling, error)
}

// Scope is what an exception's answer depends on.
type Scope int

// An answer may differ from gate to gate, from result to result, or only from change to change.
const (
	PerGate Scope = iota
	PerResult
	PerChange
)

// Ruling is an exception's answer.
type Ruling struct {
	Holds bool
	// Note says why the gate does not deny. Where the exception does not hold, it may tell the
	// requester why not.
	Note string
}

// holdsIf returns the answer of an exception that needs no note when it does not hold.
func holdsIf(holds bool, note string) (Ruling, error) {
	if !holds {
		return Ruling{}, nil
	}
	return Ruling{Holds: true, Note: note}, nil
}

// Case is one change, and all that an exception may look at. It is not safe for concurrent use.
type Case struct {
	*checks.Subject
	Engine  *gate.Engine
	Readers graph.Readers
	History history.Source
	// Batch is nil for a change on its own, and Admission for one that is not Helm's.
	Batch     Batch
	Admission func(context.Context) (release.Admission, error)
	// Namespace is the changed object's. It is never nil.
	Namespace *graph.Record

	remembered map[question]answer
	shares     *shares
	oldLinks   oldLinks
	cycleSteps int
	gates      currentGates
	// Components, unless nil, is shared by the cases of one survey.
	Components *Components
}

// Denial is a result that a gate would deny.
type Denial struct {
	*Case
	Result *checks.Result
	Gate   *gate.Gate
	// GateErr is why it is not certain that the gate applies.
	GateErr error
}

// Outcome is what the table makes of a denial.
type Outcome struct {
	// ID is the exception that lifts the denial, or "" if the denial stands.
	ID ID
	// Note is the exception's. Where the denial stands, it says why one that was asked for does not hold.
	Note string
	// Err is set if the denial is lifted only because it could not be told whether the exception holds.
	Err error
}

// Lift asks every exception about a denial that has been confirmed.
func Lift(ctx context.Context, d Denial) Outcome { return lift(ctx, d, true) }

// LiftWithoutReads asks only the exceptions that need nothing from the API server.
func LiftWithoutReads(ctx context.Context, d Denial) Outcome { return lift(ctx, d, false) }

func lift(ctx context.Context, d Denial, mayRead bool) (outcome Outcome) {
	var untold Outcome
	for i := range table {
		exception := &table[i]
		if exception.AppliesTo&d.Result.Class == 0 || exception.Reads && !mayRead {
			continue
		}
		switch ruling, err := d.ask(ctx, exception); {
		case err != nil && untold.Err == nil:
			// A later exception may yet hold for certain, and the change then does not count as unchecked.
			untold, mayRead = Outcome{exception.ID, err.Error(), err}, exception.Reads
		case ruling.Holds:
			return Outcome{ID: exception.ID, Note: ruling.Note}
		case ruling.Note != "":
			outcome.Note = ruling.Note
		}
	}
	if untold.Err != nil {
		return untold
	}
	return outcome
}

type question struct {
	exception *Exception
	result    *checks.Result
}

type answer struct {
	ruling Ruling
	err    error
}

func (d Denial) ask(ctx context.Context, exception *Exception) (Ruling, error) {
	q := question{exception: exception}
	switch exception.Scope {
	case PerGate:
		return exception.Holds(ctx, d)
	case PerResult:
		q.result = d.Result
	}
	a, known := d.remembered[q]
	if !known {
		a.ruling, a.err = exception.Holds(ctx, d)
		if d.remembered == nil {
			d.remembered = map[question]answer{}
		}
		d.remembered[q] = a
	}
	return a.ruling, a.err
}

// Lists returns the kinds that healthgate must be allowed to list before it can deny a change to an
// object that has a rule.
func Lists(rule *rules.Rule) (listed []schema.GroupKind) {
	for _, exception := range table {
		if exception.Lists != nil {
			listed = append(listed, exception.Lists(rule)...)
		}
	}
	return listed
}
