package doctor

import (
	"slices"
	"strings"

	"sslspeed/repl/internal/answer/cause"
	"sslspeed/timing"
)

// messageSize is one that every OpenSSL measures, and at which the cost of a call no longer matters.
const messageSize = 8192

// The rows that a feature is tested by.
const (
	gcm    timing.Algorithm = "aes-256-gcm"
	ctr    timing.Algorithm = "aes-256-ctr"
	chacha timing.Algorithm = "chacha20-poly1305"
	sha256 timing.Algorithm = "sha256"
)

// probe is one of the rows that matter.
type probe struct {
	timing.Case
	name string
	// usual is what healthy builds reach of our kernels without VAES and AVX-512, by program. It was
	// measured on a Zen 3, with the builds that docs/libraries.md lists.
	usual map[string]float64
}

func sized(id timing.Algorithm, op timing.Operation) timing.Case {
	return timing.Case{Algorithm: id, Operation: op, Bytes: messageSize}
}

// shares gives one each for OpenSSL, BoringSSL, libgcrypt, Nettle and libsodium. Zero is for a row that it lacks.
func shares(values ...float64) map[string]float64 {
	usual := map[string]float64{}
	for i, program := range []string{"OpenSSL", "BoringSSL", "libgcrypt", "Nettle", "libsodium"} {
		usual[program] = values[i]
	}
	return usual
}

var probes = []probe{
	{sized(gcm, "encrypt"), "AES-GCM", shares(0.82, 0.82, 1.1, 0.45, 0.35)},
	{sized(ctr, "encrypt"), "AES-CTR", shares(0.95, 0.95, 0.95, 0.5, 0)},
	{sized(chacha, "encrypt"), "ChaCha20-Poly1305", shares(0.64, 0.72, 0.8, 0.13, 0.4)},
	{sized(sha256, "hash"), "SHA-256", shares(1, 1, 1, 0.95, 0.55)},
	{timing.Case{Algorithm: "rsa2048", Operation: "sign"}, "RSA-2048 signing", shares(0.63, 0.6, 0.09, 0.25, 0)},
	{timing.Case{Algorithm: "ecdsap256", Operation: "sign"}, "P-256 signing", shares(0.43, 0.15, 0.011, 0.21, 0)},
	{timing.Case{Algorithm: "ecdhx25519", Operation: "derive"}, "X25519", shares(0.77, 0.58, 0.15, 0.4, 0.77)},
}

// Cases lists the cells that a diagnosis needs.
func Cases() []timing.Case {
	var cases []timing.Case
	for _, p := range probes {
		cases = append(cases, p.Case)
	}
	return cases
}

// inOrder sorts rows as the table has them, which is by how much they matter.
func inOrder(rows []timing.Algorithm) []timing.Algorithm {
	place := func(row timing.Algorithm) int {
		return slices.IndexFunc(probes, func(p probe) bool { return p.Algorithm == row })
	}
	slices.SortFunc(rows, func(a, b timing.Algorithm) int { return place(a) - place(b) })
	return rows
}

func nameOf(row timing.Algorithm) string {
	for _, p := range probes {
		if p.Algorithm == row {
			return p.name
		}
	}
	return string(row)
}

// usualRate returns what a healthy build of the release would reach here, or zero if that is not known.
func (y Yardsticks) usualRate(p probe, f timing.Facts) float64 {
	const ofWidest = 0.8
	switch {
	case !tuned(result(&y.Best, p.Algorithm)) || !strings.HasSuffix(y.Best.Facts.System, "/amd64"):
		return 0
	case cause.Current(f, p.Algorithm, y.Best.Facts.Features):
		return ofWidest * rate(&y.Best, p.Algorithm)
	case p.Algorithm == sha256 && f.Program == "libsodium": // which never uses the SHA instructions
		return p.usual[f.Program] * rate(&y.Bare, sha256)
	}
	return p.usual[f.Program] * rate(&y.Narrow, p.Algorithm)
}
