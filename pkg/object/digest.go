package object

import (
	"encoding/base64"
	"encoding/binary"

	"github.com/cespare/xxhash/v2"
	"github.com/tidwall/gjson"
)

// Digest returns a short hash of a JSON value without the ignored paths, which may be nil. The order
// of fields does not count, and null is the same as absent. Histories store it, so it must not change.
func Digest(text string, ignore *Paths) string {
	return encodeDigest(digest(gjson.Parse(text), ignore, 0))
}

// DigestText returns a short hash of any text.
func DigestText(text string) string { return encodeDigest(xxhash.Sum64String(text)) }

func encodeDigest(sum uint64) string {
	return base64.RawURLEncoding.EncodeToString(binary.BigEndian.AppendUint64(nil, sum))
}

// digest returns zero for what counts as absent.
func digest(value gjson.Result, ignore *Paths, depth int) (sum uint64) {
	switch {
	case value.Type == gjson.Null, ignore != nil && len(ignore.ends) > 0 && depth > 0:
		return 0
	case value.Type == gjson.String:
		return combine(uint64(value.Type), xxhash.Sum64String(value.Str))
	case value.Type != gjson.JSON || depth > maxDepth:
		return xxhash.Sum64String(value.Raw)
	}
	isArray := value.IsArray()
	value.ForEach(func(name, member gjson.Result) bool {
		switch inner := digest(member, ignore.child(name.Str), depth+1); {
		case inner == 0:
		case isArray:
			sum = combine(sum, inner)
		default:
			sum += combine(xxhash.Sum64String(name.Str), inner)
		}
		return true
	})
	// Above an ignored path, an empty value stands for an absent one.
	if sum == 0 && ignore != nil {
		return 0
	}
	return combine(uint64(value.Raw[0]), sum)
}

func combine(a, b uint64) uint64 {
	var both [16]byte
	binary.BigEndian.PutUint64(both[:], a)
	binary.BigEndian.PutUint64(both[8:], b)
	return xxhash.Sum64(both[:])
}
