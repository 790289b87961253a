package binding

import (
	"bytes"
	"strconv"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/scrypt"

	"sslspeed/algos"
	"sslspeed/repl/internal/lane/library/native"
)

// Password is the memory and the cost of a password hash.
type Password struct {
	Text, Salt, Out native.Buffer
	// Cost has the parameters by their names in an algos.Cost.
	Cost map[string]native.Word
}

// Action is a hash whose steps fill Out.
func (p Password) Action(steps ...native.Step) Action {
	return Action{Steps: steps, Result: Contents(p.Out)}
}

func newPassword(c *Cell, known algos.KnownAnswer, cost algos.Cost) Password {
	p := Password{c.Bytes(known.Key), c.Bytes(known.IV), c.Zeros(known.Output), map[string]native.Word{}}
	for part := range strings.SplitSeq(string(cost), ",") {
		name, digits, _ := strings.Cut(part, "=")
		value, _ := strconv.Atoi(digits) // the catalogue wrote it
		p.Cost[name] = native.Word(value)
	}
	return p
}

func openPassword(c *Cell, library Library) ([][]native.Step, error) {
	known, ok := c.Algorithm.KnownAnswer()
	if !ok {
		return nil, errNoAnswer
	}
	timed, trial := newPassword(c, known, c.Algorithm.Cost()), newPassword(c, known, known.Cost)
	matches := known.Matches
	// Some libraries have only the usual value of one parameter, which the catalogue's answer avoids.
	switch cost := trial.Cost; {
	case c.ID() == "argon2id" && timed.Cost["p"] == 1:
		cost["p"] = 1
		matches = equalTo(argon2.IDKey(known.Key, known.IV, uint32(cost["t"]), uint32(cost["m"]), 1, uint32(known.Output)))
	case c.ID() == "scrypt" && timed.Cost["r"] == 8:
		cost["r"] = 8
		answer, _ := scrypt.Key(known.Key, known.IV, int(cost["n"]), 8, int(cost["p"]), known.Output) // a trial's cost is valid
		matches = equalTo(answer)
	}
	action := library.Password(c, trial)
	if err := c.run(action.Steps); err != nil {
		return nil, err
	}
	if !matches(action.Result()) {
		return nil, errWrongAnswer
	}
	steps := library.Password(c, timed).Steps
	if steps == nil {
		c.Fail(ErrLacks)
	}
	return [][]native.Step{steps}, nil
}

func equalTo(answer []byte) func([]byte) bool {
	return func(got []byte) bool { return bytes.Equal(got, answer) }
}
