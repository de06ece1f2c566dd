package blocks

import (
	"errors"
	"fmt"
	"math"

	"github.com/surefoot-go/surefoot/internal/geom"
)

// CheckSurface reports a grip, a slide, or a conveyor's velocity in m/s, that a block or a body cannot have.
func CheckSurface(grip, slide float64, belt geom.Vec) error {
	switch {
	case !(grip >= 0) || math.IsInf(grip, 0):
		return fmt.Errorf("the surface's grip is %v: it must be 0 or more", grip)
	case !(slide >= 0 && slide <= 1):
		return fmt.Errorf("the surface's slide is %v: it must be from 0 to 1", slide)
	case !belt.Within(geom.MaxSpeed):
		return fmt.Errorf("the surface's velocity is %v: it must be within ±%v m/s", belt, geom.MaxSpeed)
	case grip == 0 && belt != geom.Vec{}:
		return errors.New("the surface has a velocity but no grip, so it would carry nothing: set its Grip to 1")
	}
	return nil
}
