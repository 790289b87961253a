package paste

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Decode returns a file's text as UTF-8 with plain line feeds. It takes UTF-8 and UTF-16, with or
// without a byte-order mark, and reads anything else as Windows-1252, which keeps ASCII intact.
func Decode(data []byte) string {
	if from := encodingOf(data); from != nil {
		if decoded, err := from.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	// A mark may also stand in the middle, where files were joined.
	return strings.NewReplacer("\ufeff", "", "\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(string(data))
}

func encodingOf(data []byte) encoding.Encoding {
	// In UTF-16 every other byte of ASCII text is zero.
	var zeros [2]int
	head := data[:min(len(data), 1<<16)]
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), zeros[1] > len(head)/8 && zeros[1] > 4*zeros[0]:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), zeros[0] > len(head)/8 && zeros[0] > 4*zeros[1]:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data), bytes.HasPrefix(data, []byte("\ufeff")):
		return nil
	}
	return charmap.Windows1252
}
