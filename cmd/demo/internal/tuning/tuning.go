// Package tuning lists the controller settings that the demo has sliders for.
package tuning

import (
	"math"
	"strconv"
	"strings"

	"github.com/surefoot-go/surefoot/controllers"
)

// Knob is one setting as a slider sees it.
type Knob struct {
	Name  string // as in a scene file
	Get   func(controllers.Settings) float64
	Set   func(*controllers.Settings, float64)
	unit  string
	min   float64
	max   float64
	steps float64  // to a unit; dividing by it gives short decimals
	words []string // for a choice, in place of numbers
}

type settings = controllers.Settings

// Knobs returns the sliders in the order in which they are shown.
func Knobs() []Knob {
	return []Knob{
		number("maxSpeed", "m/s", 0.5, 20, 2, func(s *settings) *float64 { return &s.MaxSpeed }),
		number("acceleration", "m/s²", 2, 150, 0.5, func(s *settings) *float64 { return &s.Acceleration }),
		number("braking", "", 0, 1, 100, func(s *settings) *float64 { return &s.Braking }),
		number("airControl", "", 0, 1, 20, func(s *settings) *float64 { return &s.AirControl }),
		number("sprintFactor", "×", 1, 3, 10, func(s *settings) *float64 { return &s.SprintFactor }),
		number("jumpHeight", "m", 0, 6, 10, func(s *settings) *float64 { return &s.JumpHeight }),
		{
			Name: "jumps", max: 5, steps: 1,
			Get: func(s settings) float64 { return float64(s.Jumps) },
			Set: func(s *settings, v float64) { s.Jumps = int(v) },
		},
		number("coyoteTime", "s", 0, 0.5, 100, func(s *settings) *float64 { return &s.CoyoteTime }),
		number("jumpBuffer", "s", 0, 0.5, 100, func(s *settings) *float64 { return &s.JumpBuffer }),
		number("stepHeight", "m", 0, 1.1, 20, func(s *settings) *float64 { return &s.StepHeight }),
		number("maxSlope", "°", 5, 85, 1, func(s *settings) *float64 { return &s.MaxSlope }),
		number("height", "m", 0.6, 3, 20, func(s *settings) *float64 { return &s.Height }),
		number("crouchHeight", "m", 0.5, 2, 20, func(s *settings) *float64 { return &s.CrouchHeight }),
		number("width", "m", 0.2, 1.4, 20, func(s *settings) *float64 { return &s.Width }),
		number("mass", "kg", 10, 400, 0.2, func(s *settings) *float64 { return &s.Mass }),
		number("climbSpeed", "m/s", 0.5, 8, 2, func(s *settings) *float64 { return &s.ClimbSpeed }),
		number("swimSpeed", "m/s", 0.5, 8, 2, func(s *settings) *float64 { return &s.SwimSpeed }),
		number("mantleHeight", "m", 0, 3, 10, func(s *settings) *float64 { return &s.MantleHeight }),
		choice("hang", "off", "on", false, true, func(s *settings) *bool { return &s.Hang }),
		number("shove", "N", 0, 8000, 0.005, func(s *settings) *float64 { return &s.Shove }),
		choice("edgeGuard", "off", "on", false, true, func(s *settings) *bool { return &s.EdgeGuard }),
		choice("cast", "exact", "bisect", controllers.Exact, controllers.Bisect, func(s *settings) *controllers.Cast { return &s.Cast }),
	}
}

func number(name, unit string, low, high, steps float64, field func(*settings) *float64) Knob {
	return Knob{
		Name: name, unit: unit, min: low, max: high, steps: steps,
		Get: func(s settings) float64 { return *field(&s) },
		Set: func(s *settings, v float64) { *field(s) = v },
	}
}

func choice[T comparable](name, leftWord, rightWord string, left, right T, field func(*settings) *T) Knob {
	return Knob{
		Name: name, max: 1, steps: 1, words: []string{leftWord, rightWord},
		Get: func(s settings) float64 {
			if *field(&s) == right {
				return 1
			}
			return 0
		},
		Set: func(s *settings, v float64) { *field(s) = map[bool]T{false: left, true: right}[v != 0] },
	}
}

// At returns the round value nearest to a share of the slider's length.
func (k Knob) At(share float64) float64 {
	return math.Round((k.min+share*(k.max-k.min))*k.steps) / k.steps
}

// Share returns where along the slider a value lies.
func (k Knob) Share(value float64) float64 { return (value - k.min) / (k.max - k.min) }

// Text spells a value with its unit.
func (k Knob) Text(value float64) string {
	if k.words != nil {
		return k.words[int(value)]
	}
	return strings.TrimSpace(strconv.FormatFloat(value, 'g', 4, 64) + " " + k.unit)
}

// Carry returns onto with every knob that was turned between before and after,
// and whether there was one. A knob that onto has changed too stays as it is.
func Carry(before, after, onto controllers.Settings) (_ controllers.Settings, turned bool) {
	for _, k := range Knobs() {
		if k.Get(before) != k.Get(after) && k.Get(before) == k.Get(onto) {
			k.Set(&onto, k.Get(after))
			turned = true
		}
	}
	return onto, turned
}
