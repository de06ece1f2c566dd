// Package netplay lets several players share a world over a network.
//
//   - Serve: [NewServer], with a listener from package quiclink or memlink. [ServerSettings.Admit] gives each [Player] a character.
//   - Join: [NewClient], then steer [Client.Character] as in a game for one, and pass each frame's time through [Client.Pace].
//   - Add things while playing: [Server.Share] and [ClientSettings.Make].
//   - Say more: [Client.Send], [Player.Send], [Server.Broadcast] and [Client.SetButtons].
//   - Bring your own transport: [Conn] and [Listener].
//
// The server and each client build the same level, and each runs its world in real time. From
// then on the server's world is the truth: its characters, bodies, voxels, settings and removals
// reach every client, also one that joins late. A client sends only its input. It moves its own
// character at once, and is corrected smoothly if the server disagrees.
//
// The rules of package plugin on errors and goroutines hold here too.
package netplay
