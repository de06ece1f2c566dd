// Package controllers makes g3n nodes walk.
//
//   - Make a character: [AttachCapsule] for a rigid body on a ray, [AttachBox]
//     for voxel worlds and crowds. Both are a [Character]; [Swap] changes one for the other.
//   - Drive it: Move, Jump, Crouch, Sprint and Fly of [Character]. Package input maps keys to them.
//   - Put it somewhere: Teleport and Face.
//   - Dash, roll or lock on: [Drive], and TurnToward.
//   - Tune it: [Settings].
//   - Push it, or add a move of your own: ApplyImpulse and SetForce, in a hook of [plugin.World.OnTick].
//   - Ask what it is doing: [Ground], [Mode], and the events of [plugin.OnLand].
//   - Walk on walls or round a planet: [Capsule.SetGravity], [Capsule.SetGravityCenter].
//   - Watch it: [AttachCamera].
//   - Predict it: Save and Replay. Package netplay does that for a game with a server.
//   - Have it find its way, or give it a model: packages navigate and animate.
//
// A character's node has its origin at the feet and faces +Z. Its scale does
// not size the character. The rules of package plugin on components,
// transforms, errors and goroutines hold here too.
package controllers
