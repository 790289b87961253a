package peer

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"sslspeed/repl/internal/lane/child"
	"sslspeed/repl/internal/lane/plan"
	"sslspeed/repl/internal/terminal/flags"
	"sslspeed/repl/internal/terminal/words"
	"sslspeed/timing"
)

// Provider is -against.
type Provider struct {
	commands [][]string // each in words
	peers    []*Peer
}

// Of returns a provider of peers that have been probed already.
func Of(peers ...*Peer) *Provider { return &Provider{peers: peers} }

// Flags implements plan.Provider.
func (p *Provider) Flags() []flags.Flag {
	return []flags.Flag{p.Flag("race a real OpenSSL, such as openssl or 'ssh router openssl'; repeatable")}
}

// Flag is -against.
func (p *Provider) Flag(help string) flags.Flag {
	values := flags.Values{Files: true, Words: flags.OneOf("openssl").Words}
	return flags.Flag{Name: "against", Arg: "COMMAND", Help: help, Values: values, Set: func(value string) error {
		command, err := words.Split(value)
		if _, program := child.CutSettings(command); err == nil && len(program) == 0 {
			return errors.New("give a command, such as openssl")
		}
		p.commands = append(p.commands, command)
		return err
	}}
}

// Contestants implements plan.Provider.
func (p *Provider) Contestants() int { return max(len(p.commands), len(p.peers)) }

// Peers asks each command for its version, the first time that it is called.
func (p *Provider) Peers(ctx context.Context) []*Peer {
	if p.peers != nil {
		return p.peers
	}
	p.peers = make([]*Peer, len(p.commands))
	var probing sync.WaitGroup
	for i, command := range p.commands {
		probing.Go(func() { p.peers[i] = Probe(ctx, command) })
	}
	probing.Wait()
	uses := map[string]int{}
	for _, peer := range p.peers {
		uses[peer.Name]++
	}
	for i, peer := range p.peers {
		if uses[peer.Name] > 1 {
			peer.Name = fmt.Sprintf("%s #%d", peer.Name, i+1)
		}
	}
	return p.peers
}

// Offer implements plan.Provider.
func (p *Provider) Offer(ctx context.Context, word plan.Word) (row plan.Row, offered bool, err error) {
	for _, peer := range p.Peers(ctx) {
		if theirs, ok := peer.offer(ctx, word); ok && !offered {
			row, offered = theirs, true
		}
		err = errors.Join(err, peer.err)
	}
	return row, offered, err
}

// Lanes implements plan.Provider.
func (p *Provider) Lanes(ctx context.Context, job plan.Job) ([]timing.Lane, error) {
	var lanes []timing.Lane
	for _, peer := range p.Peers(ctx) {
		given := settings{elapsed: job.Elapsed, workers: job.Workers, misalign: job.Misalign, routing: job.Routing}
		if config := job.Routing.Config; config != "" && peer.err == nil && !peer.release.AtLeast(3, 2, 0) { // whose speed may lack -config
			peer, given.routing.Config = peer.with("", "OPENSSL_CONF="+config), ""
		}
		lanes = append(lanes, peer.lane(given))
	}
	return lanes, nil
}

// Close implements plan.Provider. A peer's processes end with their cells.
func (*Provider) Close() {}
