package online

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/g3n/engine/core"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/netplay"
	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// ErrHostOnly refuses what a visitor cannot do.
var ErrHostOnly = errors.New("that cannot be done on a server")

// Visit is a player's stay on a host.
type Visit struct {
	*netplay.Client
	// Say, if set, gets what the host has to tell, as printable text.
	Say func(text string)

	live *editor.Scene
	err  error
}

// Join starts a visit in a scene that has not run yet, as the character of a name or, with none,
// as a new one. Once the client is in, call [Visit.Begin].
func Join(live *editor.Scene, conn netplay.Conn, name string) (_ *Visit, err error) {
	v := &Visit{live: live}
	live.Visit(v.forward)
	settings := netplay.DefaultClientSettings()
	settings.Name, settings.Timeout, settings.Make, settings.Message = name, timeout, v.guest, v.receive
	v.Client, err = netplay.NewClient(live.World(), conn, settings)
	return v, err
}

// Begin makes its character the scene's player, with a camera if that is wanted.
func (v *Visit) Begin(camera bool) error {
	if v.Character() == nil {
		return errors.New("the server gave no character")
	}
	return v.live.Play(v.live.EntityOf(v.Character()), camera)
}

// Err returns why the visit has ended, or nil.
func (v *Visit) Err() error {
	if v.err != nil {
		return v.err
	}
	return v.Client.Err()
}

func (v *Visit) guest(kind []byte) (core.INode, error) {
	number, err := strconv.Atoi(string(kind))
	if err != nil || number < 1 || number > netplay.DefaultServerSettings().MaxPlayers {
		return nil, fmt.Errorf("%q is no guest", kind)
	}
	e, err := v.live.Guest(number)
	if err != nil {
		return nil, err
	}
	return e.Node, nil
}

func (v *Visit) receive(data []byte) {
	var n news
	err := json.Unmarshal(data, &n)
	if err == nil && n.Block != nil {
		var block voxel.Block
		if block, err = decodeBlock(n.Block); err == nil {
			_, err = v.live.Grid().Define(block)
		}
	}
	if err != nil {
		v.err = fmt.Errorf("reading the server's message: %w", err)
		v.Close()
	} else if n.Text != "" && v.Say != nil {
		v.Say(files.Printable(n.Text))
	}
}

// Put asks the host to set a cell. It shows once the host has.
func (v *Visit) Put(cell voxel.Cell, p session.Piece) error {
	r := &put{Cell: cell, Facing: p.Facing, Name: p.Block.Name}
	if _, known := v.live.Grid().Lookup(r.Name); !known && !p.Air() {
		r.Definition = editor.EncodeBlock(p.Block)
	}
	return v.Send(encode(request{Put: r}))
}

// forward asks the host for what the player has applied to the scene.
func (v *Visit) forward(e editor.Entry) error {
	r := request{Teleport: e.Teleport, Face: e.Face, Blast: e.Blast}
	if _, box := v.Character().(*controllers.Box); e.Controller != nil {
		r.Swap = box && e.Controller.Type == "capsule" || !box && e.Controller.Type == "box"
	}
	if r == (request{}) {
		return ErrHostOnly
	}
	return v.Send(encode(r))
}
