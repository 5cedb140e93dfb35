// Command chartdocs writes a chart's values.schema.json, and the table of values in its
// README.md, from the comments in its values.yaml.
//
//	go run ./hack/chartdocs charts/healthgate
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// The README is written by hand down to this line.
const marker = "<!-- The rest is generated from values.yaml by \"make generate\". -->\n"

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: chartdocs CHART")
		os.Exit(2)
	}
	if err := generate(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "chartdocs:", err)
		os.Exit(1)
	}
}

func generate(chart string) error {
	source, err := os.ReadFile(filepath.Join(chart, "values.yaml"))
	if err != nil {
		return err
	}
	values, err := parse(source)
	if err != nil {
		return fmt.Errorf("values.yaml: %w", err)
	}

	root := objectSchema(values)
	root["$schema"] = "http://json-schema.org/draft-07/schema#"
	schema, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(chart, "values.schema.json"), append(schema, '\n'), 0o644); err != nil {
		return err
	}

	readmePath := filepath.Join(chart, "README.md")
	readme, err := os.ReadFile(readmePath)
	if err != nil {
		return err
	}
	introduction, _, found := bytes.Cut(readme, []byte(marker))
	if !found {
		return fmt.Errorf("README.md lacks the line %q", marker)
	}
	rows, err := tableRows(values)
	if err != nil {
		return err
	}
	return os.WriteFile(readmePath, fmt.Appendf(nil, "%s%s\n| Value | Default | Meaning |\n|---|---|---|\n%s", introduction, marker, rows), 0o644)
}
