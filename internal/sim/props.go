package sim

import (
	"slices"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// props finds the contacts of dynamic bodies. All that it keeps from tick to
// tick is warm, which snapshots hold.
type props struct {
	// active are the bodies in this tick's batch, in the order that they joined it.
	active []*Body
	joints []bindings.Joint

	meetings []meeting
	pairs    []bindings.Pair
	points   []bindings.Vec
	clipper  clipper

	firstContact int         // of the batch, the first that is a prop's
	fresh, warm  []warmPoint // this tick's contacts, and the last one's
}

// meeting is a collider of a dynamic body and a piece that it may touch.
type meeting struct {
	a, b          *Collider
	piece         geom.Piece
	normal, point geom.Vec
	gap           float64
	onFace        bool // the normal is that of a face of the piece, which no impulse moves
	square        bool // Bullet found that very normal, so the body is over the face and not by its edge
	onSeam        bool // the normal is borrowed from a neighbour
}

// warmPoint lets a contact start from the impulse that it had a tick ago.
type warmPoint struct {
	other   uint32
	local   geom.Vec
	impulse float64
}

// Enlist puts a body in this tick's batch, awake, and returns its index there.
func (w *World) Enlist(b *Body) int32 {
	if b.slot < 0 {
		batch := w.workers.main()
		b.slot, b.island = int32(len(batch.Motions)), int32(len(w.props.active))
		b.asleep = false
		batch.Motions, w.props.active = append(batch.Motions, b.motion(w)), append(w.props.active, b)
	}
	return b.slot
}

// collide adds the awake bodies, those that they wake, and all their contacts to the batch.
func (p *props) collide(w *World) error {
	s := w.workers.main()
	p.meetings, p.pairs, p.points, p.joints = p.meetings[:0], p.pairs[:0], p.points[:0], p.joints[:0]
	p.firstContact, p.fresh = len(s.Contacts), p.fresh[:0]
	for _, b := range w.bodies {
		if !b.Kinematic && !b.asleep && !p.waits(s, b) {
			w.Enlist(b)
		}
	}
	for i := 0; i < len(p.active); i++ {
		if b := p.active[i]; !b.Kinematic {
			p.join(w, b)
			for _, c := range b.colliders {
				p.meet(s, c)
			}
		}
	}
	if len(p.pairs) == 0 {
		return nil
	}
	if err := w.Native.Closest(p.pairs, p.points); err != nil {
		return err
	}
	p.makeContacts(s)
	return nil
}

// waits reports whether a body's centre is in voxels that are not loaded.
func (p *props) waits(s *Scratch, b *Body) bool {
	return s.Unloaded(geom.Around(b.CenterOfMass(), geom.Vec{}))
}

func (p *props) join(w *World, b *Body) {
	for _, j := range b.joints {
		if j.A == b {
			p.joints = append(p.joints, j.native)
		}
		for _, other := range [...]*Body{j.A, j.b()} {
			if other != nil && other != b {
				p.link(w, b, other)
			}
		}
	}
}

// meet lists the pieces that a collider may touch in this tick.
func (p *props) meet(s *Scratch, c *Collider) {
	if c.Zone != 0 {
		return
	}
	s.GatherScenery(&c.swept, c.Layers)
	mergeBoxes(s, c.swept.Grown(1))
	for i := range s.Pieces {
		piece, other := &s.Pieces[i], s.OwnerOf(i)
		if piece.Skip || other.Body == c.Body || c.Body.joinedTo(other) {
			continue
		}
		if other.Body == nil && !piece.Bounds.Touches(&c.swept) {
			continue
		}
		if other.Body != nil {
			p.link(s.World, c.Body, other.Body)
			if other.Dynamic() && other.Body.slot < c.Body.slot {
				continue // listed from the other side
			}
		}
		first := len(p.points)
		p.clipper.own = piece.AppendCore(p.clipper.own[:0])
		p.points = appendNative(p.points, p.clipper.own)
		p.meetings = append(p.meetings, meeting{a: c, b: other, piece: *piece})
		p.pairs = append(p.pairs, bindings.Pair{
			Shape: c.native, Pose: nativePose(geom.Pose{Pos: c.pose.Apply(c.center), Rot: c.pose.Rot}),
			First: int32(first), Count: int32(len(p.points) - first), Radius: piece.Radius(),
		})
	}
}

// mergeBoxes joins neighbouring voxel columns, which leaves fewer contacts and seams.
// It also trims fixed boxes to a region, since a vast one costs Bullet precision.
func mergeBoxes(s *Scratch, region geom.Box) {
	const window = 64 // pieces to look ahead: columns come row by row
	for axis := 2; axis >= 0; axis -= 2 {
		for i := range s.Pieces {
			a := &s.Pieces[i]
			if a.Kind != geom.BoxPiece || a.Cell == 0 || a.Skip {
				continue
			}
			for j := i + 1; j < min(len(s.Pieces), i+window); j++ {
				if b := &s.Pieces[j]; b.Kind == geom.BoxPiece && b.Cell == a.Cell && b.Owner == a.Owner && !b.Skip && continues(a.Bounds, b.Bounds, axis) {
					a.Bounds.Max, b.Skip = b.Bounds.Max, true
				}
			}
		}
	}
	for i := range s.Pieces {
		if p := &s.Pieces[i]; p.Kind == geom.BoxPiece && s.OwnerOf(i).Fixed() {
			p.Bounds = geom.Box{Min: p.Bounds.Min.Max(region.Min), Max: p.Bounds.Max.Min(region.Max)}
		}
	}
}

// continues reports whether b starts along an axis where a ends, with the same cross-section.
func continues(a, b geom.Box, axis int) bool {
	across := 2 - axis
	return a.Max.Axis(axis) == b.Min.Axis(axis) && a.Min.Y == b.Min.Y && a.Max.Y == b.Max.Y &&
		a.Min.Axis(across) == b.Min.Axis(across) && a.Max.Axis(across) == b.Max.Axis(across)
}

// warmStart returns the last impulse near a point of a body, and spends it.
// Friction gets no such start: with one, tall stacks sway for ever.
func (p *props) warmStart(b *Body, other uint32, local geom.Vec) float64 {
	const near = 0.03 // m
	old := p.warm[b.warmFirst : b.warmFirst+b.warmCount]
	i := slices.IndexFunc(old, func(w warmPoint) bool { return w.other == other && w.local.Sub(local).Len2() < near*near })
	if i < 0 {
		return 0
	}
	old[i].other = 0
	return old[i].impulse
}

// keepImpulses remembers what the solver found, for the next tick.
func (p *props) keepImpulses(w *World) {
	batch := w.workers.main()
	for _, b := range w.bodies {
		b.warmFirst, b.warmCount = 0, 0
	}
	next := 0
	for i, contact := range batch.Contacts[p.firstContact:] {
		for p.active[next].slot != contact.A {
			next++
		}
		b := p.active[next]
		if b.warmCount++; b.warmCount == 1 {
			b.warmFirst = int32(i)
		}
		if contact.Impulse < 1e15 {
			b.resistRolling(contact.Impulse, w.Dt)
			p.fresh[i].impulse = contact.Impulse
		}
	}
	p.warm, p.fresh = p.fresh, p.warm
}
