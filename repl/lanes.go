package repl

import (
	"context"
	"sync"

	"sslspeed/repl/internal/lane/peer"
	"sslspeed/repl/internal/lane/plan"
	"sslspeed/repl/internal/machine"
	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

func probePeers(ctx context.Context, commands [][]string) []*peer.Peer {
	peers := make([]*peer.Peer, len(commands))
	var probing sync.WaitGroup
	for i, command := range commands {
		probing.Go(func() { peers[i] = peer.Probe(ctx, command) })
	}
	probing.Wait()
	peer.Distinguish(peers)
	return peers
}

// askPeers asks every peer, since each has to learn its own arguments for the word.
func askPeers(ctx context.Context, peers []*peer.Peer, decrypting bool) plan.Ask {
	return func(flag, word string) (foreign plan.Foreign, known bool) {
		for _, p := range peers {
			if learnt, ok := p.Learn(ctx, flag, word, decrypting); ok && !known {
				foreign, known = learnt, true
			}
		}
		return foreign, known
	}
}

func peerLanes(peers []*peer.Peer, o *plan.Options) []timing.Lane {
	var lanes []timing.Lane
	for _, p := range peers {
		for _, workers := range o.WorkerCounts() {
			lanes = append(lanes, p.Lane(o.LaneName(p.Name, workers), peer.Settings{Elapsed: o.Elapsed, Workers: workers, Misalign: o.Misalign}))
		}
	}
	return lanes
}

// stampLanes records the command, and the clock rate that our own lanes start at.
func stampLanes(lanes []timing.Lane, line []string) {
	hertz := timing.EstimateHertz()
	for i := range lanes {
		report := &lanes[i].Report
		if report.Command = clean.Line(words.Join(line), 400); report.Origin == timing.Own {
			report.Facts.Hertz = hertz
		}
	}
}

func (s *session) warnOfWorkers(workers int) {
	if cores := machine.UsableCores(); float64(workers) > cores {
		s.warn("-multi %d is more than the %s that this process may use, so the workers will queue for them", workers, words.Count(cores, "core"))
	}
}
