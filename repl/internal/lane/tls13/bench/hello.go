package bench

import (
	"crypto/tls"

	"sslspeed/timing"
)

// Caveats has timing.PreferredGroup for the handshake of a group other than X25519 that a library's own
// settings put first. The hello is a ClientHello that it made under them.
func Caveats(hello []byte, c timing.Case) (caveats []timing.Caveat) {
	spec, _ := specOf(c)
	if spec.Operation != Handshake || spec.Group == X25519 || spec.Group == X25519MLKEM768 {
		return nil
	}
	var w wire
	w.in.Write(hello)
	read := func(offer *tls.ClientHelloInfo) (*tls.Config, error) {
		if len(offer.SupportedCurves) > 0 && offer.SupportedCurves[0] == groups[spec.Group].number {
			caveats = append(caveats, timing.PreferredGroup)
		}
		return nil, errStalled
	}
	_ = tls.Server(&w, &tls.Config{GetConfigForClient: read}).Handshake() // which is not meant to get further
	return caveats
}
