package walk

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
	"github.com/surefoot-go/surefoot/plugin/voxel"
)

// Box is the form that moves by four casts: a step up, X, Z, and Y. Its up is +Y.
type Box struct{}

func (Box) fit(f *Figure) {
	half := f.Rules.Width / 2
	f.Body, f.Rise, f.leg = geom.Volume{Half: geom.Vec{X: half, Y: f.height / 2, Z: half}}, f.height/2, 0
}

func (Box) reach(w *Walker) (around, below float64) {
	if w.Follow {
		below = w.Rules.StepHeight
	}
	return 3 * tolerance.Lip * w.Rules.Width, below
}

// stride tries a move raised by a step. If that is blocked, as by a lintel, it tries lower and keeps the best.
func (b Box) stride(w *Walker, st *stride, move geom.Vec) {
	if b.amongBlocks(w, st, move) {
		return
	}
	st.begin(w)
	step := 0.0
	if w.Steps && (move.X != 0 || move.Z != 0 || !w.Actor.Alone()) {
		step = w.Rules.StepHeight
	}
	bars := len(st.walls)
	if b.fourCasts(w, st, move, step); step == 0 || w.cramped || b.blocksAtAnyLift(w, st, bars, move) {
		return
	}
	lintel, sill := 0.0, 0.0
	if len(st.walls) > bars {
		lintel = w.s.Pieces[st.walls[bars].piece].Bounds.Min.Y - (w.Feet.Y + w.height)
	}
	lower := &w.other
	lower.begin(w)
	if b.fourCasts(w, lower, move, 0); len(lower.walls) > bars {
		sill = w.s.Pieces[lower.walls[bars].piece].Bounds.Max.Y - w.Feet.Y
	}
	climbs := st.feet.Y > lower.feet.Y+geom.Graze && (passed(st, lower) || len(lower.walls) == bars) && !b.astray(w, st, move)
	if !climbs && !w.nearer(st, lower, move) {
		st.become(lower)
	}
	for _, lift := range [...]float64{lintel, sill} {
		if lower.begin(w); lift > 0 && lift < step {
			if b.fourCasts(w, lower, move, lift); w.nearer(lower, st, move) {
				st.become(lower)
			}
		}
	}
}

// blocksAtAnyLift reports whether the stride's walls, if any, are upright and reach down to the unraised box.
func (b Box) blocksAtAnyLift(w *Walker, st *stride, first int, move geom.Vec) bool {
	for _, met := range st.walls[first:] {
		if p := &w.s.Pieces[met.piece]; p.Kind != geom.BoxPiece && met.piece < w.s.Scenery || p.Bounds.Min.Y > w.Feet.Y+w.height-2*geom.Graze {
			return false
		}
	}
	if !w.roomy {
		return true
	}
	return st.feet.Sub(w.Feet).Sub(move).Without(w.up).Len() < tolerance.Rounding || len(st.walls) > first && !b.astray(w, st, move)
}

// astray reports whether a raised stride has come down on a steep face, and slid much further than its move.
func (Box) astray(w *Walker, st *stride, move geom.Vec) bool {
	return st.feet.Sub(w.Feet).Without(w.up).Len() > move.Without(w.up).Len()+tolerance.Sidestep*w.Rules.Width
}

func (b Box) fourCasts(w *Walker, st *stride, move geom.Vec, lift float64) {
	level := geom.Vec{X: move.X, Z: move.Z}
	// Mostly the way up and along is clear, which one test shows.
	var way geom.Box
	way.SetSwept(geom.Vec{X: w.Feet.X, Y: w.Feet.Y + w.Rise + lift, Z: w.Feet.Z}, w.Body.Half.Sub(geom.Vec{Y: geom.Graze}), level)
	if way.Max.Y += geom.Graze; lift < w.height && len(st.walls) == 0 && w.Rules.Cast == voxel.Exact && w.Actor.Probes == nil && w.s.Pieces.Clear(&way) {
		st.feet = geom.Vec{X: w.Feet.X + move.X, Y: w.Feet.Y + lift, Z: w.Feet.Z + move.Z}
	} else {
		if lift > 0 {
			if ceiling := w.lift(st, lift); ceiling.Found() {
				lift = st.feet.Y - w.Feet.Y
			}
		}
		b.castLevel(w, st, level, lift)
	}
	switch rise := move.Y - lift; {
	case w.Follow:
		b.stepDown(w, st, level, lift)
	case rise > 0:
		w.ascend(st, rise)
	case move.Y > 0:
		w.descend(st, -rise, 0)
	default:
		w.descend(st, -rise, tolerance.Feel)
	}
	b.tidyHeight(w, st)
}

