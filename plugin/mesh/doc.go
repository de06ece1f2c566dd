// Package mesh holds triangle meshes and models as plain data, in pure Go.
//
//   - To describe a surface to collide with: [Mesh].
//   - To read a glTF, GLB or OBJ file: Load in package meshfile, which returns a [Model].
//   - To collide with a model as it is drawn: [Model.Mesh].
//   - To draw and animate a model: package plugin/view/model.
package mesh
