package input

import (
	"fmt"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// mappingsVariable is where Steam and players put mappings for any game to find.
const mappingsVariable = "SDL_GAMECONTROLLERCONFIG"

// AddGamepadMappings makes more gamepads known, or changes how one is laid out.
// The text has a line for each, as in SDL's gamecontrollerdb.txt. It needs an
// open window. All sound lines are added, and the error names the first other one.
func AddGamepadMappings(text string) error {
	if _, err := currentWindow(); err != nil {
		return err
	}
	var first error
	for i, line := range strings.Split(text, "\n") {
		if line = strings.Trim(line, " \t\r\ufeff"); line != "" && line[0] != '#' && !addMapping(line) && first == nil {
			first = fmt.Errorf("input: line %d is not a gamepad mapping, which starts with 32 hexadecimal digits and a name: %.60q", i+1, line)
		}
	}
	return first
}

func addMapping(line string) (ok bool) {
	const longest = 1023 // bytes
	if id, _, _ := strings.Cut(line, ","); strings.Trim(id, "0123456789abcdefABCDEF") != "" && id != "xinput" || len(line) > longest {
		return false // GLFW would pass over it in silence
	}
	// The binding holds an error back, and panics with it in the next call that looks for one.
	defer func() { ok = recover() == nil && ok }()
	ok = glfw.UpdateGamepadMappings(line)
	glfw.GetCurrentContext()
	return ok
}
