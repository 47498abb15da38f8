package upjet

import (
	"cmp"
	"fmt"
	"slices"
)

// Shuffle puts a thing's sets in an order other than the sorted one, with no repeats. Terraform lists them by hash.
func Shuffle(thing *Thing) {
	descending := func(a, b any) int { return cmp.Compare(fmt.Sprint(b), fmt.Sprint(a)) }
	for _, path := range thing.Kind.Sets {
		if list := slices.Clone(thing.State.List(path)); len(list) > 0 {
			slices.SortFunc(list, descending)
			thing.State[path] = slices.CompactFunc(list, func(a, b any) bool { return descending(a, b) == 0 })
		}
	}
}
