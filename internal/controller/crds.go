package controller

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/healthgate/healthgate/charts"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/manifest"
)

// ApplyCRDs brings healthgate's own CRDs up to date, which Helm does not. It calls tried after each
// attempt, and returns once one has succeeded or ctx has ended.
func ApplyCRDs(ctx context.Context, client *cluster.Client, tried func()) {
	files, _ := fs.Glob(charts.CRDs, "healthgate/crds/*.yaml")
	for pause := retryAfter; ctx.Err() == nil; pause = min(2*pause, time.Minute) {
		var err error
		for _, file := range files {
			err = errors.Join(err, applyCRD(ctx, client, file))
		}
		if tried(); err == nil {
			return
		}
		slog.WarnContext(ctx, "the CRDs are not up to date", "cause", err)
		cluster.Sleep(ctx, pause)
	}
}

func applyCRD(ctx context.Context, client *cluster.Client, file string) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	text, err := manifest.ReadText(charts.CRDs, file)
	if err != nil {
		return err
	}
	crds, err := manifest.Parse(text)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return client.Request(http.MethodPatch, cluster.CRDs, "").Name(crds[0].Name).SetHeader("Content-Type", string(types.ApplyYAMLPatchType)).
		Param("fieldManager", fieldManager).Param("force", "true").Body([]byte(crds[0].JSON)).Do(ctx).Error()
}
