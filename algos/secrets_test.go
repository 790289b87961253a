//go:build memcheck && amd64

package algos

import (
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"log"
	mathrand "math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/keyops"
	"sslspeed/algos/internal/secret"
)

// TestMain checks that the private operations of our own kernels take constant time, in place of the
// other tests, since only it runs on the main thread. See the constant_time step of .ci/run, and package
// secret. The fixed private keys are marked as secret where they are made, and every random byte here.
func TestMain(*testing.M) {
	flag.Parse()
	if !secret.Start() || !isa.Host().Has(isa.AVX2) {
		log.Fatal("this check needs valgrind, on Linux with AVX2")
	}
	rand.Reader = secretReader{mathrand.NewChaCha8([32]byte{})}
	log.Print("The controls, which leak on purpose:")
	checkControls()
	log.Print("The kernels:")
	if err := checkKernels(flag.Args()); err != nil {
		log.Fatalf("FAILED\n%v", err)
	}
}

var part, parts = flag.Int("part", 0, "the share of the operations to check"), flag.Int("of", 1, "the number of shares")

type secretReader struct{ *mathrand.ChaCha8 }

func (r secretReader) Read(b []byte) (int, error) {
	defer secret.Mark(b)
	return r.ChaCha8.Read(b)
}

var (
	errLeaks    = errors.New("a branch or an address depends on a secret: valgrind's messages say where")
	errNoSecret = errors.New("no secret reached the result: mark the key with secret.Mark, and reveal the result")
)

func watch(open kernel.NewOperation, op Operation) (err error) {
	leaks, sawSecret := secret.Watch(func() func() {
		once, opening := open(kernel.Operation(op))
		if opening != nil {
			log.Fatal(opening)
		}
		return func() { err = once() }
	})
	switch {
	case leaks > 0:
		return errLeaks
	case !sawSecret:
		return errNoSecret
	}
	return err
}

func checkControls() {
	var key, nonce, table [256]byte
	for name, control := range map[string]struct {
		compute func() byte
		want    error
	}{
		"a branch on a key":       {func() byte { return byte(slices.Index(key[:], 0)) }, errLeaks},
		"an address from a nonce": {func() byte { return table[nonce[0]] }, errLeaks},
		"no use of a secret":      {func() byte { return table[1] }, errNoSecret},
		"a sum":                   {func() byte { return key[0] + nonce[0] }, nil},
	} {
		err := watch(func(kernel.Operation) (func() error, error) {
			copy(key[:], keyops.Key.Bytes(len(key)))
			_, err := rand.Read(nonce[:])
			return func() error {
				table[0] = secret.Reveal(control.compute())
				return nil
			}, err
		}, Sign)
		if !errors.Is(err, control.want) {
			log.Fatalf("the control with %s gave %v, and should give %v", name, err, control.want)
		}
	}
}

// repeats matches the slow algorithms that are only other sizes or constants for code that is checked.
var repeats = regexp.MustCompile(`^(rsa(3072|4096|7680|15360)|rsa-pss(3072|4096)|dsa2048|ffdh(6144|8192)|` +
	`ec.*brp.*t1|ecdsabrp(384|512)r1|.+mlkem1024|slh-dsa-.*(s|192f|256f))$`)

// checkKernels checks the algorithms with these ids, or else all but the repeats.
func checkKernels(ids []string) error {
	// Valgrind runs ADX, though the processor that it pretends to be has none.
	features := isa.Host() | isa.ADX
	var failures []error
	turn := 0
	for _, a := range All() {
		adapter, ok := a.entry.adapter.(publicKeyAdapter)
		wanted := slices.Contains(ids, string(a.ID())) || len(ids) == 0 && !repeats.MatchString(string(a.ID()))
		if !ok || !wanted {
			continue
		}
		for _, k := range adapter.kernels() {
			ours := k.Origin == kernel.Assembly || k.Origin == kernel.Portable
			for _, op := range a.Operations() {
				if !ours || !k.Runs(features) || op == Verify || op == Encrypt {
					continue
				}
				turn++
				if turn%*parts != *part {
					continue
				}
				log.Println(a.ID(), op, k.Name)
				if err := watch(k.New, op); err != nil {
					failures = append(failures, fmt.Errorf("%s %s, %s: %w", a.ID(), op, k.Name, err))
				}
			}
		}
	}
	return errors.Join(failures...)
}
