package main

import (
	"fmt"
	"html"
	"math"
	"strings"
)

// The chart's layout, in pixels: a panel for each terrain, side by side.
const (
	chartWidth, chartHeight = 860, 420
	panelWidth, panelHeight = 350, 280
	panelLeft, panelTop     = 70, 80
	panelStride             = 410
	panelInset              = 16 // from the panel's sides to its first and last points
	legendStride            = 170
)

// A canvas collects SVG elements on two logarithmic axes.
type canvas struct {
	strings.Builder
	levels []float64 // the costs that get a grid line, rising
}

func (c *canvas) x(panel, count int) float64 {
	along := logShare(float64(count), float64(counts[0]), float64(counts[len(counts)-1]))
	return float64(panelLeft+panel*panelStride+panelInset) + along*(panelWidth-2*panelInset)
}

func (c *canvas) y(cost float64) float64 {
	return panelTop + panelHeight*(1-logShare(cost, c.levels[0], c.levels[len(c.levels)-1]))
}

func logShare(value, low, high float64) float64 {
	return math.Log(value/low) / math.Log(high/low)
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

func (c *canvas) text(x, y float64, attributes, text string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%.1f" %s>%s</text>`+"\n", x, y, attributes, html.EscapeString(text))
}

func (c *canvas) line(x1, y1, x2, y2 float64, color string, width int) {
	fmt.Fprintf(c, `<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" stroke="%s" stroke-width="%d"/>`+"\n", x1, y1, x2, y2, color, width)
}

func (c *canvas) axes(panel int, title string) {
	const grid, bottom = "#dddddd", panelTop + panelHeight
	left := float64(panelLeft + panel*panelStride)
	c.text(left+panelWidth/2, panelTop-12, `text-anchor="middle" font-weight="bold"`, title)
	for _, level := range c.levels {
		c.line(left, c.y(level), left+panelWidth, c.y(level), grid, 1)
		c.text(left-8, c.y(level)+4, `text-anchor="end"`, fmt.Sprintf("%.4g", level))
	}
	for _, count := range counts {
		c.line(c.x(panel, count), panelTop, c.x(panel, count), bottom, grid, 1)
		c.text(c.x(panel, count), bottom+20, `text-anchor="middle"`, thousands(count))
	}
	c.text(left+panelWidth/2, bottom+44, `text-anchor="middle"`, "characters")
}

// curve draws the cost at each of the first counts.
func (c *canvas) curve(panel int, costs []float64, color string) {
	for i, cost := range costs {
		x, y := c.x(panel, counts[i]), c.y(cost)
		if i > 0 {
			c.line(c.x(panel, counts[i-1]), c.y(costs[i-1]), x, y, color, 2)
		}
		fmt.Fprintf(c, `<circle cx="%.1f" cy="%.1f" r="3.5" fill="%s"/>`+"\n", x, y, color)
	}
}

// costs returns a runner's figures for the chart, from the smallest crowd up.
func (r report) costs(of runner, t terrain) (costs []float64) {
	for _, count := range counts {
		if of.color != "" && count <= of.maxCount {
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

func (r report) svg() string {
	c := &canvas{levels: levelsAround(r.costRange())}
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="13" fill="#222222">`+"\n", chartWidth, chartHeight)
	c.WriteString(`<rect width="100%" height="100%" fill="white"/>` + "\n")
	c.text(-(panelTop + panelHeight/2), 24, `text-anchor="middle" transform="rotate(-90)"`, "µs a character-tick (lower is faster)")
	for panel, t := range terrains {
		c.axes(panel, "on "+string(t))
		for _, of := range r.runners {
			c.curve(panel, r.costs(of, t), of.color)
		}
	}
	left := float64(panelLeft)
	for _, of := range r.runners {
		if of.color != "" {
			c.line(left, 26, left+24, 26, of.color, 3)
			c.text(left+30, 30, `text-anchor="start"`, r.label(of))
			left += legendStride
		}
	}
	return c.String() + "</svg>\n"
}
