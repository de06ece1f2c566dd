package mover

// moved is the sim.Mover of any character.
type moved interface{ mover() *Mover }

func (m *Mover) mover() *Mover { return m }

// shove pushes the characters that its walk has pressed against, up to the speed that it would walk at.
// They share its force by how squarely it meets each.
func (m *Mover) shove() {
	direction, share := m.Wish()
	var total float64
	squareness := func(t *touch) float64 {
		if !t.presses || t.other.Actor == nil {
			return 0
		}
		return max(-direction.Dot(t.normal), 0)
	}
	for i := range m.touches.list {
		total += squareness(&m.touches.list[i])
	}
	for i := range m.touches.list {
		t := &m.touches.list[i]
		if square := squareness(t); square > 0 {
			other := t.other.Actor.Mover.(moved).mover()
			lack := square*share*m.TopSpeed(&m.Rules.Rules) + other.Next().Sub(m.Carrier).Dot(t.normal)
			if impulse := min(m.Rules.Shove*m.Rules.Dt*square/max(total, 1), lack*other.Rules.Mass); impulse > 0 {
				other.State.Push(&other.Rules.Rules, t.normal.Scale(-impulse))
				other.Actor.Asleep = false
				other.publish()
			}
		}
	}
}
