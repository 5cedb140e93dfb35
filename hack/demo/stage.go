package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/healthgate/healthgate/test/harness"
)

type stage struct {
	cluster *harness.Cluster
	// dir holds the manifests, and is where commands run.
	dir string
}

func (s stage) prepare(ctx context.Context) error {
	if err := errors.Join(s.cluster.InstallGatewayAPI(ctx), s.cluster.InstallCertManager(ctx)); err != nil {
		return err
	}
	if err := s.load(ctx, "cluster.yaml", s.cluster.Apply); err != nil {
		return err
	}
	_, err := s.cluster.Install(ctx, harness.Release{})
	return err
}

func (s stage) load(ctx context.Context, file string, write func(context.Context, string) error) error {
	manifests, err := os.ReadFile(filepath.Join(s.dir, file))
	if err != nil {
		return err
	}
	return write(ctx, string(manifests))
}

func (s stage) play(ctx context.Context, scene scene) error {
	if scene.status != "" {
		if err := s.load(ctx, scene.status, s.cluster.SetStatus); err != nil {
			return err
		}
	}
	// The demo types faster than a person, and could outrun the watch that reports a change.
	if strings.HasPrefix(scene.command, "kubectl apply") {
		rehearse := func() error { return check(scene, s.shell(ctx, scene.command+" --dry-run=server")) }
		if err := harness.Await(ctx, rehearse); err != nil {
			return err
		}
	}
	result := s.shell(ctx, scene.command)
	fmt.Printf("\n# %s\n$ %s\n%s%s", scene.narration, scene.command, result.Stderr, result.Stdout)
	return check(scene, result)
}

func (s stage) shell(ctx context.Context, command string) harness.Result {
	cmd := s.cluster.Command(ctx, "sh", "-c", command)
	cmd.Dir = s.dir
	return harness.Run(cmd)
}

func check(scene scene, result harness.Result) error {
	got := silence
	switch {
	case strings.Contains(result.Stderr, "denied the request"):
		got = denial
	case result.Err != nil:
		return result.Err
	case result.Stderr != "":
		got = warning
	}
	if got != scene.want {
		return fmt.Errorf("%s: got %s, want %s\n%s", scene.command, got, scene.want, result.Stderr)
	}
	return nil
}
