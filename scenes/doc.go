// Package scenes loads levels from JSON files and runs them. The format is in
// docs/scene-format.md. It links no window system, so a server can use it.
//
//   - Read a scene: [Load] from a path, [LoadFS] from any file system, such as
//     [Embedded] or a game's own embed.FS, and a [Loader] for compressed models.
//   - Show what is wrong with one: [Mistakes].
//   - Run it, as often as wanted: [Document.Build], [Scene.Step], [Scene.Update].
//   - Find things in it: [Scene.Character], [Scene.Body], [Scene.Zone],
//     [Scene.Node], [Scene.Grid], [Scene.Camera].
//   - Query it, hear its events or roll it back: [Scene.World].
//   - Save a game and go on with it: [Scene.Save], [Scene.Load].
//   - Draw it: package scenery.
//   - Write its file, or help an editor to: [Document.Save], [Schema].
//
// A [Document] never changes, and any number of goroutines may use it. A [Scene]
// belongs to one goroutine at a time; separate scenes run in parallel. Nothing
// in a file can cause a panic.
package scenes
