package manifest

import (
	"fmt"
	"strings"

	yamlnodes "go.yaml.in/yaml/v3"
)

// With its aliases written out, a stream may take this many times its own size, and aliasAllowance more.
const maxAliasGrowth, aliasAllowance = 10, 256 << 10

var errAliases = fmt.Errorf("its YAML aliases make it more than %d times as large, which is the limit", maxAliasGrowth)

// checkAliases measures a stream without expanding it. The parser's own limit counts nodes, not bytes,
// and starts again with each document.
func checkAliases(text string) error {
	if !strings.Contains(text, "&") || !strings.Contains(text, "*") {
		return nil
	}
	sizes := expansion{limit: maxAliasGrowth*len(text) + aliasAllowance, anchors: map[*yamlnodes.Node]int{}}
	decoder, total := yamlnodes.NewDecoder(strings.NewReader(text)), 0
	for total <= sizes.limit {
		var document yamlnodes.Node
		if decoder.Decode(&document) != nil {
			return nil //nolint:nilerr // This is the end, or a fault that the real reading reports.
		}
		total += sizes.of(&document)
	}
	return errAliases
}

type expansion struct {
	limit   int
	anchors map[*yamlnodes.Node]int
}

// of returns about how many bytes a node takes when written out. It stops counting just past the limit.
func (e expansion) of(node *yamlnodes.Node) int {
	if node.Alias != nil {
		return e.anchors[node.Alias]
	}
	size := 2 + len(node.Value)
	for _, child := range node.Content {
		size = min(size+e.of(child), e.limit+1)
	}
	if node.Anchor != "" {
		e.anchors[node] = size
	}
	return size
}
