package view

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"sslspeed/themes"
	"sslspeed/timing"
	"sslspeed/tui/internal/canvas"
	"sslspeed/tui/internal/terminal"
)

// question is what the browser's last line asks.
type question uint8

const (
	noQuestion question = iota
	askFilter
	askPath
	askOverwrite
)

// Browser is the screen of finished runs.
type Browser struct {
	frame
	export func(path string, overwrite bool) error
	asking question
	answer textinput.Model
}

// NewBrowser returns a browser with its cursor on the first row's largest size.
func NewBrowser(t Terminal, theme themes.Theme, reports []timing.Report, export func(string, bool) error) *Browser {
	b := &Browser{frame: newFrame(t, theme, reports), export: export, answer: textinput.New()}
	b.answer.CharLimit = 4096
	b.answer.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program
	b.answer.Cursor.SetMode(cursor.CursorStatic)
	b.answer.Focus()
	if section, _ := b.selected(); section != nil && section.Shape() == timing.Sized {
		b.column = min(len(section.Columns), 6) - 1
	}
	return b
}

// Init implements tea.Model.
func (*Browser) Init() tea.Cmd { return nil }

// Update implements tea.Model.
func (b *Browser) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		b.size = msg
	case tea.MouseMsg:
		b.point(msg)
	case terminal.InputEnded:
		return b, tea.Quit
	case tea.KeyMsg:
		for _, single := range singleKeys(msg) {
			if cmd := b.press(single); cmd != nil {
				return b, cmd
			}
		}
	}
	return b, nil
}

func (b *Browser) press(msg tea.KeyMsg) tea.Cmd {
	b.notice = remark{}
	switch {
	case key.Matches(msg, suspendKey):
		return b.terminal.Suspend()
	case b.asking != noQuestion:
		b.reply(msg)
	case key.Matches(msg, interruptKey):
		return tea.Quit
	case b.help:
		b.pressInHelp(msg)
	case key.Matches(msg, quitKey):
		return tea.Quit
	case key.Matches(msg, backKey) && !b.detail && b.filter != "":
		b.setFilter("")
	case key.Matches(msg, sortKey):
		b.sortNext()
	case key.Matches(msg, filterKey):
		b.detail = false
		b.ask(askFilter, b.filter)
	case key.Matches(msg, exportKey) && b.export != nil:
		b.ask(askPath, "")
	case !b.navigate(msg):
		b.switchView(msg)
	}
	return nil
}

func (b *Browser) ask(q question, answer string) {
	b.asking = q
	b.answer.SetValue(answer)
	b.answer.CursorEnd()
}

func (b *Browser) reply(msg tea.KeyMsg) {
	switch {
	case b.asking == askOverwrite && key.Matches(msg, yesKey):
		b.write(true)
	case key.Matches(msg, backKey, interruptKey):
		if b.asking == askFilter {
			b.setFilter("")
		}
		b.asking = noQuestion
	case b.asking == askOverwrite:
		b.asking, b.notice = noQuestion, remark{themes.Muted, "Left " + b.path() + " as it was."}
	case key.Matches(msg, enterKey) && b.asking == askPath && b.path() != "":
		b.write(false)
	case key.Matches(msg, enterKey):
		b.asking = noQuestion
	case msg.Type != tea.KeyRunes && key.Matches(msg, upKey, downKey): // their letters are text here
		b.navigate(msg)
	default:
		b.answer, _ = b.answer.Update(msg) // its commands only blink a cursor
		if b.asking == askFilter && b.answer.Value() != b.filter {
			b.setFilter(b.answer.Value())
		}
	}
}

func (b *Browser) path() string { return strings.TrimSpace(b.answer.Value()) }

func (b *Browser) write(overwrite bool) {
	b.asking = noQuestion
	err := b.export(b.path(), overwrite)
	switch {
	case err == nil:
		b.notice = remark{themes.Good, "Wrote " + b.path() + "."}
	case errors.Is(err, fs.ErrExist) && !overwrite:
		b.asking = askOverwrite
	default:
		b.notice = remark{themes.Bad, "Not exported: " + err.Error()}
	}
}

// View implements tea.Model.
func (b *Browser) View() string {
	screen := b.canvas.Clear(b.size.Width, b.size.Height)
	body := screen
	if body.Height >= 4 {
		b.drawFooter(&body)
	}
	if body.Height >= 8 {
		b.drawHeader(body.CutTop(1).Inset(1))
		if b.grid.race() {
			b.drawLanes(body.CutTop(1).Inset(1))
		}
	}
	side := b.cutSide(&body, sideBySideWidth-tableWidth, body.Width*2/5)
	spare := b.drawBoard(body, side, nil)
	switch {
	case spare.Height == 0:
		b.drawDetail(side)
	case side.Height > 0:
		b.drawChart(spare)
		b.drawFactsAndSamples(side)
	case spare.Height >= 2*leastChart+5:
		b.drawDetail(spare)
	default:
		b.drawChart(spare)
	}
	if b.help {
		b.drawHelp(screen, browserKeys)
	}
	return b.canvas.String()
}

func (b *Browser) drawHeader(a canvas.Area) {
	if len(b.grid.Lanes) == 1 && a.Width >= boxedWidth {
		report := &b.grid.Lanes[0]
		if !report.Started.IsZero() {
			a.WriteRight(themes.Muted, "  "+report.Started.Format("2006-01-02 15:04"))
		}
		if report.Stopped {
			a.WriteRight(themes.Warning, "  stopped early")
		}
		if a.Width >= 90+canvas.Width(report.Command) {
			a.WriteRight(themes.Plain, "  "+report.Command)
		}
	}
	b.drawName(a)
}

// drawFooter takes the lines that it needs off the bottom of the body: an error may need several.
func (b *Browser) drawFooter(body *canvas.Area) {
	if b.notice.text != "" {
		lines := wrap(b.notice.role, b.notice.text, body.Width-2)
		a := body.CutBottom(min(len(lines), 3)).Inset(1)
		for y, r := range lines {
			a.Line(y).Text(r.role, r.text)
		}
		return
	}
	a := body.CutBottom(1).Inset(1)
	switch b.asking {
	case askOverwrite:
		const ask = " exists. Overwrite it? [y/N]"
		a.CutLeft(min(canvas.Width(b.path()), a.Width-len(ask))).Text(themes.Plain, b.path())
		a.Text(themes.Warning, ask)
	case askFilter:
		b.drawAnswer(a, "Filter: ", "Enter keeps, Esc clears")
	case askPath:
		b.drawAnswer(a, "Export to: ", ".txt .csv .json .md .html .svg")
	default:
		b.drawHints(a, b.hints())
	}
}

func (b *Browser) drawAnswer(a canvas.Area, prompt, advice string) {
	a.Write(themes.Accent, prompt)
	text := []rune(b.answer.Value())
	before, after := text[:b.answer.Position()], text[b.answer.Position():]
	if canvas.Width(string(text))+len(advice)+1+gap <= a.Width {
		a.WriteRight(themes.Muted, advice)
	}
	before = before[max(len(before)-a.Width, 0):]
	for len(before) > 0 && canvas.Width(string(before)) >= a.Width-1 {
		before = before[1:]
	}
	a.Write(themes.Plain, string(before))
	a.Write(themes.Accent, "▏")
	a.Text(themes.Plain, string(after))
}
