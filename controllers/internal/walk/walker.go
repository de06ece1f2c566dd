package walk

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/plane"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/blocks"
	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Walker is one thread's working memory. It walks a copy of a figure's
// stance, so a walk changes nothing until its caller takes the result.
type Walker struct {
	*Figure
	Stance
	// Walls are those that the last Walk met.
	Walls []Wall

	s *sim.Scratch
	// roomy says that the pieces reach far enough to slide aside; cramped, that a stride has needed that.
	roomy, cramped bool
	wanted         geom.Vec // the stride's move
	sink           float64  // m by which the ground has gone down
	best, other    stride
	probe          stride
	bars           []wall
	corners        []geom.Vec
	planes         []plane.Plane
	contacts       []Contact
	pushes         []push
}

// Stance is where a character stands, and how it may move from there.
type Stance struct {
	Feet geom.Vec
	Footing
	// Follow keeps the feet on the ground. Lands says that it does so from a landing on.
	Follow, Lands bool
	// Steps lets it take steps, and Guard keeps it from walking off a ledge.
	Steps, Guard bool
	// Crusher is a body that has pressed into it, if any, and Side the way from that to the character.
	Crusher *sim.Collider
	Side    geom.Vec
}

// Footing is what a character stands or slides on.
type Footing struct {
	Ground  motor.Ground
	Flat    bool   // it is the top of an axis-aligned box
	Cell    uint16 // its voxel, if it has them
	Support *sim.Collider
	Normal  geom.Vec
	// Perch is how far it has climbed, in metres, on the steep side of a step. Below 0, it is how far it has yet to rise to a tread.
	Perch float64
	// Foothold is from the feet to where its weight bears on a body.
	Foothold geom.Vec
	Clearing Clearing
}

// Wall is a plane that took away part of a move.
type Wall struct {
	Normal geom.Vec
	Feet   geom.Vec // when it was met
	// Collider is nil for the edge of where the character may go.
	Collider *sim.Collider
	// Slope says that it is steep ground, which the character slides down.
	Slope bool
}

// Begin returns the thread's walker, set to walk a figure. The caller fills in its Stance.
func Begin(s *sim.Scratch, f *Figure) *Walker {
	w, ok := s.Local.(*Walker)
	if !ok {
		w = new(Walker)
		s.Local = w
	}
	w.s, w.Figure, w.Walls = s, f, w.Walls[:0]
	return w
}

// Walk makes a move in short strides, so that at any speed it follows the ground and keeps to a straight line.
func (w *Walker) Walk(move geom.Vec) {
	const most = 256
	strides := 1
	if !w.InOneStride(move) {
		strides = int(min(math.Ceil(move.Len()/(tolerance.Stride*w.Rules.Width)), most))
		move = move.Scale(1 / float64(strides))
	}
	for i := range strides {
		st := w.try(move)
		if i+1 < strides {
			move = plane.Nearest(move, w.planesOf(st.walls, nil))
		}
		if w.take(st); w.Follow {
			move = move.Without(w.up)
		}
	}
}

// Sink follows ground that has gone down by depth metres, unless other ground holds the feet.
func (w *Walker) Sink(depth float64) {
	w.sink = depth
	w.take(w.try(geom.Vec{}))
	w.sink = 0
}

// try finds a stride. The overlay is shown all the casts of one, whose result is not used, so that watching changes no bit.
func (w *Walker) try(move geom.Vec) *stride {
	if probes := w.Actor.Probes; probes != nil {
		w.cast(move)
		w.Actor.Probes = nil
		st := w.try(move)
		w.Actor.Probes = probes
		return st
	}
	if w.Form.skim(w, &w.best, move) {
		return &w.best
	}
	return w.cast(move)
}

// cast makes a whole stride. It starts among few pieces and gathers more if it must
// slide aside. Where a stride ends in a place that is barred, it tries again along the bar.
func (w *Walker) cast(move geom.Vec) *stride {
	st := &w.best
	w.wanted, w.roomy, w.bars = move, false, w.bars[:0]
	var region geom.Box
	if w.gatherFor(&region, move); w.crossClearings(st, &region, move) {
		return st
	}
	for attempt := 0; ; attempt++ {
		w.cramped = false
		st.begin(w)
		if w.Form.stride(w, st, move); w.cramped {
			w.roomy, w.bars = true, w.bars[:0]
			w.gatherFor(&region, move)
			continue
		}
		if w.Follow && (w.Guard && st.ground != motor.Grounded || w.waitsOn(st)) {
			w.guardEdge(st, move)
		}
		if !st.barred || attempt > tolerance.Slides {
			break
		}
		if w.bars = append(w.bars, st.bar); attempt >= tolerance.Slides/2 {
			w.bars = append(w.bars[:0], wall{normal: move.Without(w.up).Neg().Unit(), feet: w.Feet, piece: -1})
			move, attempt = w.up.Scale(move.Dot(w.up)), tolerance.Slides
		}
	}
	w.findClearing(st, &region, move)
	return st
}

