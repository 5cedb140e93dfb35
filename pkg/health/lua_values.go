package health

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	lua "github.com/yuin/gopher-lua"
)

// maxParts bounds what one object costs the index. A Gateway has at most 64 listeners.
const maxParts = 256

// maxLater and maxExplainers bound the other lists of a result.
const maxLater, maxExplainers = 4, 16

// luaDecoder turns JSON into tables in one pass. As in Argo CD, null is nil and vanishes from lists.
type luaDecoder struct {
	text   strings.Reader
	tokens jsontext.Decoder
	// pending holds the names and values of the tables being read, so that each is made at its size.
	pending []lua.LValue
}

func (s *luaState) decode(text string, skip *skippedFields) (lua.LValue, error) {
	d := &s.decoder
	d.text.Reset(text)
	d.tokens.Reset(&d.text, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	defer func() {
		d.text.Reset("")
		clear(d.pending[:cap(d.pending)])
		d.pending = d.pending[:0]
	}()
	return s.decodeValue(skip)
}

func (s *luaState) decodeValue(skip *skippedFields) (lua.LValue, error) {
	tokens := &s.decoder.tokens
	token, err := tokens.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '"':
		return lua.LString(token.String()), nil
	case '0':
		number, err := token.Float()
		return lua.LNumber(number), err
	case 't', 'f':
		return lua.LBool(token.Bool()), nil
	case '{':
		return s.decodeTable(skip, '}')
	case '[':
		return s.decodeTable(skip, ']')
	}
	return lua.LNil, nil
}

func (s *luaState) decodeTable(skip *skippedFields, closing jsontext.Kind) (lua.LValue, error) {
	d := &s.decoder
	start := len(d.pending)
	for d.tokens.PeekKind() != closing {
		if err := s.decodeEntry(skip, closing == '}'); err != nil {
			return nil, err
		}
	}
	values := d.pending[start:]
	d.pending = d.pending[:start]
	var table *lua.LTable
	if closing == ']' {
		table = s.CreateTable(len(values), 0)
		for _, item := range values {
			table.Append(item)
		}
	} else {
		table = s.CreateTable(0, len(values)/2)
		for i := 0; i < len(values); i += 2 {
			table.RawSetH(values[i], values[i+1])
		}
	}
	_, err := d.tokens.ReadToken()
	return table, err
}

// decodeEntry adds an item, or a field's name and value, to what is pending.
func (s *luaState) decodeEntry(skip *skippedFields, named bool) error {
	d := &s.decoder
	var name string
	if named {
		token, err := d.tokens.ReadToken()
		if err != nil {
			return err
		}
		name = token.String()
		skip = skip.field(name)
		if skip != nil && skip.whole {
			return d.tokens.SkipValue()
		}
	}
	value, err := s.decodeValue(skip)
	if value == lua.LNil || err != nil {
		return err
	}
	if named {
		d.pending = append(d.pending, lua.LString(name))
	}
	d.pending = append(d.pending, value)
	return nil
}

// readResult follows Argo CD: nothing returned is an empty status, and an invalid status is
// Unknown.
func readResult(value lua.LValue) (Result, error) {
	table, ok := value.(*lua.LTable)
	if value == lua.LNil {
		return Result{}, nil
	} else if !ok {
		return Result{}, fmt.Errorf("the script returned a %s, not a table", value.Type())
	}
	if first, _ := table.Next(lua.LNil); first == lua.LNil {
		return Result{}, nil
	}
	result := readState(table)
	result.ObservedGeneration = int64(lua.LVAsNumber(table.RawGetString("observedGeneration")))
	if later, ok := table.RawGetString("later").(*lua.LTable); ok {
		for i := range min(later.Len(), maxLater) {
			if state, ok := later.RawGetInt(i + 1).(*lua.LTable); ok {
				result.Later = append(result.Later, readState(state))
			}
		}
	}
	result.Ports = readList(table, "ports")
	parts, ok := table.RawGetString("parts").(*lua.LTable)
	if !ok {
		return result, nil
	}
	if parts.Len() > maxParts {
		return Result{}, fmt.Errorf("the script returned %d parts; the limit is %d", parts.Len(), maxParts)
	}
	result.Parts = make([]PartResult, parts.Len())
	for i := range result.Parts {
		part, ok := parts.RawGetInt(i + 1).(*lua.LTable)
		if !ok {
			return Result{}, fmt.Errorf("part %d is not a table", i+1)
		}
		result.Parts[i] = PartResult{
			Result: readState(part), Type: textOf(part, "type"), Name: textOf(part, "name"),
			Hostname: textOf(part, "hostname"), Port: int32(lua.LVAsNumber(part.RawGetString("port"))), Admits: readAdmits(part),
		}
	}
	return result, nil
}

func readState(table *lua.LTable) Result {
	known := slices.Index(Statuses, Status(textOf(table, "status")))
	if known < 0 {
		return Result{Status: Unknown, Message: "Lua returned an invalid health status"}
	}
	return Result{
		Status:           Statuses[known],
		Message:          textOf(table, "message"),
		Since:            textOf(table, "since"),
		DegradedAfter:    textOf(table, "degradedAfter"),
		Serving:          lua.LVAsBool(table.RawGetString("serving")),
		Provisional:      lua.LVAsBool(table.RawGetString("provisional")),
		Waiting:          readAnswer(table.RawGetString("waiting")),
		Final:            lua.LVAsBool(table.RawGetString("final")),
		Idle:             lua.LVAsBool(table.RawGetString("idle")),
		Outage:           lua.LVAsBool(table.RawGetString("outage")),
		Transient:        lua.LVAsBool(table.RawGetString("transient")),
		ExplainedBy:      readExplainers(table.RawGetString("explainedBy")),
		SinceStatusWrite: lua.LVAsBool(table.RawGetString("sinceStatusWrite")),
	}
}

func readAnswer(value lua.LValue) Answer {
	switch value {
	case lua.LTrue:
		return Yes
	case lua.LFalse:
		return No
	}
	return Unsaid
}

func readExplainers(value lua.LValue) string {
	list, ok := value.(*lua.LTable)
	if !ok {
		return ""
	}
	names := make([]string, min(list.Len(), maxExplainers))
	for i := range names {
		names[i] = truncate(lua.LVAsString(list.RawGetInt(i + 1)))
	}
	return JoinExplainers(names)
}

func textOf(table *lua.LTable, key string) string {
	return lua.LVAsString(table.RawGetString(key))
}
