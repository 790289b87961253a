//go:build programs

package advice

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sslspeed/timing"
)

// vpnLines returns the lines for strongSwan and OpenVPN that `speed vpn` prints when a cipher wins.
func vpnLines(fastest timing.Algorithm) (strongSwan, openVPN string) {
	report := invent(vpn(), map[timing.Algorithm]float64{fastest: 1e12, "hmac-sha256": 1e12})
	report.Origin = timing.Library
	lines := pasted(advise(vpn(), report))
	return lines[0][0], lines[1][0]
}

// isolated returns a shell command that has a network of its own, with only a loopback, and a /run of its
// own. Its devices, ports and process ids are no concern of the host's, and all end with it.
func isolated(t *testing.T, script string) *exec.Cmd {
	args := strings.Fields("--map-root-user --net --mount --pid --kill-child sh -ec")
	const setUp = "mount -t tmpfs none /run; ip link set lo up; ip address add 127.0.0.2/8 dev lo; "
	if said := outputOf(t, nil, "unshare", append(args, setUp+"printf isolated")...); said != "isolated" {
		t.Skip("the daemon is only run in a namespace: ", said)
	}
	return exec.Command("unshare", append(args, setUp+script)...)
}

// openVPNCipher connects a client to a server, and returns the cipher that the server gave it.
func openVPNCipher(t *testing.T, serverLine, clientLine string) string {
	identity := throwawayIdentity(t, ecdsaKey)
	config := func(lines ...string) string {
		return configFile(t, append(lines, "verb 3", "disable-dco", "ca "+identity, "cert "+identity, "key "+identity)...)
	}
	server := config("dev tun", "server 10.8.0.0 255.255.255.0", "local 127.0.0.1", "dh none", serverLine)
	client := config("dev null", "client", "remote 127.0.0.1", "nobind", clientLine)
	both := startDaemon(t, isolated(t, "/usr/sbin/openvpn --config "+server+" & /usr/sbin/openvpn --config "+client))
	return both.await(t, `PUSH: Received control message: .*,cipher ([\w-]+)[,']`)
}

func TestOpenVPNTakesItsLine(t *testing.T) {
	for _, cipher := range []string{"AES-256-GCM", "AES-128-GCM", "CHACHA20-POLY1305"} { // which are its defaults
		t.Run(cipher, func(t *testing.T) {
			t.Parallel()
			_, line := vpnLines(timing.Algorithm(strings.ToLower(cipher)))
			if got := openVPNCipher(t, line, ""); got != cipher {
				t.Errorf("%s gives %s", line, got)
			}
			_, line = vpnLines("aes-128-cbc")
			if got := openVPNCipher(t, line, "data-ciphers "+cipher); got != cipher || strings.Contains(line, "CBC") {
				t.Errorf("%s gives %s to a client that has only %s", line, got, cipher)
			}
		})
	}
}

const (
	charonSettings = `charon {
	load = random nonce openssl aes sha1 sha2 hmac kdf gcm drbg kernel-netlink socket-default vici
	install_routes = no
	plugins { vici { socket = %s } }
	filelog { stderr { flush_line = yes } }
}
swanctl { load = random }`
	// Childless IKE makes the first child by CREATE_CHILD_SA, as every later one is made (RFC 6023).
	swanConnection = `%s { version = 2
	local_addrs = %s
	remote_addrs = %s
	childless = %s
	local { auth = psk }
	remote { auth = psk }
	children { %[1]s { mode = transport
	%[5]s
	} }
}`
)

// espProposal has a daemon call itself, and returns the proposal that the answering end selected.
func espProposal(t *testing.T, callerLine, answererLine string) string {
	socket := "unix://" + filepath.Join(t.TempDir(), "vici")
	variables := []string{"STRONGSWAN_CONF=" + configFile(t, fmt.Sprintf(strings.ReplaceAll(charonSettings, " }", "\n}"), socket)), "SWANCTL_DIR=" + t.TempDir()}
	cmd := isolated(t, "/usr/lib/ipsec/charon")
	cmd.Env = append(os.Environ(), variables...)
	charon := startDaemon(t, cmd)
	charon.await(t, `(spawning \d+ worker threads)`)
	config := configFile(t, strings.ReplaceAll(strings.Join([]string{"connections {",
		fmt.Sprintf(swanConnection, "caller", "127.0.0.1", "127.0.0.2", "force", callerLine),
		fmt.Sprintf(swanConnection, "answerer", "127.0.0.2", "127.0.0.1", "allow", answererLine),
		"}", "secrets { ike { secret = throwaway } }"}, "\n"), " }", "\n}"))
	if said := outputOf(t, variables, "/usr/sbin/swanctl", "--load-all", "--uri", socket, "--file", config); !strings.Contains(said, "successfully loaded 2 connections") {
		t.Fatal(said)
	}
	// It need not succeed: a kernel without IPsec refuses the child only after it has been negotiated.
	outputOf(t, variables, "/usr/sbin/swanctl", "--initiate", "--uri", socket, "--child", "caller", "--timeout", "10")
	return charon.await(t, `selected proposal: ESP:(\S+)`)
}

func TestStrongSwanTakesItsLine(t *testing.T) {
	for cipher, want := range map[timing.Algorithm]string{
		"aes-256-gcm": "AES_GCM_16_256/", "aes-128-gcm": "AES_GCM_16_128/", "chacha20-poly1305": "CHACHA20_POLY1305/",
		"aes-256-cbc": "AES_CBC_256/HMAC_SHA2_256_128/", "aes-128-cbc": "AES_CBC_128/HMAC_SHA2_256_128/",
	} {
		line, _ := vpnLines(cipher)
		if got := espProposal(t, line, line); !strings.HasPrefix(got, want+"MODP_3072") {
			t.Errorf("%s gives %s", line, got)
		}
	}
	line, _ := vpnLines("chacha20-poly1305")
	if got := espProposal(t, "esp_proposals = aes128gcm16-x25519", line); !strings.Contains(got, "CURVE_25519") {
		t.Errorf("a peer that insists on forward secrecy gets %s", got)
	}
	line, _ = vpnLines("aes-256-gcm")
	for _, got := range []string{espProposal(t, "", line), espProposal(t, line, "")} {
		if !strings.HasPrefix(got, "AES_GCM_16_") {
			t.Errorf("a peer with the defaults, which start with GCM, gets %s", got)
		}
	}
	if got := espProposal(t, "esp_proposals = aes192-sha384", line); !strings.HasPrefix(got, "AES_CBC_192/") {
		t.Errorf("a peer that only the defaults suit gets %s", got)
	}
}
