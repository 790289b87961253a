//go:debug rsa1024min=0

package signature

import (
	"bytes"
	"encoding/pem"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sslspeed/algos/internal/isa"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/md4"
	"sslspeed/algos/internal/mdc2"
	"sslspeed/algos/internal/rmd160"
)

// Each file in testdata has a key that OpenSSL 1.1.1 or 4.0 wrote, and then that program's signatures
// of message, as PEM blocks whose headers give the digest and any padding that was asked for.
const message = "message"

func keyFiles() []string { return kernel.Must(filepath.Glob("testdata/*.pem")) }

func read(name string) []byte {
	return kernel.Must(os.ReadFile(filepath.Join("testdata", name+".pem")))
}

func best(_ kernel.Origin, needs isa.Set) bool { return isa.Host().Has(needs) }

func only(want kernel.Origin) Chooser {
	return func(origin kernel.Origin, _ isa.Set) bool { return origin == want }
}

func digest(id string) Digest {
	d := Digest{ID: id}
	size, standard := 16, kernel.Must(d.name()).standard
	switch id {
	case "md4":
		d.New = portableHash(md4.Kernels())
	case "mdc2":
		d.New = portableHash(mdc2.Kernels())
	default:
		size, d.New = standard.Size(), func() kernel.Hash { return kernel.StandardHash{Hash: standard.New()} }
		if id == "rmd160" {
			d.New = portableHash(rmd160.Kernels())
		}
	}
	d.Sum = make([]byte, size)
	d.New().Finish(d.Sum, []byte(message))
	return d
}

func portableHash(kernels []kernel.Kernel[kernel.NewHash]) kernel.NewHash {
	for _, k := range kernels {
		if k.Origin == kernel.Portable {
			return k.New
		}
	}
	return nil
}

type fixture struct {
	file           string
	key, signature []byte
	digest         Digest
	padding        Padding
}

func (f fixture) private() bool { return !strings.Contains(f.file, "public") }

func eachFixture(t *testing.T, test func(*testing.T, fixture)) {
	for _, file := range keyFiles() {
		key, found := kernel.Must(os.ReadFile(file)), false
		for block, rest := pem.Decode(key); block != nil; block, rest = pem.Decode(rest) {
			if block.Type == "SIGNATURE" {
				f := fixture{file, key, block.Bytes, digest(block.Headers["Digest"]), Padding{PSS: block.Headers["Padding"] == "pss"}}
				t.Run(filepath.Base(file)+"/"+f.digest.ID, func(t *testing.T) { test(t, f) })
				found = true
			}
		}
		if !found {
			t.Errorf("%s has no signature", file)
		}
	}
}

func TestOutsideSignatures(t *testing.T) {
	eachFixture(t, func(t *testing.T, f fixture) {
		choosers := []Chooser{best, only(kernel.Portable)}
		if !strings.Contains(f.file, "limited") { // its mask has another digest
			choosers = append(choosers, only(kernel.Standard))
		}
		for i, choose := range choosers {
			if err := Verify(f.key, f.digest, f.padding, f.signature, choose); err != nil {
				t.Errorf("chooser %d: %v", i, err)
			}
			other := f.digest
			other.Sum = append([]byte{^other.Sum[0]}, other.Sum[1:]...)
			if err := Verify(f.key, other, f.padding, f.signature, choose); !errors.Is(err, ErrMismatch) {
				t.Errorf("chooser %d, another message: %v", i, err)
			}
		}
	})
}

