package input

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// No pad is plugged in here, so the test reads the table that GLFW is compiled with.
func TestGLFWKnowsCurrentGamepads(t *testing.T) {
	folder := check(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/go-gl/glfw/v3.3/glfw").Output())
	table := check(os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "glfw/src/mappings.h")))
	for name, id := range map[string]string{"DualSense": "4c050000e60c", "Xbox Series": "5e040000120b", "Xbox Series by Bluetooth": "5e040000130b", "Xbox One S": "5e040000ea02"} {
		if !regexp.MustCompile(id + `.*platform:Linux`).Match(table) {
			t.Errorf("there is no mapping for the %s on Linux", name)
		}
	}
}

func TestMappingsNeedAWindow(t *testing.T) {
	if err := AddGamepadMappings(""); err == nil || !strings.Contains(err.Error(), "no window") {
		t.Errorf("got %v", err)
	}
}
