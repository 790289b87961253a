package advice

import (
	"sslspeed/algos"
	"sslspeed/timing"
)

// handshake is a server's public-key work in a full TLS 1.3 handshake.
func handshake(name string, algorithm timing.Algorithm) choice {
	sign := do(1, algorithm, algos.Sign)
	return choice{name: name, work: [][]part{{sign, exchange("ecdhx25519")}, append(hybrid("").work[0], sign), {sign}}}
}

func tls() *Protocol {
	// A full record, and one that fits a single TCP segment.
	sizes := []int{16384, 1400}
	suite := func(name string, cipher timing.Algorithm) choice { return packets(name, sizes, cipher, "", name) }
	return &Protocol{
		name:   "tls",
		prefix: "tls13:",
		real:   adviseOnServers,
		rankings: []ranking{
			{"TLS 1.3 cipher suite", []string{"16 KiB", "1400 B"}, []choice{
				suite("TLS_AES_256_GCM_SHA384", "aes-256-gcm"), suite("TLS_AES_128_GCM_SHA256", "aes-128-gcm"),
				suite("TLS_CHACHA20_POLY1305_SHA256", "chacha20-poly1305"),
			}},
			{"Key exchange", []string{"server"}, []choice{
				hybrid("X25519MLKEM768"), single("X25519", exchange("ecdhx25519")),
				single("secp384r1", exchange("ecdhp384")), single("secp256r1", exchange("ecdhp256")),
			}},
			{"Handshakes, by certificate", []string{"X25519", "with ML-KEM", "signing only"}, []choice{
				handshake("ECDSA P-384", "ecdsap384"), handshake("Ed25519", "ed25519"), handshake("ECDSA P-256", "ecdsap256"),
				handshake("RSA 4096", "rsa4096"), handshake("RSA 3072", "rsa3072"), handshake("RSA 2048", "rsa2048"),
			}},
		},
		leavesOut: "the network, parsing, key derivation and the client's work, so handshakes are one core's ceiling. " +
			"Browsers do not take Ed25519 certificates. Keep the post-quantum key exchange whatever its rank",
		paste: tlsLines,
	}
}

// tlsLines name all three of OpenSSL's default suites, so they only reorder.
func tlsLines(best []choice) []snippet {
	suites := settings(best, 0, ":")
	return []snippet{{
		"For each server block of nginx 1.19.4 or later that sets none of these (they hide any ssl_conf_command " +
			"of the http block, and make your TLS 1.2 order count)",
		// Clients without AES instructions ask for ChaCha20 first, and PrioritizeChaCha lets them keep it.
		[]string{"ssl_prefer_server_ciphers on;", "ssl_conf_command Options PrioritizeChaCha;", "ssl_conf_command Ciphersuites " + suites + ";"},
	}, {
		"For clients, at the top of an openssl.cnf with openssl_conf = openssl_init and no .include (its own settings still win)",
		// Later lines override earlier ones. At the end, these would replace a system_default, and any policy in it.
		[]string{
			"openssl_init::ssl_conf = ssl_sect", "ssl_sect::system_default = system_default_sect",
			"system_default_sect::Ciphersuites = " + suites,
		},
	}}
}
