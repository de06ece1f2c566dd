package controllers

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
	Waiting              // held still in or on voxels that are not loaded
	Hanging              // from a ledge, which Jump climbs and Crouch lets go of
	Mantling             // climbing onto a ledge
)

// String returns the mode's name in lower case.
func (m Mode) String() string {
	return [...]string{"walking", "climbing", "swimming", "flying", "waiting", "hanging", "mantling", "unknown"}[min(m, 7)]
}
