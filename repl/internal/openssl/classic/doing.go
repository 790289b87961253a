package classic

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"sslspeed/algos"
	"sslspeed/timing"
)

// Calibrating is the line that opens a sweep.
const Calibrating = "First we calculate the approximate speed ..."

// Elapsed is the line that -elapsed prints.
const Elapsed = "You have chosen to measure elapsed time instead of user CPU time."

// phrase is how a release speaks of one public-key operation.
type phrase struct {
	verb, noun, done string
	record           int // the number after +R
}

type phraseKey struct {
	family    algos.Family
	operation algos.Operation
}

var phrases111 = map[phraseKey]phrase{
	{algos.RSA, algos.Sign}:     {"private", "rsa", "{bits} bits private RSA's", 1},
	{algos.RSA, algos.Verify}:   {"public", "rsa", "{bits} bits public RSA's", 2},
	{algos.DSA, algos.Sign}:     {"sign", "dsa", "{bits} bits DSA signs", 3},
	{algos.DSA, algos.Verify}:   {"verify", "dsa", "{bits} bits DSA verify", 4},
	{algos.ECDSA, algos.Sign}:   {"sign", "ecdsa", "{bits} bits ECDSA signs", 5},
	{algos.ECDSA, algos.Verify}: {"verify", "ecdsa", "{bits} bits ECDSA verify", 6},
	{algos.ECDH, algos.Derive}:  {"", "ecdh", "{bits}-bits ECDH ops", 7},
	{algos.EdDSA, algos.Sign}:   {"sign", "{curve}", "{bits} bits {curve} signs", 8},
	{algos.EdDSA, algos.Verify}: {"verify", "{curve}", "{bits} bits {curve} verify", 9},
}

// phrases3 also serves the other dialects for what 1.1.1 did not have. RSA-PSS is our own addition.
var phrases3 = map[phraseKey]phrase{
	{algos.RSA, algos.Sign}:      {"private", "rsa sign", "{bits} bits private RSA sign ops", 1},
	{algos.RSA, algos.Verify}:    {"public", "rsa verify", "{bits} bits public RSA verify ops", 2},
	{algos.RSA, algos.Encrypt}:   {"public", "rsa encrypt", "{bits} bits public RSA encrypt ops", 3},
	{algos.RSA, algos.Decrypt}:   {"private", "rsa decrypt", "{bits} bits private RSA decrypt ops", 4},
	{algos.DSA, algos.Sign}:      {"sign", "dsa", "{bits} bits DSA sign ops", 5},
	{algos.DSA, algos.Verify}:    {"verify", "dsa", "{bits} bits DSA verify ops", 6},
	{algos.ECDSA, algos.Sign}:    {"sign", "ecdsa", "{bits} bits ECDSA sign ops", 7},
	{algos.ECDSA, algos.Verify}:  {"verify", "ecdsa", "{bits} bits ECDSA verify ops", 8},
	{algos.ECDH, algos.Derive}:   {"", "ecdh", "{bits}-bits ECDH ops", 9},
	{algos.EdDSA, algos.Sign}:    {"sign", "{curve}", "{bits} bits {curve} sign ops", 10},
	{algos.EdDSA, algos.Verify}:  {"verify", "{curve}", "{bits} bits {curve} verify ops", 11},
	{algos.FFDH, algos.Derive}:   {"", "ffdh", "{bits}-bits FFDH ops", 14},
	{algos.MLKEM, algos.Keygen}:  {"keygen", "", "{name} KEM keygen ops", 15},
	{algos.MLKEM, algos.Encaps}:  {"encaps", "", "{name} KEM encaps ops", 16},
	{algos.MLKEM, algos.Decaps}:  {"decaps", "", "{name} KEM decaps ops", 17},
	{algos.MLDSA, algos.Keygen}:  {"keygen", "", "{name} signature keygen ops", 18},
	{algos.MLDSA, algos.Sign}:    {"signs", "", "{name} signature sign ops", 19},
	{algos.MLDSA, algos.Verify}:  {"verify", "", "{name} signature verify ops", 20},
	{algos.RSAPSS, algos.Sign}:   {"sign", "rsa-pss", "{bits} bits RSA-PSS sign ops", 21},
	{algos.RSAPSS, algos.Verify}: {"verify", "rsa-pss", "{bits} bits RSA-PSS verify ops", 22},
}

// keyStep is a public-key step, put into a dialect's words.
type keyStep struct {
	phrase
	subject string // "2048", or the name of an algorithm that has no size
	curve   string // in EdDSA's records only
	plural  string // "'s" or " ops"
	padded  bool   // OpenSSL ends this line with a stray blank
}

