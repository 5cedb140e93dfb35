// Package display makes text and times fit to be shown.
package display

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// MaxTextRunes bounds one line of a finding.
const MaxTextRunes = 600

// Clean makes text from the cluster safe to print: one bounded line, with nothing that a terminal
// acts on or that reorders what is shown.
func Clean(text string) string {
	if isPlain(text) {
		return text
	}
	var line strings.Builder
	runes := 0
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }) {
		if runes > 0 {
			word = " " + word
		}
		for _, r := range word {
			runes++
			if runes > MaxTextRunes {
				return line.String() + "..."
			}
			line.WriteRune(r)
		}
	}
	return line.String()
}

func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c >= utf8.RuneSelf-1 {
			return false
		}
	}
	return len(text) <= MaxTextRunes
}

// Defuse breaks up the two phrases on which Flux deletes the live object and creates it again.
func Defuse(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "is immutable", "is-immutable"), "immutable field", "immutable-field")
}

// Age gives a duration in its largest unit, rounded down, so that a soak never reads as complete
// before it is.
func Age(d time.Duration) string {
	const day = 24 * time.Hour
	count := func(unit time.Duration) string { return strconv.Itoa(int(max(d, 0) / unit)) }
	switch {
	case d < time.Minute:
		return count(time.Second) + "s"
	case d < 2*time.Hour:
		return count(time.Minute) + "m"
	case d < 2*day:
		return count(time.Hour) + "h"
	}
	return count(day) + "d"
}

// Duration gives a duration as a user would write it: 30m, not 30m0s.
func Duration(d time.Duration) string {
	text := d.String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}
