package advice

func vpn() *Protocol {
	// A full packet in a tunnel over Ethernet, in whole cipher blocks, and an acknowledgement.
	sizes := []int{1408, 64}
	return &Protocol{
		name: "vpn",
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
		smallPackets: true,
		paste: func(best []choice) []snippet {
			// A proposal that names no key exchange turns forward secrecy off. "default" keeps every other peer.
			const exchanges = "-modp3072-x25519,"
			return []snippet{{
				"For a child in swanctl.conf that has no esp_proposals (if it has, only reorder those)",
				[]string{"esp_proposals = " + settings(best, 1, exchanges) + exchanges + "default"},
			}, {
				"For an OpenVPN server, from 2.5, that has no data-ciphers (it imposes this order, so time a transfer before and after)",
				[]string{"data-ciphers " + settings(best, 0, ":")},
			}}
		},
	}
}