func TestOurSignatures(t *testing.T) {
	eachFixture(t, func(t *testing.T, f fixture) {
		ours, err := Sign(f.key, f.digest, f.padding, best)
		if (err == nil) != f.private() {
			t.Fatal(err)
		}
		deterministic := strings.HasPrefix(filepath.Base(f.file), "rsa") && !f.padding.PSS
		switch {
		case !f.private():
		case deterministic && !bytes.Equal(ours, f.signature):
			t.Errorf("got %x, want %x", ours, f.signature)
		default:
			if err := Verify(f.key, f.digest, f.padding, ours, only(kernel.Portable)); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestOpenSSLAcceptsOurSignatures(t *testing.T) {
	if version, _ := exec.Command("openssl", "version").Output(); !bytes.HasPrefix(version, []byte("OpenSSL")) {
		t.Skip("needs OpenSSL")
	}
	for _, name := range []string{"rsa-pkcs1", "rsa-three-primes", "rsa-512", "pss", "pss-limited", "dsa-160", "dsa-224", "dsa-256"} {
		pss, file := strings.HasPrefix(name, "rsa"), filepath.Join(t.TempDir(), "signature")
		if err := os.WriteFile(file, kernel.Must(Sign(read(name), digest("sha256"), Padding{PSS: pss}, best)), 0o600); err != nil {
			t.Fatal(err)
		}
		command := exec.Command("openssl", "dgst", "-sha256", "-prverify", "testdata/"+name+".pem", "-signature", file)
		if pss {
			command.Args = append(command.Args, "-sigopt", "rsa_padding_mode:pss")
		}
		command.Stdin = strings.NewReader(message)
		if out, err := command.CombinedOutput(); err != nil {
			t.Errorf("%s: %v: %s", name, err, out)
		}
	}
}

// The verdicts are OpenSSL 4.0's. The limited key states a salt of 24 bytes.
func TestSaltRules(t *testing.T) {
	d := digest("sha256")
	for _, c := range []struct {
		key      string
		salt     int
		accepted []Salt
	}{
		{"rsa-pkcs1", 24, []Salt{DefaultSalt, AnySalt}},
		{"rsa-pkcs1", 32, []Salt{DefaultSalt, DigestSalt, AnySalt}},
		{"rsa-pkcs1", 40, []Salt{DefaultSalt, AnySalt}},
		{"pss-limited", 24, []Salt{DefaultSalt, AnySalt}},
		{"pss-limited", 32, []Salt{DigestSalt, AnySalt}},
		{"pss-limited", 40, []Salt{AnySalt}},
	} {
		k := kernel.Must(parseKey(read(c.key), true))
		pss := kernel.Must(k.pssParameters(d, DefaultSalt, 0))
		pss.Salt = c.salt
		signature := kernel.Must(kernel.Must(k.openRSA(best)).SignPSS(pss, d.Sum))
		for _, rule := range []Salt{DefaultSalt, DigestSalt, AnySalt} {
			want, padding := ErrMismatch, Padding{true, rule}
			if slices.Contains(c.accepted, rule) {
				want = nil
			}
			if err := Verify(read(c.key), d, padding, signature, best); !errors.Is(err, want) {
				t.Errorf("%s, %d bytes of salt, rule %d: got %v, want %v", c.key, c.salt, rule, err, want)
			}
			if err := Verify(read(c.key), d, padding, kernel.Must(Sign(read(c.key), d, padding, best)), best); err != nil {
				t.Errorf("%s, rule %d: our own signature: %v", c.key, rule, err)
			}
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	block, _ := pem.Decode(read("rsa-512"))
	block.Bytes = block.Bytes[:100]
	sha := digest("sha256")
	for _, c := range []struct {
		key    []byte
		digest Digest
		pss    bool
		want   string
	}{
		{[]byte("text"), sha, false, "no PEM key"},
		{pem.EncodeToMemory(block), sha, false, "malformed"},
		{read("refused/ec"), sha, false, "type is EC"},
		{read("refused/ed25519"), sha, false, "type is Ed25519"},
		{read("refused/encrypted-pkcs1"), sha, false, "encrypted"},
		{read("refused/encrypted-pkcs8"), sha, false, "encrypted"},
		{read("rsa-512"), digest("sha512"), false, "too big"},
		{read("rsa-512"), digest("sha512"), true, "too big"},
		{read("rsa-512"), Digest{ID: "shake128"}, false, "not defined for shake128"},
		{read("pss-limited"), digest("sha1"), false, "for sha256 alone"},
		{read("dsa-160"), sha, true, "needs an RSA key"},
	} {
		for _, choose := range []Chooser{best, only(kernel.Standard)} {
			_, signing := Sign(c.key, c.digest, Padding{PSS: c.pss}, choose)
			for _, err := range []error{signing, Verify(c.key, c.digest, Padding{PSS: c.pss}, make([]byte, 64), choose)} {
				if err == nil || !strings.Contains(err.Error(), c.want) {
					t.Errorf("got %v, want %q", err, c.want)
				}
			}
		}
	}
	if _, err := Sign(read("rsa-512"), sha, Padding{}, only(kernel.Library)); err == nil {
		t.Error("signed with no kernel")
	}
}

// FuzzKeys changes the DER inside the PEM, where a changed byte still reaches the parser.
func FuzzKeys(f *testing.F) {
	for _, file := range keyFiles() {
		for block, rest := pem.Decode(kernel.Must(os.ReadFile(file))); block != nil; block, rest = pem.Decode(rest) {
			if strings.HasSuffix(block.Type, "KEY") {
				f.Add(block.Type, block.Bytes, []byte{0x30, 6, 2, 1, 1, 2, 1, 1}, false)
			}
		}
	}
	d := digest("sha256")
	f.Fuzz(func(t *testing.T, label string, der, signature []byte, pss bool) {
		key := pem.EncodeToMemory(&pem.Block{Type: label, Bytes: der})
		_ = Verify(key, d, Padding{PSS: pss}, signature, best) // anything but a panic will do
		ours, err := Sign(key, d, Padding{PSS: pss}, best)
		if err != nil {
			return
		}
		// An RSA signature is checked as it is made. A DSA key may be unsound in ways that only verifying shows.
		isDSA := kernel.Must(parseKey(key, true)).dsa != nil
		if err := Verify(key, d, Padding{PSS: pss}, ours, only(kernel.Portable)); err != nil && !isDSA {
			t.Errorf("our own signature: %v", err)
		}
	})
}
