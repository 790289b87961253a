package advice

import "sslspeed/timing"

func ssh() *Protocol {
	// A bulk transfer fills a channel's 32 KiB packets; a keystroke makes one of about 64 bytes.
	sizes := []int{32768, 64}
	aead := func(name string, cipher timing.Algorithm) choice { return packets(name, sizes, cipher, "", name) }
	ctr := func(bits, digest string) choice {
		cipher, mac := "aes"+bits+"-ctr", "hmac-sha2-"+digest
		return packets(cipher+" + "+mac, sizes, timing.Algorithm("aes-"+bits+"-ctr"), timing.Algorithm("hmac-sha"+digest), cipher, mac+"-etm@openssh.com")
	}
	return &Protocol{
		name:   "ssh",
		prefix: "ssh",
		real:   adviseRealSSH,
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
				sshCaption + ", from OpenSSH 8.1, if no Ciphers or MACs line applies to all hosts",
				[]string{"Host *", "    MACs ^" + settings(best, 1, ","), "    Ciphers ^" + settings(best, 0, ",")},
			}}
		},
	}
}
