// Package advice ranks the real choices of a protocol by what was measured.
package advice

import (
	"slices"
	"strings"

	"sslspeed/algos"
	"sslspeed/timing"
)

// Protocol is a set of choices to rank. None of them is broken, so any ranking is safe to follow.
type Protocol struct {
	name      string
	rankings  []ranking
	leavesOut string
	// paste gives lines for configuration files, from all of the first ranking's choices, best first.
	paste func(best []choice) []snippet
	// smallPackets is set where the work around each packet is enough to change the order.
	smallPackets bool
}

// snippet is some lines to paste, under a caption that says where.
type snippet struct {
	caption string
	lines   []string
}

// ranking is one table. Its choices stand in the order that breaks a tie: the stronger first.
type ranking struct {
	title   string
	columns []string // the first decides the rank
	choices []choice
}

// choice is a row. In each column it is the work of one packet, exchange or handshake.
type choice struct {
	name     string
	settings []string // its names in the configuration, where they differ from name
	work     [][]part
}

// part is one cell's operation, done so many times.
type part struct {
	timing.Case
	times float64
}

func do(times float64, algorithm timing.Algorithm, op algos.Operation) part {
	return part{timing.Case{Algorithm: algorithm, Operation: timing.Operation(op)}, times}
}

// packets is a cipher, and a MAC if it needs one, over whole packets of each size.
func packets(name string, sizes []int, cipher, mac timing.Algorithm, settings ...string) choice {
	c := choice{name: name, settings: settings}
	for _, size := range sizes {
		work := []part{{timing.Case{Algorithm: cipher, Operation: timing.Operation(algos.Encrypt), Bytes: size}, 1}}
		if mac != "" {
			work = append(work, part{timing.Case{Algorithm: mac, Operation: timing.Operation(algos.MAC), Bytes: size}, 1})
		}
		c.work = append(c.work, work)
	}
	return c
}

// exchange is one side's work in an ephemeral Diffie-Hellman. Making its key counts as one more
// derivation, which is the most that it costs.
func exchange(algorithm timing.Algorithm) part { return do(2, algorithm, algos.Derive) }

func single(name string, work ...part) choice { return choice{name: name, work: [][]part{work}} }

// hybrid is the server's side of X25519 with ML-KEM-768.
func hybrid(name string) choice {
	return single(name, exchange("ecdhx25519"), do(1, "ml-kem-768", algos.Encaps))
}

func signature(name string, algorithm timing.Algorithm) choice {
	return choice{name: name, work: [][]part{{do(1, algorithm, algos.Sign)}, {do(1, algorithm, algos.Verify)}}}
}

// handshake is a server's public-key work in a full TLS 1.3 handshake.
func handshake(name string, algorithm timing.Algorithm) choice {
	sign := do(1, algorithm, algos.Sign)
	return choice{name: name, work: [][]part{{sign, exchange("ecdhx25519")}, append(hybrid("").work[0], sign), {sign}}}
}

var signatureColumns = []string{"sign", "verify"}

func ssh() *Protocol {
	// A bulk transfer fills a channel's 32 KiB packets; a keystroke makes one of about 64 bytes.
	sizes := []int{32768, 64}
	aead := func(name string, cipher timing.Algorithm) choice { return packets(name, sizes, cipher, "", name) }
	ctr := func(bits, digest string) choice {
		cipher, mac := "aes"+bits+"-ctr", "hmac-sha2-"+digest
		return packets(cipher+" + "+mac, sizes, timing.Algorithm("aes-"+bits+"-ctr"), timing.Algorithm("hmac-sha"+digest), cipher, mac+"-etm@openssh.com")
	}
	return &Protocol{
		name: "ssh",
		rankings: []ranking{
			{"Cipher and MAC", []string{"32 KiB", "64 B"}, []choice{
				aead("aes256-gcm@openssh.com", "aes-256-gcm"), aead("aes128-gcm@openssh.com", "aes-128-gcm"),
				aead("chacha20-poly1305@openssh.com", "chacha20-poly1305"),
				ctr("256", "512"), ctr("256", "256"), ctr("128", "512"), ctr("128", "256"),
			}},
			{"Key exchange", []string{"server"}, []choice{
				hybrid("mlkem768x25519-sha256"), single("curve25519-sha256", exchange("ecdhx25519")),
				single("ecdh-sha2-nistp384", exchange("ecdhp384")), single("ecdh-sha2-nistp256", exchange("ecdhp256")),
			}},
			{"Host or user key", signatureColumns, []choice{
				signature("ssh-ed25519", "ed25519"), signature("ecdsa-sha2-nistp256", "ecdsap256"), signature("rsa-sha2-512, 3072 bits", "rsa3072"),
			}},
		},
		leavesOut: "the network, the other end, compression and UMAC. OpenSSH builds its ChaCha20-Poly1305 a little differently, " +
			"partly from code of its own. A key exchange happens once a connection, so keep the post-quantum one whatever its rank",
		paste: func(best []choice) []snippet {
			// A list that starts with ^ goes before the default one. Without it, it would lock peers out.
			return []snippet{{
				"For the top of ~/.ssh/config, from OpenSSH 8.1 (the client's order decides, not the server's)",
				[]string{"MACs ^" + settings(best, 1, ","), "Ciphers ^" + settings(best, 0, ",")},
			}}
		},
	}
}

func tls() *Protocol {
	// A full record, and one that fits a single TCP segment.
	sizes := []int{16384, 1400}
	suite := func(name string, cipher timing.Algorithm) choice { return packets(name, sizes, cipher, "", name) }
	return &Protocol{
		name: "tls",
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
		paste: func(best []choice) []snippet {
			suites := settings(best, 0, ":")
			return []snippet{{
				"For nginx, in each server block (the first line also puts your TLS 1.2 order before the client's)",
				[]string{"ssl_prefer_server_ciphers on;", "ssl_conf_command Ciphersuites " + suites + ";"},
			}, {
				"For clients, at the end of an openssl.cnf that has openssl_conf = openssl_init and no system_default " +
					"(if it has one, put only the last line in the section that it names)",
				[]string{
					"[openssl_init]", "ssl_conf = ssl_sect", "[ssl_sect]", "system_default = system_default_sect",
					"[system_default_sect]", "Ciphersuites = " + suites,
				},
			}}
		},
	}
}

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

// settings joins each choice's name of one kind, leaving out repeats and those that have none.
func settings(choices []choice, kind int, separator string) string {
	var names []string
	for _, c := range choices {
		if kind < len(c.settings) && c.settings[kind] != "" && !slices.Contains(names, c.settings[kind]) {
			names = append(names, c.settings[kind])
		}
	}
	return strings.Join(names, separator)
}

func protocols() []*Protocol { return []*Protocol{ssh(), tls(), vpn()} }

// Names lists the protocols.
func Names() []string {
	var names []string
	for _, p := range protocols() {
		names = append(names, p.name)
	}
	return names
}

// For returns the protocol that a word names, or nil.
func For(word string) *Protocol {
	for _, p := range protocols() {
		if strings.EqualFold(p.name, word) {
			return p
		}
	}
	return nil
}

// Cases lists the cells that the advice rests on.
func (p *Protocol) Cases() []timing.Case {
	var cases []timing.Case
	for _, r := range p.rankings {
		for _, c := range r.choices {
			for _, part := range slices.Concat(c.work...) {
				if !slices.Contains(cases, part.Case) {
					cases = append(cases, part.Case)
				}
			}
		}
	}
	return cases
}
