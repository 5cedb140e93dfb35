package health

import (
	"strings"
	"unique"
)

// Explainers names the references whose targets may explain a state. The zero value leaves that open.
// It is one word, since the index holds one for every object and part.
type Explainers struct{ names unique.Handle[string] }

var explainedByNothing = newExplainers(JoinExplainers(nil))

// JoinExplainers returns names as a Result holds them.
func JoinExplainers(names []string) string { return "," + strings.Join(names, ",") + "," }

func newExplainers(joined string) Explainers {
	if joined == "" {
		return Explainers{}
	}
	return Explainers{unique.Make(joined)}
}

// Named says whether the script named the references, be it none.
func (e Explainers) Named() bool { return e != Explainers{} }

// Size returns the bytes of the names.
func (e Explainers) Size() int {
	if !e.Named() {
		return 0
	}
	return len(e.names.Value())
}

// None says whether the script said that no prerequisite has anything to do with the state.
func (e Explainers) None() bool { return e == explainedByNothing }

// Include says whether the targets of a reference may explain the state.
func (e Explainers) Include(reference string) bool {
	return !e.Named() || strings.Contains(e.names.Value(), ","+reference+",")
}
