// Package model draws levels and figures as g3n nodes.
//
//   - To draw what package meshfile has read: [New], and view.RegisterShaders once.
//   - To draw it many times over: [Node.Instance].
//   - To draw many models that share textures: [Library].
//   - To play and blend its clips: [Node.Pose]. Package controllers/animate
//     does that for a character.
//   - To tint it: [Node.SetLook]. To fade it out: [Node.SetOpacity].
//   - To put a weapon in a hand: [Node.Socket].
//
// Like all g3n nodes, these belong to the goroutine that draws them. The package
// links no window system.
package model
