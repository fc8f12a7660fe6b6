package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is the version of the program and of its Debian package.
const release = "0.1.0"

// describeBuild gives what a bug report needs: the release, the commit and the platform.
func describeBuild() string {
	var commit string
	if info, ok := debug.ReadBuildInfo(); ok {
		commit = describeCommit(info.Settings)
	}
	return fmt.Sprintf("%s (%s%s, %s/%s)", release, commit, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func describeCommit(settings []debug.BuildSetting) string {
	vcs := map[string]string{}
	for _, setting := range settings {
		vcs[setting.Key] = setting.Value
	}
	if vcs["vcs.revision"] == "" {
		return ""
	}
	commit := fmt.Sprintf("commit %.10s of %.10s", vcs["vcs.revision"], vcs["vcs.time"])
	if vcs["vcs.modified"] == "true" {
		commit += " with changes"
	}
	return commit + ", "
}
