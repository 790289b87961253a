package units

import (
	"math"
	"strconv"
	"testing"
	"time"

	"sslspeed/timing"
)

func TestRates(t *testing.T) {
	one := &timing.Report{Facts: timing.Facts{Hertz: 3e9, Cores: 2}}
	four := &timing.Report{Workers: 4, Facts: one.Facts}
	for _, test := range []struct {
		unit  Unit
		rate  float64
		bytes int
		lane  *timing.Report
		want  string
	}{
		{Megabytes, 1.5e9, 1000, one, "1500 MB/s"},
		{Gigabits, 1.5e9, 1000, one, "12.0 Gbit/s"},
		{Kilobytes, 1.5e9, 1000, one, "1500000.00k"},
		{Kilobytes, 2, 1, one, "0.00200k"},
		{Operations, 1.5e9, 1000, one, "1500000 op/s"},
		{Time, 1.5e9, 1000, one, "666.7 ns"},
		{Cycles, 1.5e9, 1000, one, "2.00 cycles/B"},
		{Gigabits, 250, 0, one, "250.0 op/s"},
		{Time, 250, 0, one, "4.00 ms"},
		{Time, 0.02, 0, one, "50.0 s"},
		{Cycles, 250, 0, one, "12000000 cycles/op"},
		{Time, 1000, 0, four, "4.00 ms"},
		{Cycles, 3e9, 16, four, "2.00 cycles/B"},
		{Cycles, 3e9, 16, &timing.Report{}, ""},
		{Megabytes, math.Inf(1), 16, one, ""},
		{Time, 0, 16, one, ""},
	} {
		if got := test.unit.Rate(test.rate, timing.Case{Bytes: test.bytes}, test.lane); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestNumbersStayWithinHalfAPercent(t *testing.T) {
	for value := 1e-9; value < 1e15; value *= 1.037 {
		read, err := strconv.ParseFloat(Number(value), 64)
		if err != nil || math.Abs(read/value-1) > 0.0051 {
			t.Fatalf("%g reads %s", value, Number(value))
		}
	}
}

func TestSizesAndClocks(t *testing.T) {
	for _, pair := range [][2]string{
		{Size(16), "16 B"}, {Size(1500), "1500 B"}, {Size(16 << 10), "16 KiB"}, {Size(1<<20 + 1<<10), "1025 KiB"}, {Size(1 << 30), "1 GiB"},
		{Clock(61 * time.Second), "1:01"}, {Clock(25 * time.Hour), "25:00:00"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got %q, want %q", pair[0], pair[1])
		}
	}
}
