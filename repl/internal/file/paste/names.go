package paste

import (
	"slices"
	"strings"
	"sync"

	"sslspeed/algos"
	"sslspeed/repl/internal/openssl/release"
	"sslspeed/timing"
)

// scheme says which of the public-key tables a row is in. From 3.2 on, RSA is in all three.
type scheme string

const (
	classicScheme   scheme = ""
	kemScheme       scheme = "KEM"
	signatureScheme scheme = "signature"
)

func schemeOf(operations []algos.Operation) scheme {
	switch {
	case slices.Equal(operations, encapsulating):
		return kemScheme
	case slices.Equal(operations, keyedSigning):
		return signatureScheme
	}
	return classicScheme
}

var groupWords = sync.OnceValue(algos.Groups)

func known(label string) bool {
	if len(label) > maxLabel {
		return false
	}
	_, ok := algos.Find(label)
	return ok
}

// trueLabel mends the labels of -multi's table, whose parent process never learns what -evp, -hmac
// or -cmac named.
func (d *draft) trueLabel(label string) string {
	slot, _, _ := strings.Cut(label, "(")
	isMAC := (slot == "hmac" || slot == "cmac") && d.multi && !d.ours
	if slot != "evp" && !isMAC {
		return label
	}
	recorded, typed := d.labels, d.command.evp
	if isMAC {
		other := func(name string) bool { return !strings.HasPrefix(name, slot+"(") }
		recorded, typed = slices.DeleteFunc(slices.Clone(recorded), other), slices.DeleteFunc(slices.Clone(d.command.macs), other)
	} else if len(d.recordSizes) > 0 {
		recorded = slices.DeleteFunc(slices.Clone(recorded), func(name string) bool { return d.table.has(byteEntry(name, d.recordSizes[0], 0)) })
	}
	switch {
	case len(recorded) == 1 && (isMAC || len(d.command.plain) == 0 || len(d.labels) > 1):
		return recorded[0]
	case len(typed) > 0 && (len(recorded) == 0 || !isMAC) && known(typed[len(typed)-1]):
		return typed[len(typed)-1]
	}
	return label
}

// namer finds the algorithm and the operation behind each label of one run.
type namer struct {
	run      *draft
	release  release.Release
	classic  map[algos.Algorithm]bool // those in a classic public-key table
	bothWays bool                     // some rows are marked as decrypting, so the rest are not
}

func newNamer(run *draft, entries []entry) namer {
	n := namer{run: run, release: run.release(), classic: map[algos.Algorithm]bool{}}
	for _, e := range entries {
		n.bothWays = n.bothWays || strings.HasSuffix(e.Label, " decrypt")
		if a, ok := algos.Find(e.Label); ok && e.Bytes == 0 && e.scheme == classicScheme {
			n.classic[a] = true
		}
	}
	return n
}

func (n namer) resolve(e entry) entry {
	if e.Bytes == 0 {
		return n.resolveKey(e)
	}
	own := n.run.facts.Program == ownProgram
	// We mark the rows that decrypt where a table has both ways.
	label, marked := strings.CutSuffix(e.Label, " decrypt")
	if marked = marked && known(label); marked {
		e.Label = label
	}
	e.Label = n.run.trueLabel(e.Label)
	e.Algorithm = timing.Algorithm(e.Label)
	call := release.Call{EVP: n.throughEVP(e.Label), AEAD: n.run.command.aead}
	find := algos.Find
	if call.EVP && !own {
		find = algos.FindEVP
	}
	a, ok := find(e.Label)
	if !ok && known(e.Label) {
		// To -evp the name means ECB, and it must not pass for the CBC row that it names elsewhere.
		e.Label = strings.ToLower(e.Label) + "-ecb"
		e.Algorithm = timing.Algorithm(e.Label)
	}
	if !ok || a.PublicKey() {
		return e
	}
	e.Algorithm = timing.Algorithm(a.ID())
	// OpenSSL applies -decrypt to -evp alone.
	decrypts := marked || (n.run.command.decrypt || n.run.decrypting) && !n.bothWays && (call.EVP || own)
	e.Operation = timing.Operation(a.Usual(decrypts)[0])
	// A table that we set out does not say how the program was called.
	if !n.run.ours {
		e.Work = n.release.Work(e.Algorithm, call)
	}
	return e
}

// throughEVP tells the rows of -evp from the built-in ones, whose labels have a space in them before
// 3.0 and are in lower case from then on.
func (n namer) throughEVP(label string) bool {
	switch {
	case strings.Contains(label, " "):
		return false
	case label == "des-ede3":
		return n.release.Before(3, 0, 0) || n.run.command.asksFor(label) && !n.release.AtLeast(3, 0, 0)
	}
	return true
}

func (n namer) resolveKey(e entry) entry {
	e.Algorithm = timing.Algorithm(e.Label)
	a, ok := algos.Find(e.Label)
	if !ok || !a.PublicKey() {
		return e
	}
	does := func(operation algos.Operation) bool { return slices.Contains(a.Operations(), operation) }
	switch {
	case e.scheme == kemScheme && !does(algos.Encaps), e.scheme == signatureScheme && (!does(algos.Sign) || n.classic[a]):
		e.Algorithm += timing.Algorithm(" " + e.scheme)
	default:
		e.Algorithm = timing.Algorithm(a.ID())
	}
	return e
}
