package repl

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"sslspeed/repl/internal/answer/compare"
	"sslspeed/repl/internal/lane/peer"
	"sslspeed/repl/internal/lane/plan"
	"sslspeed/timing"
)

// cpuPeerRows are those for which OpenSSL picks its code by the processor's features.
var cpuPeerRows = strings.Fields("aes-128-cbc aes-128-gcm chacha20-poly1305 sha256 rsa2048")

func (s *session) measurePeerGains(ctx context.Context, p *peer.Peer) ([]timing.Report, error) {
	s.hint("Measuring %s ...", p.Name)
	masked := p.Unaccelerated()
	options := plan.Options{Against: [][]string{nil}, Quick: true}
	return s.measureQuietly(ctx, options, cpuPeerRows, p.Lane(p.Name, peer.Settings{}), masked.Lane(masked.Name, peer.Settings{}))
}

func writePeerGains(s *session, reports []timing.Report) {
	ours, theirs, masked := reports[0].Results, reports[1].Results, reports[2].Results
	var gaining, lacking []string
	writeColumns(s, fmt.Sprintf("%s\t%14s\t%14s\t  gain\tof ours", reports[1].Source, "rate", "features off"), func(w io.Writer) {
		for i, r := range theirs {
			if accelerated(r, masked[i]) {
				gaining = append(gaining, string(r.Algorithm))
			} else if r.Rate > 0 && masked[i].Rate > 0 {
				lacking = append(lacking, string(r.Algorithm))
			}
			fmt.Fprintf(w, "%s\t%14s\t%14s\t%6s\t%7s\n", r.Algorithm, rateText(r), rateText(masked[i]), gainText(r, masked[i]), gainText(r, ours[i]))
		}
	})
	var verdict string
	switch {
	case len(gaining) > 0 && len(lacking) > 0:
		verdict = fmt.Sprintf("Its acceleration is on for %s, and gains nothing on %s.", compare.List(gaining), compare.List(lacking))
	case len(gaining) > 0:
		verdict = "Its acceleration is on for all of these."
	case len(lacking) > 0:
		verdict = "It gains nothing from the processor's features: it was built without assembly, they are masked or absent, " +
			"or it ignores the switch, as LibreSSL does. The last column tells which, if it runs on this machine."
	}
	wrap(s.out, "", strings.Fields(cmp.Or(verdict, "It could not be measured.")), textWidth())
	s.explainCells(reports[1:2], false) // the last column is unfair where a row does other work than ours
}
