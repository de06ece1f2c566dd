package navigate

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/surefoot-go/surefoot/internal/fields"
)

// Settings say how one character chooses and follows its ways. Start from [DefaultSettings].
type Settings struct {
	// Pace is the share of its top speed at which it walks, above 0 and up to 1. Jumps take what they need.
	Pace float64
	// MaxDrop is the deepest that it jumps down, in metres, up to 100.
	MaxDrop float64
	// Patience is how long it tries without getting nearer before it gives up, in seconds. Queueing does not count.
	Patience float64
	// SearchLimit is how many tiles a search may enter. A tile is about eleven of the
	// character's widths across. Too low, it misses long detours; too high, a goal that
	// cannot be reached stalls a frame.
	SearchLimit int
	// BlockCosts and LayerCosts, by name, are what a metre on such ground, or in such a zone,
	// counts for, from 1 up to a million, or [Banned]. The higher of the two holds.
	BlockCosts, LayerCosts map[string]float64
}

// Banned is the cost of what a character neither stands on nor enters.
const Banned = math.MaxFloat64

// DefaultSettings returns full speed, drops of 3 m, and searches of about two hectares for a person.
func DefaultSettings() Settings {
	return Settings{Pace: 1, MaxDrop: 3, Patience: 5, SearchLimit: 400}
}

const (
	mostTiles = 1_000_000
	mostCosts = 1 << 14
	mostName  = 1 << 12 // bytes
)

// validate returns an error that names each setting that is out of range, one a line.
func (s Settings) validate() error {
	var faults []error
	need := func(holds bool, name string, value any, wanted string) {
		if !holds {
			faults = append(faults, fmt.Errorf("%s is %v: it must be %s", name, value, wanted))
		}
	}
	need(s.Pace > 0 && s.Pace <= 1, "Pace", s.Pace, "above 0 and at most 1; start from DefaultSettings")
	need(s.MaxDrop >= 0 && s.MaxDrop <= 100, "MaxDrop", s.MaxDrop, "from 0 to 100 m")
	need(s.Patience >= 1 && s.Patience <= 1e9, "Patience", s.Patience, "from 1 to 1e9 s")
	need(s.SearchLimit >= 1 && s.SearchLimit <= mostTiles, "SearchLimit", s.SearchLimit, "from 1 to a million tiles")
	need(len(s.BlockCosts)+len(s.LayerCosts) <= mostCosts, "the number of costs", len(s.BlockCosts)+len(s.LayerCosts), fmt.Sprint("at most ", mostCosts))
	for _, costs := range []map[string]float64{s.BlockCosts, s.LayerCosts} {
		for _, name := range slices.Sorted(maps.Keys(costs)) {
			cost := costs[name]
			need(cost >= 1 && cost <= 1e6 || cost >= Banned, fmt.Sprintf("the cost of %q", name), cost, "from 1 to a million, or Banned")
			need(name != "" && len(name) <= mostName, "the length of a name with a cost", len(name), fmt.Sprint("from 1 to ", mostName))
		}
	}
	return errors.Join(faults...)
}

// preferences are Settings that can be compared.
type preferences struct {
	pace, maxDrop, patience float64
	searchLimit             int
	costs                   costs
}

// costs holds the two maps of costs as their saved bytes. It is empty if they are.
type costs string

type price struct {
	name string
	cost float64
}

func visitPrices(v *fields.Visitor, prices *[]price) {
	fields.List(v, prices, mostCosts, func(p *price, v *fields.Visitor) {
		v.Text(&p.name, mostName)
		v.Float(&p.cost)
	})
}

func packCosts(blocks, layers map[string]float64) costs {
	if len(blocks)+len(layers) == 0 {
		return ""
	}
	v := fields.Writer(nil)
	for _, named := range []map[string]float64{blocks, layers} {
		var prices []price
		for name, cost := range named {
			prices = append(prices, price{name, min(cost, Banned)})
		}
		slices.SortFunc(prices, func(a, b price) int { return strings.Compare(a.name, b.name) })
		visitPrices(&v, &prices)
	}
	return costs(v.Bytes())
}

func (c costs) unpack() (blocks, layers map[string]float64) {
	v := fields.Reader([]byte(c))
	next := func() (named map[string]float64) {
		var prices []price
		if visitPrices(&v, &prices); len(prices) > 0 {
			named = map[string]float64{}
		}
		for _, p := range prices {
			named[p.name] = p.cost
		}
		return named
	}
	return next(), next()
}

func preferencesOf(s Settings) preferences {
	return preferences{s.Pace, s.MaxDrop, s.Patience, s.SearchLimit, packCosts(s.BlockCosts, s.LayerCosts)}
}

func (p *preferences) settings() Settings {
	s := Settings{Pace: p.pace, MaxDrop: p.maxDrop, Patience: p.patience, SearchLimit: p.searchLimit}
	s.BlockCosts, s.LayerCosts = p.costs.unpack()
	return s
}

func (p *preferences) visit(v *fields.Visitor) {
	v.Float(&p.pace, &p.maxDrop, &p.patience)
	fields.Whole(v, &p.searchLimit, mostTiles)
	v.Text((*string)(&p.costs), math.MaxInt32)
	v.Require(!v.Reading() || p.settings().validate() == nil)
}
