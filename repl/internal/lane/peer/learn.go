package peer

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"sslspeed/algos"
	"sslspeed/repl/internal/lane/plan"
	"sslspeed/repl/internal/terminal/clean"
	"sslspeed/timing"
)

var (
	// An algorithm's name must not pass for a flag, nor mean anything to the shell at the far end of ssh.
	plainName  = regexp.MustCompile(`^[A-Za-z0-9][\w./-]{0,63}$`)
	digestName = regexp.MustCompile(`(?i)^(sm3|keccak|sha|md|blake|ripemd|gost\w*(94|2012)|streebog)`)
	kemName    = regexp.MustCompile(`(?i)kem|^ecp-|^x\d+`)
)

// Learn asks the peer to start on a word that the catalogue lacks, and sees what kind of row it is.
// flag is "evp", "hmac" or "cmac" if the word was given to that, and is otherwise empty.
func (p *Peer) Learn(ctx context.Context, flag, word string, decrypting bool) (plan.Foreign, bool) {
	if p.err != nil || !plainName.MatchString(word) {
		return plan.Foreign{}, false
	}
	attempts := [][]string{{"-" + flag, word}}
	if flag == "" {
		attempts = [][]string{{"-evp", word}, {word}}
	}
	if p.release.AtLeast(3, 0, 0) {
		attempts = append(attempts, slices.Concat(withLegacy, attempts[0]))
	}
	for _, selection := range attempts {
		if first, ok := p.firstAnnouncement(ctx, selection); ok {
			foreign := describe(flag, word, first, decrypting)
			p.foreign[foreign.Algorithm] = selection
			return foreign, true
		}
	}
	return plan.Foreign{}, false
}

func (p *Peer) firstAnnouncement(ctx context.Context, selection []string) (announcement, bool) {
	defer keepThread()()
	process, err := p.start(p.arguments(Settings{}, 16, 1, selection)...)
	if err != nil {
		return announcement{}, false
	}
	defer process.stop()
	for deadline := newDeadline(p.patience); ; {
		line, err := process.next(ctx, deadline)
		if a, ok := parseAnnouncement(line); ok || err != nil {
			return a, ok
		}
	}
}

func describe(flag, word string, first announcement, decrypting bool) plan.Foreign {
	name, operations := word, []algos.Operation{algos.Operation(first.operation)}
	if first.bytes > 0 {
		name = strings.NewReplacer("(", "-", ")", "").Replace(strings.ToLower(clean.Line(first.name, 64)))
	}
	switch {
	case first.operation == timing.Operation(algos.Sign):
		operations = []algos.Operation{algos.Sign, algos.Verify}
	case first.operation == timing.Operation(algos.Keygen) && kemName.MatchString(word):
		operations = []algos.Operation{algos.Keygen, algos.Encaps, algos.Decaps}
	case first.operation == timing.Operation(algos.Keygen):
		operations = []algos.Operation{algos.Keygen, algos.Sign, algos.Verify}
	case first.bytes == 0:
	case strings.Contains(flag+name, "mac"):
		operations = []algos.Operation{algos.MAC}
	case digestName.MatchString(name):
		operations = []algos.Operation{algos.Hash}
	case decrypting:
		operations = []algos.Operation{algos.Decrypt}
	default:
		operations = []algos.Operation{algos.Encrypt}
	}
	// "des-ede3" is ECB to -evp, and must not be taken for our row of that name.
	if _, clashes := algos.Find(name); clashes {
		name = "evp-" + name
	}
	foreign := plan.Foreign{Algorithm: timing.Algorithm(name), PublicKey: first.bytes == 0}
	for _, op := range operations {
		foreign.Operations = append(foreign.Operations, timing.Operation(op))
	}
	return foreign
}
