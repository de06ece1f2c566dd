// Package view draws Surefoot's worlds in any g3n program. It links no window
// system, and it is cheap enough for a software renderer.
//
// Call [RegisterShaders] once with the renderer. Then, to
//
//   - draw a voxel grid and follow its edits: [NewTerrain], [Terrain.Update],
//     and [Terrain.UpdateNear] for a large world;
//   - make its caves dark, or draw it far from the origin: [Terrain.SetLight], [Terrain.SetOrigin];
//   - draw a collision shape or a mesh: [ShapeGeometry];
//   - colour, texture or skin a mesh: [NewMaterial], [Look];
//   - add fog, and set water and conveyors moving: [SetAtmosphere];
//   - list the built-in textures or make icons of them: [TextureNames], [TextureImage];
//   - draw outlines, rays and other debugging aids: [NewLines].
//
// Light comes from g3n's own lights. Use everything here from the goroutine
// that renders.
package view
