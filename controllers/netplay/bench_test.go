package netplay_test

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"github.com/surefoot-go/surefoot/controllers/netplay/quiclink"
)

// These benchmarks run in real time over QUIC on the loopback, with the server in a process of its own.
// One op is a second of play: use -benchtime 12x.

const (
	serverVariable = "SUREFOOT_BENCHMARK_SERVER"
	longestServing = 10 * time.Minute
	tickLength     = time.Second / 60
)

func TestMain(m *testing.M) {
	if os.Getenv(serverVariable) == "" {
		m.Run()
		return
	}
	testing.Benchmark(serve)
}

// serve prints the address and the code, and runs a server until its input ends.
func serve(b *testing.B) {
	listener, err := quiclink.Listen("")
	check(b, err)
	m := &match{site: newSite(b, stairs), left: map[string]error{}}
	m.serve(listener)
	fmt.Println(listener.Address(), listener.Code())
	ctx, stop := context.WithTimeout(context.Background(), longestServing)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	for due := time.Now(); ctx.Err() == nil; time.Sleep(time.Until(due)) {
		check(b, m.world.Step())
		due = due.Add(tickLength)
	}
	listener.Close()
	os.Exit(0)
}

// relay passes one client's UDP packets to a server on the loopback and back, late and not all of them.
type relay struct {
	socket *net.UDPConn
	down   atomic.Int64 // bytes, with the headers of UDP and IPv4
}

func newRelay(b *testing.B, address string, delay time.Duration, loss float64) *relay {
	server, err := net.ResolveUDPAddr("udp", address)
	check(b, err)
	r := new(relay)
	r.socket, err = net.ListenUDP("udp", &net.UDPAddr{IP: server.IP})
	check(b, err)
	b.Cleanup(func() { r.socket.Close() })
	go func() {
		var client *net.UDPAddr
		for dice, buffer := rand.New(rand.NewPCG(1, 2)), make([]byte, 2048); ; {
			size, from, err := r.socket.ReadFromUDP(buffer)
			if err != nil {
				return
			}
			data, to := append([]byte{}, buffer[:size]...), server
			if from.Port == server.Port {
				to = client
				r.down.Add(int64(size) + 28)
			} else {
				client = from
			}
			if pass := func() { _, _ = r.socket.WriteToUDP(data, to) }; delay == 0 {
				pass()
			} else if dice.Float64() >= loss {
				time.AfterFunc(delay, pass)
			}
		}
	}()
	return r
}

// benchmarkLoopback has players run and jump, each through a relay with a delay each way.
func benchmarkLoopback(b *testing.B, players int, delay time.Duration, loss float64) {
	server := exec.CommandContext(b.Context(), os.Args[0])
	server.Env, server.Stderr = append(os.Environ(), serverVariable+"=1"), os.Stderr
	input, inputErr := server.StdinPipe()
	output, outputErr := server.StdoutPipe()
	check(b, cmp.Or(inputErr, outputErr, server.Start()))
	var address, code string
	_, err := fmt.Fscan(output, &address, &code)
	check(b, err)

	var guests []*guest
	var relays []*relay
	last := time.Now()
	frame := func() {
		time.Sleep(tickLength - time.Since(last))
		elapsed := time.Since(last)
		last = last.Add(elapsed)
		for _, g := range guests {
			check(b, cmp.Or(g.world.Update(g.Pace(elapsed)), g.Err()))
		}
	}
	for i := range players {
		relays = append(relays, newRelay(b, address, delay, loss))
		conn, err := quiclink.Dial(b.Context(), relays[i].socket.LocalAddr().String(), code)
		check(b, err)
		guests = append(guests, newGuest(newSite(b, stairs), conn, fmt.Sprint("player", i)))
		defer guests[i].Close()
		check(b, guests[i].Wait(b.Context()))
		guests[i].bot(uint64(i))
		frame()
	}
	for start := time.Now(); time.Since(start) < 2*time.Second; { // joining has held the clients up
		frame()
	}
	var ticks, corrections int
	for i, g := range guests {
		relays[i].down.Store(0)
		ticks, corrections = ticks-g.Stats().Ticks, corrections-g.Stats().Corrections
	}
	for b.Loop() {
		for start := time.Now(); time.Since(start) < time.Second; {
			frame()
		}
	}
	var most int64
	for i, g := range guests {
		most, ticks, corrections = max(most, relays[i].down.Load()), ticks+g.Stats().Ticks, corrections+g.Stats().Corrections
	}
	check(b, cmp.Or(input.Close(), server.Wait()))
	used := server.ProcessState.UserTime() + server.ProcessState.SystemTime() // its start and the handshakes too
	b.ReportMetric(100*used.Seconds()/b.Elapsed().Seconds(), "%core")
	b.ReportMetric(float64(most)/1000/b.Elapsed().Seconds(), "KB/s-down")
	b.ReportMetric(100*float64(corrections)/float64(ticks), "%corrected")
	b.ReportMetric(float64(guests[0].Stats().Lead.Milliseconds()), "ms-lead")
}

func Benchmark64Players(b *testing.B) { benchmarkLoopback(b, 64, 0, 0) }

func BenchmarkPoorLink(b *testing.B) { benchmarkLoopback(b, 1, 50*time.Millisecond, 0.05) }