func (d Dialect) keyStep(step timing.Step) keyStep {
	a, known := algos.Find(string(step.Algorithm))
	op := string(step.Operation)
	k := keyStep{phrase: phrase{verb: op, done: step.Label + " " + op + " ops"}, subject: step.Label, plural: " ops"}
	if !known {
		return k
	}
	key := phraseKey{a.Family(), algos.Operation(op)}
	k.phrase = phrases3[key]
	if old, ok := phrases111[key]; ok && d != V3 {
		k.phrase, k.plural = old, "'s"
	}
	if a.Bits() > 0 {
		k.subject = strconv.Itoa(a.Bits())
	}
	if a.Family() == algos.EdDSA {
		k.curve = a.Curve()
	}
	k.padded = key.operation == algos.Sign && (d != Native && key.family == algos.EdDSA || d == V111 && key.family == algos.ECDSA)
	fill := strings.NewReplacer("{bits}", k.subject, "{name}", k.subject, "{curve}", a.Curve()).Replace
	k.noun, k.done = fill(k.noun), fill(k.done)
	return k
}

// seconds is the planned time. Scripts expect OpenSSL's whole number, and the true time ends the line.
func seconds(step timing.Step, whole bool) string {
	if whole {
		return strconv.Itoa(int(math.Ceil(step.Duration.Seconds())))
	}
	return strconv.FormatFloat(step.Duration.Seconds(), 'f', -1, 64)
}

// Doing returns the first half of a step's line.
func (d Dialect) Doing(step timing.Step) string {
	planned := fmt.Sprintf("for %ss", seconds(step, d != Native))
	if step.Bytes > 0 {
		name := step.Label
		if d == V3 {
			name += " ops"
		}
		if step.Count > 0 {
			planned = fmt.Sprintf("%d times", step.Count)
		}
		return fmt.Sprintf("Doing %s %s on %d size blocks", name, planned, step.Bytes)
	}
	k := d.keyStep(step)
	what := fmt.Sprintf("%s bits %s %s%s", k.subject, k.verb, k.noun, k.plural)
	if k.noun == "" {
		what = k.subject + " " + k.verb + k.plural
	}
	if step.Count > 0 {
		return fmt.Sprintf("Doing %d %s", step.Count, what)
	}
	return fmt.Sprintf("Doing %s %s", what, planned)
}

// Done returns the second half, which follows a colon.
func (d Dialect) Done(step timing.Step) string {
	if step.Status != timing.OK && step.Status != timing.Provisional {
		return step.Note
	}
	took := fmt.Sprintf("%.2fs", step.Took.Seconds())
	if d == Native {
		took = decimal(step.Took.Seconds(), 2, 1) + "s"
	}
	switch {
	case step.Bytes > 0 && d == V3:
		return fmt.Sprintf("%d %s ops in %s", step.Ops, step.Label, took)
	case step.Bytes > 0:
		return fmt.Sprintf("%d %s's in %s", step.Ops, step.Label, took)
	}
	k := d.keyStep(step)
	if k.padded {
		took += " "
	}
	return fmt.Sprintf("%d %s in %s", step.Ops, k.done, took)
}

// DoingRecord is Doing for -mr.
func (d Dialect) DoingRecord(step timing.Step) string {
	switch {
	case step.Bytes > 0 && step.Count > 0:
		return fmt.Sprintf("+DN:%s:%d:%d", step.Label, step.Count, step.Bytes)
	case step.Bytes > 0:
		return fmt.Sprintf("+DT:%s:%s:%d", step.Label, seconds(step, true), step.Bytes)
	}
	k := d.keyStep(step)
	what := strings.TrimSuffix(k.subject+":"+k.verb+":"+k.noun, ":")
	if step.Count > 0 {
		return fmt.Sprintf("+DNP:%d:%s", step.Count, what)
	}
	return fmt.Sprintf("+DTP:%s:%s", what, seconds(step, true))
}

// DoneRecord is Done for -mr, for so many of the step's operations: all, or one worker's.
func (d Dialect) DoneRecord(step timing.Step, ops int64) string {
	if step.Bytes > 0 {
		return fmt.Sprintf("+R:%d:%s:%s", ops, step.Label, decimal(step.Took.Seconds(), 6, 1))
	}
	k := d.keyStep(step)
	return fmt.Sprintf("+R%d:%d:%s:%s", k.record, ops, strings.TrimSuffix(k.subject+":"+k.curve, ":"), decimal(step.Took.Seconds(), 2, 1))
}
