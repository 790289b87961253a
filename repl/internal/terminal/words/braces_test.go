package words

import (
	"strings"
	"testing"
)

func TestBraces(t *testing.T) {
	for names, want := range map[string]string{
		"aes-128-cbc aes-256-cbc aes-192-cbc rc4 aes-128-ctr aes-256-ctr aes-192-ctr":   "aes-{128,256,192}-{cbc,ctr} rc4",
		"sm4-cbc sm4-ecb sm4-ctr sm4-ofb des-ede3-cbc":                                  "sm4-{cbc,ecb,ctr,ofb} des-ede3-cbc",
		"ecdhbrp256r1 ecdhbrp256t1 ecdhbrp384r1 ecdhbrp384t1 ecdhbrp512r1 ecdhbrp512t1": "ecdhbrp{256,384,512}{r1,t1}",
		"ml-kem-512 ml-kem-768 ml-kem-1024":                                             "ml-kem-{512,768,1024}",
		"ed25519 ed448 sha512-224":                                                      "ed25519 ed448 sha512-224",
		"":                                                                              "",
	} {
		if got := strings.Join(Braces(strings.Fields(names)), " "); got != want {
			t.Errorf("%s: got %s, want %s", names, got, want)
		}
	}
}
