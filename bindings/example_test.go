package bindings_test

import (
	"fmt"
	"log"
	"math"

	"github.com/surefoot-go/surefoot/bindings"
)

// A ball that falls at 4 m/s is 5 cm above the ground. It may come that far in this step, and no further.
func ExampleSolver_Solve() {
	const dt = 1.0 / 60
	world := bindings.NewWorld()
	defer world.Close()
	solver, err := world.NewSolver(bindings.Tuning{Dt: dt})
	if err != nil {
		log.Fatal(err)
	}
	batch := bindings.Batch{
		Motions: []bindings.Motion{{Mass: 1, Velocity: bindings.Vec{Y: -4}}},
		Rows:    []bindings.Row{{A: 0, B: -1, Linear: bindings.Vec{Y: 1}, Speed: -0.05 / dt, High: math.Inf(1)}},
		Islands: []bindings.Island{{Motions: 1, Rows: 1, Iterations: 10}},
	}
	if err := solver.Solve(&batch); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f m/s\n", batch.Motions[0].Velocity.Y)
	// Output: -3.0 m/s
}
