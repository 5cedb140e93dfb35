// Package ruletest runs health_test.yaml files, which have Argo CD's format with some additions.
package ruletest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
)

// CaseFile is the name of a file of cases.
const CaseFile = "health_test.yaml"

// Case is an object and what its script should say of it.
type Case struct {
	// File is the path of the health_test.yaml that holds the case.
	File   string
	Name   string
	Object *object.Object
	Want   Expectation
	// Err is why the case could not be read.
	Err error
}

// Expectation is a script's result. Fields left out are not compared, but for the status and the
// message of the whole object.
type Expectation struct {
	Status           health.Status `json:"status"`
	Message          *string       `json:"message"`
	Since            *string       `json:"since"`
	DegradedAfter    *string       `json:"degradedAfter"`
	Serving          *bool         `json:"serving"`
	Provisional      *bool         `json:"provisional"`
	Waiting          *bool         `json:"waiting"`
	Final            *bool         `json:"final"`
	Transient        *bool         `json:"transient"`
	SinceStatusWrite *bool         `json:"sinceStatusWrite"`
	Idle             *bool         `json:"idle"`
	Outage           *bool         `json:"outage"`
	ExplainedBy      []string      `json:"explainedBy"`
	Later            []Expectation `json:"later"`
	Parts            []Part        `json:"parts"`
}

// Part is what is expected of one part.
type Part struct {
	Expectation
	Name     string  `json:"name"`
	Type     *string `json:"type"`
	Hostname *string `json:"hostname"`
	Port     *int32  `json:"port"`
}

// Load reads the cases of every health_test.yaml in a tree.
func Load(tree fs.FS) (cases []Case, err error) {
	err = walk(tree, func(file string) error {
		if path.Base(file) == CaseFile {
			cases = append(cases, loadFile(tree, file)...)
		}
		return nil
	})
	return cases, err
}

// walk visits each file outside hidden folders.
func walk(tree fs.FS, visit func(file string) error) error {
	return fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			return visit(file)
		case file != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		}
		return nil
	})
}

// writtenCase is a case as its file has it.
type writtenCase struct {
	Name         string          `json:"name"`
	InputPath    string          `json:"inputPath"`
	Object       json.RawMessage `json:"object"`
	HealthStatus Expectation     `json:"healthStatus"`
}

// readCases returns the cases of all of a file's documents.
func readCases(tree fs.FS, file string) (tests []writtenCase, err error) {
	text, err := manifest.ReadText(tree, file)
	if err != nil {
		return nil, err
	}
	documents, err := manifest.Documents(text)
	for _, document := range documents {
		var content struct {
			Tests []writtenCase `json:"tests"`
		}
		err = errors.Join(err, yaml.Unmarshal(document, &content))
		tests = append(tests, content.Tests...)
	}
	return tests, err
}

func loadFile(tree fs.FS, file string) (cases []Case) {
	tests, err := readCases(tree, file)
	if err == nil && len(tests) == 0 {
		err = errors.New(`it lists no "tests"`)
	}
	if err != nil {
		return []Case{{File: file, Err: err}}
	}
	for i, test := range tests {
		c := Case{File: file, Name: test.Name, Want: test.HealthStatus}
		if c.Want.Message == nil {
			c.Want.Message = new("")
		}
		switch {
		case test.Object != nil:
			c.Object, c.Err = object.Parse(string(test.Object))
		case test.InputPath != "":
			c.Object, c.Err = readObject(tree, path.Join(path.Dir(file), test.InputPath))
		default:
			c.Err = errors.New("give inputPath or object")
		}
		if c.Name == "" {
			c.Name = strings.TrimSpace(fmt.Sprintf("#%d %s", i+1, test.InputPath))
		}
		cases = append(cases, c)
	}
	return cases
}

func readObject(tree fs.FS, file string) (*object.Object, error) {
	text, err := manifest.ReadText(tree, file)
	if err != nil {
		return nil, err
	}
	objects, err := manifest.Parse(text)
	if err == nil && len(objects) == 0 {
		err = errors.New("it holds no object")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return objects[0], nil
}

// Check returns how a result differs from the expectation, or nil.
func (want Expectation) Check(got health.Result) error {
	problems := []error{
		differs("status", &want.Status, got.Status), differs("message", want.Message, got.Message),
		differs("since", want.Since, got.Since), differs("degradedAfter", want.DegradedAfter, got.DegradedAfter),
		differs("serving", want.Serving, got.Serving), differs("provisional", want.Provisional, got.Provisional),
		differs("waiting", want.Waiting, got.IsWaiting()), differs("final", want.Final, got.Final), differs("transient", want.Transient, got.Transient),
		differs("sinceStatusWrite", want.SinceStatusWrite, got.SinceStatusWrite), differs("idle", want.Idle, got.Idle), differs("outage", want.Outage, got.Outage),
	}
	if want.ExplainedBy != nil {
		problems = append(problems, differs("explainedBy", new(health.JoinExplainers(want.ExplainedBy)), got.ExplainedBy))
	}
	if want.Later != nil {
		problems = append(problems, differs("number of later verdicts", new(len(want.Later)), len(got.Later)))
	}
	for i := range min(len(want.Later), len(got.Later)) {
		if err := want.Later[i].Check(got.Later[i]); err != nil {
			problems = append(problems, fmt.Errorf("later verdict %d: %w", i+1, err))
		}
	}
	if want.Parts != nil {
		problems = append(problems, differs("number of parts", new(len(want.Parts)), len(got.Parts)))
	}
	for _, part := range want.Parts {
		if err := part.check(got.Parts); err != nil {
			problems = append(problems, fmt.Errorf("part %q: %w", part.Name, err))
		}
	}
	return errors.Join(problems...)
}

func (want Part) check(parts []health.PartResult) error {
	i := slices.IndexFunc(parts, func(part health.PartResult) bool { return part.Name == want.Name })
	if i < 0 {
		return errors.New("the script did not return it")
	}
	got := parts[i]
	return errors.Join(want.Check(got.Result), differs("type", want.Type, got.Type),
		differs("hostname", want.Hostname, got.Hostname), differs("port", want.Port, got.Port))
}

func differs[T comparable](field string, want *T, got T) error {
	if want == nil || *want == got {
		return nil
	}
	return fmt.Errorf("%s is %#v, want %#v", field, got, *want)
}