// needsRoom reports whether the stride must be tried again among more pieces.
func (w *Walker) needsRoom() bool {
	w.cramped = !w.roomy
	return w.cramped
}

func (w *Walker) waitsOn(st *stride) bool {
	return st.ground == motor.Grounded && w.s.Pieces[st.piece].Cell >= blocks.Unloaded
}

// guardEdge bars a stride that has left its ground, along the nearest edge of that ground.
func (w *Walker) guardEdge(st *stride, move geom.Vec) {
	least, way := math.Inf(1), geom.Vec{}
	for i := range w.s.Scenery {
		p := &w.s.Pieces[i]
		if w.s.OwnerOf(i) == w.Support && p.Cell < blocks.Unloaded && p.Reach(w.up) > w.Feet.Dot(w.up)-tolerance.Dip {
			if distance, back := w.Form.overhang(w, p, st.feet); distance < least {
				least, way = distance, back
			}
		}
	}
	if way.IsZero() || least < -tolerance.Feel { // the ground goes on, but is too steep
		least, way = move.Len(), move.Neg().Unit()
	}
	st.forbid(way, st.feet.Step(way, least+tolerance.Feel), -1)
}

// take makes a stride the walker's stance.
func (w *Walker) take(st *stride) {
	if st.feet.Within(2 * geom.MaxCoordinate) {
		w.Feet = st.feet
	}
	for i := range st.walls {
		met := &st.walls[i]
		w.Walls = append(w.Walls, Wall{})
		wall := &w.Walls[len(w.Walls)-1]
		if wall.Normal, wall.Feet, wall.Slope = met.normal, met.feet, met.slope; met.piece >= 0 {
			wall.Collider = w.s.OwnerOf(met.piece)
		}
	}
	w.Ground, w.Clearing, w.Perch, w.Foothold = st.ground, st.clearing, st.perch, geom.Vec{}
	w.Follow = st.ground == motor.Grounded && (w.Follow || w.Lands)
	if st.ground == motor.Airborne {
		w.Support, w.Cell, w.Normal, w.Flat = nil, 0, geom.Vec{}, false
		return
	}
	p := &w.s.Pieces[st.piece]
	w.Support, w.Cell, w.Normal, w.Flat = w.s.OwnerOf(st.piece), p.Cell, st.normal, p.Kind == geom.BoxPiece
	if w.Support.Dynamic() {
		// Seen from far along the normal, the nearest point is one that bears: a ball's top, and not its side.
		const far = 10 // heights
		above := st.feet.Step(st.normal, far*w.height)
		_, _, point := p.Nearest(above, above)
		w.Foothold = point.Sub(st.feet)
	}
}

// gatherFor collects all that a stride can meet, however it slides or steps.
func (w *Walker) gatherFor(region *geom.Box, move geom.Vec) {
	r := w.Rules
	way := move.Len()
	around, below := w.Form.reach(w)
	if w.roomy {
		around, below = tolerance.Elbow*r.Width, below+r.StepHeight
	}
	around, above := around+way/2, way*r.Climb
	below += 2*above + w.sink + tolerance.Feel
	if w.Steps || w.leg > 0 {
		above += r.StepHeight
	}
	center := w.Feet.Step(w.up, (w.height+above-below)/2).Step(move, 0.5)
	region.Set(center, w.extent.Add(geom.Splat(around)).Step(w.up.Abs(), (above+below)/2))
	var near geom.Box
	near.Min, near.Max = region.Min, region.Max
	if w.wantsClearing() {
		w.widenForClearing(region)
	}
	if w.s.Gather(w.Actor, region); w.Actor.InCompany {
		w.addNeighbours(&near)
	}
	if w.Crusher != nil && w.Side.Dot(w.up) < w.Rules.Walkable { // it is no step
		for i := range w.s.Scenery {
			w.s.Pieces[i].Skip = w.s.OwnerOf(i) == w.Crusher && w.depthIn(i, w.Feet) > geom.Graze
		}
	}
}

func (w *Walker) gather(region *geom.Box) {
	w.s.Gather(w.Actor, region)
	if w.Actor.InCompany {
		w.addNeighbours(region)
	}
}

// gatherAround collects what is within a margin of the whole character.
func (w *Walker) gatherAround(margin float64) {
	region := geom.Around(w.Feet.Step(w.up, w.height/2), w.extent).Grown(margin)
	w.gather(&region)
}

// show records a cast for the overlay.
func (w *Walker) show(p sim.Probe) {
	const most = 64
	if probes := w.Actor.Probes; len(*probes) < most {
		*probes = append(*probes, p)
	}
}
