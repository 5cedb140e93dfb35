package plugin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/access"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

func (p *program) overrideCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "override [TYPE/NAME] --reason TEXT",
		Short: "Break the glass for an object or a namespace, for a while",
		Long: `Set the annotation that turns denials into warnings, on an object or else on the namespace.
It counts only for requesters who have the verb "override" on each gate that would deny.`,
		Example: `  kubectl healthgate override -n prod deployment/orders --for 30m --reason "hotfix for the outage"

  # For the whole namespace, as when the object does not exist yet
  kubectl healthgate override -n prod --for 1h --reason "restoring from backup"
  kubectl healthgate override -n prod --remove`,
		ValidArgsFunction: p.completeObjects,
	}
	duration := cmd.Flags().Duration("for", 30*time.Minute, "How long it holds, up to 24h")
	reason := cmd.Flags().String("reason", "", "Why, for the audit log and for Events")
	remove := cmd.Flags().Bool("remove", false, "End the override now")
	cmd.MarkFlagsMutuallyExclusive("remove", "reason")
	cmd.MarkFlagsMutuallyExclusive("remove", "for")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		override := exceptions.Override{Expires: time.Now().Add(*duration), Reason: strings.TrimSpace(display.Clean(*reason))}
		switch {
		case *remove:
			return p.override(cmd.Context(), args, nil)
		case override.Reason == "":
			return errors.New("give a --reason")
		case *duration < time.Second || *duration > exceptions.MaxOverride:
			return fmt.Errorf("--for must be between 1s and %s", display.Age(exceptions.MaxOverride))
		}
		return p.override(cmd.Context(), args, new(override.String()))
	}
	return cmd
}

// override sets the annotation, or removes it for nil.
func (p *program) override(ctx context.Context, args []string, value *string) error {
	v, err := p.open(ctx, nil)
	if err != nil {
		return err
	}
	keys := []object.Key{object.NewKey(kinds.Namespace, "", p.namespace())}
	if len(args) > 0 {
		keys, err = v.Keys(view.Query{Args: args, Namespace: p.namespace(), Selector: labels.Everything()})
		if err != nil {
			return err
		}
	}
	for _, key := range keys {
		if err := p.annotate(ctx, v, key, value); err != nil {
			return err
		} else if value == nil {
			p.out.Linef("%s has no override", key)
		} else {
			p.out.Linef("%s has %s: %s", key, v1alpha1.OverrideAnnotation, *value)
		}
	}
	if value != nil {
		p.warn(p.lackedRight(ctx, v))
	}
	return nil
}

func (p *program) annotate(ctx context.Context, v *view.View, key object.Key, value *string) error {
	if key.Name == "" {
		return fmt.Errorf("give the name of the %s", key.Kind)
	}
	client, err := p.client()
	if err != nil {
		return err
	}
	// Neither a string nor nil can fail to marshal.
	text, _ := json.Marshal(value)
	err = client.Request("PATCH", v.Engine.Kinds.Lookup(key.GroupKind()), key.Namespace).Name(key.Name).
		SetHeader("Content-Type", string(types.MergePatchType)).
		Body(fmt.Appendf(nil, `{"metadata":{"annotations":{%q:%s}}}`, v1alpha1.OverrideAnnotation, text)).Do(ctx).Error()
	if apierrors.IsNotFound(err) && key.Namespace != "" && value != nil {
		return fmt.Errorf("%s does not exist: to create it, override its namespace, or put the annotation in its manifest", key)
	}
	return err
}

// lackedRight names the gates that would go on denying this user. It is advice, so it leaves out
// what cannot be asked.
func (p *program) lackedRight(ctx context.Context, v *view.View) error {
	_, reviewer, _ := v.Requester(ctx)
	var lacked []string
	for _, g := range v.Engine.Gates.All() {
		// The gate that the plugin assumes where there is none has no UID.
		if reviewer == nil || g.UID == "" || !g.CanDeny() || g.Namespace != "" && g.Namespace != p.namespace() {
			continue
		}
		permission := access.Permission{Verb: v1alpha1.OverrideVerb, Resource: v.Engine.Kinds.Lookup(g.GroupKind()).Resource(), Namespace: g.Namespace, Name: g.Name}
		if allowed, err := reviewer.Allows(ctx, permission); err == nil && !allowed {
			lacked = append(lacked, g.String())
		}
	}
	if len(lacked) == 0 {
		return nil
	}
	return fmt.Errorf("you lack the verb %q on %s, whose denials of your changes still hold", v1alpha1.OverrideVerb, strings.Join(lacked, ", "))
}
