package algos

import (
	"slices"

	"sslspeed/algos/internal/argon2"
	"sslspeed/algos/internal/blowfish"
	"sslspeed/algos/internal/kernel"
	"sslspeed/algos/internal/pbkdf2"
	"sslspeed/algos/internal/scrypt"
)

// passwordGroup has one row for each password hash, and pbkdf2Group has PBKDF2 over every digest.
const (
	passwordGroup = "passwords"
	pbkdf2Group   = "pbkdf2s"
)

var pbkdf2Digests = []string{
	"md5", "sha1", "rmd160", "sha{224,256,384,512,512-224,512-256}", "sha3-{224,256,384,512}",
	"blake2b512", "blake2s256", "whirlpool", "sm3",
}

// passwordRows lists the password hashes. PBKDF2 takes its digests from messages.
func passwordRows(messages []*entry) []*entry {
	argon2id := passwordHash("argon2id", freshMemoryHash, argon2.Scheme()).aka("argon2").in(passwordGroup)
	argon2id.whyNotGo = "x/crypto's argon2id works on other threads than the one that is timed"
	rows := []*entry{
		argon2id,
		passwordHash("scrypt", freshMemoryHash, scrypt.Scheme()).in(passwordGroup),
		passwordHash("bcrypt", wholePasswordHash, blowfish.Bcrypt()).in(passwordGroup),
	}
	for _, id := range expand(pbkdf2Digests...) {
		base := messages[slices.IndexFunc(messages, func(e *entry) bool { return e.id == id })]
		rows = append(rows, pbkdf2Over(base))
	}
	return rows
}

func passwordHash(id ID, work Work, scheme kernel.PasswordScheme) *entry {
	return row(id, passwordFamily, newPasswordAdapter(scheme)).doing([]step{{operation: Derive, work: work}})
}

func pbkdf2Over(base *entry) *entry {
	mac := hmacOver(base).adapter.(macAdapter)
	e := passwordHash("pbkdf2-"+base.id, wholePasswordHash, pbkdf2.Scheme(mac.kernels, mac.size)).in(pbkdf2Group)
	e.base = base
	e.aka("pbkdf2-hmac-" + string(base.id))
	for _, alias := range base.aliases {
		e.aka("pbkdf2-" + alias)
	}
	if base.id == "sha256" {
		e.aka("pbkdf2").in(passwordGroup)
	}
	return e
}
