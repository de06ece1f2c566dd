// Package overlay draws how a character found its way in the last tick, over
// any game's picture: use it to see why a character sticks or slips.
//
//   - To show it: [New], add the node to the scene's root, and call
//     [Overlay.Update] each frame. The renderer needs view.RegisterShaders.
//   - To show another character, or the same one after a swap: [Overlay.Follow].
//   - To show where characters are going: [Overlay.ShowPaths].
//   - To stop: [Overlay.Dispose].
//
// The colours:
//
//	white    the character's box, or a capsule's whole volume as rays meet it
//	cyan     the capsule's rigid body
//	yellow   a ray or a box-cast that went its whole way
//	orange   one that hit something
//	magenta  a contact, with its normal
//	blue     the velocity, as the way it would go in a quarter of a second
//	green    a path that is walked or swum, with its waypoints
//	red      a jump, a drop or a climb on it
//
// It shows the simulated place, which runs up to a tick ahead of the drawn one.
package overlay
