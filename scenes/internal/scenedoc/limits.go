package scenedoc

// Limits beside those in the "most" and "range" tags and in package jsontree.
const (
	// MaxNodes counts nodes after prefabs and copies are expanded.
	MaxNodes = 500_000
	// maxNodeDepth bounds nodes within nodes, and prefabs built on prefabs.
	maxNodeDepth = 100
	// maxTriangles bounds the triangles of all mesh shapes, counted for each use.
	maxTriangles = 10_000_000
	// maxPoints bounds the vertices of meshes and hulls and the points of paths likewise.
	maxPoints = 30_000_000
	// maxHullPoints bounds those of hulls, each of which takes about 7 µs to build.
	maxHullPoints = 5_000_000
	// maxModels bounds the different model files that one scene names.
	maxModels = 10_000
	// maxImageBytes bounds the file of a block's image, and maxImagePixels all
	// their uses, at four bytes each.
	maxImageBytes  = 4 << 20
	maxImagePixels = 1 << 26
	// maxLayers is what a world can tell apart.
	maxLayers = 64
	// maxSnapshots bounds the names that a script keeps snapshots under.
	maxSnapshots = 256
	// maxKeptStates bounds those names times the characters and moving bodies.
	maxKeptStates = 1_000_000
	// maxKeptChunks bounds the chunks that are filled between snapshots, at up to 12 KB each.
	maxKeptChunks = 1 << 17
	// maxVisitsATick bounds one tick's snapshots, restores and blasts, times the
	// characters and moving bodies.
	maxVisitsATick = 4_000_000

	// maxFilledCells and maxFilledChunks bound the sum over all fills and
	// regions, the script's too, and so the time that they take.
	maxFilledCells  = 1 << 33
	maxFilledChunks = 1 << 25
	// maxScatteredChunks bounds the chunks that small fills touch, at up to 12 KB each.
	maxScatteredChunks = 1 << 17

	maxName = 256  // bytes
	maxText = 4096 // bytes

	tooManyNodes = "with its prefabs and copies the scene has more nodes than the limit of %d"
	nameTooLong  = "the name %.40q… is longer than the limit of %d bytes"
)
