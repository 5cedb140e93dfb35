package view

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

// podReasons returns the worst of a workload's pods, and of equals the newest, unless all are fine.
func (v *View) podReasons(ctx context.Context, workload *object.Object) (worst []graph.Assessment) {
	selector := graph.ParseSelector(workload.Member("spec").Get("selector").Raw)
	if selector == nil {
		return nil
	}
	for _, obj := range v.newestFirst(ctx, schema.GroupKind{Kind: "Pod"}, workload.Namespace, selector.Selector) {
		var pod corev1.Pod
		if obj.Decode(&pod) != nil {
			continue
		}
		if state := podState(&pod); state.Status != health.Healthy && (worst == nil || state.Severity() > worst[0].Severity()) {
			worst = []graph.Assessment{{Target: obj.Key, State: state}}
		}
	}
	return worst
}

func podState(pod *corev1.Pod) health.State {
	conditions := map[corev1.PodConditionType]corev1.PodCondition{}
	for _, condition := range pod.Status.Conditions {
		conditions[condition.Type] = condition
	}
	switch scheduled := conditions[corev1.PodScheduled]; {
	case pod.Status.Phase == corev1.PodSucceeded || conditions[corev1.PodReady].Status == corev1.ConditionTrue:
		return health.State{Status: health.Healthy}
	case scheduled.Status == corev1.ConditionFalse:
		return health.State{Status: health.Degraded, Message: joinReasons("it cannot be scheduled", scheduled.Message)}
	case pod.Status.Reason != "":
		// An evicted pod stays behind after it has been replaced, and must not hide its successor's fault.
		return health.State{Status: health.Suspended, Message: joinReasons(pod.Status.Reason, pod.Status.Message)}
	}
	containers := slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
	for _, container := range containers {
		if fault := containerFault(container); fault != "" {
			return health.State{Status: health.Degraded, Message: fmt.Sprintf("container %q %s", container.Name, fault)}
		}
	}
	for _, container := range containers {
		if container.State.Running != nil && !container.Ready {
			return health.State{Status: health.Progressing, Message: fmt.Sprintf("container %q runs, but is not ready", container.Name)}
		}
	}
	return health.State{Status: health.Progressing, Message: joinReasons("it has not started", conditions[corev1.PodReady].Message)}
}

// containerFault completes a sentence that begins with the container's name, or returns "".
func containerFault(container corev1.ContainerStatus) string {
	waiting, exit := container.State.Waiting, container.State.Terminated
	switch {
	case container.Ready:
		return ""
	case waiting != nil && strings.Contains(waiting.Reason, "Image"):
		return joinReasons(fmt.Sprintf("cannot get the image %q", container.Image), waiting.Reason, waiting.Message)
	case waiting != nil && !slices.Contains([]string{"", "ContainerCreating", "PodInitializing", "CrashLoopBackOff"}, waiting.Reason):
		return joinReasons("cannot start", waiting.Reason, waiting.Message)
	case exit != nil && exit.ExitCode == 0 && container.RestartCount == 0:
		return ""
	case exit == nil:
		exit = container.LastTerminationState.Terminated
	}
	if exit == nil {
		return ""
	}
	fault := joinReasons(fmt.Sprintf("exited with code %d", exit.ExitCode), exit.Reason, exit.Message)
	if waiting != nil && waiting.Reason == "CrashLoopBackOff" {
		fault = "is in CrashLoopBackOff, and " + fault
	}
	return fmt.Sprintf("%s (restarts: %d)", fault, container.RestartCount)
}

func joinReasons(reasons ...string) string {
	return strings.Join(slices.DeleteFunc(reasons, func(reason string) bool { return reason == "" }), ": ")
}
