package walk

import (
	"math"

	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/controllers/internal/plane"
	"github.com/surefoot-go/surefoot/controllers/internal/tolerance"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// descend makes a downward move in the air, and feels further by extra. It stops on ground, and slides down what is steep.
func (w *Walker) descend(st *stride, depth, extra float64) {
	down := w.up.Scale(-depth - extra)
	hit := w.Form.sweep(w, st.feet, down)
	if hit.Found() && len(st.walls) > 0 { // away from a wall, the rim of a ledge is ground like any other
		if aside := w.Form.skirt(w, st.feet.Step(down, hit.T), hit); !aside.IsZero() {
			st.feet = st.feet.Step(aside, w.Form.sweep(w, st.feet, aside).T)
			hit = w.Form.sweep(w, st.feet, down)
		}
	}
	if !hit.Found() {
		st.feet = st.feet.Step(w.up, -depth)
		return
	}
	if st.feet = st.feet.Step(down, hit.T); w.Form.bears(w, st.feet, hit) {
		st.stand(w.underfoot(st.feet, &hit), hit.Normal)
	} else if !w.needsRoom() {
		st.ground, st.piece, st.normal = motor.Steep, hit.Piece, hit.Normal
		st.meet(hit.Normal.Without(w.up).Unit(), hit.Piece, true) // or running into it would turn into rising
		w.slide(st, hit, max(depth-(depth+extra)*hit.T, 2*tolerance.Feel), math.Inf(1))
	}
}

// slide goes down the steep face that a stride touches, and those that it meets, until ground or a crease holds it.
// In a fall the faces take their share of the depth. After a step up it sinks by all of it. It goes aside by no more than room.
func (w *Walker) slide(st *stride, hit geom.Hit, depth, room float64) (held bool) {
	var faces [tolerance.Slides]plane.Plane
	down, room := w.up.Neg(), min(room, tolerance.Elbow*w.Rules.Width)
	for i := range faces {
		if faces[i].Normal = hit.Normal; !w.Follow {
			st.meet(hit.Normal, hit.Piece, true)
		}
		way := plane.Nearest(down, faces[:i+1])
		creased := way.Sub(down.Without(hit.Normal)).Len2() > tolerance.Rounding
		if normal := way.Sub(down).Unit(); creased && normal.Dot(w.up) >= w.Rules.Walkable {
			st.stand(hit.Piece, normal)
			return true
		}
		move := way.Scale(depth)
		if w.Steps {
			move = move.Scale(1 / max(way.Len2(), tolerance.Rounding))
		}
		if aside := move.Without(w.up).Len(); aside > room {
			move = move.Scale(room / aside)
		}
		hit = w.Form.sweep(w, st.feet, move)
		if st.feet = st.feet.Step(move, hit.T); !hit.Found() {
			return false
		}
		if w.Form.bears(w, st.feet, hit) {
			st.stand(hit.Piece, hit.Normal)
			return true
		}
		depth, room = depth*(1-hit.T), room-move.Without(w.up).Len()*hit.T
	}
	return false
}

// settle ends a stride that followed the ground and has come down on a steep face, with depth still to go.
// It climbs the face if that is the side of a step, and otherwise gains no height on it.
// It stays grounded, and sinks toward the face's foot, if something would hold it within the depth.
func (w *Walker) settle(st *stride, hit geom.Hit, depth float64) {
	if w.needsRoom() {
		return
	}
	made := st.feet.Sub(w.Feet)
	downhill := hit.Normal.Without(w.up).Unit()
	gain, into := made.Dot(w.up), -made.Dot(downhill)
	if w.wanted.Dot(downhill) < -tolerance.Rounding && w.endsWithinStep(st.feet, hit.Normal, hit.Piece) {
		w.perchOn(st, hit.Piece)
		return
	}
	// It gives back what it went into the face. Any more is limited, so that it adds little speed.
	room := max(into, 0) + (made.Without(w.up).Len()-max(-into, 0))/2 + tolerance.Creep*w.Rules.Dt
	probe := &w.probe
	probe.become(st)
	held := w.slide(probe, hit, depth, math.Inf(1))
	switch upward := hit.Normal.Dot(w.up); {
	case held && probe.feet.Sub(st.feet).Without(w.up).Len() <= room:
		st.become(probe)
	case held:
		sink := room * math.Sqrt(1-upward*upward) / max(upward, tolerance.Rounding)
		if gain > tolerance.Feel { // all of that goes back, however far aside a crease leads
			sink, room = max(sink, gain), math.Inf(1)
		}
		if !w.slide(st, hit, sink, room) {
			w.perchOn(st, hit.Piece)
		}
	case gain > 0:
		w.slide(st, hit, gain, math.Inf(1))
	}
	if into > tolerance.Rounding && gain > -tolerance.Feel {
		st.meet(w.upright(hit.Normal, w.Normal), hit.Piece, false)
	}
}

// perchOn stands a stride on a steep face, as part of a step.
func (w *Walker) perchOn(st *stride, piece int) {
	st.stand(piece, w.up)
	st.perch = max(w.Perch+st.feet.Sub(w.Feet).Dot(w.up), 0)
}

// endsWithinStep reports whether a steep face, touched at feet, ends within a step above the last ground.
// Its own piece is looked at further in than the rest, since a ball curves away from the face's plane.
func (w *Walker) endsWithinStep(feet, face geom.Vec, piece int) bool {
	rise := w.Rules.StepHeight - w.Perch - feet.Sub(w.Feet).Dot(w.up)
	level := face.Without(w.up)
	run := rise*face.Dot(w.up)/level.Len() + tolerance.Feel + tolerance.Toe*w.Rules.Width
	top, way, far := feet.Step(w.up, rise), level.Unit().Neg(), tolerance.Elbow*w.Rules.Width
	return rise > 0 && run < far &&
		w.Form.clears(w, w.s.Pieces[:w.s.Scenery], top, way.Scale(run)) && w.Form.clears(w, w.s.Pieces[piece:piece+1], top, way.Scale(far))
}

// underfoot chooses, of level floors at one height, the one under the middle of the feet.
func (w *Walker) underfoot(feet geom.Vec, floor *geom.Hit) (piece int) {
	pieces := w.s.Pieces
	p := &pieces[floor.Piece]
	if floor.Normal.Y < 1-tolerance.Rounding || p.Kind == geom.BoxPiece && min(feet.X-p.Bounds.Min.X, p.Bounds.Max.X-feet.X, feet.Z-p.Bounds.Min.Z, p.Bounds.Max.Z-feet.Z) >= 0 {
		return floor.Piece
	}
	for i := range pieces {
		if other := &pieces[i]; (other.Owner != p.Owner || other.Cell != p.Cell) && math.Abs(other.Bounds.Max.Y-feet.Y) < tolerance.Feel && !other.Skip {
			if _, _, under := other.Ray(feet.Step(w.up, tolerance.Feel), geom.Vec{Y: -2 * tolerance.Feel}, 1); under {
				return i
			}
		}
	}
	return floor.Piece
}
