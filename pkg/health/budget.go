package health

import (
	"context"
	"errors"
	"time"

	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/quota"
)

const (
	// A namespace may spend budgetBurst at once, and then a twentieth of the time.
	budgetBurst = 250 * time.Millisecond
	budgetShare = 0.05
	// freeRun is what an ordinary run takes. It is not charged.
	freeRun = time.Millisecond
	// maxTurnWait is short, since a read that waits holds a slot that all namespaces share.
	maxTurnWait = time.Second
)

// ErrNotRun says that healthgate did not get to run a script. It tells nothing about the object.
var ErrNotRun = errors.New("its health rule is too slow or too busy to be run now")

// timedEvaluator is a user's script or expressions. The time leaves out any wait for the sandbox.
type timedEvaluator interface {
	evaluateTimed(obj *object.Object) (Result, time.Duration, error)
}

// Budget bounds the time that users' rules take on each namespace's objects.
type Budget struct {
	seconds *quota.Buckets
	turns   quota.Turns
}

// NewBudget returns a budget of which nothing is spent.
func NewBudget() *Budget { return &Budget{seconds: quota.New(budgetBurst.Seconds(), budgetShare)} }

// Limit returns an evaluator that fails with ErrNotRun in a namespace that has spent its time.
func (b *Budget) Limit(evaluator Evaluator) Evaluator {
	if timed, isTimed := evaluator.(timedEvaluator); isTimed {
		return limited{b, timed}
	}
	return evaluator
}

type limited struct {
	*Budget
	evaluator timedEvaluator
}

func (l limited) Evaluate(obj *object.Object) (Result, error) {
	if obj.Namespace == "" {
		result, _, err := l.evaluator.evaluateTimed(obj)
		return result, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), maxTurnWait)
	defer cancel()
	end, err := l.turns.Take(ctx, obj.Namespace)
	if err != nil {
		return Result{}, ErrNotRun
	}
	defer end()
	if l.seconds.Left(obj.Namespace) <= 0 {
		return Result{}, ErrNotRun
	}
	result, took, err := l.evaluator.evaluateTimed(obj)
	l.seconds.Spend(obj.Namespace, max(took-freeRun, 0).Seconds())
	return result, err
}
