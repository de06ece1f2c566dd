// Package checks has no code, only tests that hold the repository to its promises:
//
//   - layers_test.go: imports point down, and the library links no window system.
//   - api_test.go: the public API only grows, is listed in api/v1.txt, and has comments.
//   - docs_test.go: the manual's Go compiles, its scenes load, and its links resolve.
//   - setup_test.go: the install script does what it says.
package checks
