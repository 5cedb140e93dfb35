package harness

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
)

// Result is what a program printed, and how it ended.
type Result struct {
	Stdout, Stderr string
	// Code is the exit code, or -1 if the program did not run to its end.
	Code int
	// Err is nil for exit code 0, and else quotes the command and its standard error.
	Err error
}

// Run runs a command to its end.
func Run(cmd *exec.Cmd) Result {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if err != nil {
		err = fmt.Errorf("%s %s: %w\n%s", filepath.Base(cmd.Path), strings.Join(cmd.Args[1:], " "), err, &stderr)
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Code: cmd.ProcessState.ExitCode(), Err: err}
}

// Path returns the absolute form of a slash-separated path within the repository.
func Path(name string) string {
	return filepath.Join(root(), filepath.FromSlash(name))
}

var root = sync.OnceValue(func() string {
	start, _ := filepath.Abs(".")
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "charts", "healthgate")); err == nil {
			return dir
		}
	}
	return start
})

// dependOn lists directories of the repository. "go test" notices, and so does not answer
// from its cache after a change to files that only a child process reads.
func dependOn(dirs ...string) {
	for _, dir := range dirs {
		_ = filepath.WalkDir(Path(dir), func(string, fs.DirEntry, error) error { return nil })
	}
}

var tools sync.Map

// Tool returns the path of a program in a tool that hack/tools.sh knows, and installs it if need be.
func Tool(ctx context.Context, tool, program string) (string, error) {
	dir, found := tools.Load(tool)
	if !found {
		result := Run(exec.CommandContext(ctx, Path("hack/tools.sh"), tool))
		if result.Err != nil {
			return "", result.Err
		}
		dir = strings.TrimSpace(result.Stdout)
		tools.Store(tool, dir)
	}
	return filepath.Join(dir.(string), program), nil
}

// Plugin builds bin/kubectl-healthgate, once per process, and returns its path.
func Plugin() (string, error) { return buildPlugin() }

// Program builds bin/healthgate, once per process, and returns its path.
func Program() (string, error) { return buildWebhook() }

var (
	buildPlugin      = builder("bin/kubectl-healthgate", "./cmd/kubectl-healthgate", false)
	buildWebhook     = builder("bin/healthgate", "./cmd/webhook", false)
	buildRaceWebhook = builder("bin/race/healthgate", "./cmd/webhook", true)
)

func builder(output, pkg string, race bool) func() (string, error) {
	return sync.OnceValues(func() (_ string, err error) {
		dependOn("api", "charts", "cmd", "internal", "pkg")
		// The tests of several packages build at the same time.
		lock, err := os.Open(Path("cmd"))
		if err != nil {
			return "", err
		}
		defer func() { err = errors.Join(err, lock.Close()) }()
		if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
			return "", err
		}

		cgo := "CGO_ENABLED=0"
		if race {
			cgo = "CGO_ENABLED=1"
		}
		cmd := exec.CommandContext(context.Background(), "go", "build", fmt.Sprint("-race=", race), "-o", output, pkg)
		cmd.Dir, cmd.Env = root(), append(os.Environ(), cgo)
		return Path(output), Run(cmd).Err
	})
}
