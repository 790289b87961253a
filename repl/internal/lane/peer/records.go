package peer

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"sslspeed/algos"
	"sslspeed/timing"
)

// cell is which of an algorithm's cells a record is about: a size, or a public-key operation.
type cell struct {
	bytes     int
	operation timing.Operation
}

func cellOf(c timing.Case) cell {
	if c.Bytes > 0 {
		return cell{bytes: c.Bytes}
	}
	return cell{operation: c.Operation}
}

// announcement is a +DT or +DTP record, which -mr prints as a measurement begins.
type announcement struct {
	cell
	name    string // of a byte row
	planned time.Duration
}

// operationWords are tried in order: RSA's "private" signs only where no other word says what it does.
var operationWords = []struct {
	word      string
	operation algos.Operation
}{
	{"keygen", algos.Keygen}, {"encaps", algos.Encaps}, {"decaps", algos.Decaps}, {"encrypt", algos.Encrypt}, {"decrypt", algos.Decrypt},
	{"sign", algos.Sign}, {"signs", algos.Sign}, {"verify", algos.Verify}, {"private", algos.Sign}, {"public", algos.Verify},
}

func parseAnnouncement(line string) (announcement, bool) {
	const longestStretch = 86400
	fields := strings.Split(line, ":")
	last := len(fields) - 1
	if last < 3 || fields[0] != "+DT" && fields[0] != "+DTP" {
		return announcement{}, false
	}
	a, secondsField := announcement{cell: cell{operation: timing.Operation(algos.Derive)}}, fields[last]
	if fields[0] == "+DT" {
		size, err := strconv.Atoi(fields[last])
		if err != nil || size <= 0 {
			return announcement{}, false
		}
		a.cell, a.name, secondsField = cell{bytes: size}, fields[1], fields[last-1]
	} else {
		said := strings.Fields(strings.Join(fields[2:last], " "))
		for _, known := range slices.Backward(operationWords) {
			if slices.Contains(said, known.word) {
				a.operation = timing.Operation(known.operation)
			}
		}
	}
	seconds, err := strconv.Atoi(secondsField)
	a.planned = time.Duration(seconds) * time.Second
	return a, err == nil && seconds > 0 && seconds <= longestStretch
}

// outcome is a +R record, which ends one. Every release puts the count first and the seconds last.
type outcome struct {
	record string // "+R1"
	count  int64
	took   time.Duration
}

// parseOutcome returns no count for a record that holds no true figure, such as a count of -1.
func parseOutcome(line string) (outcome, bool) {
	const longest = 1e6 // seconds
	fields := strings.Split(line, ":")
	if len(fields) < 4 || strings.TrimRight(fields[0], "0123456789") != "+R" {
		return outcome{}, false
	}
	count, err := strconv.ParseInt(fields[1], 10, 64)
	seconds, timeErr := strconv.ParseFloat(fields[len(fields)-1], 64)
	if err != nil || timeErr != nil || count <= 0 || count > 1e15 || math.IsNaN(seconds) || seconds < 0.001 || seconds > longest {
		return outcome{record: fields[0]}, true
	}
	return outcome{fields[0], count, time.Duration(seconds * float64(time.Second))}, true
}
