// Package meshfile reads levels and figures from glTF, GLB and OBJ files, in
// pure Go and from any file system.
//
//   - To read a file: [Load].
//   - To read compressed glTF, or many files that share textures: [Loader].
//   - To collide with what it returns: [mesh.Model.Mesh].
//   - To draw it: package plugin/view/model.
//
// What is read of each format, and the limits, are in docs/models.md.
package meshfile
