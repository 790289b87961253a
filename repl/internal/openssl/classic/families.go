package classic

import (
	"cmp"
	"slices"
	"strings"

	"sslspeed/algos"
	"sslspeed/timing"
)

// keyTable is the layout of one public-key family's table, and its place among the -mr records.
type keyTable struct {
	operations []algos.Operation
	header     string
	labelWidth int // a shorter label is set to the right
	// A time is written with these decimals, in 8 columns. A rate has one, in rateWidth columns.
	decimals, rateWidth int
	record              int      // the number after +F
	members             []string // in the release's order, so that an index is the row's number; "-" is one we lack
}

var (
	signing    = []algos.Operation{algos.Sign, algos.Verify}
	deriving   = []algos.Operation{algos.Derive}
	rsaMembers = strings.Fields("rsa512 rsa1024 rsa2048 rsa3072 rsa4096 rsa7680 rsa15360")
)

const (
	signHeader      = "                  sign    verify    sign/s verify/s"
	curveSignHeader = "                              sign    verify    sign/s verify/s"
)

// longRSA is RSA's table from 3.2 on, and ours whenever encryption was measured.
var longRSA = keyTable{
	[]algos.Operation{algos.Sign, algos.Verify, algos.Encrypt, algos.Decrypt},
	"                   sign    verify    encrypt   decrypt   sign/s verify/s  encr./s  decr./s", 0, 6, 8, 2, rsaMembers,
}

var keyTables = map[algos.Family]keyTable{
	algos.RSA:    {signing, signHeader, 0, 6, 8, 2, rsaMembers},
	algos.RSAPSS: {signing, "    " + signHeader, 0, 6, 8, 11, strings.Fields("rsa-pss2048 rsa-pss3072 rsa-pss4096")},
	algos.DSA:    {signing, signHeader, 0, 6, 8, 3, strings.Fields("dsa512 dsa1024 dsa2048")},
	algos.ECDSA:  {signing, curveSignHeader, 0, 4, 8, 4, strings.Fields("- - ecdsap224 ecdsap256 ecdsap384 ecdsap521")},
	algos.ECDH: {deriving, "                              op      op/s", 0, 4, 8, 5,
		strings.Fields("- - - ecdhp256 ecdhp384 ecdhp521" + strings.Repeat(" -", 16) + " ecdhx25519 ecdhx448")},
	algos.EdDSA: {signing, curveSignHeader, 0, 4, 8, 6, strings.Fields("ed25519 ed448")},
	algos.FFDH:  {deriving, "                       op     op/s", 0, 4, 8, 8, strings.Fields("ffdh2048 ffdh3072 ffdh4096 ffdh6144 ffdh8192")},
	algos.MLKEM: {[]algos.Operation{algos.Keygen, algos.Encaps, algos.Decaps},
		"                               keygen    encaps    decaps keygens/s  encaps/s  decaps/s", 27, 6, 9, 9,
		strings.Fields(strings.Repeat("- ", 12) + "ml-kem-512 ml-kem-768 ml-kem-1024")},
	algos.MLDSA: {[]algos.Operation{algos.Keygen, algos.Sign, algos.Verify},
		"                               keygen     signs    verify keygens/s    sign/s  verify/s", 27, 6, 9, 10,
		strings.Fields(strings.Repeat("- ", 9) + "ml-dsa-44 ml-dsa-65 ml-dsa-87")},
}

// keyRow is a public-key row of one report.
type keyRow struct {
	algorithm algos.Algorithm
	known     bool // the catalogue has it; otherwise it came from a paste or a peer
	label     string
	table     keyTable
	rates     []float64 // one for each of the table's operations
}

// keyRows gathers a report's public-key results, with each row in the table that fits it.
func keyRows(report timing.Report) []keyRow {
	var rows []keyRow
	for _, section := range timing.Pivot([]timing.Report{report}).Sections {
		if !section.PublicKey() {
			continue
		}
		for _, row := range section.Rows {
			rows = append(rows, newKeyRow(row))
		}
	}
	order := func(row keyRow) int {
		if i := slices.Index(algos.All(), row.algorithm); i >= 0 {
			return i
		}
		return len(algos.All())
	}
	slices.SortStableFunc(rows, func(a, b keyRow) int { return order(a) - order(b) })
	return rows
}

func newKeyRow(row timing.Row) keyRow {
	rates := map[algos.Operation]float64{}
	for _, cell := range row.Cells[0] {
		rates[algos.Operation(cell.Operation)] = cell.Rate
	}
	holdsAll := func(t keyTable) bool {
		for op := range rates {
			if !slices.Contains(t.operations, op) {
				return false
			}
		}
		return true
	}
	key := keyRow{label: cmp.Or(row.Cells[0][0].Label, row.Label)}
	key.algorithm, key.known = algos.Find(string(row.Algorithm))
	fits := []keyTable{keyTables[algos.ECDSA], keyTables[algos.ECDH], keyTables[algos.MLKEM], keyTables[algos.MLDSA], longRSA}
	if key.known = key.known && key.algorithm.PublicKey(); key.known {
		key.label, fits = key.algorithm.Label(), slices.Insert(fits, 0, keyTables[key.algorithm.Family()], longRSA)
	}
	key.table = fits[max(slices.IndexFunc(fits, holdsAll), 0)]
	for _, op := range key.table.operations {
		key.rates = append(key.rates, rates[op])
	}
	return key
}
