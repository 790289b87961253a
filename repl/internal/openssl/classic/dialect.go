// Package classic writes what `openssl speed` does: its progress lines, its tables and its -mr
// records, in our own manner or exactly as a release has them.
package classic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sslspeed/algos"
	"sslspeed/timing"
)

// Dialect is whose layout and labels to use.
type Dialect string

// The dialects. Native is 1.1.1's layout with our fuller banner, lined up and never rounded to zero.
const (
	Native Dialect = ""
	V111   Dialect = "1.1.1"
	V3     Dialect = "3"
)

// Style is a dialect, and which rows were asked for through -evp: those have one -mr index between them.
type Style struct {
	Dialect Dialect
	EVP     map[timing.Algorithm]bool
}

// The slots of a release's table that are not one algorithm's.
const (
	evpSlot  = "evp"
	hmacSlot = "hmac"
	cmacSlot = "cmac"
)

// vocabulary is a release's byte rows.
type vocabulary struct {
	slots []string // in the order of the table, so that an index is the row's +F number
	runs  []string // in the order of measuring
}

var (
	vocabulary111 = vocabulary{
		slots: strings.Fields(`md2 mdc2 md4 md5 hmac-md5 sha1 rmd160 rc4 des-cbc des-ede3-cbc idea-cbc seed-cbc rc2-cbc
			rc5-cbc bf-cbc cast5-cbc aes-128-cbc aes-192-cbc aes-256-cbc camellia-128-cbc camellia-192-cbc camellia-256-cbc
			evp sha256 sha512 whirlpool aes-128-ige aes-192-ige aes-256-ige ghash rand`),
		runs: strings.Fields(`md2 mdc2 md4 md5 hmac-md5 sha1 sha256 sha512 whirlpool rmd160 rc4 des-cbc des-ede3-cbc
			aes-128-cbc aes-192-cbc aes-256-cbc aes-128-ige aes-192-ige aes-256-ige ghash camellia-128-cbc camellia-192-cbc
			camellia-256-cbc idea-cbc seed-cbc rc2-cbc rc5-cbc bf-cbc cast5-cbc rand evp`),
	}
	vocabulary3 = vocabulary{
		slots: strings.Fields(`md2 mdc2 md4 md5 sha1 rmd160 sha256 sha512 whirlpool hmac des-cbc des-ede3-cbc rc4 idea-cbc
			seed-cbc rc2-cbc rc5-cbc bf-cbc cast5-cbc aes-128-cbc aes-192-cbc aes-256-cbc camellia-128-cbc camellia-192-cbc
			camellia-256-cbc evp ghash rand cmac`),
		runs: strings.Fields(`md2 mdc2 md4 md5 sha1 sha256 sha512 whirlpool rmd160 hmac des-cbc des-ede3-cbc aes-128-cbc
			aes-192-cbc aes-256-cbc camellia-128-cbc camellia-192-cbc camellia-256-cbc rc4 idea-cbc seed-cbc rc2-cbc rc5-cbc
			bf-cbc cast5-cbc ghash rand evp cmac`),
	}
)

func (d Dialect) vocabulary() vocabulary {
	if d == V3 {
		return vocabulary3
	}
	return vocabulary111
}

// slot names the place of a byte row in the release's table.
func (s Style) slot(id timing.Algorithm) string {
	slots := s.Dialect.vocabulary().slots
	family, _, _ := strings.Cut(string(id), "-")
	switch {
	case s.EVP[id]:
	case slices.Contains(slots, string(id)):
		return string(id)
	case s.Dialect == V3 && (family == hmacSlot || family == cmacSlot):
		return family
	}
	return evpSlot
}

func (s Style) index(id timing.Algorithm) int {
	return slices.Index(s.Dialect.vocabulary().slots, s.slot(id))
}

// SortForRunning puts algorithms that are in the catalogue's order into the order in which the release measures them.
func (s Style) SortForRunning(algorithms []algos.Algorithm) {
	runs := s.Dialect.vocabulary().runs
	turn := func(a algos.Algorithm) int {
		if a.PublicKey() {
			return len(runs)
		}
		return slices.Index(runs, s.slot(timing.Algorithm(a.ID())))
	}
	if s.Dialect != Native {
		slices.SortStableFunc(algorithms, func(a, b algos.Algorithm) int { return cmp.Compare(turn(a), turn(b)) })
	}
}

// HMAC returns what the bare word "hmac" stands for.
func (d Dialect) HMAC() string {
	if d == V3 {
		return "hmac-sha256"
	}
	return "hmac-md5"
}

// DefaultWords returns what a bare run measures.
func (d Dialect) DefaultWords() []string {
	if d == Native {
		return []string{"default"}
	}
	words := slices.DeleteFunc(slices.Clone(d.vocabulary().slots), func(slot string) bool { return slot == evpSlot || slot == cmacSlot })
	words = append(words, "rsa", "dsa1024", "dsa2048", "ecdsa", "ecdh", "eddsa")
	if d == V3 {
		return append(words, "ffdh", "ml-kem", "ml-dsa")
	}
	return append(words, "dsa512")
}

// Label names a row. typed is the name given to -evp, -hmac or -cmac, or empty for a plain word.
func (d Dialect) Label(a algos.Algorithm, typed string) string {
	id := string(a.ID())
	_, isMAC := a.Base()
	isCipher := a.Family() == algos.Cipher || a.Family() == algos.AEAD
	switch {
	case a.PublicKey():
		return a.Label()
	case d != V3 && (typed == "" || isMAC):
		return a.Label()
	case d != V3:
		return cmp.Or(map[string]string{"rmd160": "ripemd160"}[id], id)
	case isMAC && typed != "":
		return fmt.Sprintf("%s(%s)", a.Family(), typed)
	case isMAC:
		return a.Label()
	case typed != "" && isCipher:
		return strings.NewReplacer("CHACHA", "ChaCha", "POLY", "Poly").Replace(strings.ToUpper(id))
	}
	irregular := map[string]string{"des-ede3-cbc": "des-ede3", "bf-cbc": "blowfish", "cast5-cbc": "cast-cbc"}
	return cmp.Or(typed, irregular[id], id)
}
