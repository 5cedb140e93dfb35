package expression

import (
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// maxDepth bounds the nesting of an argument, since each level of JSON is scanned again for the next.
const maxDepth = 64

var (
	// freeFunctions take the same time for any argument.
	freeFunctions  = []string{operators.LogicalNot, "dyn", "type", "hasValue", "value", "optional.of", "optional.ofNonZeroValue", "first", "last"}
	regexFunctions = []string{"matches", "find", "findAll"}

	exponents, precisions = regexp.MustCompile(`[eE][-+]?(\d+)`), regexp.MustCompile(`%\.(\d+)`)
)

// price returns the most work that a call can take. Past limit, any number above it will do.
func price(function string, args []ref.Val, limit int) int {
	switch function {
	case "size":
		return len(text(args[0])) / 8
	case "startsWith", "endsWith":
		return len(text(args[1]))
	case operators.Add:
		return length(args[0]) + length(args[1])
	case "cel.@mapInsert":
		return length(args[1])
	case operators.Equals, operators.NotEquals:
		if !isContainer(args[0]) || !isContainer(args[1]) {
			return min(length(args[0]), length(args[1])) / 8
		}
		return weight(args[0], limit, 0)
	case operators.In:
		if _, isMap := args[1].(traits.Mapper); isMap {
			return length(args[0])
		}
	}
	read := 0
	for _, arg := range args {
		read += weight(arg, limit-read, 0)
	}
	if read > limit {
		return read
	}
	return read + beyondReading(function, args, read)
}

// beyondReading returns the work of a function that does more than read its arguments once.
func beyondReading(function string, args []ref.Val, read int) int {
	if len(args) == 0 {
		return 0
	}
	subject, operand := text(args[0]), text(args[min(1, len(args)-1)])
	switch function {
	case "matches", "find", "findAll":
		if len(operand) > maxPatternSize {
			return maxWork
		}
		return patternSize(operand) * (len(subject) + 4*itemWork)
	case "indexOf", "lastIndexOf":
		return len(subject) * len(operand) / 8
	case "replace":
		return (strings.Count(subject, operand) + 1) * len(text(args[2]))
	case "split":
		return strings.Count(subject, operand) * itemWork
	case "join":
		return count(args[0]) * len(operand)
	case "sets.contains", "sets.intersects", "sets.equivalent":
		return min(count(args[0]), count(args[1])) * read / 4
	case "distinct":
		return count(args[0]) * read / 8
	case "sort", "@sortByAssociatedKeys":
		return 8 * read
	case "lists.range":
		items, _ := args[0].(types.Int)
		return int(max(0, min(items, maxWork))) * 2 * itemWork
	case "format":
		return sumOfNumbers(precisions, subject) + count(args[1])*32*itemWork
	case "quantity", "isQuantity":
		digits := min(len(subject)+sumOfNumbers(exponents, subject), maxWork)
		return digits * digits
	}
	return 0
}

func sumOfNumbers(pattern *regexp.Regexp, in string) (sum int) {
	for _, match := range pattern.FindAllStringSubmatch(in, -1) {
		number, _ := strconv.Atoi(match[1]) // Too large a number gives the largest.
		sum += min(number, maxWork)
	}
	return sum
}

func text(value ref.Val) string {
	s, _ := value.(types.String)
	return string(s)
}

func isContainer(value ref.Val) bool {
	switch value.(type) {
	case traits.Lister, traits.Mapper, *types.Optional:
		return true
	}
	return false
}

func count(value ref.Val) int {
	if sized, hasSize := value.(traits.Sizer); hasSize {
		size, _ := sized.Size().(types.Int)
		return int(size)
	}
	return 0
}

// length is the work of copying a value, but not what it holds.
func length(value ref.Val) int {
	switch value := value.(type) {
	case types.String:
		return len(value)
	case traits.MutableLister:
		// A loop adds to its result in place.
		return 0
	case traits.Lister, traits.Mapper:
		return count(value) * itemWork
	}
	return count(value)
}

// weight is the work of reading all of a value. It stops once that passes limit.
func weight(value ref.Val, limit, depth int) int {
	if optional, isOptional := value.(*types.Optional); isOptional && optional.HasValue() {
		return weight(optional.GetValue(), limit, depth)
	}
	items, isIterable := value.(traits.Iterable)
	if !isIterable {
		return length(value)
	} else if depth > maxDepth {
		return maxWork + 1
	}
	fields, isMap := value.(traits.Mapper)
	total := 2 * count(value) * itemWork
	for each := items.Iterator(); total <= limit && each.HasNext() == types.True; {
		item := each.Next()
		total += weight(item, limit-total, depth+1)
		if isMap {
			total += 2*itemWork + weight(fields.Get(item), limit-total, depth+1)
		}
	}
	return total
}

// patternSize estimates the instructions of a regular expression, without compiling it.
func patternSize(pattern string) int {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return len(pattern)
	}
	return max(len(pattern)/4, instructions(parsed))
}

func instructions(node *syntax.Regexp) int {
	size := 1 + len(node.Rune)/8
	if node.Op == syntax.OpLiteral {
		size = len(node.Rune)
	}
	for _, sub := range node.Sub {
		size += instructions(sub)
	}
	return size * max(1, node.Min, node.Max)
}
