package steer

// dodge feels its way along something that the mesh does not show, such as a crate. It keeps to one hand until that way ends.
func (a *Agent) dodge() {
	const linger = 0.15 // s for which it goes on past the end
	wall := level(a.Wall).Unit()
	way := level(a.Path[a.Next].At.Sub(a.Body.Feet))
	if a.Footing != OnGround || a.RankFor > 0 || a.Stalled < heldUp || wall.Dot(way.Unit()) > -0.2 {
		return
	}
	here, found := a.Mesh.Locate(a.Body.Feet)
	if !found {
		return
	}
	for range 2 {
		along := rightOf(wall.Neg())
		if a.LeftHanded {
			along = along.Neg()
		}
		if a.Mesh.Open(here, along.Scale(a.Body.Half)) {
			a.Aside, a.AsideFor = along.Step(wall, -0.2).Unit(), linger
			return
		}
		a.LeftHanded = !a.LeftHanded
	}
}

// hop jumps at whatever has held it still for a while, if there is ground ahead.
func (a *Agent) hop(dt float64) {
	const every = 1 // s
	if a.Footing != OnGround || a.Stalled < every || int(a.Stalled/every) == int((a.Stalled-dt)/every) || level(a.Body.Velocity).Len() > creep {
		return
	}
	here, found := a.Mesh.Locate(a.Body.Feet)
	a.Input.Press = found && a.Mesh.Open(here, level(a.Path[a.Next].At.Sub(a.Body.Feet)).Capped(a.Top))
}
