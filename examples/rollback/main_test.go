package main

import "testing"

// The rival changes its input every 20 ticks, and each change is one wrong guess.
func Example() {
	main()
	// Output: 30 rollbacks; the hashes agree on 600 of 600 ticks
}

func TestHashesAgreeAtAnyLatency(t *testing.T) {
	for _, latency := range []uint64{0, 1, history/2 - 1} {
		if rollbacks, agreed := play(200, latency); rollbacks != 10 || agreed != 200 {
			t.Errorf("latency %d: %d rollbacks and %d ticks agreed, want 10 and 200", latency, rollbacks, agreed)
		}
	}
}
