package edwards

import "sslspeed/algos/internal/comb"

// The two sums of points that are needed. Each is made with its own tables for the generator.
type (
	// secretSum sets p to a multiple of the generator.
	secretSum[E Element] func(p *Point[E], k wide)
	// publicSum reports whether a multiple of the generator and two terms add up to the identity.
	publicSum[E Element] func(ofBase wide, others [2]term[E]) bool
)

// term is a multiple of a point, to be added or subtracted.
type term[E Element] struct {
	point    *Point[E]
	times    wide
	subtract bool
}

// group makes those sums in one form of points: P for a sum, Q for an addend, and A for an addend that is
// worth more work because it goes in a table. An addition is right for any two points.
type group[E Element, P, Q, A any] struct {
	curve *Implementation[E]
	// width balances the additions that a wider table saves against the time to scan its rows.
	width comb.Width

	enter func(p *P, from *Point[E])
	// leave need not set T.
	leave    func(to *Point[E], p *P)
	double   func(p *P, times int)
	prepare  func(q *Q, p *P)
	add      func(p *P, q *Q, negate uint64)
	tabulate func(a *A, p *P)
	addEntry func(p *P, a *A, negate uint64)
	pick     func(a *A, row []A, index uint8)
	// addAndPick, if there is one, is addEntry and then pick.
	addAndPick func(p *P, a *A, negate uint64, row *A, index uint64)
}

func (g *group[E, P, Q, A]) identity() *P {
	p := new(P)
	g.enter(p, &Point[E]{atY: small[E](1), atZ: small[E](1)})
	return p
}

// oddMultiples fills a row with p, 3p, 5p and so on, and leaves the last in p. It spoils twice and step.
func oddMultiples[E Element, P, Q, A, Entry any](g *group[E, P, Q, A], row []Entry, store func(*Entry, *P), p, twice *P, step *Q) {
	*twice = *p
	g.double(twice, 1)
	g.prepare(step, twice)
	store(&row[0], p)
	for i := 1; i < len(row); i++ {
		g.add(p, step, 0)
		store(&row[i], p)
	}
}

// table returns rows of odd multiples. Each row's point is the last one's, doubled some times.
func (g *group[E, P, Q, A]) table(generator Point[E], rows, entries, doublings int) []A {
	table, place := make([]A, rows*entries), new(P)
	g.enter(place, &generator)
	for row := range rows {
		p := *place
		oddMultiples(g, table[row*entries:][:entries], g.tabulate, &p, new(P), new(Q))
		g.double(place, doublings)
	}
	return table
}

func (g *group[E, P, Q, A]) newSecretSum(generator Point[E]) secretSum[E] {
	c, entries := g.curve, g.width.Entries()
	digits := make([]comb.Digit, g.width.Digits(c.order.Bits()))
	table := g.table(generator, len(digits), entries, int(g.width))
	identity, sum, entry := g.identity(), new(P), new(A)
	return func(p *Point[E], k wide) {
		g.width.Recode(digits, k[:len(c.prime)], c.orderWords[:len(c.prime)])
		*sum = *identity
		g.pick(entry, table[:entries], digits[0].Index)
		for i := 1; i < len(digits); i++ {
			row, negate := table[i*entries:][:entries], uint64(digits[i-1].Negate)
			if g.addAndPick != nil {
				g.addAndPick(sum, entry, negate, &row[0], uint64(digits[i].Index))
			} else {
				g.addEntry(sum, entry, negate)
				g.pick(entry, row, digits[i].Index)
			}
		}
		g.addEntry(sum, entry, uint64(digits[len(digits)-1].Negate))
		g.leave(p, sum)
	}
}

// newPublicSum shares its doublings among all four scalars, as Straus did: the generator's is cut in two,
// so that it is no longer than the others.
func (g *group[E, P, Q, A]) newPublicSum(generator Point[E]) publicSum[E] {
	const baseWidth, baseEntries = 10, 1 << (10 - 2)
	c := g.curve
	half, width := (c.order.Bits()+1)/2, 4+c.order.Bits()/400
	table, entries := g.table(generator, 2, baseEntries, half), 1<<(width-2)
	identity, sum, twice, step, multiples := g.identity(), new(P), new(P), new(Q), make([]Q, 2*entries)
	var baseDigits, otherDigits [2]sparseDigits
	return func(ofBase wide, others [2]term[E]) bool {
		count := 0
		for i := range others {
			g.enter(sum, others[i].point)
			oddMultiples(g, multiples[i*entries:][:entries], g.prepare, sum, twice, step)
			k := &others[i].times
			count = max(count, otherDigits[i].set(k, 0, k.bitLen(), width), baseDigits[i].set(&ofBase, i*half, half, baseWidth))
		}
		*sum = *identity
		doubledTo := count - 1
		for at := count - 1; at >= 0; at-- {
			if baseDigits[0][at]|baseDigits[1][at]|otherDigits[0][at]|otherDigits[1][at] == 0 {
				continue
			}
			if at < doubledTo {
				g.double(sum, doubledTo-at)
				doubledTo = at
			}
			for i := range others {
				if digit := otherDigits[i][at]; digit != 0 {
					g.add(sum, &multiples[i*entries+entryFor(digit)], oneIf(digit < 0 != others[i].subtract))
				}
				if digit := baseDigits[i][at]; digit != 0 {
					g.addEntry(sum, &table[i*baseEntries+entryFor(digit)], oneIf(digit < 0))
				}
			}
		}
		if doubledTo > 0 {
			g.double(sum, doubledTo)
		}
		p := &c.points[0]
		g.leave(p, sum)
		return c.equal(p[atX], small[E](0)) && c.equal(p[atY], p[atZ])
	}
}

func entryFor(digit int16) int { return int(max(digit, -digit)) / 2 }

func oneIf(condition bool) uint64 {
	if condition {
		return 1
	}
	return 0
}
