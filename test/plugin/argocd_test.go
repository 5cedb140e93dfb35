package plugin

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

func catalogue(t *testing.T) string {
	t.Helper()
	module, err := harness.ModuleDir(t.Context(), "github.com/argoproj/argo-cd/v3")
	must(t, err)
	return filepath.Join(module, "resource_customizations")
}

func TestArgoCDsOwnCasesPass(t *testing.T) {
	offline(t, "", "test", catalogue(t)).exits(0).printsExactly("1048 passed, 0 failed\n")
}

func TestAFailedCaseIsNamed(t *testing.T) {
	dir := filepath.Dir(write(t, "health.lua", `return {status = "Healthy", message = "fine"}`))
	write(t, filepath.Join(dir, "health_test.yaml"), `tests:
- {name: right, healthStatus: {status: Healthy, message: fine}, object: {apiVersion: example.com/v1, kind: Widget}}
- {name: wrong, healthStatus: {status: Degraded, message: fine}, object: {apiVersion: example.com/v1, kind: Widget}}`)
	offline(t, "", "test", dir).exits(1).prints("FAIL "+dir+"/health_test.yaml: wrong\n", "Degraded", "\n1 passed, 1 failed\n").omits("right")
}

func TestImportedScriptsStillPassTheirCases(t *testing.T) {
	imported := offline(t, "", "import", "argocd", catalogue(t)).exits(0).complains("replace built-in scripts").Stdout
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(catalogue(t))))
	scripts, err := filepath.Glob(filepath.Join(dir, "*", "*", "health.lua"))
	must(t, err)
	for _, script := range scripts {
		must(t, os.Remove(script))
	}
	write(t, filepath.Join(dir, "rules.yaml"), imported)
	offline(t, "", "test", dir).exits(0).printsExactly("1048 passed, 0 failed\n")
	must(t, liveCluster(t).Kubectl(t.Context(), imported, "create", "--dry-run=server", "-f-").Err)
}

const argoConfigMap = `apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm, namespace: argocd}
data:
  url: https://argo.example.com
  resource.customizations.useOpenLibs.example.com_Widget: "true"
  resource.customizations.health.example.com_Widget: "if obj then  \n\treturn {status = 'Healthy'}\nend\n"
  resource.customizations.health.ConfigMap: return {status = "Suspended"}
  resource.customizations: |
    example.com/Widget:
      health.lua: return {status = "Degraded"}
    "*.example.org/*":
      health.lua: return {status = "Progressing"}
    apps/Deployment:
      ignoreDifferences: "jsonPointers: [/spec/replicas]"
`

const importedRules = `
apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata:
  name: any.any.example.org
spec:
  health:
    lua: return {status = "Progressing"}
  target:
    group: '*.example.org'
    kind: '*'
---
apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata:
  name: configmap
spec:
  health:
    lua: return {status = "Suspended"}
  target:
    kind: ConfigMap
---
apiVersion: healthgate.dev/v1alpha1
kind: HealthRule
metadata:
  name: widget.example.com
spec:
  health:
    lua: |
      if obj then
        return {status = 'Healthy'}
      end
  target:
    group: example.com
    kind: Widget
`

func TestImportReadsBothFormsOfTheConfigMap(t *testing.T) {
	offline(t, argoConfigMap, "import", "argocd", "-f-").exits(0).printsExactly(importedRules).omits("Warning")
	offline(t, strings.Replace(argoConfigMap, `"Suspended"}`, "", 1), "import", "argocd", "-f-").exits(2).
		complains("ConfigMap: spec.health.lua").prints("name: widget.example.com")
}

func TestImportLive(t *testing.T) {
	cluster := liveCluster(t)
	as(t, cluster.Client, "", "import", "argocd", "-n", "prod").exits(2).complains("ConfigMap prod/argocd-cm does not exist")
	must(t, cluster.Apply(t.Context(), documents("apiVersion: v1\nkind: Namespace\nmetadata: {name: argocd}", argoConfigMap)))
	as(t, cluster.Client, "", "import", "argocd").exits(0).printsExactly(importedRules)
}
