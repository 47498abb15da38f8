package manifest

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const byteOrderMark = "\uFEFF"

// toUTF8 returns text with plain line ends and no byte order marks. Bytes that are no text become U+FFFD,
// as in kubectl, so that a comment in Latin-1 does no harm. Damaged reports that there were some.
func toUTF8(data []byte) (text []byte, damaged bool) {
	if wide := detectWide(data); wide != nil {
		if decoded, err := wide.NewDecoder().Bytes(data); err == nil {
			data = decoded
		}
	}
	if damaged = !utf8.Valid(data); damaged {
		data = bytes.ToValidUTF8(data, []byte(string(utf8.RuneError)))
	}
	// A mark after a line end is from files that were joined.
	for _, lineEnd := range []string{"\r\n", "\r", "\n" + byteOrderMark} {
		if bytes.Contains(data, []byte(lineEnd)) {
			data = bytes.ReplaceAll(data, []byte(lineEnd), []byte("\n"))
		}
	}
	return bytes.TrimLeft(data, byteOrderMark), damaged
}

// detectWide goes by the byte order mark, or else by the zeros around a first character that is ASCII.
func detectWide(data []byte) encoding.Encoding {
	if len(data) < 4 {
		return nil
	}
	switch start := string(data[:2]); {
	case start == "\x00\x00":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case string(data[2:4]) == "\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case start == "\xfe\xff" || data[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case start == "\xff\xfe" || data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	}
	return nil
}
