package powervs_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/yaml"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/provider/capi"
	"xcluster.dev/function-xcluster/internal/provider/powervs"
	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/story"
)

// blueprint goes round the validation, which would refuse odd text before it got this far.
func blueprint(t *testing.T, edit func(*v1alpha1.PowerVS)) *capi.Blueprint {
	t.Helper()
	settings := story.PowerVS().Spec.Settings
	settings.PowerVS.ControlPlane.Size, settings.PowerVS.Endpoint.Interface = "s922-shared-0.5x8", "env2"
	edit(settings.PowerVS)
	b, err := powervs.New().Infrastructure.Blueprint(&record.Cluster{CloudName: "shop", Region: "osa", Version: "1.33.1", Spec: record.ClusterSpec{Settings: settings}})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func parse(t *testing.T, manifest string, into ...any) {
	t.Helper()
	documents := strings.Split(manifest, "\n---\n")
	if len(documents) != len(into) {
		t.Fatalf("%d documents, want %d:\n%s", len(documents), len(into), manifest)
	}
	for i, document := range documents {
		if err := yaml.UnmarshalStrict([]byte(document), into[i]); err != nil {
			t.Fatalf("%v:\n%s", err, document)
		}
	}
}

func parseAddOns(t *testing.T, b *capi.Blueprint) (config string, controller *appsv1.DaemonSet) {
	t.Helper()
	configMap, controller := &corev1.ConfigMap{}, &appsv1.DaemonSet{}
	parse(t, b.Manifests["cloud-controller-manager.yaml"],
		configMap, &corev1.ServiceAccount{}, &rbacv1.ClusterRole{}, &rbacv1.ClusterRoleBinding{}, &rbacv1.RoleBinding{}, controller)
	return configMap.Data["ibmpowervs.conf"], controller
}

func TestTextStaysTextInTheManifests(t *testing.T) {
	const odd = "a\"b'\\\n---\nkind: Pod\t# {{ 7*7 }} {% x %} $IMAGE é\u2028"
	b := blueprint(t, func(s *v1alpha1.PowerVS) {
		s.Zone, s.Endpoint.Interface, s.KubeVIPImage, s.CloudControllerImage = odd, odd, odd, odd
	})

	var pod corev1.Pod
	parse(t, b.Files[0].Content, &pod)
	config, controller := parseAddOns(t, b)
	container := pod.Spec.Containers[0]
	if diff := cmp.Diff([]string{odd, "vip_interface", odd, odd},
		[]string{container.Image, container.Env[3].Name, container.Env[3].Value, controller.Spec.Template.Spec.Containers[0].Image}); diff != "" {
		t.Error(diff)
	}
	for _, opening := range []string{"{{", "{%", "{#"} {
		if strings.Contains(b.Files[0].Content, opening) {
			t.Errorf("cloud-init would take %s for the start of a template", opening)
		}
	}
	if diff := cmp.Diff(`[global]
version = 1.1.0
[kubernetes]
config-file = ""
[provider]
cluster-default-provider = "g2"
clusterID = "shop"
accountID = "0123456789abcdef0123456789abcdef"
g2workerServiceAccountID = "0123456789abcdef0123456789abcdef"
g2Credentials = "/etc/ibm-secret/ibmcloud_api_key"
powerVSCloudInstanceID = "11111111-2222-4333-8444-555555555555"
powerVSRegion = "osa"
powerVSZone = "a\"b'\\\n---\nkind: Pod\t# {{ 7*7 }} {% x %} $IMAGE é`+"\u2028\"\n", config); diff != "" {
		t.Error(diff)
	}
}

func TestANewConfigurationRestartsTheCloudControllerManager(t *testing.T) {
	_, before := parseAddOns(t, blueprint(t, func(*v1alpha1.PowerVS) {}))
	_, after := parseAddOns(t, blueprint(t, func(s *v1alpha1.PowerVS) { s.AccountID = strings.Repeat("f", 32) }))
	if cmp.Equal(before.Spec.Template, after.Spec.Template) {
		t.Error("its pod is the same")
	}
}

func TestOnlyTheFirstNodesKubeVIPUsesSuperAdmin(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the command is for the nodes' sed")
	}
	b := blueprint(t, func(*v1alpha1.PowerVS) {})
	for kubeadmFile, wantPath := range map[string]string{"kubeadm.yaml": "/etc/kubernetes/super-admin.conf", "kubeadm-join-config.yaml": "/etc/kubernetes/admin.conf"} {
		dir := t.TempDir()
		manifest := filepath.Join(dir, "kube-vip.yaml")
		for _, file := range []string{manifest, filepath.Join(dir, kubeadmFile)} {
			if err := os.WriteFile(file, []byte(b.Files[0].Content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		command := exec.CommandContext(t.Context(), "sh", "-c", strings.NewReplacer("/run/kubeadm/", "", b.Files[0].Path, "kube-vip.yaml").Replace(b.Commands[0]))
		command.Dir = dir
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		text, err := os.ReadFile(manifest)
		if err != nil {
			t.Fatal(err)
		}
		var pod corev1.Pod
		parse(t, string(text), &pod)
		if host, mount := pod.Spec.Volumes[0].HostPath.Path, pod.Spec.Containers[0].VolumeMounts[0].MountPath; host != wantPath || mount != "/etc/kubernetes/admin.conf" {
			t.Errorf("with %s, %s is mounted at %s", kubeadmFile, host, mount)
		}
	}
}
