package advice

import (
	"fmt"
	"slices"
	"strings"

	"sslspeed/themes"
	"sslspeed/timing"
)

func vpn() *Protocol {
	// A full packet in a tunnel over Ethernet, in whole cipher blocks, and an acknowledgement.
	sizes := []int{1408, 64}
	p := &Protocol{
		name:           "vpn",
		throughLibrary: true,
		rankings: []ranking{
			{"Cipher and MAC", []string{"1408 B", "64 B"}, []choice{
				packets("AES-256-GCM", sizes, "aes-256-gcm", "", "AES-256-GCM", "aes256gcm16"),
				packets("AES-128-GCM", sizes, "aes-128-gcm", "", "AES-128-GCM", "aes128gcm16"),
				packets("ChaCha20-Poly1305 (WireGuard)", sizes, "chacha20-poly1305", "", "CHACHA20-POLY1305", "chacha20poly1305"),
				packets("AES-256-CBC + HMAC-SHA256", sizes, "aes-256-cbc", "hmac-sha256", "", "aes256-sha256"),
				packets("AES-128-CBC + HMAC-SHA256", sizes, "aes-128-cbc", "hmac-sha256", "", "aes128-sha256"),
			}},
			{"Key exchange", []string{"each side"}, []choice{
				single("ecp384", exchange("ecdhp384")), single("curve25519", exchange("ecdhx25519")), single("ecp256", exchange("ecdhp256")),
			}},
			{"Certificate", signatureColumns, []choice{
				signature("Ed25519", "ed25519"), signature("ECDSA P-256", "ecdsap256"), signature("RSA 3072", "rsa3072"),
			}},
		},
		leavesOut: "the network and the cost of moving each packet through the system, which often outweighs the cipher. " +
			"WireGuard, IPsec and OpenVPN with DCO use the kernel's ciphers, which were not measured",
		paste: func(best []choice) []snippet {
			// A proposal that names no key exchange turns forward secrecy off. Without modpnone, a peer that offers
			// none would fall through to "default", which is there for every other peer and starts with CBC.
			const exchanges = "-modp3072-x25519-modpnone,"
			return []snippet{{
				"For a child in swanctl.conf that has no esp_proposals (if it has, only reorder those)",
				[]string{"esp_proposals = " + settings(best, 1, exchanges) + exchanges + "default"},
			}, {
				"For an OpenVPN server, from 2.5, that has no data-ciphers (it imposes this order, so time a transfer before and after)",
				[]string{"data-ciphers " + settings(best, 0, ":")},
			}}
		},
	}
	p.real = p.adviseOnPackets
	return p
}

// adviseOnPackets ranks by each library, and recommends by the first libcrypto, which is what OpenVPN calls.
func (p *Protocol) adviseOnPackets(w page, lanes []timing.Report) {
	for _, lane := range lanes {
		w.paragraph(themes.Accent, "Whole VPN packets, "+whose(lane))
		for _, r := range slices.Backward(p.rankings) { // which leaves the ciphers on the screen
			w.table(r, r.rank(byCase(lane)))
		}
		fmt.Fprintln(w)
	}
	w.paragraph(themes.Muted, "WireGuard, IPsec and OpenVPN with DCO run in the kernel, with ciphers of its own that were not measured, "+
		"and WireGuard has no choice of cipher. Moving each packet through the system is left out, and often outweighs the cipher. "+
		"CBC with HMAC is the sum of the two, without making an IV.")
	first := lanes[max(slices.IndexFunc(lanes, func(r timing.Report) bool { return strings.Contains(r.Source, "libcrypto") }), 0)]
	p.recommend(w, first, p.rankings[0].rank(byCase(first)))
}
