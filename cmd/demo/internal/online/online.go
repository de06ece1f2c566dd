// Package online is a scene played over a network: the host that serves it, and a player's visit.
// It needs no window.
package online

import (
	"bytes"
	"encoding/json"
	"errors"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// timeout leaves a slow machine time to mesh its terrain after it has joined.
const timeout = 20 * time.Second

// request is a client's message. It asks for one thing.
type request struct {
	Put      *put          `json:",omitempty"`
	Teleport *mgl64.Vec3   `json:",omitempty"`
	Face     *mgl64.Vec3   `json:",omitempty"` // with Teleport
	Blast    *editor.Blast `json:",omitempty"`
	Swap     bool          `json:",omitempty"`
}

// put sets a cell to the block of a name, or with no name to air. One that the scene lacks comes with its definition.
type put struct {
	Cell       voxel.Cell
	Facing     voxel.Facing
	Name       string
	Definition json.RawMessage `json:",omitempty"`
}

// news is a host's message.
type news struct {
	// Block is one that a player has added to the scene's. It comes before the first cell that holds it.
	Block json.RawMessage `json:",omitempty"`
	Text  string          `json:",omitempty"`
}

func encode(message any) []byte {
	data, _ := json.Marshal(message) // its numbers are finite
	return data
}

// decodeBlock reads a block from another machine. A definition is a scene,
// so it must be a short one of blocks alone, or it could ask for any amount of work.
func decodeBlock(text []byte) (voxel.Block, error) {
	const longest = 4096 // bytes
	var scene struct {
		Voxels struct {
			Blocks map[string]json.RawMessage `json:"blocks"`
		} `json:"voxels"`
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	if decoder.DisallowUnknownFields(); len(text) > longest || decoder.Decode(&scene) != nil {
		return voxel.Block{}, errors.New("that block cannot be sent")
	}
	return editor.DecodeBlock(encode(scene))
}

// Pacer makes a loop of ticks keep to the clock.
type Pacer struct{ due time.Time }

// Wait returns when the next tick is due, that long after the last. It catches up on a hitch of up to a second.
func (p *Pacer) Wait(length time.Duration) {
	now := time.Now()
	if p.due.IsZero() {
		p.due = now
	}
	if p.due = p.due.Add(length); now.Sub(p.due) > time.Second {
		p.due = now
	}
	time.Sleep(p.due.Sub(now))
}
