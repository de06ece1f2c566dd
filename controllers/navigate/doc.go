// Package navigate lets characters find their own way, on meshes, shapes and
// voxels alike, with nothing to bake.
//
//   - Start: [New], once for a world.
//   - Give an order: [Navigator.GoTo], [Navigator.Follow], [Navigator.Stop].
//   - Hear how it went: [OnArrive], [OnNoPath], [Navigator.Status].
//   - Ask for a path alone: [Navigator.Find].
//   - Price or ban blocks and layers, and set the deepest drop: [Settings].
//
// A path fits the character's own controllers.Settings. The navigator steers
// through ordinary input, and its orders are part of the world's snapshots and
// hash. The rules of package plugin on errors and goroutines hold here too.
package navigate
