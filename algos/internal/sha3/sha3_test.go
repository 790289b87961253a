package sha3

import (
	"strings"
	"testing"

	"sslspeed/algos/internal/kerneltest"
)

// The answers are OpenSSL's.

func TestSHA3_224(t *testing.T) {
	kerneltest.Hashes(t, Kernels(28), 144,
		kerneltest.HashAnswer{Message: "", Digest: "6b4e03423667dbb73b6e15454f0eb1abd4597f9a1b078e3f5b5a6bc7"},
		kerneltest.HashAnswer{Message: "abc", Digest: "e642824c3f8cf24ad09234ee7d3c766fc9a3a5168d0c94ad73b46fdf"},
		kerneltest.HashAnswer{Message: strings.Repeat("speed", 77), Digest: "1843ee6d0640c8748d6269598a6756183a6f3c0ba8003780415fb9fe"},
	)
}

func TestSHA3_256(t *testing.T) {
	kerneltest.Hashes(t, Kernels(32), 136,
		kerneltest.HashAnswer{Message: "", Digest: "a7ffc6f8bf1ed76651c14756a061d662f580ff4de43b49fa82d80a4b80f8434a"},
		kerneltest.HashAnswer{Message: "abc", Digest: "3a985da74fe225b2045c172d6bd390bd855f086e3e9d525b46bfe24511431532"},
		kerneltest.HashAnswer{Message: strings.Repeat("speed", 77), Digest: "34ce84354128bb192534ba585e2e0c9702a557de7c54644d0209255907db10a1"},
	)
}

func TestSHA3_384(t *testing.T) {
	kerneltest.Hashes(t, Kernels(48), 104,
		kerneltest.HashAnswer{Message: "", Digest: "0c63a75b845e4f7d01107d852e4c2485c51a50aaaa94fc61995e71bbee983a2ac3713831264adb47fb6bd1e058d5f004"},
		kerneltest.HashAnswer{Message: "abc", Digest: "ec01498288516fc926459f58e2c6ad8df9b473cb0fc08c2596da7cf0e49be4b298d88cea927ac7f539f1edf228376d25"},
		kerneltest.HashAnswer{Message: strings.Repeat("speed", 77), Digest: "d1bfd524c03cdad14331f589ecf9d6b205f65a0d48c144d977185b470f8aaea7e32f7c49ab6690636cfa2fb254a85c2a"},
	)
}

func TestSHA3_512(t *testing.T) {
	kerneltest.Hashes(t, Kernels(64), 72,
		kerneltest.HashAnswer{Message: "", Digest: "a69f73cca23a9ac5c8b567dc185a756e97c982164fe25859e0d1dcc1475c80a615b2123af1f5f94c11e3e9402c3ac558f500199d95b6d3e301758586281dcd26"},
		kerneltest.HashAnswer{Message: "abc", Digest: "b751850b1a57168a5693cd924b6b096e08f621827444f70d884f5d0240d2712e10e116e9192af3c91a7ec57647e3934057340b4cf408d5a56592f8274eec53f0"},
		kerneltest.HashAnswer{Message: strings.Repeat("speed", 77), Digest: "7fdc67a50b102e7dfbf69c6b77f27af8cecf2a212e5a16144a2394f763cf285f5dfae404987427538a1bb205197e14001095ed3dc7a447f35299d69a0046901d"},
	)
}

func TestSHAKE128(t *testing.T) {
	kerneltest.Hashes(t, ShakeKernels(128), 168,
		kerneltest.HashAnswer{Message: "", Digest: "7f9c2ba4e88f827d616045507605853e"},
		kerneltest.HashAnswer{Message: "abc", Digest: "5881092dd818bf5cf8a3ddb793fbcba7"},
		kerneltest.HashAnswer{Message: strings.Repeat("speed", 77), Digest: "6559207a7be64b3ba5bdc808a0b65867"},
	)
}

func TestSHAKE256(t *testing.T) {
	kerneltest.Hashes(t, ShakeKernels(256), 136,
		kerneltest.HashAnswer{Message: "", Digest: "46b9dd2b0ba88d13233b3feb743eeb243fcd52ea62b81b82b50c27646ed5762f"},
		kerneltest.HashAnswer{Message: "abc", Digest: "483366601360a8771c6863080cc4114d8db44530f8f1e1ee4f94ea37e78b5739"},
		kerneltest.HashAnswer{Message: strings.Repeat("speed", 77), Digest: "31cf0bd031a88d64867428b6ce99b1e9e528394acd9f193ef7bf23c54306acea"},
	)
}

func TestKMAC128(t *testing.T) {
	kerneltest.MACs(t, KMACKernels(128), []byte(strings.Repeat("k", 16)),
		kerneltest.HashAnswer{Message: "", Digest: "ab0506a6255517947d6d2406e12b618b0ab4fabb1ec45c27b61af1d5e9ffca2f"},
		kerneltest.HashAnswer{Message: strings.Repeat("speed", 77), Digest: "486d2ab963b75fdd741b24563121f23d692772305071d963983e93dfb8392de0"},
	)
}

func TestKMAC256(t *testing.T) {
	kerneltest.MACs(t, KMACKernels(256), []byte(strings.Repeat("k", 200)),
		kerneltest.HashAnswer{Message: "", Digest: "ccc2b76d3ed4a80ff35d4a40cfc4bec257233cd5cc9aab803db6de423c4d7e12ee8bb7abbbcb4a37c56d3d01f96ef57df6bbe95f07f4ef77b8508d37bd90e520"},
		kerneltest.HashAnswer{Message: strings.Repeat("speed", 77), Digest: "f68005f94035694402f3ef9b20e92ca5ead1a61695a08b951b814e0ecad48a1ecf96bdbf2462b233fdf4a20834416abff29b77c0eb0ac773d2daa4d05ee50805"},
	)
}

func BenchmarkKernels(b *testing.B) { kerneltest.BenchHashes(b, Kernels(32)) }
