package powervs

import (
	"cmp"
	_ "embed" // For the manifests.
	"strconv"
	"strings"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/names"
	"xcluster.dev/function-xcluster/internal/provider/capi"
	"xcluster.dev/function-xcluster/internal/record"
)

const (
	defaultCloudControllerImage = "registry.k8s.io/capi-ibmcloud/powervs-cloud-controller-manager:ef83f3f"
	// A change to this image, to kube-vip.yaml or to the command below rolls every existing control plane.
	defaultKubeVIPImage = "ghcr.io/kube-vip/kube-vip:v0.8.0"

	kubeVIPPath = "/etc/kubernetes/manifests/kube-vip.yaml"
	// Since Kubernetes 1.29, admin.conf has no rights until kubeadm init has reached the API server through the address
	// that kube-vip is to bring up. Only the first node has kubeadm.yaml, and only it gets a super-admin.conf.
	useSuperAdmin = "if [ -e /run/kubeadm/kubeadm.yaml ]; then sed -i '/hostPath/s/admin.conf/super-admin.conf/' " + kubeVIPPath + "; fi"
)

var (
	//go:embed manifests/kube-vip.yaml
	kubeVIPTemplate string
	//go:embed manifests/cloud-controller-manager.yaml
	cloudControllerTemplate string
)

// fill replaces each $NAME, which must stand for a whole YAML value, with a quoted string.
func fill(template string, namesAndValues ...string) string {
	for i := 1; i < len(namesAndValues); i += 2 {
		// Go's escapes are all YAML's too. A brace could start an expression in cloud-init's Jinja.
		namesAndValues[i] = strings.ReplaceAll(strconv.QuoteToASCII(namesAndValues[i]), "{", `\x7b`)
	}
	return strings.NewReplacer(namesAndValues...).Replace(template)
}

func kubeVIPFiles(s *v1alpha1.PowerVS) []capi.File {
	pod := fill(kubeVIPTemplate,
		"$IMAGE", cmp.Or(s.KubeVIPImage, defaultKubeVIPImage),
		"$ADDRESS", s.Endpoint.InternalIP,
		"$PREFIX_LENGTH", strconv.Itoa(s.Endpoint.PrefixLength),
		"$INTERFACE", s.Endpoint.Interface,
		"$PORT", strconv.Itoa(apiServerPort))
	return []capi.File{
		{Path: kubeVIPPath, Permissions: "0600", Content: pod},
		// kube-vip calls its own node's API server by this name, which the certificate has.
		{Path: "/etc/kube-vip.hosts", Permissions: "0644", Content: "127.0.0.1 localhost kubernetes\n"},
	}
}

func cloudControllerManifest(c *record.Cluster, s *v1alpha1.PowerVS) string {
	config := cloudConfig(c, s)
	return fill(cloudControllerTemplate,
		"$IMAGE", cmp.Or(s.CloudControllerImage, defaultCloudControllerImage),
		"$CONFIG", config,
		"$HASH", names.Hash(16, config, s.CredentialsSecret))
}

// iniEscapes are those of gcfg, which reads the configuration.
var iniEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`)

func cloudConfig(c *record.Cluster, s *v1alpha1.PowerVS) string {
	var text strings.Builder
	text.WriteString("[global]\nversion = 1.1.0\n[kubernetes]\nconfig-file = \"\"\n[provider]\n")
	for _, entry := range [][2]string{
		{"cluster-default-provider", "g2"},
		{"clusterID", c.CloudName},
		{"accountID", s.AccountID},
		{"g2workerServiceAccountID", s.AccountID},
		{"g2Credentials", "/etc/ibm-secret/ibmcloud_api_key"},
		{"powerVSCloudInstanceID", s.WorkspaceID},
		{"powerVSRegion", c.Region},
		{"powerVSZone", s.Zone},
	} {
		text.WriteString(entry[0] + ` = "` + iniEscapes.Replace(entry[1]) + "\"\n")
	}
	return text.String()
}
