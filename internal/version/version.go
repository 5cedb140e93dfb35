// Package version tells which build of healthgate is running.
package version

import "runtime/debug"

// Version is set by the linker in release builds.
var Version string

// String returns the linker's version, else the module's.
func String() string {
	if Version != "" {
		return Version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
