package managed

// constantEffects maps Kubernetes' spelling of a taint's effect to that of EKS and GKE.
var constantEffects = map[string]string{"NoSchedule": "NO_SCHEDULE", "PreferNoSchedule": "PREFER_NO_SCHEDULE", "NoExecute": "NO_EXECUTE"}

// ConstantEffect spells NoSchedule as NO_SCHEDULE.
func ConstantEffect(effect string) string { return constantEffects[effect] }

// KubernetesEffect is the inverse. An unknown effect stays as it is, and so shows as a difference.
func KubernetesEffect(constant string) string {
	for effect, spelling := range constantEffects {
		if spelling == constant {
			return effect
		}
	}
	return constant
}
