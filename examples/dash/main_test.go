package main

import "testing"

// The dash is 18 m/s for 0.2 s. The kick adds 6²/(2·9.81) = 1.83 m to the jump's 1.2.
func Example() {
	main()
	// Output:
	// the dash covers 3.6 m in 0.2 s
	// a jump rises to 1.2 m
	// a kick off the wall rises to 3.0 m
}

func TestAWallJumpNeedsAWall(t *testing.T) {
	m := newAlley()
	defer m.world.Close()
	m.hero.Jump()
	m.run(20)
	m.hero.Jump()
	if top := m.run(60); top < 1.19 || top > 1.21 {
		t.Errorf("rose to %v m in the open, want a plain jump of 1.2 m", top)
	}
}
