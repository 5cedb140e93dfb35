package wording

import (
	"fmt"
	"strings"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/object"
)

// Dependents says what a change does to the objects that rely on a Parent. It lists the named ones, and
// counts the rest.
func Dependents(reason checks.Reason, parent object.Key, total int, named []string) Text {
	count := "1 object"
	if total != 1 {
		count = fmt.Sprintf("%d objects", total)
	}
	text := fmt.Sprintf("this change detaches %s from %s", count, parent)
	if reason == checks.InUse {
		text = fmt.Sprintf("%s is in use by %s", parent, count)
	}
	if len(named) > 0 {
		text += ": " + strings.Join(named, ", ")
		if total > len(named) {
			text += fmt.Sprintf(", and %d more", total-len(named))
		}
	}
	return Text{Problem: display.Clean(text)}
}
