package canvas

import (
	"math"
	"unicode/utf8"

	"github.com/charmbracelet/lipgloss"

	"sslspeed/themes"
)

// braille is the first of the characters that hold every pattern of two dots by four.
const braille = 0x2800

// Ink gives the role of each part of a shape, from 0 at its base to 1 at its greatest reach.
type Ink func(reach float64) themes.Role

// Solid is an ink of one role.
func Solid(role themes.Role) Ink { return func(float64) themes.Role { return role } }

// Panel is a box that has been drawn, with the stretches of its border that can take text.
type Panel struct {
	Inside, Top, Bottom Area
}

// Box draws a border with a title.
func (a Area) Box(title string) Panel {
	border := lipgloss.RoundedBorder()
	right, bottom := a.Width-1, a.Height-1
	a.Line(0).Fill(themes.Faint, firstChar(border.Top))
	a.Line(bottom).Fill(themes.Faint, firstChar(border.Bottom))
	a.Part(0, 0, 1, a.Height).Fill(themes.Faint, firstChar(border.Left))
	a.Part(right, 0, 1, a.Height).Fill(themes.Faint, firstChar(border.Right))
	a.Set(0, 0, themes.Faint, firstChar(border.TopLeft))
	a.Set(right, 0, themes.Faint, firstChar(border.TopRight))
	a.Set(0, bottom, themes.Faint, firstChar(border.BottomLeft))
	a.Set(right, bottom, themes.Faint, firstChar(border.BottomRight))
	panel := Panel{a.Part(1, 1, a.Width-2, a.Height-2), a.Line(0).Inset(2), a.Line(bottom).Inset(2)}
	panel.Top.Write(themes.Strong, " "+title+" ")
	return panel
}

func firstChar(text string) rune {
	char, _ := utf8.DecodeRuneInString(text)
	return char
}

// Remark writes text at the right of the top border, if all of it fits.
func (p *Panel) Remark(role themes.Role, text string) {
	if text != "" && p.Fits(text) {
		p.Top.WriteRight(role, " "+text+" ")
	}
}

// Fits reports whether the top border still has room for a remark.
func (p *Panel) Fits(text string) bool { return Width(text)+2 < p.Top.Width }

// Fill repeats a character all over the area.
func (a Area) Fill(role themes.Role, char rune) {
	for y := range a.Height {
		for x := range a.Width {
			a.Set(x, y, role, char)
		}
	}
}

// steps is a fraction of a whole in whole steps. Only nothing rounds to none.
func steps(fraction float64, whole int) int {
	if !(fraction > 0) {
		return 0
	}
	return max(1, int(math.Round(min(fraction, 1)*float64(whole))))
}

// Meter draws how much of something is done, on a track as wide as the area.
func (a Area) Meter(fraction float64, ink Ink) {
	a.Line(0).Fill(themes.Faint, '─')
	a.run('━', fraction, ink)
}

// Bar draws a quantity, where 1 fills the area's width.
func (a Area) Bar(fraction float64, ink Ink) { a.run('■', fraction, ink) }

func (a Area) run(char rune, fraction float64, ink Ink) {
	for x := range steps(fraction, a.Width) {
		a.Set(x, 0, ink(float64(x)/float64(max(a.Width-1, 1))), char)
	}
}

// Column draws a quantity upwards, where 1 fills the area's height. It returns the lines that it took.
func (a Area) Column(fraction float64, ink Ink) int {
	eighths := steps(fraction, 8*a.Height)
	for y := 0; 8*y < eighths; y++ {
		a.Line(a.Height-1-y).Fill(ink(float64(y+1)/float64(a.Height)), block(min(eighths-8*y, 8)))
	}
	return (eighths + 7) / 8
}

// Spark draws a quantity within one line, and stops short of the line above.
func (a Area) Spark(fraction float64, role themes.Role) {
	if eighths := steps(fraction, 6); eighths > 0 {
		a.Fill(role, block(eighths))
	}
}

func block(eighths int) rune { return '▁' + rune(eighths-1) }

// Graph draws values, stretched over the area's width, as a field of dots in which top fills the height.
// inkOf gives the ink of the value at an index.
func (a Area) Graph(values []float64, top float64, inkOf func(index int) Ink) {
	if len(values) == 0 {
		return
	}
	// The dots of a character's left and right halves, for each height.
	halves := [2][5]rune{{0, 0x40, 0x44, 0x46, 0x47}, {0, 0x80, 0xa0, 0xb0, 0xb8}}
	for x := range a.Width {
		var dots [2]int
		ink := inkOf(x * len(values) / a.Width)
		for half := range dots {
			dots[half] = steps(values[(2*x+half)*len(values)/(2*a.Width)]/top, 4*a.Height)
		}
		for y := 0; 4*y < max(dots[0], dots[1]); y++ {
			char := rune(braille)
			for half, height := range dots {
				char |= halves[half][min(max(height-4*y, 0), 4)]
			}
			a.Set(x, a.Height-1-y, ink(float64(y+1)/float64(a.Height)), char)
		}
	}
}
