package expression

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

var testScope = NewScope("object")

// bigObject has about 250 kB.
func bigObject() *Variables {
	var env []string
	for i := range 4000 {
		env = append(env, fmt.Sprintf(`{"name":"V%d","value":"x"}`, i))
	}
	json := `{"env":[` + strings.Join(env, ",") + `],"text":"` + strings.Repeat("a", 130_000) + `","n":2,"kind":"Pod"}`
	return NewVariables(func(string) string { return json })
}

func compile(tb testing.TB, source string) *Expression {
	tb.Helper()
	compiled, err := testScope.Compile(source, Bool)
	if err != nil {
		tb.Fatal(err)
	}
	return compiled
}

var costly = map[string]string{
	"nested loops":  `object.env.all(a, object.env.all(b, object.kind != ''))`,
	"doubled text":  `[object.text]` + strings.Repeat(`.map(a, a + a)`, 15) + `.size() > 0`,
	"doubled list":  `[object.env]` + strings.Repeat(`.map(a, a + a)`, 15) + `.all(a, 1 in a)`,
	"shared halves": `[dyn(1)]` + strings.Repeat(`.map(a, dyn([a, a, a, a, a, a]))`, 10) + `.all(a, a == a)`,
	"comparison":    `object.env.all(a, object == object)`,
	"long pattern":  `object.text.matches('(a?){1000}b')`,
	"kept pattern":  `object.env.all(a, !object.text.matches('a+b'))`,
	"own pattern":   `object.text.matches(object.text)`,
	"replace":       `object.text.replace('a', object.text) != ''`,
	"join":          `object.env.map(a, a.name).join(object.text) != ''`,
	"indexOf":       `object.text.indexOf(object.text.substring(65000) + 'b') < 0`,
	"sets":          `sets.equivalent(object.env, object.env)`,
	"distinct":      `object.env.distinct().size() > 0`,
	"range":         `lists.range(900000).size() > 0`,
	"quantity":      `quantity('1e-999999999').isInteger()`,
	"split":         `object.env.all(a, object.text.split('').size() > 0)`,
	"huge key":      `object.env.all(a, object.env.all(b, !(object.text in ['a', 'b'])))`,
}

func TestCostlyExpressionsAreStopped(t *testing.T) {
	for name, source := range costly {
		if _, err := compile(t, source).Bool(bigObject(), &Budget{Shared: true}); !errors.Is(err, ErrTooCostly) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOrdinaryExpressionsHold(t *testing.T) {
	for _, source := range []string{
		`object.env.all(e, e.name != object.kind && e.name.matches('^V[0-9]+$'))`,
		`object.env.filter(e, e.name.endsWith('99')).map(e, e.value).size() == 40`,
		`object.env.transformMap(i, e, e.name)[7] == 'V7' && object.env.exists_one(e, e.name == 'V7')`,
		`object == object && object.env[0] != object.env[1] && object.env[0] == {'name': 'V0', 'value': 'x'}`,
		`object.?absent.orValue('a') + object.kind == 'aPod' && object.n * 2 == 4 && -object.n < 0.5`,
		`object.kind.find('[a-z]{1,63}') == 'od' && object.kind.findAll('[a-z]') == ['o', 'd'] && 'kind' in object`,
		`'%s-%d'.format([object.kind.lowerAscii(), object.n]) == 'pod-2' && object.kind in ['Pod'] && int('3') == 3`,
		`quantity('1e3').isLessThan(quantity('1Gi')) && timestamp('2020-01-01T00:00:00Z').getFullYear() == 2020`,
		`object.absent == 1 || object.text.contains('aa') && object.kind.replace('P', 'p').split('o') == ['p', 'd']`,
	} {
		if holds, err := compile(t, source).Bool(bigObject(), nil); !holds || err != nil {
			t.Errorf("%s: got %t, %v", source, holds, err)
		}
	}
}

func TestABudgetIsSharedAndEndsAtItsDeadline(t *testing.T) {
	loop, variables, shared := compile(t, `object.env.all(e, e.name != object.kind)`), bigObject(), &Budget{Shared: true}
	var err error
	for i := 0; i < 100 && err == nil; i++ {
		_, err = loop.Bool(variables, shared)
	}
	if err == nil || !strings.Contains(err.Error(), "used up their budget") {
		t.Errorf("after 100 loops: %v", err)
	}
	late := &Budget{Deadline: time.Now().Add(time.Hour)}
	expiring := NewVariables(func(name string) string {
		late.Deadline = time.Unix(1, 0)
		return variables.json(name)
	})
	if _, err := loop.Bool(expiring, late); err == nil || !strings.Contains(err.Error(), "time is up") {
		t.Errorf("past the deadline: %v", err)
	}
}

func TestWhatIsCostlyToCompileIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		`[1]` + strings.Repeat(`.map(a, {a: a})`, 7) + `.size() > 0`:    "computed keys",
		`[1]` + strings.Repeat(`.map(a, [a])`, 200) + `.size() > 0`:     "deep",
		`object.text.matches('` + strings.Repeat(`a{1000}`, 500) + `')`: "instructions",
	} {
		if _, err := testScope.Compile(source, Bool); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkCostly spends the whole budget of a namespace on one expression after another.
func BenchmarkCostly(b *testing.B) {
	for name, source := range costly {
		b.Run(name, func(b *testing.B) {
			compiled := compile(b, source)
			b.ReportAllocs()
			for b.Loop() {
				variables, budget := bigObject(), &Budget{Shared: true}
				for range 256 {
					_, _ = compiled.Bool(variables, budget)
				}
			}
		})
	}
}

// BenchmarkCompile compiles expressions of about the longest that a gate may have.
func BenchmarkCompile(b *testing.B) {
	for name, source := range map[string]string{
		"comparisons": strings.Repeat(`[]==[]||`, 500) + `true`,
		"nested":      strings.Repeat(`[1]`+strings.Repeat(`.map(a,[a])`, 10)+`==[]||`, 34) + `true`,
		"short":       `object.kind == 'Pod'`,
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = testScope.Compile(source, Bool)
			}
		})
	}
}
