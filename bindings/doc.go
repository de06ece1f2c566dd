// Package bindings is a thin, checked interface to Bullet: its convex shapes,
// rigid bodies, joints, closest points, solver and integrator. Games use
// package plugin, which is built on it.
//
//   - Make things: [NewWorld], [World.NewShape], [World.NewBody], [World.NewJoint].
//   - Find contact normals, many in one call: [World.Closest].
//   - Advance many bodies in one call: [World.Step].
//   - Wrap points in a hull: [ConvexHull].
//
// The caller finds pairs and keeps contacts from step to step. Bullet then
// hides no state, and a step can be repeated bit for bit.
//
// Units are SI and angles are radians. Nothing panics: a number that is not
// finite or is out of range, a handle that is stale or of another world, and any
// call after [World.Close] give an error and change nothing. A world belongs to
// one goroutine at a time; separate worlds are independent.
//
// It links pkg-config's bullet-float64. Where only the float32 build is
// packaged, build with the tag bullet_float32.
package bindings
