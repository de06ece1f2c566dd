package online

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/cmd/demo/internal/session"
	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/netplay"
	"github.com/surefoot-go/surefoot/internal/files"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/editor"
)

// Limits on what players ask for.
const (
	requestRate   = 30      // a second, of each; a second's worth may come at once
	mostCells     = 100_000 // that differ from the file
	mostNewBlocks = 256
	outskirts     = 200 // m beyond the scene's bounds
	widestBlast   = 5   // m
	hardestBlast  = 350 // N·s
)

// Host serves a session's scene. It works in the scene's ticks.
type Host struct {
	server    *netplay.Server
	session   *session.Session
	live      *editor.Scene
	log       io.Writer
	bounds    [2]mgl64.Vec3
	ownBlocks int // how many the file defines
	players   map[*netplay.Player]*visitor
}

type visitor struct {
	entity *editor.Entity
	guest  int // 0 for a character of the scene
	// spent is the time on the scene's clock, in seconds, up to which it has used its requests.
	spent float64
}

// Serve lets players into a session that has not run yet. It tells log who comes and goes.
func Serve(s *session.Session, listener netplay.Listener, log io.Writer) (_ *Host, err error) {
	live := s.Live()
	h := &Host{session: s, live: live, log: log, bounds: session.Bounds(live), ownBlocks: live.Grid().BlockCount(), players: map[*netplay.Player]*visitor{}}
	settings := netplay.DefaultServerSettings()
	settings.Timeout, settings.Flying = timeout, true
	settings.Admit, settings.Leave, settings.Message = h.admit, h.leave, h.receive
	h.server, err = netplay.NewServer(live.World(), listener, settings)
	return h, err
}

// Close drops the players.
func (h *Host) Close() { h.server.Close() }

// admit gives a player the character of its name, or with no name a new one.
func (h *Host) admit(p *netplay.Player) (controllers.Character, error) {
	v, err := h.seat(p.Name())
	if err != nil {
		return nil, err
	}
	h.live.Cede(v.entity)
	h.players[p] = v
	for id := h.ownBlocks; id < h.live.Grid().BlockCount(); id++ {
		_ = p.Send(h.definition(id)) // each was short enough to come in
	}
	h.announce(v.entity.Doc.Name + " has joined")
	return v.entity.Character(), nil
}

func (h *Host) seat(name string) (*visitor, error) {
	named, taken := h.live.Entity(name), map[int]bool{}
	for _, v := range h.players {
		if taken[v.guest] = true; v.entity == named {
			return nil, fmt.Errorf("someone plays %q already", name)
		}
	}
	if name != "" {
		if named == nil || named.Character() == nil || !named.InScene() {
			return nil, fmt.Errorf("the scene has no character %q", name)
		}
		return &visitor{entity: named}, nil
	}
	v := &visitor{guest: 1}
	for taken[v.guest] {
		v.guest++
	}
	var err error
	if v.entity, err = h.live.Guest(v.guest); err != nil {
		return nil, err
	}
	return v, h.server.Share(v.entity.Node, strconv.AppendInt(nil, int64(v.guest), 10))
}

func (h *Host) leave(p *netplay.Player, reason error) {
	v := h.players[p]
	if delete(h.players, p); v.guest != 0 {
		h.live.Root().Remove(v.entity.Node)
	}
	fmt.Fprintln(h.log, files.Printable(fmt.Sprintf("%s has left: %v", v.entity.Doc.Name, reason)))
	_ = h.server.Broadcast(encode(news{Text: v.entity.Doc.Name + " has left"})) // a name is short
}

func (h *Host) announce(text string) {
	fmt.Fprintln(h.log, files.Printable(text))
	_ = h.server.Broadcast(encode(news{Text: text}))
}

func (h *Host) definition(id int) []byte {
	return encode(news{Block: editor.EncodeBlock(h.live.Grid().Block(voxel.BlockID(id)))})
}

func (h *Host) receive(p *netplay.Player, data []byte) {
	v, now := h.players[p], float64(h.live.Ticks())/h.live.Document().TickRate
	if v.spent = max(v.spent, now-1); v.spent > now {
		return
	}
	v.spent += 1.0 / requestRate
	var r request
	if err := json.Unmarshal(data, &r); err != nil {
		p.Kick("the client sent a request that is damaged")
	} else if err := h.grant(&r, v.entity.Character()); err != nil {
		_ = p.Send(encode(news{Text: err.Error()})) // one that quotes too much of the request goes unsaid
	}
}

func (h *Host) grant(r *request, c controllers.Character) error {
	switch {
	case r.Put != nil:
		return h.put(r.Put)
	case r.Blast != nil:
		return h.live.World().Blast(editor.Narrow(r.Blast.Center), min(r.Blast.Radius, widestBlast), min(max(r.Blast.Impulse, 0), hardestBlast))
	case r.Teleport != nil:
		if err := h.within(*r.Teleport); err != nil {
			return err
		}
		return cmp.Or(c.Teleport(editor.Narrow(*r.Teleport)), c.Face(editor.Narrow(*cmp.Or(r.Face, new(mgl64.Vec3)))))
	case r.Swap:
		_, err := controllers.Swap(c)
		return err
	}
	return nil
}

func (h *Host) within(point mgl64.Vec3) error {
	for axis, x := range point {
		if x < h.bounds[0][axis]-outskirts || x > h.bounds[1][axis]+outskirts {
			return fmt.Errorf("that is over %d m from the scene", outskirts)
		}
	}
	return nil
}

func (h *Host) put(r *put) error {
	grid, piece := h.live.Grid(), session.Piece{Facing: r.Facing}
	if err := h.within(grid.Corner(r.Cell)); err != nil {
		return err
	}
	count := grid.BlockCount()
	switch id, known := grid.Lookup(r.Name); {
	case r.Facing > max(voxel.PlusX, voxel.MinusX, voxel.PlusZ, voxel.MinusZ):
		return errors.New("there is no such facing")
	case h.session.Edits() >= mostCells:
		return fmt.Errorf("the server's limit of %d changed cells is reached", mostCells)
	case r.Name == "":
	case known:
		piece.Block = grid.Block(id)
	case count-h.ownBlocks >= mostNewBlocks:
		return fmt.Errorf("the server's limit of %d new kinds of block is reached", mostNewBlocks)
	default:
		var err error
		if piece.Block, err = decodeBlock(r.Definition); err != nil {
			return err
		}
		if name := piece.Block.Name; name != r.Name || len(name) > netplay.MaxName || name != files.Printable(name) {
			return errors.New("a block cannot have that name")
		}
	}
	err := h.session.Put(session.Spot{Cell: r.Cell}, piece)
	if grid.BlockCount() > count {
		err = cmp.Or(err, h.server.Broadcast(h.definition(count)))
	}
	return err
}
