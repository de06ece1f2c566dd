package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// A report presents the results of one whole run.
type report struct {
	options
	runners []runner
	best    map[job]result
	played  []match
	machine string
}

func (r report) markdown() string {
	sections := []string{r.conditions(), r.comparison(), r.idleTable()}
	if !r.quick {
		sections = append(sections, r.sizeTable(), r.threadTable())
	}
	if sections = append(sections, r.losses()); !r.quick {
		sections = slices.Insert(sections, 1, r.gameTables())
	}
	return strings.Join(sections, "\n")
}

func (r report) conditions() string {
	var spreads []float64
	for _, result := range r.best {
		spreads = append(spreads, 100*(result.worst/result.cost-1))
	}
	slices.Sort(spreads)
	text := fmt.Sprintf("Measured on %s.\nA crowd's costs are in µs for one character in one tick, over %d simulated seconds", r.machine, r.seconds)
	if r.repeats == 1 {
		return text + ", from a single run.\n"
	}
	return text + fmt.Sprintf(", in the fastest of %d runs.\nThe slowest run took %.0f%% longer in the median case, and %.0f%% at most.\n",
		r.repeats, spreads[len(spreads)/2], spreads[len(spreads)-1])
}

// label is the runner's name, with its version if it is a peer.
func (r report) label(of runner) string {
	if engine := r.best[walking(of, terraces, baseCount)].engine; engine != "" {
		return engine
	}
	return of.name
}

func (r report) comparison() string {
	peers := slices.DeleteFunc(slices.Clone(r.runners), func(of runner) bool { return !of.peer })
	header := []string{"terrain", "controller", "µs"}
	for _, peer := range peers {
		header = append(header, "speed against "+peer.name)
	}
	rows := r.rows(func(of runner, t terrain) []string {
		own := r.best[walking(of, t, baseCount)]
		cells := []string{micros(own.cost)}
		for _, peer := range peers {
			cells = append(cells, ratio(r.best[walking(peer, t, baseCount)].cost, own.cost))
		}
		return append(cells, fmt.Sprintf("%.1f", own.travel))
	})
	return table(thousands(baseCount)+" walking characters, one thread", append(header, "mean travel (m)"), rows)
}

func (r report) idleTable() string {
	rows := r.rows(func(of runner, t terrain) []string {
		idle, ok := r.best[idling(of, t)]
		if !ok {
			return nil
		}
		busy := r.best[walking(of, t, baseCount)]
		return []string{micros(busy.cost), micros(idle.cost), fmt.Sprintf("%.0f%%", 100*idle.cost/busy.cost)}
	})
	return table(thousands(baseCount)+" idle characters", []string{"terrain", "controller", "walking µs", "idle µs", "share"}, rows)
}

func (r report) sizeTable() string {
	header := []string{"terrain", "controller"}
	for _, count := range counts {
		header = append(header, thousands(count))
	}
	rows := r.rows(func(of runner, t terrain) (cells []string) {
		if of.color.A == 0 {
			return nil
		}
		for _, count := range counts {
			cells = append(cells, micros(r.best[walking(of, t, count)].cost))
		}
		return append(cells, ratio(r.best[walking(of, t, largeCount)].cost, r.best[walking(of, t, baseCount)].cost))
	})
	return table("Cost against crowd size", append(header, thousands(largeCount)+" against "+thousands(baseCount)), rows)
}

func (r report) threadTable() string {
	rows := r.rows(func(of runner, t terrain) []string {
		two, ok := r.best[threaded(of, t)]
		if !ok {
			return nil
		}
		one := r.best[walking(of, t, largeCount)]
		return []string{micros(one.cost), micros(two.cost), ratio(one.cost, two.cost)}
	})
	return table(thousands(largeCount)+" characters on two threads", []string{"terrain", "controller", "one thread µs", "two threads µs", "speed-up"}, rows)
}

func (r report) losses() string {
	var lines []string
	for j, result := range r.best {
		if result.lost > 0 {
			lines = append(lines, fmt.Sprintf("- %v: %d\n", j, result.lost))
		}
	}
	if len(lines) == 0 {
		return "No character ended under the ground in any run.\n"
	}
	slices.Sort(lines)
	return "Characters that ended under the ground:\n\n" + strings.Join(lines, "")
}

// rows makes a row for each terrain and runner that has cells.
func (r report) rows(cellsOf func(runner, terrain) []string) (rows [][]string) {
	for _, t := range terrains {
		for _, of := range r.runners {
			if cells := cellsOf(of, t); cells != nil {
				rows = append(rows, append([]string{string(t), r.label(of)}, cells...))
			}
		}
	}
	return rows
}

// unmeasured stands for a figure that is not in the plan.
const unmeasured = "–"

func micros(cost float64) string {
	if cost == 0 {
		return unmeasured
	}
	return fmt.Sprintf("%.2f", cost)
}

func ratio(a, b float64) string {
	if a == 0 || b == 0 {
		return unmeasured
	}
	return fmt.Sprintf("%.2f ×", a/b)
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

func describeMachine() string {
	processor := "an unnamed processor"
	info, _ := os.ReadFile("/proc/cpuinfo") // Linux alone has it
	if match := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); match != nil {
		processor = string(match[1])
	}
	if regexp.MustCompile(`\bhypervisor\b`).Match(info) {
		processor += " in a virtual machine"
	}
	return fmt.Sprintf("%s, %d logical cores, %s/%s, %s", processor, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
}
