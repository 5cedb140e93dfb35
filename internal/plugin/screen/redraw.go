package screen

import (
	"fmt"

	"golang.org/x/term"
)

// With wrapping off, each line takes one row however wide its characters are, so the rows to erase can be counted.
const (
	wrapOff    = "\x1b[?7l"
	wrapOn     = "\x1b[?7h"
	eraseAbove = "\x1b[%dF\x1b[J"
)

// IsTerminal says whether lines can be redrawn.
func (s *Screen) IsTerminal() bool { return s.terminal >= 0 }

// Redraw replaces the lines of the last Redraw, with as many as the terminal has room for.
func (s *Screen) Redraw(lines [][]Span) {
	s.Erase()
	// A terminal that does not tell its size gets zeros, and so whole lines.
	width, height, _ := term.GetSize(s.terminal)
	if height > 2 && len(lines) >= height {
		lines = append(lines[:height-2:height-2], []Span{Faint(fmt.Sprintf("and %d more", len(lines)-height+2))})
	}
	fmt.Fprint(s, wrapOff)
	for _, line := range lines {
		s.Line(fit(line, width)...)
	}
	fmt.Fprint(s, wrapOn)
	s.drawn = len(lines)
	// A failed write is reported when the program ends.
	_ = s.Flush()
}

// fit ends a line that is wider than the terminal with an ellipsis.
func fit(line []Span, width int) []Span {
	for i, span := range line {
		if width > 0 && span.width() >= width {
			return append(line[:i:i], Span{string([]rune(span.text)[:width-1]) + "…", span.style})
		}
		width -= span.width()
	}
	return line
}

// Erase removes the lines of the last Redraw.
func (s *Screen) Erase() {
	if s.drawn > 0 {
		fmt.Fprintf(s, eraseAbove, s.drawn)
		s.drawn = 0
	}
}
