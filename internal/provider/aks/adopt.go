package aks

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/wire"
)

// The provider resets these fields when a spec leaves them out, or refuses every update because it cannot.
// Each maps to what it is reset to, as JSON; "" is for a field that is reset to nothing.
var (
	clusterResets = map[string]string{
		"identity.type": `"SystemAssigned"`, "roleBasedAccessControlEnabled": "true", "nodeOsUpgradeChannel": `"NodeImage"`,
		"supportPlan": `"KubernetesOfficial"`, "runCommandEnabled": "true",
		"aciConnectorLinux": "", "apiServerAccessProfile.authorizedIpRanges": "", "automaticUpgradeChannel": "",
		"azureActiveDirectoryRoleBasedAccessControl": "", "azurePolicyEnabled": "", "confidentialComputing": "",
		"costAnalysisEnabled": "", "diskEncryptionSetId": "", "dnsPrefixPrivateCluster": "", "edgeZone": "",
		"httpApplicationRoutingEnabled": "", "httpProxyConfig": "", "imageCleanerEnabled": "", "ingressApplicationGateway": "",
		"keyManagementService": "", "keyVaultSecretsProvider": "", "linuxProfile": "", "localAccountDisabled": "",
		"maintenanceWindow": "", "maintenanceWindowAutoUpgrade": "", "maintenanceWindowNodeOs": "", "microsoftDefender": "",
		"monitorMetrics": "", "omsAgent": "", "openServiceMeshEnabled": "", "privateClusterEnabled": "", "serviceMeshProfile": "",
		"servicePrincipal": "", "webAppRouting": "", "workloadAutoscalerProfile": "", "workloadIdentityEnabled": "",
	}
	poolResets = map[string]string{
		"osType": `"Linux"`, "osDiskType": `"Managed"`, "scaleDownMode": `"Delete"`, "spotMaxPrice": "-1", "evictionPolicy": `"Delete"`,
		"capacityReservationGroupId": "", "fipsEnabled": "", "gpuDriver": "", "gpuInstance": "", "hostEncryptionEnabled": "", "hostGroupId": "",
		"kubeletConfig": "", "linuxOsConfig": "", "nodePublicIpEnabled": "", "nodePublicIpPrefixId": "", "podSubnetId": "",
		"proximityPlacementGroupId": "", "snapshotId": "", "ultraSsdEnabled": "",
	}
)

func clusterObstacles(reported *structpb.Value, applied *record.Cluster) []string {
	obstacles := unkept(reported, clusterResets, applied.Spec.Overrides)
	location := wire.Get(reported.GetStructValue(), "location").GetStringValue()
	if location != "" && !strings.EqualFold(location, strings.ReplaceAll(applied.Region, " ", "")) {
		obstacles = append(obstacles, fmt.Sprintf("region is %s, not %s", location, applied.Region))
	}
	return obstacles
}

func poolObstacles(reported *structpb.Value, applied *record.Pool) []string {
	return unkept(reported, poolResets, applied.Spec.Overrides)
}

// unkept lists the cloud's settings that the spec would not keep.
func unkept(reported *structpb.Value, resets map[string]string, overrides wire.Leaves) []string {
	var obstacles []string
	for _, path := range slices.Sorted(maps.Keys(resets)) {
		value := wire.Get(reported.GetStructValue(), strings.Split(path, ".")...)
		if isUnset(value) || wire.JSON(value) == resets[path] {
			continue
		}
		kept := func(override string) bool { return override == path || strings.HasPrefix(override, path+".") }
		if !slices.ContainsFunc(slices.Collect(maps.Keys(overrides)), kept) {
			obstacles = append(obstacles, path+" is set in the cloud and not in the spec")
		}
	}
	return obstacles
}

func isUnset(value *structpb.Value) bool {
	return slices.Contains([]string{"null", `""`, "false", "0", "[]", "{}"}, wire.JSON(value))
}
