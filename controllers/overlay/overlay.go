package overlay

import (
	"image/color"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/link"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/plugin/view"
)

// The package's documentation explains the colours.
const (
	white   = 0xffffff
	cyan    = 0x20e8ff
	yellow  = 0xfff020
	orange  = 0xff7010
	magenta = 0xff30e0
	blue    = 0x1030ff
	green   = 0x20e040
	red     = 0xff2020
)

// Overlay is a node that draws one character's shapes, casts and contacts. It
// draws in world space, so keep it and its parents untransformed. Give a
// character one overlay at a time.
type Overlay struct {
	core.Node
	lines     *view.Lines
	character controllers.Character
	navigator *navigate.Navigator
}

// New makes an overlay that follows a character, which may be nil.
func New(c controllers.Character) *Overlay {
	o := &Overlay{lines: view.NewLines()}
	o.Node.Init(o)
	o.lines.SetOnTop(true)
	o.Add(o.lines)
	o.Follow(c)
	return o
}

// Follow turns to another character, or to none with nil. Its casts show from
// its next tick. Being followed does not change how a character moves.
func (o *Overlay) Follow(c controllers.Character) {
	if c == o.character || o.lines == nil {
		return
	}
	if o.character != nil {
		link.RecordProbes(o.character, false)
	}
	if o.character = c; c != nil {
		link.RecordProbes(c, true)
	}
}

// Update redraws the overlay. Call it each frame, after the world's Update.
func (o *Overlay) Update() {
	if o.lines == nil {
		return
	}
	o.lines.Clear()
	o.drawPaths()
	if o.character == nil || !o.character.InWorld() {
		return
	}
	probes := link.Probes(o.character)
	if capsule, ok := o.character.(*controllers.Capsule); ok && len(probes) == 0 {
		probes = atRest(capsule)
	}
	for _, probe := range probes {
		o.drawProbe(probe)
	}
	o.drawCharacter(o.character)
}

// atRest returns the body and the leg of a capsule that has not had a tick since
// it was followed: one that stands still sleeps through them.
func atRest(c *controllers.Capsule) []sim.Probe {
	settings, feet, up := c.Settings(), geom.Widen(c.Feet()), geom.Widen(c.Up())
	leg := settings.StepHeight
	if c.Crouching() {
		leg = min(leg, 0.75*c.Height()) // as the controller shortens it
	}
	radius := min(settings.Width, c.Height()-leg) / 2
	low, high := feet.Step(up, leg+radius), feet.Step(up, c.Height()-radius)
	return []sim.Probe{
		{Kind: sim.ProbeBody, From: low, To: high, Half: geom.Splat(radius)},
		{Kind: sim.ProbeRay, From: low, To: feet, Hit: c.Ground() != controllers.Airborne},
	}
}

// Dispose lets go of the character and frees the lines. It may be repeated.
func (o *Overlay) Dispose() {
	o.Follow(nil)
	o.DisposeChildren(false)
	o.lines = nil
}

func (o *Overlay) drawCharacter(c controllers.Character) {
	feet, up, height, radius := c.Feet(), c.Up(), float32(c.Height()), float32(c.Settings().Width)/2
	middle := along(feet, up, height/2)
	if _, isBox := c.(*controllers.Box); isBox {
		o.lines.Box(around(middle, math32.Vector3{X: radius, Y: height / 2, Z: radius}), ink(white, 255))
	} else {
		radius = min(radius, height/2)
		o.lines.Capsule(along(feet, up, radius), along(feet, up, height-radius), radius, ink(white, 90))
	}
	o.lines.Segment(middle, along(middle, c.Velocity(), 0.25), ink(blue, 255))
}

func (o *Overlay) drawProbe(p sim.Probe) {
	from, to, half := narrow(p.From), narrow(p.To), narrow(p.Half)
	outcome := uint32(yellow)
	if p.Hit {
		outcome = orange
	}
	switch p.Kind {
	case sim.ProbeBody:
		o.lines.Capsule(from, to, half.X, ink(cyan, 255))
	case sim.ProbeRay:
		o.lines.Segment(from, to, ink(outcome, 255))
		o.mark(to, outcome)
	case sim.ProbeCast:
		o.lines.Box(around(to, half), ink(outcome, 220))
		o.lines.Segment(from, to, ink(outcome, 255))
	case sim.ProbeContact:
		o.lines.Segment(from, along(from, *to.Sub(&from), 0.5), ink(magenta, 255))
		o.mark(from, magenta)
	}
}

func (o *Overlay) mark(at math32.Vector3, rgb uint32) {
	o.lines.Box(around(at, math32.Vector3{X: 0.03, Y: 0.03, Z: 0.03}), ink(rgb, 255))
}

func ink(rgb uint32, alpha uint8) color.NRGBA {
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: alpha}
}

func around(center, half math32.Vector3) math32.Box3 {
	return math32.Box3{Min: along(center, half, -1), Max: along(center, half, 1)}
}

func along(start, direction math32.Vector3, times float32) math32.Vector3 {
	return *start.Add(direction.MultiplyScalar(times))
}

func narrow(v geom.Vec) math32.Vector3 {
	return math32.Vector3{X: float32(v.X), Y: float32(v.Y), Z: float32(v.Z)}
}
