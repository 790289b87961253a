// Package paste reads speed results as people save and post them: the tables, progress lines and -mr
// records of SSLeay, OpenSSL and LibreSSL, and our own text in their layout.
//
// Mail programs, wikis and terminals rearrange lines, so the text is read as a stream of words. The
// lexer undoes markup, the parser gathers each run's evidence in a draft, and the draft becomes a
// report. Whatever is in doubt is left out with a reason: a missing number beats a wrong one.
package paste

import "sslspeed/repl/internal/file/harvest"

// Read adds the runs in a text to the harvest.
func Read(text string, h *harvest.Harvest) {
	out := &output{Harvest: h}
	readText(text, out)
	if len(h.Runs) <= out.unread {
		h.Runs = nil
	}
}

// output is the harvest, and what the reader must remember of the runs in it.
type output struct {
	*harvest.Harvest
	echoed bool // the last run has had its progress lines after it
	unread int  // the runs that only hold a place
}
