package controllers

import (
	"github.com/surefoot-go/surefoot/controllers/internal/motor"
	"github.com/surefoot-go/surefoot/internal/fields"
)

// Save implements [Character].
func (c *character) Save(dst []byte) []byte { return c.driver.link.Save(dst, nil) }

// Load implements [Character].
func (c *character) Load(state []byte) error { return c.Replay(state, 0, nil) }

// Replay implements [Character].
func (c *character) Replay(state []byte, ticks int, steer func(tick int)) error {
	return c.driver.link.Replay(state, nil, ticks, steer)
}

// Read implements sim.Portable.
func (d *driver) Read(v *fields.Visitor) (any, error) {
	var settings motor.Settings
	if settings.Fields(v); v.Err() != nil {
		return nil, v.Err()
	}
	rules, err := rulesFor(d.link.Stage, Settings(settings))
	if err != nil {
		return nil, err
	}
	return d.ReadUnder(v, rules), v.Err()
}
