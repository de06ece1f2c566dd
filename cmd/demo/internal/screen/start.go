package screen

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/g3n/engine/window"
)

// initWindow turns GLFW's way of failing, a log line and then a panic, into an error.
func initWindow(width, height int, animated bool) (err error) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() {
		if recover() != nil {
			err = errors.New("no display")
		}
	}()
	if animated && runtime.GOOS == "linux" && drawsInSoftware() {
		// Multisampling doubles the time of a frame there. g3n always asks
		// for it, so Mesa is told not to offer it.
		os.Setenv("DRI_NO_MSAA", "1")
	}
	if err := window.Init(width, height, "Surefoot"); err != nil {
		return fmt.Errorf("it needs OpenGL 3.3: %w", err)
	}
	return nil
}

// drawsInSoftware reports whether Mesa has no graphics card to use, or is told not to.
func drawsInSoftware() bool {
	cards, _ := filepath.Glob("/dev/dri/renderD*")
	_, err := os.Stat("/dev/dxg") // the card under Windows' Linux subsystem
	forced, _ := strconv.ParseBool(os.Getenv("LIBGL_ALWAYS_SOFTWARE"))
	return forced || len(cards) == 0 && err != nil
}
