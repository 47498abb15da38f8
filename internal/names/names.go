// Package names derives the names of resources and of things in the cloud.
// A released name never changes: the golden tests freeze them.
package names

import (
	"crypto/sha256"
	"encoding/base32"
	"strconv"
	"strings"
)

// Sixty bits, so that a tenant cannot search for a claim name that collides with another's.
const identityHashLength = 12

const alphabet = "abcdefghijklmnopqrstuvwxyz234567"

var lowerBase32 = base32.NewEncoding(alphabet).WithPadding(base32.NoPadding)

// Hash is length characters, at most 52, that depend on every part. They are lower-case letters and digits.
func Hash(length int, parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return lowerBase32.EncodeToString(sum[:])[:length]
}

// Unique is a DNS label of at most limit characters: as much of readable as fits, then a hash of identity.
func Unique(limit int, readable string, identity ...string) string {
	return Shorten(limit-identityHashLength-1, readable) + "-" + Hash(identityHashLength, identity...)
}

// IsUnique reports whether a name has the form that Unique gives.
func IsUnique(name string) bool {
	hash := name[strings.LastIndexByte(name, '-')+1:]
	return len(hash) == identityHashLength && hash != name && strings.Trim(hash, alphabet) == ""
}

// Pool is the usual cloud name of one generation of a pool, in at most limit characters.
func Pool(limit int, cluster, pool string, generation int) string {
	suffix := "-g" + strconv.Itoa(generation) + "-" + Hash(6, cluster, pool)
	return Shorten(limit-len(suffix), pool) + suffix
}

// Shorten makes text into a DNS label of at most limit characters that starts with a letter
// and has no two dashes in a row, which suits every cloud.
func Shorten(limit int, text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	label := strings.Join(words, "-")
	if label == "" || label[0] < 'a' {
		label = "x" + label
	}
	return strings.TrimRight(label[:min(limit, len(label))], "-")
}
