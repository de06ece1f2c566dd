package main

import (
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svg draws the cost against the size of the crowd, in a panel for each terrain.
func (r report) svg() (string, error) {
	const width, height, pad = 660, 320, 8 // points
	picture := vgsvg.New(width, height)
	page := draw.New(picture)
	page.SetColor(color.White)
	page.Fill(page.Rectangle.Path())
	tiles := draw.Tiles{Rows: 1, Cols: len(terrains), PadX: 2 * pad, PadLeft: pad, PadRight: pad, PadTop: pad, PadBottom: pad}
	for i, t := range terrains {
		p, err := r.panel(t)
		if err != nil {
			return "", err
		}
		p.Draw(tiles.At(page, i, 0))
	}
	var text strings.Builder
	_, err := picture.WriteTo(&text)
	return text.String(), err
}

func (r report) panel(t terrain) (*plot.Plot, error) {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = "on "+string(t), "characters", "µs a character-tick (lower is faster)"
	p.Add(plotter.NewGrid())
	p.Legend.Top, p.Legend.Left, p.Legend.XOffs = true, true, 12
	for _, of := range r.runners {
		var points plotter.XYs
		for i, cost := range r.costs(of, t) {
			points = append(points, plotter.XY{X: float64(counts[i]), Y: cost})
		}
		if points == nil {
			continue
		}
		line, dots, err := plotter.NewLinePoints(points)
		if err != nil {
			return nil, err
		}
		line.Color, line.Width, dots.Color, dots.Shape = of.color, vg.Points(1.5), of.color, draw.CircleGlyph{}
		p.Add(line, dots)
		p.Legend.Add(r.label(of), line)
	}
	var across, up plot.ConstantTicks
	for _, count := range counts {
		across = append(across, plot.Tick{Value: float64(count), Label: thousands(count)})
	}
	low, high := r.costRange()
	if !(low > 0) {
		return nil, fmt.Errorf("a cost of %g does not fit on a logarithmic axis", low)
	}
	for _, level := range levelsAround(low, high) {
		up = append(up, plot.Tick{Value: level, Label: strconv.FormatFloat(level, 'g', 4, 64)})
	}
	p.X.Scale, p.X.Tick.Marker = plot.LogScale{}, across
	p.Y.Scale, p.Y.Tick.Marker, p.Y.Min, p.Y.Max = plot.LogScale{}, up, up[0].Value, up[len(up)-1].Value
	return p, nil
}

// levelsAround returns the run of 1, 2, 5, 10, 20... that just encloses low and high.
func levelsAround(low, high float64) []float64 {
	var levels []float64
	for exponent := int(math.Floor(math.Log10(low))) - 1; ; exponent++ {
		for _, digit := range []float64{1, 2, 5} {
			level := digit * math.Pow10(exponent)
			if level <= low {
				levels = levels[:0]
			}
			if levels = append(levels, level); level > high {
				return levels
			}
		}
	}
}

// costs returns a runner's figures for the chart, from the smallest crowd up.
func (r report) costs(of runner, t terrain) (costs []float64) {
	for _, count := range counts {
		if of.color.A != 0 && count <= of.maxCount {
			costs = append(costs, r.best[walking(of, t, count)].cost)
		}
	}
	return costs
}

func (r report) costRange() (low, high float64) {
	low = math.Inf(1)
	for _, t := range terrains {
		for _, of := range r.runners {
			for _, cost := range r.costs(of, t) {
				low, high = min(low, cost), max(high, cost)
			}
		}
	}
	return low, high
}
