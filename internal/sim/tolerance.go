package sim

// Contacts.
const (
	// contactMargin is how near, in metres, things at rest must be to get contacts.
	// A small body's is less: at most marginShare of its radius.
	contactMargin, marginShare = 0.02, 0.25
	// reuseShare is the share of its margin by which a body may move before its contacts are found anew.
	reuseShare = 0.2
	// samePointShare is the share of its radius by which a point may move and keep its impulse.
	samePointShare = 0.2
	// bearingGap is the gap, in metres beyond the deepest point's, at which a point no longer draws friction toward itself.
	bearingGap = 0.005
	// touchingGap, in metres, counts as none. To close each hair's breadth would feed the sway of a stack.
	touchingGap = 5e-4
	// bounceSpeed, in m/s, is the least that bounces. Without it a ball would never come to rest.
	bounceSpeed = 1
	// furthestLook, in metres, and furthestCells bound how far ahead a fast body gets contacts with the scenery.
	furthestLook, furthestCells = 32, 48
	// mostNeighbours is how many larger bodies one gets contacts with. Only bodies inside each other come near it.
	mostNeighbours = 32
)

// The solver.
const (
	// An island counts as solved once an iteration changes no speed by more than residualShare of its mean speed,
	// less this tick's gravity, within these bounds in m/s.
	residualShare, leastResidual, mostResidual = 2e-3, 1e-4, 4e-3
	// An island gets fewestIterations, and more if it is small or its masses differ: up to
	// iterationsPerRatio times the ratio of its masses, within mostIterations and a budget of constraints solved.
	fewestIterations, mostIterations = 8, 1000
	smallIterations, smallBudget     = 20, 1200
	iterationsPerRatio, ratioBudget  = 8, 10000
	// slop is the overlap that is left alone, in metres, so that resting contact does not buzz and a heap does not creep.
	slop = 2e-3
	// recovery is the share of an overlap that a tick undoes, at up to pushSpeed m/s. That adds no velocity.
	recovery, pushSpeed, pushIterations = 0.4, 3, 3
	// jointRecovery is the share of a joint's error that a tick undoes, and stopRecovery that of its overshoot of a stop.
	jointRecovery, stopRecovery = 0.4, 0.1
	// crushAcceleration, in m/s² and beyond gravity's, is the hardest that what nothing stops presses on an island.
	crushAcceleration = 30
	// harmlessSpeed, in m/s, is what any push may give a body, so that slow pushes are solved exactly.
	harmlessSpeed = 1
)

// Motion.
const (
	// maxSpin, in rad/s, keeps a body's numbers finite.
	maxSpin = 4e3
	// spinDrag, in 1/s, and rollingResistance bring a ball to rest: on the level it loses 0.07 m/s each second.
	spinDrag, rollingResistance = 0.1, 0.025
	// tunnelShare is the share of its inner radius that a body may move in a tick without a look at what it passed.
	tunnelShare = 0.5
	// unloadedDepth is how far, in metres, a body must reach into unloaded voxels to wait for them.
	unloadedDepth = 0.01
)

// Zones and water.
const (
	// sensorChord, in radians, is the longest turn of a zone that is swept as a straight line: within 0.13% of the radius from its arc.
	sensorChord = 0.1
	// waterDensity is in kg/m³.
	waterDensity = 1000
	// waterDrag, in 1/s, slows a body as dense as the water, or one that floats. bobDamping is the share of critical damping that waves add.
	waterDrag, bobDamping = 1.5, 0.25
)

// Sleep.
const (
	// An island sleeps once none of its points has drifted by sleepDrift metres for sleepTime seconds.
	sleepDrift, sleepTime = 0.01, 0.5
	// atStop is how near to its stop, in radians or metres, a motor lets its body sleep.
	atStop = 0.002
	// stirSpeed, in m/s, keeps awake a sleeper that a touch has woken.
	stirSpeed = 0.001
	// noticeSpeed, in m/s, is that of a body which wakes the characters near it.
	noticeSpeed = 0.02
)

// Limits, past which a tick is refused.
const (
	// MostInOneSpot is how many bodies may hold another's centre within their bounds.
	MostInOneSpot = 500
	// mostPairs and mostPairsEach bound the pairs of characters that are near each other: about 1,000 in one spot.
	mostPairs, mostPairsEach = 1 << 19, 100
	// MostColumns and MostCells bound the voxels within the bounds of one body or character.
	MostColumns, MostCells = 1 << 17, 1 << 23
)