// tidyHeight takes off the rounding that going up and down again leaves on a level floor.
func (Box) tidyHeight(w *Walker, st *stride) {
	const scale, rounding = 1 << 20, 1e-11
	if st.ground != motor.Grounded || st.normal.Y != 1 {
		return
	}
	if math.Abs(st.feet.Y-w.Feet.Y) < rounding {
		st.feet.Y = w.Feet.Y
	} else if grid := math.RoundToEven(st.feet.Y*scale) / scale; math.Abs(grid-st.feet.Y) < rounding {
		st.feet.Y = grid
	}
}

// castLevel moves along X, then Z, which slides along any wall that lies
// along the axes. A slanted one would stop that dead, so it glides instead.
func (b Box) castLevel(w *Walker, st *stride, level geom.Vec, lift float64) {
	start, walls := st.feet, len(st.walls)
	square := walls == 0 && start.X == w.Feet.X && start.Z == w.Feet.Z
	for _, move := range [...]geom.Vec{{X: level.X}, {Z: level.Z}} {
		if !square {
			break
		}
		hit := b.sweep(w, st.feet, move)
		if st.feet = st.feet.Step(move, hit.T); hit.Found() {
			st.meet(hit.Normal, hit.Piece, false)
			square = w.s.Pieces[hit.Piece].Kind == geom.BoxPiece && hit.Normal.Y == 0 && b.skirt(w, st.feet, hit).IsZero()
		}
	}
	if !square {
		ramp := w.up
		if lift == 0 {
			ramp = w.ramp()
		}
		st.feet, st.walls = start, st.walls[:walls]
		w.glide(st, level.Add(w.Feet.Sub(start)), ramp, true)
	}
}

// stepDown takes back the lift, and follows the ground down by up to a step.
func (b Box) stepDown(w *Walker, st *stride, level geom.Vec, lift float64) {
	unraised, depth := st.feet.Y-lift, max(st.feet.Y-w.Feet.Y, 0)+w.snap(level)
	hit := b.sweep(w, st.feet, geom.Vec{Y: -depth})
	switch st.feet.Y -= depth * hit.T; {
	case !hit.Found():
	case hit.Normal.Y < w.Rules.Walkable:
		w.settle(st, hit, depth*(1-hit.T))
	case w.follows(st.feet, hit.Normal):
		st.stand(w.underfoot(st.feet, &hit), hit.Normal)
	}
	if st.ground != motor.Grounded {
		st.feet.Y = max(st.feet.Y, unraised)
	}
}

func (Box) sweep(w *Walker, feet, move geom.Vec) (hit geom.Hit) {
	center := geom.Vec{X: feet.X, Y: feet.Y + w.Rise, Z: feet.Z}
	switch pieces := w.s.Pieces; {
	case w.Rules.Cast == voxel.Bisect:
		hit = pieces.Bisect(center, w.Body.Half, move)
	case move.X == 0 && move.Z == 0:
		pieces.CastAxis(&hit, center, w.Body.Half, 1, move.Y)
	case move.Y == 0 && move.Z == 0:
		pieces.CastAxis(&hit, center, w.Body.Half, 0, move.X)
	case move.Y == 0 && move.X == 0:
		pieces.CastAxis(&hit, center, w.Body.Half, 2, move.Z)
	default:
		hit = pieces.Cast(w.Body, center, move)
	}
	if w.Actor.Probes != nil && !move.IsZero() {
		w.show(sim.Probe{Kind: sim.ProbeCast, From: center, To: center.Step(move, hit.T), Half: w.Body.Half, Hit: hit.Found()})
	}
	return hit
}

