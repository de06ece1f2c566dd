package bindings_test

import (
	"fmt"
	"log"

	"github.com/surefoot-go/surefoot/bindings"
)

// A ball meets the ground at 4 m/s and bounces back at half that.
func ExampleWorld_Step() {
	world := bindings.NewWorld()
	defer world.Close()
	shape, err := world.NewShape(bindings.ShapeSettings{Type: bindings.Sphere, Half: bindings.Vec{X: 0.5}})
	if err != nil {
		log.Fatal(err)
	}
	ball, err := world.NewBody(bindings.BodySettings{Shape: shape, Mass: 1})
	if err != nil {
		log.Fatal(err)
	}
	pose := bindings.Pose{Position: bindings.Vec{Y: 0.5}, Rotation: bindings.Quat{W: 1}}
	motions := []bindings.Motion{{Body: ball, Pose: pose, Impulse: bindings.Vec{Y: -4}}}
	contacts := []bindings.Contact{{A: 0, B: -1, Normal: bindings.Vec{Y: 1}, Restitution: 0.5}}
	if err := world.Step(1.0/60, motions, contacts, nil); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f m/s\n", motions[0].Velocity.Y)
	// Output: 2.0 m/s
}
