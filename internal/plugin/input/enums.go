package input

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	openapierrors "k8s.io/kube-openapi/pkg/validation/errors"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/charts"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
)

// specSchemas returns the schema of the spec of each of healthgate's kinds.
var specSchemas = sync.OnceValues(func() (map[string]*spec.Schema, error) {
	schemas := map[string]*spec.Schema{}
	return schemas, fs.WalkDir(charts.CRDs, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := manifest.ReadText(charts.CRDs, name)
		if err != nil {
			return err
		}
		crds, err := manifest.Parse(text)
		for _, crd := range crds {
			definition, schema := crd.Member("spec"), &spec.Schema{}
			if described := definition.Get("versions.0.schema.openAPIV3Schema.properties.spec"); described.Exists() {
				schemas[definition.Get("names.kind").Str] = schema
				err = errors.Join(err, json.Unmarshal([]byte(described.Raw), schema))
			}
		}
		return err
	})
})

// checkEnums refuses a gate or a rule with a value that its CRD does not list, as the API server
// does. A gate with "degraded: deny" would otherwise deny nothing.
func checkEnums(obj *object.Object) error {
	if obj.Group != v1alpha1.Group {
		return nil
	}
	schemas, err := specSchemas()
	if err != nil || schemas[obj.Kind] == nil {
		return err
	}
	// Other failures are left alone, because the API server validates only after it has set defaults.
	for _, err := range validate.NewSchemaValidator(schemas[obj.Kind], nil, "spec", strfmt.Default).Validate(obj.Member("spec").Value()).Errors {
		if failure, ok := errors.AsType[*openapierrors.Validation](err); ok && failure.Code() == openapierrors.EnumFailCode && failure.Value != nil {
			return fmt.Errorf("%s is %q, not one of %v", failure.Name, fmt.Sprint(failure.Value), failure.Values)
		}
	}
	return nil
}
