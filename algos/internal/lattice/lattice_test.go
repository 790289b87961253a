package lattice

import (
	"bytes"
	"testing"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/kerneltest"
	"sslspeed/algos/internal/sha3"
)

// fieldsOf reads bit by bit, as the standards do.
func fieldsOf[C Coefficient](packed []byte, width int) []C {
	fields := make([]C, 8*len(packed)/width)
	for i := range len(fields) * width {
		fields[i/width] |= C(packed[i/8]>>(i%8)&1) << (i % width)
	}
	return fields
}

// roundTrip has the packed bytes and their slack end at a guard page.
func roundTrip[C Coefficient](t *testing.T, f *Format[C], coefficient func(field C) C) {
	t.Helper()
	packed, page := kerneltest.Random(f.width, f.Size()), kerneltest.Guarded(t, f.Size()+Slack)
	buffer := page[len(page)-f.Size()-Slack:]
	copy(buffer, kerneltest.Random(f.width, len(buffer)))
	var p Poly[C]
	f.Unpack(&p, buffer, 0)
	for i, field := range fieldsOf[C](packed, f.width) {
		if p[i] != coefficient(field) {
			t.Fatalf("width %d: coefficient %d is %d, want %d", f.width, i, p[i], coefficient(field))
		}
	}
	clear(buffer)
	f.Pack(buffer, 0, &p)
	if !bytes.HasPrefix(buffer, packed) {
		t.Fatalf("width %d packs wrongly", f.width)
	}
}

func TestEveryWidth(t *testing.T) {
	kerneltest.Each(t, sha3.Levels(), func(t *testing.T, level kernel.Kernel[isa.Set]) {
		for width := 1; width <= 12; width++ {
			roundTrip(t, Fields[int16](width, level.New), func(field int16) int16 { return field })
		}
		for width := 2; width <= 24; width++ {
			roundTrip(t, Fields[int32](width, level.New), func(field int32) int32 { return field })
			roundTrip(t, FieldsBelow(1000, width, level.New), func(field int32) int32 { return 1000 - field })
		}
	})
}
