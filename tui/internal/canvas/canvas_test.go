package canvas

import (
	"math"
	"testing"

	"sslspeed/themes"
)

func TestDrawingIsClippedToItsArea(t *testing.T) {
	ink := Solid(themes.Plain)
	c := New(themes.Theme{}) // one for all, so that a line left over from another frame would show
	for want, draw := range map[string]func(Area){
		"[abc…]": func(a Area) { a.Text(themes.Plain, "abcdef") },
		"[  ab]": func(a Area) { a.TextRight(themes.Plain, "ab") },
		"[暗 …]":  func(a Area) { a.Text(themes.Plain, "暗号化") },
		"[ x号]":  func(a Area) { a.Text(themes.Plain, "暗号"); a.Set(1, 0, themes.Plain, 'x') },
		"[[2J ]": func(a Area) { a.Text(themes.Plain, "\x1b[2J\n\u202e") },
		"[■   ]": func(a Area) { a.Bar(1e-9, ink) },
		"[■■■■]": func(a Area) { a.Bar(math.Inf(1), ink) },
		"[    ]": func(a Area) { a.Bar(math.NaN(), ink) },
		"[━━──]": func(a Area) { a.Meter(0.5, ink) },
		"[▄▄▄▄]": func(a Area) { a.Column(0.5, ink) },
		"[⣀⣠⣼⣿]": func(a Area) { a.Graph([]float64{1, 1, 1, 2, 2, 4, 4, 4}, 4, func(int) Ink { return ink }) },
		"[xx  ]": func(a Area) { a.Part(-5, -5, 7, 99).Fill(themes.Plain, 'x') },
	} {
		a := c.Clear(6, 1)
		a.Write(themes.Plain, "[")
		a.WriteRight(themes.Plain, "]")
		draw(a)
		if c.String() != want {
			t.Errorf("got %q, want %q", c.String(), want)
		}
	}
}
