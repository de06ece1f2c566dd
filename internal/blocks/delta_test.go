package blocks

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot-go/surefoot/internal/geom"
)

const plenty = 1 << 30

// level is a floor of stone, whose blocks are defined in the given order.
func level(t testing.TB, names ...string) (s *Store, block func(string) int) {
	s = NewStore(0.5, geom.Vec{X: 3})
	for _, name := range names {
		s.Define(Type{Name: name})
	}
	block = func(name string) int { return slices.Index(names, name) + 1 }
	fill(t, s, Cell{-20, -3, -20}, Cell{20, -1, 20}, block("stone"))
	return s, block
}

// build digs a pit through a whole chunk, and adds a pillar and an unloaded cell.
func build(t testing.TB, s *Store, block func(string) int) {
	fill(t, s, Cell{0, -3, 0}, Cell{15, -1, 15}, 0)
	fill(t, s, Cell{-5, 0, 7}, Cell{-5, 40, 7}, block("wood"))
	must(t, s.Apply(Edit{From: Cell{X: 300}, To: Cell{X: 300}, Set: Unloaded | uint16(block("stone")<<FacingBits) | 2}))
}

func TestAStoredDeltaOpensWithBlocksInAnotherOrder(t *testing.T) {
	data, err := os.ReadFile("testdata/format1.delta")
	must(t, err)
	s, block := level(t, "glass", "wood", "stone")
	base := s.Save()
	fill(t, s, Cell{Y: 9}, Cell{Y: 9}, block("glass")) // loading forgets this
	before := s.Digest()
	d, err := s.ReadDelta(data, &base, plenty)
	if must(t, err); s.Digest() != before {
		t.Error("reading changed the store")
	}
	s.ApplyDelta(d)
	if s.Count() != 41*41*3-16*16*3+41+1 || int(blockOf(s.At(Cell{-5, 40, 7}))) != block("wood") || s.At(Cell{X: 300}) != Unloaded|3<<FacingBits|2 {
		t.Errorf("%d cells are filled", s.Count())
	}
	writer, block := level(t, "stone", "wood")
	base = writer.Save()
	if build(t, writer, block); writer.Digest() != s.Digest() || !bytes.Equal(writer.AppendDelta(nil, &base), data) {
		t.Error("the writer has another digest, or writes other bytes")
	}
}

func TestRandomDeltasGiveTheWritersCells(t *testing.T) {
	dice := rand.New(rand.NewPCG(5, 6))
	writer, reader := storeOfCubes(3), storeOfCubes(3)
	for round := range 30 {
		base, readerBase := new(writer.Save()), new(reader.Save())
		for range dice.IntN(20) {
			from := Cell{dice.IntN(40), dice.IntN(40), dice.IntN(40)}.plus(-20)
			fill(t, writer, from, from.add(Cell{dice.IntN(33), dice.IntN(33), dice.IntN(33)}), dice.IntN(4))
		}
		if round%5 == 4 {
			base, readerBase = nil, nil
		}
		d, err := reader.ReadDelta(writer.AppendDelta(nil, base), readerBase, plenty)
		must(t, err)
		if reader.ApplyDelta(d); reader.Digest() != writer.Digest() || reader.Extent() != writer.Extent() || reader.Count() != writer.Count() {
			t.Fatalf("round %d: the reader differs", round)
		}
		region := box(-20, -20, 0, 50, 50, 3)
		var got, want geom.Pieces
		reader.AppendSolid(&got, &region, 0)
		if writer.AppendSolid(&want, &region, 0); !slices.Equal(got, want) {
			t.Fatalf("round %d: the reader collides otherwise", round)
		}
	}
}

func TestTheDigestFollowsEditsInPlace(t *testing.T) {
	s, seen := storeOfCubes(1), map[uint64]bool{}
	for i := range 6 {
		if fill(t, s, Cell{X: i}, Cell{X: i}, 1); i == 3 {
			s.Save()
		}
		seen[s.Digest()] = true
	}
	if len(seen) != 6 {
		t.Errorf("6 states have %d digests", len(seen))
	}
}

