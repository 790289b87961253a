package paste

import (
	"slices"
	"strconv"
	"strings"

	"sslspeed/repl/internal/file/harvest"
)

// capability is where one of OpenSSL's capability vectors has a feature, under our name for it.
type capability struct {
	name      string
	word, bit int
}

var capabilities = map[string][]capability{
	"OPENSSL_ia32cap": {
		{"aes", 0, 57}, {"clmul", 0, 33}, {"sha", 1, 29}, {"ssse3", 0, 41}, {"sse4.1", 0, 51}, {"avx", 0, 60}, {"avx2", 1, 5},
		{"bmi1", 1, 3}, {"bmi2", 1, 8}, {"adx", 1, 19}, {"vaes", 1, 41}, {"vpclmul", 1, 42}, {"avx512", 1, 16}, {"avx512-ifma", 1, 21},
	},
	"OPENSSL_armcap": {
		{"aes", 0, 2}, {"clmul", 0, 5}, {"sha", 0, 4}, {"sha512", 0, 6}, {"sha3", 0, 11}, {"neon", 0, 0}, {"sve", 0, 13}, {"sve2", 0, 14},
	},
}

// featuresOf reads "OPENSSL_ia32cap=0x7ffef3ffffebffff:0x21cbfbb" or "OPENSSL_armcap=0x987d".
func featuresOf(setting string) []string {
	name, value, _ := strings.Cut(setting[:min(len(setting), harvest.MaxFact)], "=")
	var vector []uint64
	for field := range strings.SplitSeq(value, ":") {
		word, err := strconv.ParseUint(field, 0, 64)
		if err != nil {
			break
		}
		vector = append(vector, word)
	}
	known := capabilities[name]
	if slices.ContainsFunc(known, func(c capability) bool { return c.word >= len(vector) }) {
		return nil
	}
	var features []string
	for _, c := range known {
		if vector[c.word]>>c.bit&1 == 1 {
			features = append(features, c.name)
		}
	}
	return features
}
