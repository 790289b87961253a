package peer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sslspeed/algos"
	"sslspeed/repl/internal/openssl/release"
	"sslspeed/timing"
)

// takesSizes reports whether the release has -seconds and -bytes.
func (p *Peer) takesSizes() bool { return p.release.AtLeast(1, 1, 1) }

// fixedSizes are the sizes that a release without -bytes goes through.
func (p *Peer) fixedSizes() []int {
	if p.release.AtLeast(1, 1, 0) {
		return []int{16, 64, 256, 1024, 8192, 16384}
	}
	return []int{16, 64, 256, 1024, 8192}
}

// directWords are the rows that, before 3.0, do the same work without EVP and its overhead. AES and
// Camellia are not among them: their plain words skip the fast code.
var directWords = map[algos.ID]string{
	"md2": "md2", "mdc2": "mdc2", "md4": "md4", "md5": "md5", "hmac-md5": "hmac", "sha1": "sha1", "rmd160": "rmd160",
	"sha256": "sha256", "sha512": "sha512", "whirlpool": "whirlpool", "rc4": "rc4", "des-cbc": "des-cbc",
	"des-ede3-cbc": "des-ede3", "idea-cbc": "idea-cbc", "seed-cbc": "seed-cbc", "rc2-cbc": "rc2-cbc", "rc5-cbc": "rc5-cbc",
	"bf-cbc": "bf-cbc", "cast5-cbc": "cast-cbc",
}

// sealingWords are the rows for which LibreSSL seals whole messages, where its -evp never makes a tag.
var sealingWords = strings.Fields("aes-128-gcm aes-256-gcm chacha20-poly1305")

// legacy are the algorithms that 3.0 moved to a provider that is not loaded unless asked for.
var legacy = strings.Fields("md2 mdc2 md4 rmd160 whirlpool rc4 des-cbc idea-cbc seed-cbc rc2-cbc rc5-cbc bf-cbc cast5-cbc")

var withLegacy = strings.Fields("-provider legacy -provider default")

// selection returns the arguments of `speed` that come nearest to our work on a case, or a Refusal.
func (p *Peer) selection(c timing.Case) ([]string, error) {
	if c.Bytes > 0 && !p.takesSizes() && !slices.Contains(p.fixedSizes(), c.Bytes) {
		return nil, p.refuse("measures only its own fixed sizes")
	}
	decrypting := c.Bytes > 0 && c.Operation == timing.Operation(algos.Decrypt)
	args, foreign := p.foreign[c.Algorithm]
	if a, ok := algos.Find(string(c.Algorithm)); ok && !foreign {
		var err error
		if args, err = p.selectionOf(a, c, decrypting); err != nil {
			return nil, err
		}
	}
	if args == nil {
		return nil, p.refuse("does not have it")
	}
	if decrypting {
		args = slices.Concat([]string{"-decrypt"}, args)
	}
	return args, nil
}

func (p *Peer) selectionOf(a algos.Algorithm, c timing.Case, decrypting bool) ([]string, error) {
	id, three := string(a.ID()), p.release.AtLeast(3, 0, 0)
	if a.PublicKey() {
		return p.publicKeySelection(a, algos.Operation(c.Operation))
	}
	if err := a.Takes(c.Bytes); err != nil {
		return nil, timing.Refusal{Status: timing.Unavailable, Reason: err.Error()}
	}
	var providers []string
	base, isMAC := a.Base()
	if three && (slices.Contains(legacy, id) || isMAC && slices.Contains(legacy, string(base.ID()))) {
		providers = withLegacy
	}
	ige := strings.HasSuffix(id, "-ige")
	switch word := directWords[a.ID()]; {
	case word != "" && !three && !decrypting:
		return []string{word}, nil
	case isMAC && three:
		return slices.Concat(providers, []string{"-" + string(a.Family()), string(base.ID())}), nil
	case isMAC, a.ID() == "poly1305", ige && (three || decrypting):
		return nil, p.refuse("has no way to time it")
	case ige, a.Family() == algos.Keyed, a.Family() == algos.Random:
		return []string{id}, nil
	case p.release.Family == release.LibreSSL && slices.Contains(sealingWords, id) && !decrypting:
		return []string{id}, nil
	case a.Family() == algos.AEAD && p.takesSizes() && !three:
		return []string{"-aead", "-evp", id}, nil
	}
	return slices.Concat(providers, []string{"-evp", id}), nil
}

func (p *Peer) publicKeySelection(a algos.Algorithm, op algos.Operation) ([]string, error) {
	switch {
	case a.Family() == algos.RSAPSS:
		return nil, p.refuse("has no way to time it")
	case (op == algos.Encrypt || op == algos.Decrypt) && !p.release.AtLeast(3, 2, 0):
		return nil, p.refuse("times only RSA's signatures")
	case a.Family() == algos.MLKEM || a.Family() == algos.MLDSA:
		return []string{a.Label()}, nil
	}
	return []string{string(a.ID())}, nil
}

func (p *Peer) refuse(why string) error {
	return timing.Refusal{Status: timing.Unavailable, Reason: p.Name + " " + why}
}

// work says how the peer's operation departs from ours, if it does.
func (p *Peer) work(c timing.Case, selection []string) string {
	return p.release.Work(c.Algorithm, release.Call{EVP: slices.Contains(selection, "-evp"), AEAD: slices.Contains(selection, "-aead")})
}

// Settings are the flags of ours that a peer is given too.
type Settings struct {
	Elapsed  bool
	Workers  int
	Misalign int
}

// arguments returns the whole of the arguments for a case.
func (p *Peer) arguments(settings Settings, size, seconds int, selection []string) []string {
	args := []string{"speed", "-mr"}
	if p.takesSizes() {
		if args = append(args, "-seconds", strconv.Itoa(seconds)); size > 0 {
			args = append(args, "-bytes", strconv.Itoa(size))
		}
	}
	if settings.Elapsed {
		args = append(args, "-elapsed")
	}
	if settings.Workers > 0 {
		args = append(args, "-multi", strconv.Itoa(settings.Workers))
	}
	if flag := "-misalign"; settings.Misalign > 0 {
		if p.release.Family == release.LibreSSL {
			flag = "-unaligned"
		}
		args = append(args, flag, fmt.Sprint(settings.Misalign))
	}
	return append(args, selection...)
}
