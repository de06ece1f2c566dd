// Package bindings is a thin, checked interface to Bullet: its convex shapes,
// rigid bodies, closest points, hulls and solver. Games use package plugin,
// which is built on it.
//
//   - Make things: [NewWorld], [World.NewShape], [World.NewBody], [World.NewSolver].
//   - Find a contact normal: [World.Closest].
//   - Solve many islands in one call: [Solver.Solve].
//   - Wrap points in a hull: [ConvexHull].
//
// The caller finds pairs, keeps contacts from step to step, and integrates
// positions. Bullet then hides no state and calls no trigonometry of the C
// library, so a step can be repeated bit for bit.
//
// Units are SI and angles are radians. Nothing panics: a number that is not
// finite or is out of range, a handle that is stale or of another world, and any
// call after [World.Close] give an error and change nothing. While one goroutine
// makes or frees things, no other may use that world; separate worlds are independent.
//
// It links pkg-config's bullet-float64. Where only the float32 build is
// packaged, build with the tag bullet_float32.
package bindings
