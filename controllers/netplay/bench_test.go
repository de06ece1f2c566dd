package netplay_test

import (
	"sync/atomic"
	"testing"

	"github.com/surefoot-go/surefoot/controllers/netplay"
)

// meter counts the bytes of the datagrams that a client gets.
type meter struct {
	netplay.Conn
	bytes atomic.Int64
}

func (m *meter) NextDatagram() []byte {
	data := m.Conn.NextDatagram()
	m.bytes.Add(int64(len(data)))
	return data
}

// One op is a tick of a player who runs and jumps on stairs, with a round trip of 100 ms and 5% loss.
func BenchmarkCorrections(b *testing.B) {
	m := newMatch(b, stairs)
	g := m.join("hero", poor)
	g.bot(1)
	for b.Loop() {
		m.run(1)
	}
	s := g.Stats()
	b.ReportMetric(100*float64(s.Corrections)/float64(s.Ticks), "%corrected")
	b.ReportMetric(s.Lead.Seconds()*1000, "ms-lead")
}
