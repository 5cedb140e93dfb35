// Package screen prints for people and for programs. Text reaches it only as spans, which are
// cleaned, so nothing from a cluster or a file can control the terminal.
package screen

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// Screen is buffered output. Flush reports the first write that failed.
type Screen struct {
	*bufio.Writer
	// Color says whether spans are coloured.
	Color bool
	// terminal is the file descriptor, or -1 if the output is not a terminal.
	terminal int
	// drawn counts the lines that Erase would remove.
	drawn int
}

// New returns a screen that has colour if it is a terminal and NO_COLOR is not set.
func New(out io.Writer) *Screen {
	s := &Screen{Writer: bufio.NewWriter(out), terminal: -1}
	if file, isFile := out.(*os.File); isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		s.terminal, s.Color = int(file.Fd()), os.Getenv("NO_COLOR") == ""
	}
	return s
}

// Line prints spans and a newline.
func (s *Screen) Line(spans ...Span) {
	for _, span := range spans {
		if s.Color && span.style != "" && span.text != "" {
			fmt.Fprintf(s, "\x1b[%sm%s\x1b[0m", span.style, span.text)
		} else {
			fmt.Fprint(s, span.text)
		}
	}
	fmt.Fprintln(s)
}

// Linef prints a plain line.
func (s *Screen) Linef(format string, args ...any) { s.Line(Plain(fmt.Sprintf(format, args...))) }

// Table prints rows in aligned columns.
func (s *Screen) Table(rows [][]Span) {
	widths := map[int]int{}
	for _, row := range rows {
		for column, cell := range row {
			widths[column] = max(widths[column], cell.width())
		}
	}
	const gap = 2
	for _, row := range rows {
		var line []Span
		padding := 0
		for column, cell := range row {
			if cell.text != "" {
				line, padding = append(line, Layout(strings.Repeat(" ", padding)), cell), 0
			}
			if widths[column] > 0 {
				padding += widths[column] - cell.width() + gap
			}
		}
		s.Line(line...)
	}
}
