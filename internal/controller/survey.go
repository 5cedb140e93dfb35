package controller

import (
	"context"
	"log/slog"
	"time"

	"golang.org/x/time/rate"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/standing"
)

// surveyEvery is the least time between surveys. It is stretched so that they take at most a tenth of the time.
const surveyEvery = 5 * time.Second

// Survey returns what is held up, or nil unless this replica leads.
func (l *Leader) Survey() *standing.Survey { return l.survey.Load() }

// keepSurveying calls done after each survey, until ctx ends.
func (l *Leader) keepSurveying(ctx context.Context, done func()) {
	defer l.survey.Store(nil)
	surveyor, reports := &standing.Surveyor{Client: l.Client, Index: l.Loader.Index}, &standing.Reports{Client: l.Client}
	failures := rate.Sometimes{Interval: 10 * time.Minute}
	for pause := surveyEvery; ctx.Err() == nil; cluster.Sleep(ctx, pause) {
		if l.Loader.Ready() != nil {
			continue
		}
		started, engine := time.Now(), l.Loader.Engine()
		survey := surveyor.Survey(ctx, engine)
		pause = max(surveyEvery, 10*time.Since(started))
		l.survey.Store(survey)
		done()
		if err := reports.Write(ctx, engine.Kinds, survey); err != nil && ctx.Err() == nil {
			failures.Do(func() { slog.WarnContext(ctx, "a Report was not written", "cause", err) })
		}
	}
}
