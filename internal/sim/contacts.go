package sim

import (
	"math"

	"github.com/surefoot-go/surefoot/bindings"
	"github.com/surefoot-go/surefoot/internal/geom"
)

// makeContacts turns Bullet's normals into contact points, one collider at a time.
func (p *props) makeContacts(s *Scratch) {
	for i := range p.meetings {
		p.meetings[i].aim(&p.pairs[i])
	}
	for rest := p.meetings; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].a == rest[0].a {
			count++
		}
		smoothSeams(rest[:count])
		for i := range rest[:count] {
			p.addContacts(s, &rest[i])
		}
		rest = rest[count:]
	}
}

// aim takes Bullet's normal, snapped to a face that it nearly is the normal of.
func (m *meeting) aim(pair *bindings.Pair) {
	const nearly = 0.9995 // the cosine of 1.8°
	m.normal, m.point = geom.Vec(pair.Normal).Unit(), geom.Vec(pair.Point)
	if m.normal.IsZero() || !m.normal.Within(2) || !m.point.Within(1e10) {
		center := m.a.pose.Apply(m.a.center)
		_, m.normal, m.point = m.piece.Nearest(center, center)
	}
	// Each axis gives a least distance. Bullet's is from rounded corners, so a face may give a better one.
	found := m.normal
	m.gap = m.gapAlong(found)
	try := func(face geom.Vec) {
		gap := m.gapAlong(face)
		if gap > m.gap || face.Dot(found) > nearly {
			m.normal = face
		}
		m.gap = max(m.gap, gap)
	}
	if m.a.Shape.Type == bindings.Box || m.a.Shape.Type == bindings.Hull {
		try(m.a.piece.FaceNormal(found.Neg()).Neg())
	}
	if m.piece.Kind != geom.RoundPiece {
		try(m.piece.FaceNormal(found))
		m.onFace = !m.b.Dynamic() && m.piece.IsFace(m.normal)
		m.square = m.onFace && m.normal.Dot(found) > 1-1e-6
	}
}

func (m *meeting) gapAlong(normal geom.Vec) float64 {
	return -m.a.piece.Reach(normal.Neg()) - m.piece.Reach(normal)
}

// continues reports whether m's piece is flush with the face that another meeting is on, but has, or nearly had, another normal.
func (m *meeting) continues(face *meeting) bool {
	const flush = 0.002 // m
	return face.onFace && face.b.Body == m.b.Body && (face.normal.Dot(m.normal) < 1-1e-9 || face.square && !m.square) &&
		math.Abs(m.piece.Reach(face.normal)-face.piece.Reach(face.normal)) < flush
}

// smoothSeams gives a piece the normal of a face that it only continues. Its
// own edge or side would trip what slides or rolls onto it.
func smoothSeams(meetings []meeting) {
	// The sides inside a floor are found first, so that no piece takes the normal of one.
	for i := range meetings {
		m := &meetings[i]
		for j := 0; j < len(meetings) && m.onFace && !m.onSeam; j++ {
			face := &meetings[j]
			m.onSeam = m.continues(face) && (face.gap > m.gap || !face.continues(m))
		}
	}
	for i := range meetings {
		m := &meetings[i]
		if m.onFace && !m.onSeam {
			continue
		}
		var nearest *meeting
		for j := range meetings {
			if face := &meetings[j]; !face.onSeam && (nearest == nil || face.gap < nearest.gap) && m.continues(face) {
				nearest = face
			}
		}
		if m.onFace, m.onSeam = false, nearest != nil; m.onSeam {
			m.normal = nearest.normal
		}
	}
}

func (p *props) addContacts(s *Scratch, m *meeting) {
	const slop = 2e-4 // m of overlap left alone, so that resting contact does not buzz
	w, body := s.World, m.a.Body
	stride, swing := body.stride(w), body.swing(m.a.piece.Bounds, w.Dt)
	contact := bindings.Contact{A: body.slot, B: -1, Normal: bindings.Vec(m.normal)}
	if other := m.b.Body; other != nil {
		contact.B = other.slot
		stride, swing = stride.Sub(other.stride(w)), swing+other.swing(m.piece.Bounds, w.Dt)
	}
	closing := -stride.Dot(m.normal)
	reach := propMargin + max(closing, 0) + swing
	if m.gap > reach {
		return
	}
	bounce := m.rub(&contact)
	if bounce > 0 && closing > 0 && !m.b.Dynamic() {
		// Bullet would reflect this tick's gravity too, and so add energy with each bounce.
		bounce *= min(max(1+w.Gravity.Dot(m.normal)*w.Dt*w.Dt/closing, 0), 1)
	}
	for _, point := range p.clipper.touches(m, reach) {
		local := body.Pose.Local(point.at)
		c := contact
		c.Point, c.Gap = bindings.Vec(point.at), max(point.gap, min(point.gap+slop, 0))
		c.Impulse = p.warmStart(body, m.b.ID, local)
		if bounce > 0 && closing > max(point.gap, w.Dt) { // and over 1 m/s, or it would never come to rest
			c.Restitution, c.Gap, c.Impulse = bounce, min(c.Gap, 0), 0
		}
		s.Contacts, p.fresh = append(s.Contacts, c), append(p.fresh, warmPoint{other: m.b.ID, local: local})
	}
	if contact.Belt != (bindings.Vec{}) && m.gap < propMargin {
		body.stillFor = 0
	}
}

// rub sets a contact's friction and belt, and returns its restitution.
func (m *meeting) rub(contact *bindings.Contact) (bounce float64) {
	friction := 0.5 // of voxels
	bounce = m.a.Restitution
	if m.b.Solid != nil {
		friction, bounce = m.b.Friction, max(bounce, m.b.Restitution)
	}
	grip, belt := m.b.Surface(m.piece.Cell)
	contact.Friction, contact.Belt = math.Sqrt(m.a.Friction*friction)*min(grip, 1), bindings.Vec(belt)
	return bounce
}
