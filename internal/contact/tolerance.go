package contact

// Lengths, in metres.
const (
	// flush is by how much a piece may stand proud of its neighbour and still continue its face.
	flush = 0.002
	// missed is how much deeper than all clipped points the nearest point may be before it is added.
	missed = 0.002
	// faceBias is by how much the body's face must separate better than the piece's, and edgeBias a pair
	// of edges than either. Without them, the normal of a resting body would flicker.
	faceBias, edgeBias = 1e-4, 5e-4
	// bearing is the gap, beyond the deepest point's, that halves the worth of a point.
	bearing = 0.001
	// samePoint is the distance under which a second point adds nothing.
	samePoint = 1e-5
	// nearby is how far beyond a body a vast box is cut off, to save precision.
	nearby = 1
	// skin is by how much a body's core is smaller, at most.
	skin = 0.01
)

// curved is the share of a distance to which it is found on a cylinder, where the walk would never end.
const curved = 1e-5

// Cosines.
const (
	// sameNormal, 3°, joins points in one manifold.
	sameNormal = 0.9986
	// sameManifold, 15°, lets a manifold continue one of the last tick.
	sameManifold = 0.966
	// nearlyFace, 1.8°, snaps a normal that a walk has found to a face.
	nearlyFace = 0.9995
	// steepestFace, 60°, is how far from the normal a face may be turned and still be measured from.
	steepestFace = 0.5
)

// Counts, which keep the work linear in the pieces.
const (
	mostLeaders   = 12
	mostClusters  = 32
	MostManifolds = 12 // between two bodies, or a body and the scenery: the nearest are kept
)
