// Package editor is for programs that edit, record or trace scenes, as the demo
// does. It shows a document's contents and lets a tool apply script entries to a
// running scene and write what they built back into the file.
//
// Its types follow the scene format and may change with any release. A game
// needs only package scenes.
package editor

import (
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/surefoot-go/surefoot/plugin/voxel"
	"github.com/surefoot-go/surefoot/scenes/internal/livescene"
	"github.com/surefoot-go/surefoot/scenes/internal/scenedoc"
)

type (
	// Loader reads scene files, and can tell of its progress.
	Loader = scenedoc.Loader
	// Source is a scene's text and where its files are.
	Source = scenedoc.Source
	// Document is a valid scene file, with a field for each of its keys.
	Document = scenedoc.Document
	// Entry is one entry of a script.
	Entry = scenedoc.Entry
	// Fill is an entry's or a document's box of blocks.
	Fill = scenedoc.Fill
	// Blast is an entry's explosion.
	Blast = scenedoc.Blast
	// Ray is an entry's ray.
	Ray = scenedoc.Ray
	// Changes are what play adds to a scene file.
	Changes = scenedoc.Changes

	// Scene is a running document. It converts to a scenes.Scene, to be drawn.
	Scene = livescene.Scene
	// Entity is a node of the document as it was built.
	Entity = livescene.Entity
	// Options are how a scene is built.
	Options = livescene.Options
	// Tracer describes a scene as one line of JSON a tick.
	Tracer = livescene.Tracer
)

// Parse validates a text that has been read already, and loads the files that it names.
func Parse(source Source) (*Document, error) { return scenedoc.Parse(source) }

// Build makes a scene at its start. Close it when done.
func Build(doc *Document, options Options) (*Scene, error) { return livescene.Build(doc, options) }

// NewTracer starts to gather a scene's events. A scene has at most one tracer.
func NewTracer(s *Scene) *Tracer { return livescene.NewTracer(s) }

// Edit returns a scene file with changes written into it, and the rest as it was.
func Edit(file []byte, changes Changes) ([]byte, error) { return scenedoc.Edit(file, changes) }

// WithSchema returns a scene file that names its JSON Schema as its first key.
func WithSchema(file []byte, schemaPath string) ([]byte, error) {
	return scenedoc.WithSchema(file, schemaPath)
}

// EncodeBlock describes a block in one line of JSON, which every later release reads.
func EncodeBlock(b voxel.Block) []byte { return scenedoc.EncodeBlock(b) }

// DecodeBlock is the reverse of [EncodeBlock].
func DecodeBlock(text []byte) (voxel.Block, error) { return scenedoc.DecodeBlock(text) }

// Narrow converts a document's vector to g3n's.
func Narrow(v mgl64.Vec3) math32.Vector3 { return scenedoc.Narrow(v) }

// Widen converts g3n's vector to a document's.
func Widen(v math32.Vector3) mgl64.Vec3 { return scenedoc.Widen(v) }
