package walk

import (
	"slices"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/plane"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// stride is the outcome of trying a short move. Its pieces are those of the last gather.
type stride struct {
	feet   geom.Vec
	ground motor.Ground
	// barred says that the character must not end here, but keep to bar.
	barred   bool
	piece    int
	normal   geom.Vec
	perch    float64
	walls    []wall
	bar      wall
	clearing Clearing
}

// wall is a Wall whose collider is still a piece, or -1.
type wall struct {
	normal, feet geom.Vec
	piece        int
	slope        bool
}

func (st *stride) begin(w *Walker) {
	st.feet, st.ground, st.barred, st.perch, st.clearing = w.Feet, motor.Airborne, false, 0, Clearing{}
	st.walls = append(st.walls[:0], w.bars...)
}

// become makes st a copy of another stride.
func (st *stride) become(other *stride) {
	walls := append(st.walls[:0], other.walls...)
	*st = *other
	st.walls = walls
}

func (st *stride) meet(normal geom.Vec, piece int, slope bool) {
	st.walls = append(st.walls, wall{})
	met := &st.walls[len(st.walls)-1]
	met.normal, met.feet, met.piece, met.slope = normal, st.feet, piece, slope
}

func (st *stride) forbid(normal, feet geom.Vec, piece int) {
	st.barred, st.bar = true, wall{normal: normal, feet: feet, piece: piece}
}

func (st *stride) stand(piece int, normal geom.Vec) {
	st.ground, st.piece, st.normal = motor.Grounded, piece, normal
}

// planesOf returns what walls allow of a move from some feet, or from the walls themselves.
func (w *Walker) planesOf(walls []wall, from *geom.Vec) []plane.Plane {
	w.planes = w.planes[:0]
	for i := range walls {
		p := plane.Plane{Normal: walls[i].normal}
		if from != nil {
			p.Least = walls[i].feet.Sub(*from).Dot(p.Normal)
		}
		w.planes = append(w.planes, p)
	}
	return w.planes
}

// nearer reports whether one stride has come nearer than another to the end of a level move.
func (w *Walker) nearer(a, b *stride, move geom.Vec) bool {
	goal := w.Feet.Add(move)
	return goal.Sub(a.feet).Without(w.up).Len() < goal.Sub(b.feet).Without(w.up).Len()-tolerance.Rounding
}

// passed reports whether one stride has got beyond a wall of another.
func passed(a, b *stride) bool {
	return slices.ContainsFunc(b.walls, func(met wall) bool { return a.feet.Sub(met.feet).Dot(met.normal) < -2*geom.Graze })
}

// ramp returns the normal of the ground that a level move goes along.
func (w *Walker) ramp() geom.Vec {
	if w.Follow {
		return w.Normal
	}
	return w.up
}

// upright returns the wall that a face is to one who keeps to a ramp: it stands on the line in which the two meet.
func (w *Walker) upright(face, ramp geom.Vec) geom.Vec {
	return face.Step(ramp, -face.Dot(w.up)/ramp.Dot(w.up)).Without(w.up).Unit()
}

// glide makes the level part of a move, along a ramp. It rides up ground, and slides along all else.
// It may try once to go round a lip.
func (w *Walker) glide(st *stride, left, ramp geom.Vec, skirts bool) {
	for range tolerance.Slides {
		level := left.Without(w.up)
		if len(st.walls) > 0 {
			level = plane.Nearest(level, w.planesOf(st.walls, &st.feet))
		}
		if level.Len2() < tolerance.Rounding*tolerance.Rounding {
			return
		}
		move := level.Step(w.up, -level.Dot(ramp)/ramp.Dot(w.up))
		hit := w.Form.sweep(w, st.feet, move)
		if st.feet = st.feet.Step(move, hit.T); !hit.Found() {
			return
		}
		if left = left.Step(move, -hit.T); hit.Normal.Dot(w.up) > 0 && hit.Normal != ramp && w.Form.bears(w, st.feet, hit) {
			ramp = hit.Normal
			continue
		}
		if skirts && w.glidePast(st, hit, left, ramp) {
			return
		}
		normal := w.upright(hit.Normal, ramp)
		if normal.IsZero() {
			normal = level.Neg().Unit()
		}
		st.meet(normal, hit.Piece, false)
	}
}

// glidePast finishes a glide round a lip that it has hit. It changes nothing unless that gets past.
func (w *Walker) glidePast(st *stride, lip geom.Hit, left, ramp geom.Vec) bool {
	aside := w.Form.skirt(w, st.feet, lip)
	if aside.IsZero() {
		return false
	}
	stop, walls := st.feet, len(st.walls)
	st.feet = stop.Add(aside)
	if w.glide(st, left, ramp, false); st.feet.Sub(stop).Dot(lip.Normal) < min(left.Dot(lip.Normal)/4, -geom.Graze) {
		return true
	}
	st.feet, st.walls = stop, st.walls[:walls]
	return false
}

// lift raises a stride, and gives way to walls that lean over it. If it falls short, it returns what it met first.
func (w *Walker) lift(st *stride, rise float64) (first geom.Hit) {
	first = geom.NoHit()
	goal, aside := st.feet.Step(w.up, rise), geom.Vec{}
	var walls [tolerance.Slides]plane.Plane // of the move aside at the goal's height
	for i := range walls {
		move := goal.Add(aside).Sub(st.feet)
		if i == 0 {
			move = w.up.Scale(rise)
		}
		hit := w.Form.sweep(w, st.feet, move)
		if st.feet = st.feet.Step(move, hit.T); !hit.Found() {
			return hit
		}
		if i == 0 || hit.Normal.Dot(w.up) < -tolerance.Sheer {
			first = hit
		}
		if lip := w.Form.skirt(w, st.feet, hit); !lip.IsZero() {
			st.feet, aside = st.feet.Add(lip), aside.Add(lip)
			continue
		}
		if hit.Normal.Dot(w.up) < -tolerance.Sheer || w.needsRoom() {
			break
		}
		level := hit.Normal.Without(w.up)
		walls[i] = plane.Plane{Normal: level.Unit(), Least: st.feet.Sub(goal).Dot(hit.Normal) / level.Len()}
		aside = plane.Nearest(geom.Vec{}, walls[:i+1])
		if walls[i].Lack(aside) > tolerance.Rounding || aside.Len() > tolerance.GiveWay*w.Rules.Width {
			break
		}
	}
	return first
}

// ascend makes an upward move, which a ceiling ends. Sliding off a slant would turn the jump into a leap aside.
func (w *Walker) ascend(st *stride, rise float64) {
	if hit := w.lift(st, rise); hit.Found() {
		st.meet(w.up.Neg(), hit.Piece, false)
	}
}

// snap returns the deepest that the ground can fall away under a level move and still be followed.
func (w *Walker) snap(level geom.Vec) float64 {
	const spare = 1.25 // for a slope that is crossed at its limit
	step := w.Rules.StepHeight
	if slope := spare * min(w.Rules.Climb, 3); level.Len2()*slope*slope > step*step {
		step = level.Len() * slope
	}
	return step + tolerance.Feel + w.sink
}

// follows reports whether ground with a normal is followed down to some feet: by a step, or to any depth on a slope.
func (w *Walker) follows(feet, normal geom.Vec) bool {
	return w.Feet.Sub(feet).Dot(w.up) <= w.Rules.StepHeight+tolerance.Feel+w.sink || min(normal.Dot(w.up), w.Normal.Dot(w.up)) < tolerance.Level
}
