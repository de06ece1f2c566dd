package livescene

import (
	"strconv"
	"strings"

	"github.com/g3n/engine/core"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/controllers"
	"github.com/surefoot-go/surefoot/controllers/navigate"
	"github.com/surefoot-go/surefoot/plugin"
	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/jsontree"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

// Tracer describes a scene as one line of JSON a tick.
type Tracer struct {
	scene  *Scene
	events line // since the last line, each with a comma before it
}

// NewTracer starts to gather the scene's events. A scene has at most one tracer.
func NewTracer(s *Scene) *Tracer {
	t := &Tracer{scene: s}
	for _, name := range []string{plugin.OnJump, plugin.OnLand, plugin.OnHit, plugin.OnEnter, plugin.OnExit, plugin.OnCrush, plugin.OnMantle} {
		s.world.Subscribe(name, func(name string, event any) { t.addEvent(name, event.(*plugin.Event)) })
	}
	for name, kind := range map[string]string{navigate.OnArrive: "arrive", navigate.OnNoPath: "noPath"} {
		s.world.Subscribe(name, func(_ string, event any) { t.addOutcome(kind, event.(*navigate.Event)) })
	}
	s.onCast = t.addCast
	return t
}

// AppendLine appends the scene's state, the events since the last call and a line end.
func (t *Tracer) AppendLine(dst []byte) []byte {
	s := t.scene
	l := line(strconv.AppendUint(append(dst, `{"tick":`...), s.ticks, 10))
	l = l.raw(`,"time":`).number(float64(s.ticks) / s.doc.TickRate).raw(`,"nodes":{`)
	separator := ""
	for _, e := range s.entities {
		if m := e.mover(); m != nil && e.Doc.Name != "" && e.InScene() {
			l, separator = l.raw(separator).text(e.Doc.Name).raw(":").state(s.seen(m)), ","
		}
	}
	l = l.raw("}")
	if c := s.camera; c != nil {
		l = l.raw(`,"camera":{"position":`).vector(scenedoc.Widen(c.Eye())).raw(`,"forward":`).vector(scenedoc.Widen(c.Forward())).raw("}")
	}
	l = append(l.raw(`,"events":[`), t.events[min(1, len(t.events)):]...)
	t.events = t.events[:0]
	return l.raw("]}\n")
}

func (t *Tracer) addEvent(name string, e *plugin.Event) {
	who := t.scene.EntityOf(e.Node)
	if who == nil || who.Doc.Name == "" {
		return
	}
	kind := name[strings.LastIndexByte(name, '.')+1:]
	l := t.events.raw(`,{"type":`).text(kind).raw(`,"node":`).text(who.Doc.Name)
	switch name {
	case plugin.OnLand:
		l = l.raw(`,"speed":`).number(e.Speed)
	case plugin.OnEnter, plugin.OnExit:
		l = t.addName(l, "zone", e.Other, e.Block)
	case plugin.OnHit:
		l = t.addName(l, "other", e.Other, e.Block).raw(`,"speed":`).number(e.Speed)
		l = l.raw(`,"point":`).vector(scenedoc.Widen(e.Point)).raw(`,"normal":`).vector(scenedoc.Widen(e.Normal))
	case plugin.OnCrush, plugin.OnMantle:
		l = t.addName(l, "other", e.Other, e.Block)
	}
	t.events = l.raw("}")
}

func (t *Tracer) addOutcome(kind string, e *navigate.Event) {
	who := t.scene.EntityOf(e.Node)
	if who == nil || who.Doc.Name == "" {
		return
	}
	l := t.events.raw(`,{"type":`).text(kind).raw(`,"node":`).text(who.Doc.Name)
	if e.Err != nil {
		l = l.raw(`,"reason":`).text(e.Err.Error())
	}
	t.events = l.raw("}")
}

func (t *Tracer) addCast(kind string, hit plugin.Hit, found bool) {
	l := t.events.raw(`,{"type":`).text(kind)
	if !found {
		t.events = l.raw(`,"node":null}`)
		return
	}
	l = t.addName(l, "node", hit.Node, hit.Voxel.Block)
	if kind == "sweep" {
		l = l.raw(`,"distance":`).number(float64(hit.Distance))
	}
	t.events = l.raw(`,"point":`).vector(scenedoc.Widen(hit.Point)).raw(`,"normal":`).vector(scenedoc.Widen(hit.Normal)).raw("}")
}

// addName writes a node's name, which is "" if it has none, under key.
func (t *Tracer) addName(l line, key string, node core.INode, block voxel.BlockID) line {
	l = l.raw(",").text(key).raw(":")
	if node != nil && node.GetNode() == t.scene.voxelsNode {
		if l = l.text("voxels"); block != voxel.Air {
			l = l.raw(`,"block":`).text(t.scene.grid.Block(block).Name)
		}
		return l
	}
	if e := t.scene.EntityOf(node); e != nil {
		if l = l.text(e.Doc.Name); e.Grid != nil && block != voxel.Air {
			l = l.raw(`,"block":`).text(e.Grid.Block(block).Name)
		}
		return l
	}
	return l.text("")
}

// line is JSON being written.
type line []byte

func (l line) raw(text string) line  { return append(l, text...) }
func (l line) text(text string) line { return jsontree.AppendString(l, text) }

// number writes -0 as 0.
func (l line) number(x float64) line { return scenedoc.AppendNumber(l, x+0) }

func (l line) vector(v mgl64.Vec3) line {
	return l.raw("[").number(v[0]).raw(",").number(v[1]).raw(",").number(v[2]).raw("]")
}

func (l line) state(m mover) line {
	position, velocity := m.State()
	l = l.raw(`{"position":`).vector(position).raw(`,"velocity":`).vector(velocity)
	if c, ok := m.(controllers.Character); ok {
		l = strconv.AppendBool(l.raw(`,"grounded":`), c.Ground() == controllers.Grounded)
		l = l.raw(`,"height":`).number(c.Height())
	}
	return l.raw("}")
}
