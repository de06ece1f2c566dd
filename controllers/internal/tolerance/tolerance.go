// Package tolerance holds the thresholds of character movement, each with its reason.
package tolerance

// Lengths, in metres.
const (
	// Rounding is less than any move that means something.
	Rounding = 1e-9
	// Feel is how far a character feels for ground beyond its move. It is
	// over the millimetre that a bisection leaves.
	Feel = 0.002
	// Dip is the depth up to which a hollow is only unevenness, and is followed.
	Dip = 0.03
	// Margin is the gap within which a thing gets a contact even if the two do not close.
	Margin = 0.02
	// Slop is the overlap that the solver leaves alone, so that resting contact does not buzz.
	Slop = 0.001
	// Crush is the overlap that counts as one. A heavy blow leaves less for a tick or two.
	Crush = 0.02
)

// Shares of a character's width.
const (
	// Stride is the longest move that is tried at once. A longer one would miss steps.
	Stride = 0.5
	// Elbow is how far it looks aside at a steep or leaning face: enough to slide down by a step.
	Elbow = 0.75
	// Sidestep is how far aside a step up may lead, as under a wall that leans by 15°. Any more shows as a jump.
	Sidestep = 0.2
	// GiveWay is how far a rise moves aside for a wall that leans.
	GiveWay = 0.25
	// Lip is how far a box moves aside for a tile that sticks out of a wall.
	Lip = 1.0 / 60
	// Toe is the radius of the ball that keeps a capsule's feet out of steep ground.
	Toe = 0.02
	// Ring is the radius at which a capsule looks for ground around its feet.
	// It is inside the body, so it cannot see past a wall.
	Ring = 0.475
	// Skew offsets each character by its own way, so that those in one spot or one line can come apart.
	Skew = 0.02
)

// Upward parts of a normal, and cosines between normals.
const (
	// Sheer is 20° from upright. Within it a face is a wall, and ends no jump.
	Sheer = 0.35
	// Level is the least of ground that does not count as a slope.
	Level = 1 - 1e-6
	// Alike is 18°. Within it a contact is the one of the last tick.
	Alike = 0.95
	// Parallel is the squared sine under which two planes have no line in common.
	Parallel = 1e-8
)

// Speeds, in m/s.
const (
	// Still is what rounding in the solver leaves of no speed at all.
	Still = 1e-6
	// Stopped is where braking ends.
	Stopped = 1e-3
	// Creep is how fast one at rest on the steep side of a step moves off it, on the level.
	Creep = 0.4
	// PushOut is how much faster than a thing moves it pushes a character out of itself.
	PushOut = 3
	// Yield is how fast a character pushes a body out of itself. More would throw it.
	Yield = 0.5
	// Parting is how fast the solver must take a character off its ground for it to leave. Less is followed.
	Parting = 1
)

// Feet on a dynamic body.
const (
	// Traction, in m/s², is the hardest that the body can drag its rider along.
	Traction = 60
	// Ballast is the least share of its rider's mass that the body counts as.
	// The solver would fire a lighter one from under the feet.
	Ballast = 1.0 / 16
)

// Linger, in seconds, is how long a touch may pause and still be the same one.
const Linger = 0.25

// Slides is how many times a move may be turned aside. Three planes make a corner, and seams take the rest.
const Slides = 6
