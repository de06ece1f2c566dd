package controllers

import (
	"github.com/g3n/engine/math32"

	"github.com/surefoot-go/surefoot/internal/geom"
	"github.com/surefoot-go/surefoot/internal/sim"
)

// Ground says what is under a character.
type Ground uint8

// The ground states.
const (
	Airborne Ground = iota // nothing
	Steep                  // ground too steep to stand on, which it slides down
	Grounded               // ground that it stands on, or steep faces that it is wedged between
)

// String returns the state's name in lower case.
func (g Ground) String() string {
	return [...]string{"airborne", "steep", "grounded", "unknown"}[min(g, 3)]
}

// Mode says how a character moves.
type Mode uint8

// The modes.
const (
	Walking  Mode = iota // or jumping, or falling
	Climbing             // held by a ladder
	Swimming             // afloat or diving
	Flying               // free of gravity, but not of walls
	Waiting              // held still inside voxels that are not loaded
)

// String returns the mode's name in lower case.
func (m Mode) String() string {
	return [...]string{"walking", "climbing", "swimming", "flying", "waiting", "unknown"}[min(m, 5)]
}

// held is the input, which lasts until it is changed.
type held struct {
	move                      geom.Vec
	jump, crouch, sprint, fly bool
}

// state is all of a character that changes: a plain value, which a snapshot copies.
type state struct {
	// What is drawn comes first, so that drawing reads few cache lines.
	rules    *rules
	feet     geom.Vec
	previous geom.Vec // feet, a tick ago
	// lag is how far the drawn feet are below the real ones after a step, in metres.
	lag, previousLag       float64
	facing, previousFacing geom.Quat

	input    held
	velocity geom.Vec
	// carrier is the velocity of the ground, or of the last one while in the air.
	carrier geom.Vec
	up      geom.Vec
	gravity float64 // m/s², against up
	height  float64 // m

	ground    Ground
	mode      Mode
	placed    bool // it has looked for the ground since it was put here
	crouching bool
	rising    bool // in a jump that letting go would cut short
	leaping   bool // in the rise of any jump
	crushed   bool
	pushed    bool // impulse or force is not zero
	jumpsUsed int32
	// touching has the IDs of the walls met in the last tick.
	touching   [3]uint32
	wall       math32.Vector3 // the normal of the first of them that is upright
	flow       math32.Vector3 // the velocity of its ladder or water
	airTime    float64        // s since it last stood
	jumpWanted float64        // s for which a press still counts
	ladderLeft float64        // m from the feet to the top of its ladder; 0 if it is on none
	submerged  float64        // share of its height

	footing

	impulse, force geom.Vec
	// legImpulse, on dynamic ground, and pushImpulse, on the body that it
	// pushed, are the last tick's, in N·s. The solver starts from them.
	legImpulse, pushImpulse float32
	pushedBody              *sim.Body
}

// footing is what a character stands or slides on.
type footing struct {
	support *sim.Collider
	cell    uint16 // its voxel, if it has them
	flat    bool   // it is the top of an axis-aligned box
	// foothold is from the feet to where its weight bears on a moving body.
	foothold math32.Vector3
	normal   geom.Vec
	grip     float64
	belt     geom.Vec
	clearing clearing
}

// zone is one that a character is in. Voxels make one for each kind of block.
type zone struct {
	collider *sim.Collider
	cell     uint16
}

// saved is a character in a snapshot.
type saved struct {
	state
	rigid rigid
	zones []zone
}

func (m *mover) Save(reuse any) any {
	s, ok := reuse.(*saved)
	if !ok {
		s = new(saved)
	}
	s.state, s.zones = m.state, append(s.zones[:0], m.zones...)
	if m.capsule != nil {
		s.rigid = m.capsule.rigid
	}
	return s
}

func (m *mover) Load(from any) {
	s := from.(*saved)
	m.state, m.zones = s.state, append(m.zones[:0], s.zones...)
	if m.capsule != nil {
		m.capsule.rigid, m.capsule.reset = s.rigid, true
	}
	m.fit()
	m.weigh()
}

func (m *mover) Digest(h *geom.Hash) {
	h.Vecs(m.feet, m.velocity, m.carrier, m.up, m.heading(), m.input.move, m.impulse, m.force)
	h.Floats(m.height, m.gravity, m.airTime, m.jumpWanted, m.submerged, float64(m.legImpulse), float64(m.jumpsUsed), float64(m.ground), float64(m.mode))
	h.Flags(m.input.jump, m.input.crouch, m.input.sprint, m.input.fly, m.rising, m.crushed, m.ladderLeft > 0, m.capsule != nil)
	r := m.rules
	h.Floats(r.Height, r.Width, r.Mass, r.MaxSpeed, r.Acceleration, r.Braking, r.AirControl, r.StepHeight, r.MaxSlope, r.JumpHeight)
	h.Floats(float64(r.Jumps), r.CoyoteTime, r.JumpBuffer, r.CrouchHeight, r.SprintFactor, r.ClimbSpeed, r.SwimSpeed, float64(len(m.zones)))
}
