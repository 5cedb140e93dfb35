package rules

import (
	"errors"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/object"
)

// Selector is a label selector.
type Selector struct{ labels.Selector }

// Controller is one program that reconciles objects. Its workloads match any of the selectors.
type Controller struct{ Selectors []*Selector }

// controllers is a compiled spec.controller.
type controllers struct {
	// byName has the one key "" where objects do not name their controller.
	byName   map[string]*Controller
	namePath *object.Paths
	through  string
}

func (c *compiler) controllers(at *field.Path, spec *v1alpha1.Controller) *controllers {
	if spec == nil {
		return nil
	}
	compiled := &controllers{map[string]*Controller{}, c.optionalPath(at.Child("namePath"), spec.NamePath), spec.Through}
	for i, entry := range spec.Workloads {
		at := at.Child("workloads").Index(i)
		selector, err := labels.Parse(entry.Selector)
		if err == nil && selector.Empty() {
			err = errors.New("is required")
		}
		c.Add(at.Child("selector"), err)
		if (entry.Name == "") != (spec.NamePath == "") {
			c.Add(at.Child("name"), errors.New("give both name and namePath, or neither"))
		}
		if compiled.byName[entry.Name] == nil {
			compiled.byName[entry.Name] = &Controller{}
		}
		named := compiled.byName[entry.Name]
		named.Selectors = append(named.Selectors, &Selector{selector})
	}
	return compiled
}

// HasController says whether the rule tells how to find the kind's controller.
func (f *fields) HasController() bool {
	return f.controllers != nil && (len(f.controllers.byName) > 0 || f.controllers.through != "")
}

// ControllerName returns the name by which an object chooses its controller, or "".
func (r *Rule) ControllerName(obj *object.Object) string {
	if r.controllers == nil || r.controllers.namePath == nil {
		return ""
	}
	return r.controllers.namePath.First(obj).Str
}

// Controller returns the controller of the objects with a ControllerName, or nil.
func (r *Rule) Controller(name string) *Controller {
	if r.controllers == nil {
		return nil
	}
	return r.controllers.byName[name]
}

// ControllerNames returns each name for which there is a Controller.
func (r *Rule) ControllerNames() []string {
	if r.controllers == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(r.controllers.byName))
}

// SharesController says whether an object has the controllers of a reference's targets.
func (r *Rule) SharesController(via *Reference) bool {
	return r.controllers != nil && r.controllers.through != "" && r.controllers.through == via.Name
}
