package bindings

// Batch is the work of one step. The solver reads it, then writes the results to it.
// All its vectors are along the world's axes. It holds no positions: the caller integrates those.
type Batch struct {
	// Motions that are in no island only get their impulses.
	Motions []Motion
	// Manifolds are those of the first island, then those of the next.
	Manifolds []Manifold
	// Rows are in the same order.
	Rows []Row
	// Islands are solved one by one.
	Islands []Island
}

// Reset empties the batch, and keeps its memory.
func (b *Batch) Reset() {
	b.Motions, b.Manifolds, b.Rows, b.Islands = b.Motions[:0], b.Manifolds[:0], b.Rows[:0], b.Islands[:0]
}

// Island is a run of motions that act on each other and on no others.
type Island struct {
	// First is the index of its first motion. The others count its motions, manifolds and rows.
	First, Motions, Manifolds, Rows int32
	// Iterations is the most that it gets, up to 10,000. Each solves the manifolds, then the rows, in order.
	Iterations int32
	// Residual ends them, once one changes no speed by more m/s than this.
	Residual float64
}

// Motion is one body's part in a step.
type Motion struct {
	// Body has its own mass and velocity. With the zero Body, those given here count.
	Body Body
	// Reset gives a Body the Velocity in place of its own.
	Reset bool
	// Mass is in kg.
	Mass float64
	// Velocity, in m/s, is also a result. Impulse, in N·s, is applied first: gravity is the caller's to add.
	Velocity, Impulse Vec
	// Spin, in rad/s, is also a result.
	Spin Vec
	// InverseInertia is zero for what does not turn.
	InverseInertia Symmetric
	// Shift (m) and Turn (rad) are results: the move that takes it out of its overlaps, which gives it no speed.
	Shift, Turn Vec
}

// Symmetric is a symmetric matrix.
type Symmetric struct {
	// Diagonal is xx, yy and zz; Products is yz, zx and xy.
	Diagonal, Products Vec
}

// Manifold keeps two bodies apart at up to four points that share a normal, and one friction.
type Manifold struct {
	// A and B index the island's motions. B is -1 for what does not give way.
	A, B int32
	// Count is how many of Points it has.
	Count int32
	// Normal, of length 1, points from B to A. Offset is from B's centre of mass to A's.
	Normal, Offset Vec
	// Center is from A's centre of mass to where friction acts. Belt is the velocity that friction gives A over B.
	Center, Belt Vec
	// Rub is friction's impulse on A, in N·s: a first guess, and then the result.
	Rub Vec
	// Friction is Coulomb's coefficient.
	Friction float64
	// Most bounds each point's impulse. It is infinite unless the contact is to yield.
	Most float64
	// Swirl (rad/s) and Twist (N·m·s) are Belt and Rub about the normal.
	Swirl, Twist float64
	// Points are where they touch, or soon may.
	Points [4]Point
}

// Point is one of a manifold's.
type Point struct {
	// Arm is from A's centre of mass.
	Arm Vec
	// Speed is the least at which they may part, in m/s: negative where they may still close.
	Speed float64
	// Gap is what the step would leave between them if both stood still, in metres: negative for an overlap.
	Gap float64
	// Impulse is along the normal, in N·s: a first guess, and then the result.
	Impulse float64
}

// Row drives Linear·(A's velocity − B's) + AngularA·(A's spin) − AngularB·(B's spin)
// toward Speed. Joints, motors and the contacts of characters are made of rows.
type Row struct {
	// A and B are as in a Manifold.
	A, B int32
	// Linear has length 1 or 0. For a row at a point, each of the others is the body's arm × Linear.
	Linear, AngularA, AngularB Vec
	// Speed is in m/s, or in rad/s if Linear is zero.
	Speed float64
	// Low and High bound the impulse, on either side of zero. They may be infinite.
	Low, High float64
	// Impulse is a first guess, and then the result.
	Impulse float64
}
