package weierstrass

import (
	"crypto/elliptic"
	"math/big"
)

// Name names a curve, as OpenSSL does.
type Name string

// The curves of SP 800-186, of GB/T 32918.5 and of RFC 5639.
const (
	P224            Name = "P-224"
	P256            Name = "P-256"
	P384            Name = "P-384"
	P521            Name = "P-521"
	SM2             Name = "SM2"
	BrainpoolP256r1 Name = "brainpoolP256r1"
	BrainpoolP256t1 Name = "brainpoolP256t1"
	BrainpoolP384r1 Name = "brainpoolP384r1"
	BrainpoolP384t1 Name = "brainpoolP384t1"
	BrainpoolP512r1 Name = "brainpoolP512r1"
	BrainpoolP512t1 Name = "brainpoolP512t1"
)

// Standard returns the standard library's curve of this name, or nil if it has none.
func (name Name) Standard() elliptic.Curve {
	switch name {
	case P224:
		return elliptic.P224()
	case P256:
		return elliptic.P256()
	case P384:
		return elliptic.P384()
	case P521:
		return elliptic.P521()
	default:
		return nil
	}
}

// StandardLeadsOn lists the architectures on which the standard library has assembly for this curve.
func (name Name) StandardLeadsOn() []string {
	if name == P256 {
		return []string{"amd64", "arm64", "ppc64le", "s390x"}
	}
	return nil
}

// parameters returns the curve y² = x³ - 3x + b on which to compute, and the z for which
// (x, y) ↦ (z²x, z³y) takes the named curve to it. Each Brainpool r1 curve is so taken to its t1 twin
// (RFC 5639, section 2.2), where doubling is cheaper. For the others z is 1.
func (name Name) parameters() (params *elliptic.CurveParams, z *big.Int) {
	if standard := name.Standard(); standard != nil {
		return standard.Params(), big.NewInt(1)
	}
	d := definitions[name]
	params = &elliptic.CurveParams{P: hex(d.p), N: hex(d.n), B: hex(d.b), Gx: hex(d.x), Gy: hex(d.y)}
	params.BitSize = params.P.BitLen()
	if name == BrainpoolP256r1 || name == BrainpoolP384r1 || name == BrainpoolP512r1 {
		return params, hex(d.z)
	}
	return params, big.NewInt(1)
}

func hex(digits string) *big.Int {
	x, ok := new(big.Int).SetString(digits, 16)
	if !ok {
		panic("weierstrass: no such curve")
	}
	return x
}

// definition is a curve's prime, order, b and generator, and for a Brainpool t1 curve its z.
type definition struct{ p, n, b, x, y, z string }

var definitions = map[Name]*definition{
	SM2:             &sm2,
	BrainpoolP256r1: &brainpool256,
	BrainpoolP256t1: &brainpool256,
	BrainpoolP384r1: &brainpool384,
	BrainpoolP384t1: &brainpool384,
	BrainpoolP512r1: &brainpool512,
	BrainpoolP512t1: &brainpool512,
}

var (
	sm2 = definition{
		p: "fffffffeffffffffffffffffffffffffffffffff00000000ffffffffffffffff",
		n: "fffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123",
		b: "28e9fa9e9d9f5e344d5a9e4bcf6509a7f39789f515ab8f92ddbcbd414d940e93",
		x: "32c4ae2c1f1981195f9904466a39c9948fe30bbff2660be1715a4589334c74c7",
		y: "bc3736a2f4f6779c59bdcee36b692153d0a9877cc62a474002df32e52139f0a0",
	}
	brainpool256 = definition{
		p: "a9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377",
		n: "a9fb57dba1eea9bc3e660a909d838d718c397aa3b561a6f7901e0e82974856a7",
		b: "662c61c430d84ea4fe66a7733d0b76b7bf93ebc4af2f49256ae58101fee92b04",
		x: "a3e8eb3cc1cfe7b7732213b23a656149afa142c47aafbc2b79a191562e1305f4",
		y: "2d996c823439c56d7f7b22e14644417e69bcb6de39d027001dabe8f35b25c9be",
		z: "3e2d4bd9597b58639ae7aa669cab9837cf5cf20a2c852d10f655668dfc150ef0",
	}
	brainpool384 = definition{
		p: "8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b412b1da197fb71123acd3a729901d1a71874700133107ec53",
		n: "8cb91e82a3386d280f5d6f7e50e641df152f7109ed5456b31f166e6cac0425a7cf3ab6af6b7fc3103b883202e9046565",
		b: "7f519eada7bda81bd826dba647910f8c4b9346ed8ccdc64e4b1abd11756dce1d2074aa263b88805ced70355a33b471ee",
		x: "18de98b02db9a306f2afcd7235f72a819b80ab12ebd653172476fecd462aabffc4ff191b946a5f54d8d0aa2f418808cc",
		y: "25ab056962d30651a114afd2755ad336747f93475b7a1fca3b88f2b6a208ccfe469408584dc2b2912675bf5b9e582928",
		z: "41dfe8dd399331f7166a66076734a89cd0d2bcdb7d068e44e1f378f41ecbae97d2d63dbc87bccddccc5da39e8589291c",
	}
	brainpool512 = definition{
		p: "aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca703308717d4d9b009bc66842aecda12ae6a380e62881ff2f2d82c68528aa6056583a48f3",
		n: "aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca70330870553e5c414ca92619418661197fac10471db1d381085ddaddb58796829ca90069",
		b: "7cbbbcf9441cfab76e1890e46884eae321f70c0bcb4981527897504bec3e36a62bcdfa2304976540f6450085f2dae145c22553b465763689180ea2571867423e",
		x: "640ece5c12788717b9c1ba06cbc2a6feba85842458c56dde9db1758d39c0313d82ba51735cdb3ea499aa77a7d6943a64f7a3f25fe26f06b51baa2696fa9035da",
		y: "5b534bd595f5af0fa2c892376c84ace1bb4e3019b71634c01131159cae03cee9d9932184beef216bd71df2dadf86a627306ecff96dbb8bace198b61e00f8b332",
		z: "12ee58e6764838b69782136f0f2d3ba06e27695716054092e60a80bedb212b64e585d90bce13761f85c3f1d2a64e3be8fea2220f01eba5eeb0f35dbd29d922ab",
	}
)
