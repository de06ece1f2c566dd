// Package animate dresses a character in a model, and plays and blends the
// model's clips from what the character does.
//
//   - To dress a character: [Attach], then [Animator.Update] each frame.
//   - To choose its clips, size or facing: [Settings].
//   - To attack, aim or wave while it walks: [Animator.Play].
//   - To move the character as a clip does, also on a server: [Settings.RootMotion].
//   - To keep the model through controllers.Swap: [Animator.Follow].
//   - To drive animations of your own: [StateOf].
//
// Use it from the goroutine that updates the world. It links no window system.
package animate
