package view

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"sslspeed/themes"
	"sslspeed/timing"
	"sslspeed/tui/internal/canvas"
	"sslspeed/tui/internal/units"
)

// doingWidth is that of a panel that holds nearly every "Doing" line whole.
const doingWidth = 94

// View implements tea.Model.
func (l *Live) View() string {
	screen := l.canvas.Clear(l.size.Width, l.size.Height)
	body := screen
	if body.Height >= 3 {
		l.drawHeader(body.CutTop(1).Inset(1))
	}
	l.drawProgress(body.CutTop(1).Inset(min(body.Width/20, 1)))
	if body.Height >= 4 {
		l.drawHints(body.CutBottom(1).Inset(1), l.hints())
	}
	if l.grid.race() && body.Height >= 12 {
		l.drawLanes(body.CutTop(1).Inset(1))
	}
	if body.Height < 3 {
		l.drawDoing(body.Inset(1))
	} else {
		l.drawBody(body)
	}
	if l.help {
		l.drawHelp(screen, liveKeys)
	}
	return l.canvas.String()
}

// drawBody puts what is going on beside the table in a wide window, and above it in any other.
func (l *Live) drawBody(body canvas.Area) {
	side := l.cutSide(&body, doingWidth)
	var trace canvas.Area
	switch {
	case side.Height > 0:
		l.drawDoing(side.CutTop(side.Height / 3).Box("now").Inside.Inset(1))
		trace = side.CutTop(side.Height * 2 / 5)
	case l.detail:
		l.drawDoing(body.CutTop(1).Inset(1))
	case body.Width >= 110 && body.Height >= 27:
		band := body.CutTop(7)
		trace = band.CutRight(max(band.Width-doingWidth, 30))
		l.drawDoing(band.Box("now").Inside.Inset(1))
	case body.Height >= 16:
		l.drawDoing(body.CutTop(3).Inset(1))
		l.drawTraceLine(body.CutTop(1).Inset(1))
	case body.Height >= 6:
		l.drawDoing(body.CutTop(1).Inset(1))
	}
	l.drawTrace(trace)
	if !l.detail {
		l.drawWorkers(&body)
	}
	var running *timing.Step
	if l.progress.Phase == timing.Measuring {
		running = &l.progress.Current
	}
	switch spare := l.drawBoard(body, side, running); {
	case spare.Height == 0:
		l.drawChart(side)
	case side.Height == 0 && spare.Height >= 3*leastChart:
		l.drawSamples(spare.CutBottom(l.samplesHeight(spare.Height)))
		l.drawChart(spare)
	default:
		l.drawChart(spare)
		l.drawSamples(side)
	}
}

func (l *Live) drawHeader(a canvas.Area) {
	if l.progress.Left > 0 {
		a.WriteRight(themes.Muted, " left")
		a.WriteRight(themes.Strong, units.Clock(l.progress.Left+time.Second-1))
		if a.Width < len("sslspeed  0:00 - ") {
			l.drawName(a.Part(0, 0, min(a.Width-1, len("sslspeed")), 1))
			return
		}
		a.WriteRight(themes.Muted, " · ")
	}
	a.WriteRight(themes.Plain, "  "+units.Clock(l.progress.Elapsed))
	l.drawName(a)
}

func (l *Live) drawProgress(a canvas.Area) {
	p := &l.progress
	role, state := themes.Muted, "measuring"
	count := fmt.Sprintf("%d/%d cells", p.Done, p.Total)
	switch {
	case l.stopping:
		role, state = themes.Warning, "stopping"
	case p.Paused:
		role, state = themes.Warning, "PAUSED"
	case p.Phase == timing.Calibrating:
		state = "calibrating"
	case p.Phase == timing.Settling:
		state, count = "settling", fmt.Sprintf("pass %d/%d", p.Pass, p.Passes)
	case p.Phase == timing.Finished:
		state = "finished"
	}
	switch {
	case a.Width >= 45:
		// The widths are fixed, so that the bar does not jump when the words change.
		a.CutRight(len(fmt.Sprintf(" %d/%[1]d cells", max(p.Total, 10)))).TextRight(themes.Plain, count)
		a.CutRight(len(" calibrating")).TextRight(role, state)
	case role == themes.Warning:
		a.WriteRight(role, " "+state)
	default:
		a.WriteRight(themes.Plain, fmt.Sprintf(" %2.0f%%", 100*l.done))
	}
	a.Meter(l.done, themes.Shade)
}

// drawDoing draws the latest "Doing" lines, and below them what is going on now.
func (l *Live) drawDoing(a canvas.Area) {
	if a.Height == 0 {
		return
	}
	p := &l.progress
	ended := slices.Concat(p.Steps[max(len(p.Steps)-a.Height, 0):], l.revisits)
	ended = ended[max(len(ended)-(a.Height-1), 0):]
	for _, step := range ended {
		role := themes.Muted
		if step.Status == timing.Failed {
			role = themes.Bad
		}
		text := l.cutLane(a.CutTop(1), step.Lane)
		drawShortened(text, role, l.describe(step))
	}
	now := a.CutTop(1)
	switch {
	case p.Phase == timing.Calibrating:
		now.Write(themes.Plain, "First we calculate the approximate speed ... ")
		now.Text(themes.Accent, p.Current.Label)
	case p.Phase == timing.Settling:
		now.Write(themes.Plain, "Revisiting every cell while the figures settle ... ")
		now.Text(themes.Accent, l.traced.Current.Label)
	case p.Phase == timing.Measuring && p.Current.Algorithm != "" && !p.Current.Ended:
		now = l.cutLane(now, p.Current.Lane)
		text := strings.TrimRight(l.describe(p.Current), ": ")
		now = now.CutLeft(max(canvas.Width(text)+26, doingWidth-4))
		now.WriteRight(themes.Plain, fmt.Sprintf(" %3.0f%%", 100*p.Current.Fraction))
		if width := min(now.Width-canvas.Width(text)-1, 20); width >= 4 {
			now.CutRight(width).Meter(p.Current.Fraction, canvas.Solid(themes.Accent))
		}
		now.Text(themes.Plain, text)
	}
}

// cutLane starts a race's line with the number of its lane, and returns the rest.
func (l *Live) cutLane(a canvas.Area, lane int) canvas.Area {
	if l.grid.race() {
		a.Write(themes.Lane(lane), fmt.Sprintf("%d ", lane+1))
	}
	return a
}

// drawShortened keeps what stands before the colon whole. Of a line that is too long it drops the outcome's
// count and name, which only repeat that, and keeps the time.
func drawShortened(a canvas.Area, role themes.Role, text string) {
	plan, outcome, _ := strings.Cut(text, ": ")
	if at := strings.LastIndex(outcome, " in "); at >= 0 && canvas.Width(text) > a.Width {
		count, _, _ := strings.Cut(outcome, " ")
		text = plan + ": " + count + outcome[at:]
		if canvas.Width(text) > a.Width {
			text = plan + ": " + outcome[at+len(" in "):]
		}
	}
	a.Text(role, text)
}
