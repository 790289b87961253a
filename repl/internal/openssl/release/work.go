package release

import (
	"slices"
	"strings"

	"sslspeed/timing"
)

// Call is how a row was asked for.
type Call struct {
	EVP  bool // through -evp, not by its plain word
	AEAD bool // with -aead
}

// The ways in which one operation departed from ours. Each completes "timed ...".
const (
	endless   = "one endless message, with no nonce and no tag"
	rekeyed   = "a new key for each message"
	bareSeal  = "whole messages without associated data"
	unsettled = "work that depends on the exact release"
	tableAES  = "the low-level AES, which skips the processor's AES instructions (no -evp)"
)

// Work says what one operation of the algorithm was in this release, for timing.Result.Work. It is
// empty where no departure from our own work is known.
func (r Release) Work(algorithm timing.Algorithm, call Call) string {
	id := string(algorithm)
	aes := strings.HasPrefix(id, "aes-")
	switch {
	case aes && strings.HasSuffix(id, "-gcm"):
		return r.sealWork(call, true)
	case id == "chacha20-poly1305":
		return r.sealWork(call, false)
	case aes && strings.HasSuffix(id, "-cbc") && !call.EVP && !r.AtLeast(3, 0, 0):
		return tableAES
	}
	return ""
}

// Departs reports whether a result's Work is a known departure from what our own row does.
func Departs(work string) bool {
	return slices.Contains([]string{endless, rekeyed, bareSeal, unsettled, tableAES}, work)
}

func (r Release) sealWork(call Call, gcm bool) string {
	switch {
	case r.Family == LibreSSL && !call.EVP:
		return bareSeal
	case r.Family == Unknown && (gcm || call.AEAD):
		return unsettled
	case call.AEAD && r.Before(3, 0, 0):
		return ""
	case r.reworkedAEAD() && gcm:
		return rekeyed
	case r.reworkedAEAD():
		return endless
	case call.AEAD, gcm && r.mayHaveReworkedAEAD():
		return unsettled
	}
	return endless
}

// reworkedAEAD reports whether the release is known to have the loop that sets a key for each GCM message.
func (r Release) reworkedAEAD() bool {
	return r.AtLeast(3, 4, 1) || r.AtLeast(3, 0, 16) && r.Before(3, 1, 0)
}

// mayHaveReworkedAEAD covers what came out between 3.3.1, the last known without that loop, and 3.4.1.
func (r Release) mayHaveReworkedAEAD() bool {
	return r.AtLeast(3, 3, 2) || r.AtLeast(3, 2, 3) && r.Before(3, 3, 0) || r.AtLeast(3, 1, 7) && r.Before(3, 2, 0)
}
