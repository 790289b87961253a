package main

import (
	"bytes"
	"fmt"
	"strings"
)

// vector is a register of 16 bytes.
type vector int

func (v vector) String() string { return fmt.Sprintf("V%d.B16", int(v)) }

// The vector registers. All round keys stay in them, and the last ten lie alike for every size of key.
const (
	blocks     vector = 0 // up to eight
	extra      vector = 8 // one for each block
	firstKey   vector = 16
	longerKeys vector = 17 // two for AES-256 alone, and two for AES-192 as well
	spare      vector = 21
	commonKeys vector = 22
	lastKey    vector = 31
)

// The integer registers. R7 to R10 are a mode's own.
const state, dst, src, left, chain, roundCount, keyAt = "R0", "R1", "R2", "R3", "R4", "R5", "R6"

// direction is the two instructions of a round, which processors fuse when they are adjacent.
type direction struct{ name, substitute, mix string }

var (
	encrypt = direction{"Encrypt", "AESE", "AESMC"}
	decrypt = direction{"Decrypt", "AESD", "AESIMC"}
)

// program is assembly being written.
type program struct {
	bytes.Buffer
	labels int
}

func (p *program) op(format string, operands ...any) { fmt.Fprintf(p, "\t"+format+"\n", operands...) }

func (p *program) newLabel() string {
	p.labels++
	return fmt.Sprint("l", p.labels)
}

func (p *program) place(label string) { fmt.Fprintf(p, "\n%s:\n", label) }

func (p *program) xor(a, b, result vector) { p.op("VEOR %s, %s, %s", a, b, result) }

// join makes a vector of two integer registers. FMOVD ends any dependence on the vector's old value.
func (p *program) join(low, high string, v vector) {
	p.op("FMOVD %s, F%d", low, int(v))
	p.op("VMOV %s, V%d.D[1]", high, int(v))
}

// routine writes a function of package aes's type routine.
func (p *program) routine(mode string, d direction, body func(direction)) {
	fmt.Fprintf(p, "\n// func %s%sARM(s *state, dst, src []byte)\nTEXT ·%[1]s%[2]sARM(SB), NOSPLIT, $0-56\n", mode, d.name)
	p.op("MOVD s+0(FP), %s", state)
	p.op("MOVD dst_base+8(FP), %s", dst)
	p.op("MOVD src_base+32(FP), %s", src)
	p.op("MOVD src_len+40(FP), %s", left)
	p.op("ADD $state_chain, %s, %s", state, chain)
	body(d)
	p.op("RET")
}

// move transfers n consecutive registers, up to four at a time. format takes their size and their list.
func (p *program) move(format string, first vector, n int) {
	for ; n > 0; first, n = first+4, n-4 {
		var list []string
		for i := range vector(min(n, 4)) {
			list = append(list, (first + i).String())
		}
		p.op(format, 16*len(list), strings.Join(list, ", "))
	}
}

func (p *program) loadFrom(at string, first vector, n int) {
	p.move("VLD1.P %d("+at+"), [%s]", first, n)
}
func (p *program) load(first vector, n int)  { p.loadFrom(src, first, n) }
func (p *program) store(first vector, n int) { p.move("VST1.P [%[2]s], %[1]d("+dst+")", first, n) }

// forLongerKeys emits pair for each two rounds beyond ten, and branches past those that the key lacks.
func (p *program) forLongerKeys(pair func(keys vector)) {
	twelve, ten := p.newLabel(), p.newLabel()
	p.op("CMP $12, %s", roundCount)
	p.op("BLO %s", ten)
	p.op("BEQ %s", twelve)
	pair(longerKeys)
	p.place(twelve)
	pair(longerKeys + 2)
	p.place(ten)
}

func (p *program) loadKeys(from string) {
	p.op("MOVWU (state_keys+Schedule_rounds)(%s), %s", from, roundCount)
	p.op("ADD $state_keys, %s, %s", from, keyAt)
	p.loadFrom(keyAt, firstKey, 1)
	p.forLongerKeys(func(keys vector) { p.loadFrom(keyAt, keys, 2) })
	p.loadFrom(keyAt, commonKeys, int(lastKey-commonKeys+1))
}

// rounds runs the cipher on n blocks, all but the addition of the last key.
func (p *program) rounds(d direction, first vector, n int) {
	round := func(key vector) {
		for i := range vector(n) {
			p.op("%s %s, %s", d.substitute, key, i)
			if key != lastKey-1 {
				p.op("%s %s, %[2]s", d.mix, i)
			}
		}
	}
	round(first)
	p.forLongerKeys(func(keys vector) {
		round(keys)
		round(keys + 1)
	})
	for key := commonKeys; key < lastKey; key++ {
		round(key)
	}
}

// loop repeats a batch of n blocks for as long as the text holds one.
func (p *program) loop(n int, batch func(n int)) {
	again, test := p.newLabel(), p.newLabel()
	p.op("B %s", test)
	p.place(again)
	batch(n)
	p.op("SUB $%d, %s", 16*n, left)
	p.place(test)
	p.op("CMP $%d, %s", 16*n, left)
	p.op("BHS %s", again)
}

func (p *program) batches(batch func(n int)) {
	for _, n := range []int{8, 4, 1} {
		p.loop(n, batch)
	}
}
