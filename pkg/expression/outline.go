package expression

import (
	"fmt"
	"slices"

	"github.com/google/cel-go/common/ast"
)

const (
	// maxPatternSize bounds the regular expressions of one expression, which checking it compiles.
	maxPatternSize = 20_000
	// Each map with a computed key can double the size of a type, and so the time to check it.
	maxComputedMaps = 6
)

// outline is what must be known of a parsed expression before it is checked.
type outline struct {
	loopConditions            []int64
	patternSize, computedMaps int
}

func outlineOf(parsed *ast.AST) (o outline, err error) {
	ast.PostOrderVisit(parsed.Expr(), ast.NewExprVisitor(o.add))
	switch {
	case o.patternSize > maxPatternSize:
		err = fmt.Errorf("its regular expressions have more than %d instructions", maxPatternSize)
	case o.computedMaps > maxComputedMaps:
		err = fmt.Errorf("it has more than %d maps with computed keys", maxComputedMaps)
	}
	return o, err
}

func (o *outline) add(node ast.Expr) {
	switch node.Kind() {
	case ast.ComprehensionKind:
		o.loopConditions = append(o.loopConditions, node.AsComprehension().LoopCondition().ID())
	case ast.MapKind:
		if slices.ContainsFunc(node.AsMap().Entries(), func(entry ast.EntryExpr) bool { return entry.AsMapEntry().Key().Kind() != ast.LiteralKind }) {
			o.computedMaps++
		}
	case ast.CallKind:
		call := node.AsCall()
		for _, arg := range call.Args() {
			if arg.Kind() == ast.LiteralKind && slices.Contains(regexFunctions, call.FunctionName()) {
				o.patternSize += patternSize(text(arg.AsLiteral()))
			}
		}
	default:
	}
}
