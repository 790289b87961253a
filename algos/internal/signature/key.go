package signature

import (
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"sslspeed/algos/internal/dsa"
	"sslspeed/algos/internal/rsa"
)

// The standard library's crypto/x509 reads no RSA-PSS key and no private DSA key, hence this file.

// key is an RSA key or a DSA key.
type key struct {
	rsa *rsa.Key
	dsa *dsa.Key

	pssOnly bool
	limits  *pssLimits // nil if the key sets none
}

type pssLimits struct {
	digest, mask digestName
	salt         int
}

var (
	oidRSA  = oid{1, 2, 840, 113549, 1, 1, 1}
	oidMGF1 = oid{1, 2, 840, 113549, 1, 1, 8}
	oidPSS  = oid{1, 2, 840, 113549, 1, 1, 10}
	oidDSA  = oid{1, 2, 840, 10040, 4, 1}

	errMalformed = errors.New("the key is malformed")
	errEncrypted = errors.New("the key is encrypted: decrypt it first, as `openssl pkey` does")
)

// otherAlgorithms names the likeliest keys that are neither RSA nor DSA.
var otherAlgorithms = map[string]string{
	"1.2.840.10045.2.1":    "EC",
	"1.2.840.10046.2.1":    "DH",
	"1.2.840.113549.1.3.1": "DH",
	"1.3.101.110":          "X25519",
	"1.3.101.111":          "X448",
	"1.3.101.112":          "Ed25519",
	"1.3.101.113":          "Ed448",
}

func unsupported(kind string) error {
	return fmt.Errorf("the key's type is %s, and only RSA and DSA keys are supported", kind)
}

// parseKey reads the first key that will do, passing over text, parameters and certificates.
func parseKey(text []byte, needPrivate bool) (key, error) {
	missing := errors.New("no PEM key found")
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		switch private := strings.HasSuffix(block.Type, "PRIVATE KEY"); {
		case !private && !strings.HasSuffix(block.Type, "PUBLIC KEY"):
		case !private && needPrivate:
			missing = errors.New("signing needs a private key, and this is a public one")
		default:
			return parseBlock(block, private)
		}
	}
	return key{}, missing
}

func parseBlock(block *pem.Block, private bool) (key, error) {
	if strings.Contains(block.Headers["Proc-Type"], "ENCRYPTED") {
		return key{}, errEncrypted
	}
	switch block.Type {
	case "ENCRYPTED PRIVATE KEY":
		return key{}, errEncrypted
	case "PRIVATE KEY":
		return parsePKCS8(block.Bytes)
	case "PUBLIC KEY":
		return parseSPKI(block.Bytes)
	case "RSA PRIVATE KEY":
		return parseRSAPrivate(block.Bytes)
	case "RSA PUBLIC KEY":
		return parseRSAPublic(block.Bytes)
	case "RSA-PSS PRIVATE KEY", "RSA-PSS PUBLIC KEY": // PKCS #1 too, which has no room for limits
		return parseWrapped(pkix.AlgorithmIdentifier{Algorithm: oidPSS}, block.Bytes, private)
	case "EC PRIVATE KEY":
		return key{}, unsupported("EC")
	case "DSA PRIVATE KEY":
		return parseDSAPrivate(block.Bytes)
	}
	return key{}, unsupported(fmt.Sprintf("%+.40q", block.Type))
}

func unmarshal[T any](der []byte) (T, error) {
	var value T
	if rest, err := asn1.Unmarshal(der, &value); err != nil || len(rest) > 0 {
		return value, errMalformed
	}
	return value, nil
}

func parsePKCS8(der []byte) (key, error) {
	info, err := unmarshal[struct {
		Version   int
		Algorithm pkix.AlgorithmIdentifier
		Key       []byte
	}](der)
	if err != nil {
		return key{}, err
	}
	return parseWrapped(info.Algorithm, info.Key, true)
}

