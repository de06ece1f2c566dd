package netplay

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/surefoot-go/surefoot/controllers/netplay/internal/wire"
)

// The longest message of a game's own, and the longest name of a player, in bytes.
const (
	MaxMessage = wire.MaxGame
	MaxName    = wire.MaxName
)

const (
	mostPlayers     = 1024
	fastestTickRate = 240
	snapshotRate    = 20 // a second
	// snapshotSize, in bytes, keeps a player under 20 KB/s with the headers of QUIC, UDP and IP.
	snapshotSize = 830

	// What a server does in one tick, however much waits.
	acceptsPerTick   = 4
	framesPerTick    = 4  // of each player
	datagramsPerTick = 32 // of each player
	// A client sends one datagram a tick. One that keeps up more than floodRate for floodBurst datagrams is dropped.
	floodRate  = 8
	floodBurst = 1024

	// largestWhole is the most bytes that a client joins from the parts of one message.
	largestWhole = 32 << 20
	// voxelMemory is the most bytes that one change of a grid may take on a client.
	voxelMemory = 1 << 30
)

// timing is the spans that follow from a tick rate, in ticks.
type timing struct {
	dt       float64 // s
	second   int
	interval int // between snapshots
}

func timingOf(tickRate float64) (timing, error) {
	if tickRate > fastestTickRate {
		return timing{}, fmt.Errorf("the tick rate is %g: the limit for network play is %d", tickRate, fastestTickRate)
	}
	return timing{1 / tickRate, int(math.Ceil(tickRate)), int(math.Ceil(tickRate / snapshotRate))}, nil
}

// ticks returns a span of at least one tick.
func (t timing) ticks(seconds float64) int { return max(int(math.Round(seconds/t.dt)), 1) }

// checkName refuses what a terminal or a label would not show as it is.
func checkName(name string) error {
	if len(name) > MaxName {
		return fmt.Errorf("the name has %d bytes: the limit is %d", len(name), MaxName)
	}
	if !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return errors.New("the name has a character that cannot be printed")
	}
	return nil
}

func checkMessage(data []byte) error {
	if len(data) > MaxMessage {
		return fmt.Errorf("the message has %d bytes: the limit is %d", len(data), MaxMessage)
	}
	return nil
}
