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
	// The time to check a type grows steeply with its nesting too.
	maxNesting = 32
)

// outline is what must be known of a parsed expression before it is checked.
type outline struct {
	loopConditions            []int64
	patternSize, computedMaps int
	// nesting holds, by ID, the most lists and maps that the type of a node can have inside each other.
	nesting map[int64]int
}

func outlineOf(parsed *ast.AST) (o outline, err error) {
	o.nesting = map[int64]int{}
	ast.PostOrderVisit(parsed.Expr(), ast.NewExprVisitor(o.add))
	switch {
	case o.nesting[parsed.Expr().ID()] > maxNesting:
		err = fmt.Errorf("it nests lists, maps and loops more than %d deep", maxNesting)
	case o.patternSize > maxPatternSize:
		err = fmt.Errorf("its regular expressions have more than %d instructions", maxPatternSize)
	case o.computedMaps > maxComputedMaps:
		err = fmt.Errorf("it has more than %d maps with computed keys", maxComputedMaps)
	}
	return o, err
}

// add takes a node after its children.
func (o *outline) add(node ast.Expr) {
	nesting := 0
	switch node.Kind() {
	case ast.ComprehensionKind:
		loop := node.AsComprehension()
		o.loopConditions = append(o.loopConditions, loop.LoopCondition().ID())
		nesting = o.deepest(loop.IterRange()) + o.deepest(loop.AccuInit()) + o.deepest(loop.LoopStep(), loop.Result())
	case ast.ListKind:
		nesting = 1 + o.deepest(node.AsList().Elements()...)
	case ast.MapKind:
		nesting = o.addMap(node.AsMap())
	case ast.SelectKind:
		nesting = o.deepest(node.AsSelect().Operand())
	case ast.CallKind:
		nesting = o.addCall(node.AsCall())
	default:
	}
	o.nesting[node.ID()] = nesting
}

func (o *outline) addMap(literal ast.MapExpr) (nesting int) {
	computed := 0
	for _, each := range literal.Entries() {
		entry := each.AsMapEntry()
		nesting = max(nesting, o.deepest(entry.Key(), entry.Value()))
		if entry.Key().Kind() != ast.LiteralKind {
			computed = 1
		}
	}
	o.computedMaps += computed
	return 1 + nesting
}

func (o *outline) addCall(call ast.CallExpr) (nesting int) {
	for _, arg := range call.Args() {
		if arg.Kind() == ast.LiteralKind && slices.Contains(regexFunctions, call.FunctionName()) {
			o.patternSize += patternSize(text(arg.AsLiteral()))
		}
	}
	nesting = o.deepest(call.Args()...)
	if call.IsMemberFunction() {
		nesting = max(nesting, o.deepest(call.Target()))
	}
	if slices.Contains([]string{"of", "ofNonZeroValue", "type"}, call.FunctionName()) {
		nesting++
	}
	return nesting
}

func (o *outline) deepest(nodes ...ast.Expr) (nesting int) {
	for _, node := range nodes {
		nesting = max(nesting, o.nesting[node.ID()])
	}
	return nesting
}