func TestAnEndlessStoreTakesTheWritersChunks(t *testing.T) {
	writer, reader := endlessOf("a", "b"), endlessOf("b", "a")
	must(t, errors.Join(writer.Load(Cell{}, marked(writer, 1)), writer.Load(Cell{X: 1}, marked(writer, 0))))
	must(t, errors.Join(reader.Load(Cell{}, marked(reader, 2)), reader.Load(Cell{X: 2}, marked(reader, 1))))
	d, err := reader.ReadDelta(writer.AppendDelta(nil, nil), nil, plenty)
	must(t, err)
	reader.ApplyDelta(d)
	if reader.Digest() != writer.Digest() || reader.Edited(Cell{}) || !reader.Edited(Cell{X: 1}) || reader.Holds(Cell{X: 2}) {
		t.Error("the reader differs, or would store the wrong chunks")
	}
}

func TestBadDeltasAreRefused(t *testing.T) {
	s, block := level(t, "stone", "wood")
	base := s.Save()
	build(t, s, block)
	data := s.AppendDelta(nil, &base)
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 4
		for _, bad := range [][]byte{data[:i], flipped} {
			if _, err := s.ReadDelta(bad, &base, plenty); !errors.Is(err, ErrDamaged) {
				t.Fatalf("damage at byte %d gives %v", i, err)
			}
		}
	}
	poor, _ := level(t, "stone")
	moved := NewStore(1, geom.Vec{})
	moved.Types = s.Types
	for want, read := range map[string]func() (*Delta, error){
		"other voxels":       func() (*Delta, error) { return s.ReadDelta(data, new(s.Save()), plenty) },
		"changes to other":   func() (*Delta, error) { return s.ReadDelta(data, nil, plenty) },
		`not define: "wood"`: func() (*Delta, error) { return poor.ReadDelta(data, new(poor.Save()), plenty) },
		"another grid":       func() (*Delta, error) { return moved.ReadDelta(data, nil, plenty) },
		"over 9000 bytes":    func() (*Delta, error) { return s.ReadDelta(data, &base, 9000) },
	} {
		if _, err := read(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

// The checksum is put right, or no changed byte would get past it.
func FuzzReadDelta(f *testing.F) {
	s, block := level(f, "stone", "wood")
	base := s.Save()
	build(f, s, block)
	for _, data := range [][]byte{s.AppendDelta(nil, &base), s.AppendDelta(nil, nil)} {
		f.Add(data[:len(data)-crc32.Size])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := s.ReadDelta(binary.LittleEndian.AppendUint32(slices.Clone(data), crc32.ChecksumIEEE(data)), &base, 1<<20)
		if err != nil {
			return
		}
		s.ApplyDelta(d)
		if low, high, ok := s.Bounds(); ok && (low.least(s.contents.low) != s.contents.low || high.most(s.contents.high) != s.contents.high) {
			t.Error("blocks lie outside the extent")
		}
		again, err := s.ReadDelta(s.AppendDelta(nil, nil), nil, plenty)
		if must(t, err); again.state.digest(nil) != s.Digest() {
			t.Error("writing and reading again gives other cells")
		}
	})
}

// Ten edited chunks in hills of 2,000.
func BenchmarkDelta(b *testing.B) {
	s := storeOfCubes(3)
	fillHills(b, s, 256)
	base := s.Save()
	for i := range 10 {
		fill(b, s, Cell{20 * i, 105, 3}, Cell{20 * i, 105, 3}, 1+i%2*2)
	}
	data := s.AppendDelta(nil, &base)
	b.Run("write", func(b *testing.B) {
		for b.Loop() {
			data = s.AppendDelta(data[:0], &base)
		}
		b.ReportMetric(float64(len(data)), "bytes")
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			d, err := s.ReadDelta(data, &base, plenty)
			must(b, err)
			s.ApplyDelta(d)
		}
	})
}
