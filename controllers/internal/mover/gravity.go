package mover

import "github.com/surefoot-go/surefoot/internal/geom"

// DownwardGravity returns its gravity in m/s², or zero unless that is along -Y everywhere.
func (m *Mover) DownwardGravity() float64 {
	if m.Up != geom.UnitY() || m.OnPlanet() {
		return 0
	}
	return m.Gravity
}
