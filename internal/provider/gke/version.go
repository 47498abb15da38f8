package gke

import (
	"xcluster.dev/function-xcluster/internal/kubeversion"
	"xcluster.dev/function-xcluster/internal/rollout"
)

// The provider compares a pool's version as text, so a minor version differs for ever, and a full one is written
// back over each of GKE's own upgrades. A pool is therefore told its version at creation and for the length of an upgrade only.
const (
	// noteVersion is the full version that a pool runs, or is to run.
	noteVersion   = "version"
	noteUpgrading = "upgrading"
)

// poolVersion brings a generation's notes up to date, and returns its version and whether the provider must enforce it.
// Running is the control plane's full version, if that is known, and floor the version that it was asked for.
func poolVersion(g *rollout.Generation, running, floor string) (version string, upgrading bool) {
	wanted, noted, runs := g.Spec.Version, g.Notes[noteVersion], g.Live.Version
	if runs != "" && kubeversion.Compare(wanted, runs) <= 0 {
		g.Notes = g.Notes.With(noteVersion, runs).With(noteUpgrading, "")
		return runs, false
	}
	// After an error the version is chosen again, since GKE may have withdrawn it.
	if noted == "" || kubeversion.Compare(wanted, noted) > 0 || g.Live.Error != "" && running != "" && (runs != "" || g.Live.CreateFailed) {
		g.Notes = g.Notes.With(noteVersion, fullVersion(wanted, running, floor))
	}
	if runs != "" {
		g.Notes = g.Notes.With(noteUpgrading, "true")
	}
	return g.Notes[noteVersion], g.Notes[noteUpgrading] != ""
}

// fullVersion is the control plane's where that is the wanted one: GKE would take a minor version for its newest
// patch release, which may be ahead of the control plane. It is "" for GKE's default, which is the control plane's too.
func fullVersion(wanted, running, floor string) string {
	switch {
	case running == "" && wanted == floor:
		return ""
	case running != "" && kubeversion.Compare(wanted, running) == 0:
		return running
	}
	return wanted
}
