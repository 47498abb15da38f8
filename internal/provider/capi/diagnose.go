package capi

import (
	"regexp"
	"strings"
)

// Cluster API has no reason or condition for any of these. They show only in the text that it gathers from the Machines.
var (
	noProviderID    = regexp.MustCompile(`Waiting for a Node with spec\.providerID`)
	etcdUnreachable = regexp.MustCompile(`(?i)failed to connect to (the )?etcd`)
	noNetworkPlugin = regexp.MustCompile(`(?i)NetworkPluginNotReady|cni plugin not initialized`)
	beingDeleted    = regexp.MustCompile(`Deleting: `)

	// An infrastructure's message runs to the next condition of its machine, or to the next machine.
	infrastructureMessage = regexp.MustCompile(`(?s)InfrastructureReady:(.*?)(?:\n {0,2}\* |\nAnd \d|$)`)
	// A machine that is only being built has a message there too.
	soundsLikeAnError = regexp.MustCompile(`(?i)fail|error|unable|cannot|invalid`)
)

// explain follows a count of nodes with the likely cause of trouble, and then with Cluster API's own words, which may be cut short.
// Every new node passes through these states, so none of them is an error.
func explain(trouble string, hints Hints) string {
	var cause string
	switch {
	case trouble == "":
		return ""
	case etcdUnreachable.MatchString(trouble):
		cause = ". Cluster API cannot reach etcd, as happens when nodes have no address. If this lasts, " + hints.NoCloudController
	case noProviderID.MatchString(trouble):
		cause = ". A node has no provider id yet. If this lasts, " + hints.NoCloudController
	case noNetworkPlugin.MatchString(trouble):
		cause = ". A node has no network plugin yet. If this lasts, " + hints.NoNetworkPlugin
	}
	return cause + ". Cluster API reports: " + oneLine(trouble)
}

// infrastructureError is the cloud's error for a machine, or "".
func infrastructureError(trouble string) string {
	for _, match := range infrastructureMessage.FindAllStringSubmatch(trouble, -1) {
		if soundsLikeAnError.MatchString(match[1]) {
			return oneLine(match[1])
		}
	}
	return ""
}

// oneLine flattens Cluster API's nested lists.
func oneLine(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(strings.TrimSpace(line), "* ")
	}
	return strings.ReplaceAll(strings.Join(lines, "; "), ":; ", ": ")
}
