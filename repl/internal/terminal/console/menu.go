package console

import (
	"slices"

	"github.com/chzyer/readline"
)

// menu is the room for the choices of a completion. Readline panics on a menu that is wider than the
// window, and loses its place under one that is taller.
type menu struct {
	columns, rows int
	lead          int // the width of what is shown before each ending
}

// fit returns the choices to show for sorted endings. If there is no room for all, those that begin
// alike become one choice, their common beginning, and the next Tab continues from it.
func (m menu) fit(sorted []string) [][]rune {
	var endings [][]rune
	longest := 0
	for _, ending := range sorted {
		endings = append(endings, []rune(ending))
		longest = max(longest, len(ending))
	}
	choices, places := m.layOut(fold(endings, longest))
	for depth := min(longest-1, m.columns); depth > 0 && len(choices) > places; depth-- {
		choices, places = m.layOut(fold(endings, depth))
	}
	if len(choices) == 1 {
		return fold(endings, 0) // it goes into the line, so it need not fit
	}
	return choices[:min(len(choices), places)]
}

// layOut cuts choices to the width, and says how many of that size the menu can hold.
func (m menu) layOut(choices [][]rune) (_ [][]rune, places int) {
	room, widest := m.columns-m.lead-2, 0
	for i := range choices {
		choices[i] = choices[i][:min(len(choices[i]), room)]
		for widthOf(choices[i]) > room {
			choices[i] = choices[i][:len(choices[i])-1]
		}
		widest = max(widest, widthOf(choices[i]))
	}
	perRow := (m.columns - 1) / (m.lead + widest + 1)
	return slices.CompactFunc(choices, slices.Equal), max(perRow*m.rows, 2)
}

// fold replaces the neighbours that share at least depth runes by all that they share.
func fold(endings [][]rune, depth int) [][]rune {
	var folded [][]rune
	for _, ending := range endings {
		if last := len(folded) - 1; last >= 0 && shared(folded[last], ending) >= depth {
			folded[last] = ending[:shared(folded[last], ending)]
		} else {
			folded = append(folded, ending)
		}
	}
	return folded
}

func shared(a, b []rune) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func widthOf(text []rune) int { return readline.Runes{}.WidthAll(text) }
