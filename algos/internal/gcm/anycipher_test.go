package gcm

import (
	"testing"

	"sslspeed/algos/internal/aria"
	"sslspeed/algos/internal/kerneltest"
	"sslspeed/algos/internal/sm4"
)

// The answers are OpenSSL's.
func TestOverOtherCiphers(t *testing.T) {
	t.Run("sm4", func(t *testing.T) {
		kerneltest.AEADs(t, KernelsOver(sm4.Cipher()), kerneltest.AEADAnswer{
			Key:        "3819fb99079fabcf55831d3b613c3def",
			Nonce:      "dbc209cdddaceaaaf0abccad",
			Associated: "c8346ccc9e47324b68f98e61c7",
			Plaintext:  "64bf8b4b37cf3614617c12eb1b57f49a51760f3380",
			Sealed:     "95310756bb2c13bdd2cc9c090e34c157d6d3baead227e564e978ade2f192deb7e359493e51",
		})
	})
	t.Run("aria", func(t *testing.T) { kerneltest.AEADSweep(t, KernelsOver(aria.Cipher()), 24, "4920d9f55b158a8a") })
}