func (Box) bears(w *Walker, _ geom.Vec, hit geom.Hit) bool { return hit.Normal.Y >= w.Rules.Walkable }

// passes is true of ground, and of what the box would get over or onto when raised by a step.
func (b Box) passes(w *Walker, feet geom.Vec, hit geom.Hit) bool {
	if ground := b.bears(w, feet, hit); ground || !w.Follow || hit.Piece >= w.s.Scenery {
		return ground
	}
	p, raised := &w.s.Pieces[hit.Piece], w.center(feet).Step(w.up, w.Rules.StepHeight)
	if gap, _ := w.Body.Gap(p, raised); gap < -geom.Graze {
		return false
	}
	_, normal, blocked := w.Body.Sweep(p, raised, hit.Normal.Without(w.up).Unit().Scale(-tolerance.Elbow*w.Rules.Width), 1)
	return !blocked || normal.Y >= w.Rules.Walkable
}

func (Box) clears(w *Walker, pieces geom.Pieces, feet, move geom.Vec) bool {
	hit := pieces.Cast(geom.Volume{Half: geom.Vec{X: w.Body.Half.X, Y: tolerance.Feel, Z: w.Body.Half.Z}}, feet.Step(w.up, tolerance.Feel), move)
	return !hit.Found() || hit.Normal.Y >= w.Rules.Walkable
}

func (Box) overhang(w *Walker, p *geom.Piece, feet geom.Vec) (distance float64, back geom.Vec) {
	gap, normal := w.Body.Gap(p, feet)
	return gap, normal.Without(w.up).Neg().Unit()
}

// skirt finds a way aside where a wall's tile sticks out by a few millimetres. A square edge would
// catch on any, and a capsule slides over them.
func (Box) skirt(w *Walker, feet geom.Vec, hit geom.Hit) geom.Vec {
	if hit.Piece >= w.s.Scenery || w.s.OwnerOf(hit.Piece).Dynamic() {
		return geom.Vec{}
	}
	lip, center := tolerance.Lip*w.Rules.Width, w.center(feet)
	if p := &w.s.Pieces[hit.Piece]; p.Kind == geom.BoxPiece && hit.Normal.Y == 0 {
		along := geom.Vec{X: math.Abs(hit.Normal.Z), Z: math.Abs(hit.Normal.X)}
		if overlap := min(center.Sub(p.Bounds.Min).Dot(along), p.Bounds.Max.Sub(center).Dot(along)) + w.Body.Half.X; overlap > 2*lip {
			return geom.Vec{} // as most walls are met
		}
	}
	ways := []geom.Vec{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}}
	if math.Abs(hit.Normal.Y) < tolerance.Sheer {
		along := w.up.Cross(hit.Normal).Unit()
		ways = append(ways[:0], along, along.Neg())
	}
	onward := hit.Normal.Scale(-2 * lip)
	for _, way := range ways {
		aside := way.Scale(lip)
		if _, next, blocked := w.Body.Sweep(&w.s.Pieces[hit.Piece], center.Add(aside), onward, 1); blocked && next.Dot(hit.Normal) > tolerance.Alike {
			continue
		}
		if wall := w.s.Pieces.Cast(w.Body, center, aside.Neg()); !wall.Found() || wall.Piece == hit.Piece || math.Abs(wall.Normal.Y) > tolerance.Sheer {
			continue
		}
		aside = aside.Scale(w.s.Pieces.Cast(w.Body, center, aside).T)
		if next := w.s.Pieces.Cast(w.Body, center.Add(aside), onward); !next.Found() || next.Normal.Dot(hit.Normal) < tolerance.Alike {
			return aside
		}
	}
	return geom.Vec{}
}
