// Package scenery draws a live scene as its file describes it: shapes, models,
// voxels, sky, fog, lights, labels and a shadow under each character. It links
// no window system.
//
// Call [RegisterShaders] once with the renderer. Then, to
//
//   - draw a scene: [New], and each frame [Scenery.Update] before rendering the
//     scene's root with a camera that sees as far as [Scenery.Far];
//   - have all terrain ready for the first frame: [Scenery.Settle];
//   - draw the characters yourself: [Options], [Scenery.Adopt];
//   - visit the places that the file marks: [Scenery.Stations];
//   - free it all: [Scenery.Dispose].
//
// Use it from the goroutine that renders and steps the scene.
package scenery
