package wait

import (
	"fmt"
	"time"

	"github.com/healthgate/healthgate/internal/plugin/screen"
)

// repeatAfter keeps a log alive, since CI systems end jobs that stay silent.
const repeatAfter = time.Minute

// progress redraws its lines on a terminal. In a log, it adds those that are news.
type progress struct {
	screen  *screen.Screen
	started time.Time
	timeout time.Duration
	logged  map[string]time.Time
}

func (p *progress) show(pending []Pending, failure error) {
	if failure != nil {
		pending = []Pending{{failure.Error(), []screen.Span{screen.Plain("could not tell: " + failure.Error())}}}
	}
	elapsed := time.Since(p.started).Round(time.Second)
	if p.screen.IsTerminal() {
		lines := [][]screen.Span{{screen.Faint(fmt.Sprintf("Waiting, %s of %s", elapsed, p.timeout))}}
		for _, item := range pending {
			lines = append(lines, item.Line)
		}
		p.screen.Redraw(lines)
		return
	}
	logged := map[string]time.Time{}
	for _, item := range pending {
		logged[item.State] = p.logged[item.State]
		if time.Since(logged[item.State]) >= repeatAfter {
			logged[item.State] = time.Now()
			p.screen.Line(append([]screen.Span{screen.Layout(fmt.Sprintf("[%s] ", elapsed))}, item.Line...)...)
		}
	}
	p.logged = logged
	// A failed write is reported when the program ends.
	_ = p.screen.Flush()
}

// keep leaves the last lines on a terminal, in full.
func (p *progress) keep(pending []Pending) {
	if p.screen.IsTerminal() {
		p.screen.Erase()
		for _, item := range pending {
			p.screen.Line(item.Line...)
		}
	}
}
