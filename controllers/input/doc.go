// Package input steers a character and its camera with keyboard, mouse and
// gamepad, in any g3n program that has a window.
//
//   - Play: [Attach]. From then on plugin.World.Update does everything.
//     The module's examples/walk is a whole program.
//   - Rebind keys and buttons, or change the look speed: [Settings] and
//     [Controls.SetSettings].
//   - Use a gamepad that GLFW does not know: [AddGamepadMappings]. Those in the
//     environment's SDL_GAMECONTROLLERCONFIG are added by [Attach] and [New].
//   - Open a menu: [Controls.SetEnabled] and [Controls.Capture].
//   - Record input or send it to a server: [New], then [Controls.Read] and
//     the character's SetInput in each tick.
//   - Stop: [Controls.Dispose].
//
// The default controls:
//
//	walk     W A S D, arrows   left stick
//	look     mouse             right stick
//	zoom     wheel             d-pad up and down
//	jump     Space             A
//	crouch   C                 B
//	sprint   Shift             left stick's button, left bumper
//
// A click captures the mouse and Escape releases it. On a ladder, forward
// climbs when it presses on the wall or the look is upward; back, crouch, or
// forward while looking down, descends. In water and in flight, forward follows
// a look that is well above or below level, jump rises and crouch sinks. [Fly]
// has no key until the game gives it one.
//
// Call everything from the goroutine that runs the window.
package input
