package display_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/healthgate/healthgate/pkg/display"
)

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"plain text":                "plain text",
		"two\r\nlines\tand a tab":   "two lines and a tab",
		"\x1b[2Jcleared":            "[2Jcleared",
		"right\u202eto left, été":   "right to left, été",
		strings.Repeat("é", 10_000): strings.Repeat("é", display.MaxTextRunes) + "...",
	} {
		if got := display.Clean(text); got != want {
			t.Errorf("Clean(%.40q) = %.40q, want %.40q", text, got, want)
		}
	}
}

func FuzzClean(f *testing.F) {
	f.Add("field is\nimmutable \xff\x00\u009b")
	f.Fuzz(func(t *testing.T, text string) {
		got := display.Defuse(display.Clean(text))
		if !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) || utf8.RuneCountInString(got) > display.MaxTextRunes+3 ||
			strings.Contains(got, "is immutable") || strings.Contains(got, "immutable field") {
			t.Errorf("%q is not safe to send", got)
		}
	})
}
