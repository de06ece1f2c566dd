// Package plugin gives a g3n scene a physical world. Package controllers adds
// the characters.
//
//   - Start and run it: [NewWorld], [World.Update], [World.Step], [World.Close].
//   - Make a level solid: [AttachStatic], [AttachVoxels]; [MountVoxels] for a ship.
//   - Add crates and platforms: [AttachBody], [Body.FollowPath], [Body.MoveTo], [AttachJoint].
//   - Choose a shape: [Box], [Sphere], [Capsule], [Cylinder], [Hull], [Mesh], [MeshOf].
//   - Add triggers, ladders, water and hit boxes: [AttachZone].
//   - Ask what is there: [World.Raycast], [World.Sweep], [World.OverlapShape], [World.BoxCast], [World.Overlap].
//   - React, or add a move of your own: [OnLand] and the other events, [World.OnTick], [World.Blast].
//   - Roll back and compare: [World.Snapshot], [World.Restore], [World.Hash].
//   - Save a game: [World.Save], [WriteSaved], [World.Load].
//   - Keep the view steady far from the origin: [World.Recenter].
//
// # Components
//
// Each Attach function makes a component: a g3n node that becomes a child of
// the node given. That node must be in the world's scene. Removing it, or a
// parent of it, takes the component out of the world, and adding it again
// brings the component back at the node's new place. Disposing of the
// component, or of the node's children, takes it out for good.
//
// A removal that g3n does not announce (RemoveAll on the component's own node,
// Dispose on a mesh that stays in the scene) shows within one tick for each 64
// components. A node that is back under its parent before the next tick, or
// the next call of its component's InWorld, has never left.
//
// # Who owns a transform
//
// A static body or a zone reads its node's transform once, and then goes with
// any moving body above it; a zone goes with a character too. The world writes
// the position and rotation of a dynamic body's or a character's node; setting
// its position yourself is a teleport. A kinematic body follows its node if
// you move that, and moves its node if you give it a velocity or a path. Scale
// is read once, and never written.
//
// # Errors and goroutines
//
// A function that can be given something wrong returns an error that names the
// cause, and changes nothing. A query with a number that is not finite finds
// nothing. A world and its components belong to one goroutine at a time, the
// one that owns the scene; handlers and hooks run on it. Separate worlds are
// independent. Units are SI, and angles are in degrees.
package plugin
