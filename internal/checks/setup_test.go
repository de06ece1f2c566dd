package checks

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// debian scripts the programs of a machine that lacks Bullet and xdotool, as root finds it.
var debian = map[string]string{
	"uname":      "echo Linux",
	"id":         "echo 0",
	"go":         `[ "$1" = version ] && echo go version go1.100.2 linux/amd64 || echo 1`,
	"dpkg-query": `case $4 in libbullet-dev | xdotool) exit 1 ;; esac; echo install ok installed`,
	"apt-get":    `echo "ran apt-get $*"`,
}

// install runs the install script where PATH holds only scripted programs and
// text tools. An empty script takes a program away.
func install(t *testing.T, changes map[string]string, args ...string) (output string, ok bool) {
	programs := maps.Clone(debian)
	maps.Copy(programs, changes)
	maps.DeleteFunc(programs, func(_, script string) bool { return script == "" })
	for name, script := range programs {
		programs[name] = "#!/bin/sh\n" + script + "\n"
	}
	bin := folderOf(t, programs)
	for _, tool := range []string{"cat", "dirname", "env", "grep", "head", "sed", "sort"} {
		path, err := exec.LookPath(tool)
		if err == nil {
			err = os.Symlink(path, filepath.Join(bin, tool))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	command := exec.Command(root+"/third_party/install.sh", args...)
	command.Env = []string{"PATH=" + bin}
	out, err := command.CombinedOutput()
	return string(out), err == nil
}

func TestInstallScript(t *testing.T) {
	filesUnder(t, root+"/third_party")
	type scripts = map[string]string
	const user = "echo 1000"
	for name, c := range map[string]struct {
		changes     scripts
		args        string
		ok          bool
		says, omits string
	}{
		"only what is missing": {nil, "test", true, "--no-install-recommends libbullet-dev xdotool\n", "g++"},
		"only the job's":       {nil, "build", true, "will install them: libbullet-dev\nran apt-get update", "xdotool"},
		"dry run":              {nil, "--dry-run all", true, "will install them: libbullet-dev xdotool", "ran apt-get"},
		"nothing missing":      {scripts{"dpkg-query": "echo install ok installed"}, "all", true, "", "apt-get"},
		"through sudo":         {scripts{"id": user, "sudo": `printf "sudo "; "$@"`}, "", true, "sudo ran apt-get install", "no sudo"},
		"no sudo":              {scripts{"id": user}, "", false, "As root, run: apt-get install libbullet-dev", "ran apt-get"},
		"apt-get fails":        {scripts{"apt-get": "exit 100"}, "", false, "were not installed", "ran apt-get"},
		"no Go":                {scripts{"go": ""}, "", false, "there is no go on PATH", "ran apt-get"},
		"old Go":               {scripts{"go": "echo go version go1.9.7 linux/amd64"}, "", false, "this is Go 1.9.", "ran apt-get"},
		"no cgo":               {scripts{"go": `[ "$1" = version ] && echo go version go1.100 || echo 0`}, "", false, "CGO_ENABLED=1", "newer"},
		"another system":       {scripts{"apt-get": ""}, "", false, "untested:\n  Fedora: dnf install", "ran apt-get"},
		"another, ready":       {scripts{"apt-get": "", "c++": ":", "pkg-config": ":"}, "", true, "", "surefoot"},
		"single precision":     {scripts{"apt-get": "", "pkg-config": `[ "$2" != bullet-float64 ]`}, "", false, "-tags=bullet_float32", "Fedora"},
		"a server":             {scripts{"dpkg-query": "exit 1"}, "server", true, "libbullet-dev", "xorg-dev"},
		"a cross compiler":     {scripts{"dpkg-query": "exit 1"}, "linux-arm64", true, " g++-aarch64-linux-gnu\n", "libbullet-dev"},
		"unknown job":          {nil, "everything", false, "usage:", "ran apt-get"},
	} {
		out, ok := install(t, c.changes, strings.Fields(c.args)...)
		if ok != c.ok || !strings.Contains(out, c.says) || strings.Contains(out, c.omits) {
			t.Errorf("%s: success is %v, want %v, with %q and without %q in:\n%s", name, ok, c.ok, c.says, c.omits, out)
		}
	}
}
