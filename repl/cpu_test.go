package repl

import (
	"slices"
	"strings"
	"testing"

	"sslspeed/algos"
	"sslspeed/repl/internal/machine"
)

func TestChaCha20IsAdvisedOnlyWhereAESIsKnownToBeAbsent(t *testing.T) {
	for _, test := range []struct{ found, known, advised bool }{{true, true, false}, {false, false, false}, {false, true, true}} {
		if got := whyNoAES(test.found, test.known); strings.Contains(got, "ChaCha20") != test.advised {
			t.Errorf("%+v: %s", test, got)
		}
	}
	if found, _ := machine.AESInstructions(); !found && slices.Contains(algos.HostFeatures().Names(), "aes") {
		t.Error("the kernels use AES instructions that were not found")
	}
}
