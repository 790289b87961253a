package paste

import (
	"strings"
	"testing"

	"sslspeed/timing"
)

const csvHeader = "run,source,algorithm,operation,bytes,rate,spread,status,kernel\n"

func TestCSV(t *testing.T) {
	semicolons := strings.ReplaceAll(csvHeader, ",", ";")
	check(t, []example{
		{name: "as written", text: csvHeader + "1,a,md5,hash,16,1500.5,0.01,ok,avx\n1,a,md2,hash,16,,,skipped,\n2,b,rsa512,sign,,9.125,,ok,",
			want: "md5 hash: 16=1500.5\nmd2 hash: 16=skipped\n--\nrsa512: sign=9.125"},
		{name: "a title, semicolons and decimal commas", text: "My results;;;\n;;;\n" + semicolons + "1;a;md5;hash;1.024;1.234.567,5;0,01;ok;\n1;a;rsa512;sign;;9,125;;ok;",
			want: "md5 hash: 1024=1234567.5\nrsa512: sign=9.125"},
		{name: "quotes, grouping and exponents", text: `"Run","Algorithm","Operation","Rate","Bytes","Notes"` + "\n" + `"1","MD5","hash","1,234,567","16.0",""` + "\n1,sha1,hash,1.25E+07,16,x",
			want: "md5 hash: 16=1234567\nsha1 hash: 16=12500000"},
		{name: "a guarded formula", text: csvHeader + "1,a,'=sum(a1),,16,5,,ok,", want: "=sum(a1): 16=5"},
		{name: "an ambiguous number", text: semicolons + "1;a;rsa512;sign;;1.234;;ok;", omitted: []string{"2: could be 1.234 or 1234"}},
		{name: "shifted columns", text: csvHeader + "1,a,md5,hash,16,1500,5,0,01,ok,", omitted: []string{"2: not a status"}},
		{name: "a line break in a cell", text: csvHeader + "1,\"a\nb\",md5,hash,16,15,,ok,", omitted: []string{"3: run "}},
		{name: "a cut row", text: csvHeader + "1,a,md5,hash,16,15", omitted: []string{"2: only 6 columns"}},
		{name: "a repeated cell", text: csvHeader + "1,a,md5,hash,16,1,,ok,\n1,a,md5,hash,16,2,,ok,", want: "md5 hash: 16=1", omitted: []string{"3: already"}},
		{name: "two files joined", text: csvHeader + "1,a,md5,hash,16,1,,ok,\n" + csvHeader + "1,a,md5,hash,16,-2,,ok,", want: "md5 hash: 16=1\n--\nmd5 hash: 16=unavailable"},
	})
	runs, _ := Read([]byte(csvHeader + "1,a,md5,hash,16,1,,ok,avx2\n2,b,md5,hash,16,1,,ok,evp\n3,c,md5,hash,16,1,,ok,"))
	checkReports(t, runs, []timing.Report{{Source: "a", Origin: timing.Own}, {Source: "b", Origin: timing.Pasted}, {Source: "c", Origin: timing.Pasted}})
}
