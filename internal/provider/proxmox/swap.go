package proxmox

import (
	"cmp"
	"slices"

	"xcluster.dev/function-xcluster/internal/rollout"
)

// A swap decides which VMs of one generation stay, come and go in this reconcile.
//
// Crossplane deletes before it applies, and may show a VM that is already gone. So a VM that another takes over from is
// first marked as retiring, and dropped once that mark is observed. Any later sight of it has the mark, and
// nothing is dropped in favour of a marked VM.
type swap struct {
	*rollout.Generation
	shape string
	// frozen stops the swapping. Ordinals with no VM are still filled, and a scale still happens.
	frozen bool
	// orphaning is true under deletionPolicy Orphan, where a VM past the count is marked first too.
	orphaning bool

	kept []keptVM
	// added are the ordinals that get a VM of the generation's shape.
	added   []int
	dropped fleet
}

type keptVM struct {
	*vm
	retiring bool
}

func planSwap(g *rollout.Generation, f fleet, frozen, orphaning bool) *swap {
	s := &swap{Generation: g, shape: shapeOf(&g.Spec), frozen: frozen, orphaning: orphaning}
	slots, surplus := f.split(g.Spec.Ceiling())
	room, unfinished := Surge, false
	for _, slot := range slots {
		room -= max(0, len(slot.only(s.takesRoom))-1)
		unfinished = unfinished || slot.any(func(v *vm) bool { return s.outdated(v) && staying(v) && !v.live.CreateFailed })
	}
	for ordinal, slot := range slots {
		present := slot.only(staying)
		s.settle(present)
		s.dropped = append(s.dropped, slot.only(func(v *vm) bool { return !staying(v) && s.outdated(v) })...)
		switch i := slices.IndexFunc(slot, func(v *vm) bool { return !s.outdated(v) }); {
		case i >= 0 && staying(slot[i]):
		case i >= 0 && s.frozen && len(present) > 0 && slot[i].leaving():
			s.dropped = append(s.dropped, slot[i])
		case i >= 0:
			// Its name is taken until it has gone. Desiring it meanwhile keeps its ordinal on record.
			s.keep(slot[i], false)
		case len(present) == 0 || !s.frozen && !present.any(s.takesRoom):
			s.added = append(s.added, ordinal)
		case !s.frozen && room > 0:
			s.added = append(s.added, ordinal)
			room--
		}
	}
	for _, v := range surplus {
		s.remove(v, unfinished)
	}
	return s
}

func staying(v *vm) bool { return !v.live.Terminating }

func (s *swap) outdated(v *vm) bool { return v.shape != s.shape }

// takesRoom is true of a new VM that fails, so that a bad edit gets no further than one batch.
func (s *swap) takesRoom(v *vm) bool { return !v.live.CreateFailed || !s.outdated(v) }

func (s *swap) keep(v *vm, retiring bool) { s.kept = append(s.kept, keptVM{v, retiring}) }

// settle keeps the best VM of one ordinal and the one that is to follow it, and retires the others.
func (s *swap) settle(slot fleet) {
	if len(slot) == 0 {
		return
	}
	best := slices.MinFunc(slot, func(a, b *vm) int { return cmp.Compare(s.rank(a), s.rank(b)) })
	for _, v := range slot {
		// Of two outdated VMs that are both seen not to serve, one has to make room.
		needless := v.live.CreateFailed || best.serves() || best.readable() && v.readable()
		committed := v.applied.Retiring && (v.live.CreateFailed || !best.applied.Retiring && !best.Stray)
		switch {
		case v == best || !s.outdated(v):
			s.keep(v, false)
		case s.frozen || !needless:
			s.keep(v, v.applied.Retiring)
		case committed && deletable(v):
			s.dropped = append(s.dropped, v)
		default:
			s.keep(v, true)
		}
	}
}

// rank is lowest for the VM that an ordinal can least do without.
func (s *swap) rank(v *vm) int {
	marked := 0
	if v.applied.Retiring {
		marked = 1
	}
	switch {
	case v.serves() && !s.outdated(v):
		return 0
	case v.serves():
		return 1 + marked
	case s.outdated(v) && !v.live.CreateFailed:
		return 3 + marked
	case !s.outdated(v):
		return 5
	}
	return 6
}

// remove deletes a VM past the count. A lower count may rely on larger VMs, so it waits for a swap to end.
func (s *swap) remove(v *vm, swapping bool) {
	if v.live.Terminating || deletable(v) && (v.applied.Retiring || !s.orphaning) && (!swapping || v.live.CreateFailed) {
		s.dropped = append(s.dropped, v)
		return
	}
	s.keep(v, true)
}

// deletable reports whether leaving the VM out would delete it. An orphaned one would run on, and a stray be forgotten.
func deletable(v *vm) bool { return !v.live.Orphaned && !v.Stray }
