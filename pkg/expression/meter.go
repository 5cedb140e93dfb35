package expression

import (
	"slices"

	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

// budgetVariable is a name that no expression can spell.
const budgetVariable = "#budget"

type step = interpreter.InterpretableV2

// meter has a program pay for each call before it is made. CEL's own cost limit counts afterwards,
// and takes most calls on untyped values for one unit, whatever their size.
type meter struct {
	bindings map[string]*functions.Overload
	// loopConditions holds the IDs of the steps that begin a turn of a loop.
	loopConditions []int64
}

func (m meter) decorate(planned step) (step, error) {
	if slices.Contains(m.loopConditions, planned.ID()) {
		return &turn{step: planned, previous: []step{planned}}, nil
	}
	call, isCall := planned.(interpreter.InterpretableCall)
	if !isCall || slices.Contains(freeFunctions, call.Function()) {
		return planned, nil
	}
	binding := m.bindings[call.OverloadID()]
	if binding == nil {
		binding = m.bindings[call.Function()]
	}
	if binding == nil || binding.NonStrict {
		return planned, nil
	}
	priced := &pricedCall{InterpretableCall: call, binding: binding, args: slices.Clone(call.Args())}
	if slices.Contains(regexFunctions, call.Function()) {
		priced.preparePattern()
	}
	return priced, nil
}

// charge ends the evaluation if its budget does not cover a price.
func charge(frame *interpreter.ExecutionFrame, price func(limit int) int) {
	// There is no budget while constants are folded.
	found, _ := frame.ResolveName(budgetVariable)
	if budget, metered := found.(*Budget); metered && !budget.spend(price(budget.left())) {
		panic(interpreter.EvalCancelledError{Cause: interpreter.CostLimitExceeded, Message: budget.stopped})
	}
}

// turn is the condition of a loop. It poses as a call on its own last result, so that CEL's cost
// tracker drops that turn's values. The tracker would otherwise search all earlier turns at each step.
type turn struct {
	step
	previous []step
}

func (*turn) Function() string   { return "turn" }
func (*turn) OverloadID() string { return "turn" }
func (t *turn) Args() []step     { return t.previous }

func (t *turn) Eval(vars interpreter.Activation) ref.Val { return t.Exec(interpreter.AsFrame(vars)) }

func (t *turn) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	charge(frame, func(int) int { return itemWork })
	return t.step.Exec(frame)
}

type pricedCall struct {
	interpreter.InterpretableCall
	binding *functions.Overload
	args    []step
}

func (c *pricedCall) Args() []step { return c.args }

func (c *pricedCall) Eval(vars interpreter.Activation) ref.Val {
	return c.Exec(interpreter.AsFrame(vars))
}

func (c *pricedCall) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	args := make([]ref.Val, len(c.args))
	for i, arg := range c.args {
		args[i] = arg.Exec(frame)
		if types.IsUnknownOrError(args[i]) {
			return args[i]
		}
	}
	charge(frame, func(limit int) int { return price(c.Function(), args, limit) })
	switch b := c.binding; {
	case c.Function() == operators.Equals:
		return types.Equal(args[0], args[1])
	case c.Function() == operators.NotEquals:
		return types.Bool(types.Equal(args[0], args[1]) != types.True)
	case b.OperandTrait != 0 && !args[0].Type().HasTrait(b.OperandTrait):
	case len(args) == 1 && b.Unary != nil:
		return b.Unary(args[0])
	case len(args) == 2 && b.Binary != nil:
		return b.Binary(args[0], args[1])
	case b.Function != nil:
		return b.Function(args...)
	}
	return types.NewErr("no such overload: %s", c.Function())
}

// preparePattern deals with CEL's replacing a call that has a constant pattern by one that keeps the
// compiled pattern, and the arguments. The text then pays. A pattern too big to keep is hidden from CEL.
func (c *pricedCall) preparePattern() {
	constant, isConstant := c.args[1].(interpreter.InterpretableConst)
	if !isConstant {
		return
	}
	pattern := text(constant.Value())
	if size := patternSize(pattern); size <= 4*len(pattern)+itemWork {
		c.args[0] = &searchedText{c.args[0], size}
	} else {
		c.args[1] = struct{ step }{constant}
	}
}

type searchedText struct {
	step
	patternSize int
}

func (s *searchedText) Eval(vars interpreter.Activation) ref.Val {
	return s.Exec(interpreter.AsFrame(vars))
}

func (s *searchedText) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	value := s.step.Exec(frame)
	charge(frame, func(int) int { return len(text(value)) * s.patternSize })
	return value
}
