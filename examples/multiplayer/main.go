// Multiplayer is a server and its client. Run it with no arguments to serve, and
// it prints the command that joins. W A S D walk, Space jumps, and a click lets the mouse look around.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/g3n/engine/app"
	"github.com/g3n/engine/camera"
	"github.com/g3n/engine/gls"
	"github.com/g3n/engine/light"
	"github.com/g3n/engine/math32"
	"github.com/g3n/engine/renderer"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/input"
	"github.com/surefoot-go/surefoot/controllers/netplay/quiclink"
)

func main() {
	g := newGame()
	defer g.world.Close()
	switch len(os.Args) {
	case 1:
		runServer(g)
	case 3:
		runClient(g, os.Args[1], os.Args[2])
	default:
		log.Fatal("usage: multiplayer [ADDRESS CODE]")
	}
}

func runServer(g game) {
	listener := must(quiclink.Listen("")) // the loopback; "0.0.0.0:7777" lets other machines in
	defer listener.Close()
	g.serve(listener)
	fmt.Println("go run ./examples/multiplayer", listener.Address(), listener.Code())
	for last := time.Now(); ; time.Sleep(2 * time.Millisecond) {
		elapsed := time.Since(last)
		last = last.Add(elapsed)
		check(g.world.Update(elapsed))
	}
}

func runClient(g game, address, code string) {
	a := app.App()
	client := g.join(must(quiclink.Dial(context.Background(), address, code)))
	defer client.Close()
	check(client.Wait(context.Background()))

	cam := camera.NewPerspective(1, 0.05, 500, 60, camera.Vertical)
	sun := light.NewDirectional(math32.NewColor("white"), 0.7)
	sun.SetPosition(1, 3, 2)
	g.scene.Add(cam).Add(sun).Add(light.NewAmbient(math32.NewColor("white"), 0.35))
	follow := must(controllers.AttachCamera(g.world, cam, client.Character(), controllers.DefaultCameraSettings()))
	must(input.Attach(g.world, follow, input.DefaultSettings()))
	a.Run(func(r *renderer.Renderer, elapsed time.Duration) {
		check(g.world.Update(client.Pace(elapsed)))
		check(client.Err())
		width, height := a.GetFramebufferSize()
		cam.SetAspect(float32(width) / float32(max(height, 1)))
		a.Gls().Viewport(0, 0, int32(width), int32(height))
		a.Gls().ClearColor(0.6, 0.8, 1, 1)
		a.Gls().Clear(gls.COLOR_BUFFER_BIT | gls.DEPTH_BUFFER_BIT)
		check(r.Render(g.scene, cam))
	})
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
