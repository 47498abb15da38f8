// Package apis gives the binary the XRDs that are installed, so that plan refuses what the API server would.
package apis

import _ "embed"

// XRD defines the cluster-scoped XCluster and its claim.
//
//go:embed xrd.yaml
var XRD []byte

// NamespacedXRD defines the namespaced XCluster.
//
//go:embed xrd-namespaced.yaml
var NamespacedXRD []byte