func parseSPKI(der []byte) (key, error) {
	info, err := unmarshal[struct {
		Algorithm pkix.AlgorithmIdentifier
		Key       asn1.BitString
	}](der)
	if err != nil {
		return key{}, err
	}
	return parseWrapped(info.Algorithm, info.Key.Bytes, false)
}

func parseWrapped(algorithm pkix.AlgorithmIdentifier, der []byte, private bool) (key, error) {
	parseRSA, parameters := parseRSAPublic, algorithm.Parameters.FullBytes
	if private {
		parseRSA = parseRSAPrivate
	}
	switch id := algorithm.Algorithm; {
	case id.Equal(oidRSA):
		return parseRSA(der)
	case id.Equal(oidPSS):
		k, err := parseRSA(der)
		k.pssOnly = true
		if err == nil && len(parameters) > 0 {
			k.limits, err = parsePSSLimits(parameters)
		}
		return k, err
	case id.Equal(oidDSA):
		return parseDSA(parameters, der, private)
	case otherAlgorithms[id.String()] != "":
		return key{}, unsupported(otherAlgorithms[id.String()])
	}
	return key{}, unsupported(algorithm.Algorithm.String())
}

func parseRSAPublic(der []byte) (key, error) {
	k, err := unmarshal[struct{ N, E *big.Int }](der)
	return key{rsa: &rsa.Key{N: k.N, E: k.E}}, err
}

// parseRSAPrivate follows RFC 8017, appendix A.1.2.
func parseRSAPrivate(der []byte) (key, error) {
	k, err := unmarshal[struct {
		Version                            int
		N, E, D, P, Q, DP, DQ, Coefficient *big.Int
		Others                             []struct{ P, Exponent, Coefficient *big.Int } `asn1:"optional"`
	}](der)
	primes := []rsa.Prime{{P: k.P, Exponent: k.DP}, {P: k.Q, Exponent: k.DQ}}
	for _, other := range k.Others {
		primes = append(primes, rsa.Prime{P: other.P, Exponent: other.Exponent})
	}
	return key{rsa: &rsa.Key{N: k.N, E: k.E, D: k.D, Primes: primes}}, err
}

// parsePSSLimits follows RFC 8017, appendix A.2.3.
func parsePSSLimits(der []byte) (*pssLimits, error) {
	p, err := unmarshal[struct {
		Digest pkix.AlgorithmIdentifier `asn1:"optional,explicit,tag:0"`
		Mask   struct {
			Function oid
			Digest   pkix.AlgorithmIdentifier
		} `asn1:"optional,explicit,tag:1"`
		Salt    int `asn1:"optional,explicit,tag:2,default:20"`
		Trailer int `asn1:"optional,explicit,tag:3,default:1"`
	}](der)
	if err != nil || p.Salt < 0 || p.Salt > rsa.MaxBits/8 || p.Trailer != 1 || p.Mask.Function != nil && !p.Mask.Function.Equal(oidMGF1) {
		return nil, errors.New("the RSA-PSS key's parameters are malformed")
	}
	limits := &pssLimits{salt: p.Salt}
	if limits.digest, err = nameOf(p.Digest.Algorithm); err != nil {
		return nil, err
	}
	limits.mask, err = nameOf(p.Mask.Digest.Algorithm)
	return limits, err
}

func parseDSAPrivate(der []byte) (key, error) {
	k, err := unmarshal[struct {
		Version       int
		P, Q, G, Y, X *big.Int
	}](der)
	return key{dsa: &dsa.Key{P: k.P, Q: k.Q, G: k.G, Y: k.Y, X: k.X}}, err
}

func parseDSA(parameters, der []byte, private bool) (key, error) {
	group, err := unmarshal[struct{ P, Q, G *big.Int }](parameters)
	if err != nil {
		return key{}, errors.New("the DSA key's parameters are missing or malformed")
	}
	k := &dsa.Key{P: group.P, Q: group.Q, G: group.G}
	if private {
		k.X, err = unmarshal[*big.Int](der)
	} else {
		k.Y, err = unmarshal[*big.Int](der)
	}
	return key{dsa: k}, err
}
