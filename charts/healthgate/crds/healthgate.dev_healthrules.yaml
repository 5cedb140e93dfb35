---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.21.0
  name: healthrules.healthgate.dev
spec:
  group: healthgate.dev
  names:
    categories:
    - healthgate
    kind: HealthRule
    listKind: HealthRuleList
    plural: healthrules
    shortNames:
    - hrule
    singular: healthrule
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.target.group
      name: Group
      type: string
    - jsonPath: .spec.target.kind
      name: Kind
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].message
      name: Status
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          HealthRule teaches healthgate a kind: how to tell its health, and what it relies on.
          It overrides the built-in rule field by field, and references by name.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: Spec is what the rule knows of its kind.
            properties:
              controller:
                description: |-
                  Controller says how to find the workloads that reconcile the kind. A change draws a warning
                  while some are found and none has a ready pod. An empty value turns the built-in one off.
                properties:
                  namePath:
                    description: |-
                      NamePath is the path at which an object names its controller, such as spec.controllerName.
                      Only the entries of workloads with that name then count.
                    maxLength: 512
                    type: string
                  through:
                    description: Through is the name of a reference. The object has
                      the controllers of that reference's targets.
                    maxLength: 63
                    type: string
                  workloads:
                    description: Workloads select Deployments, StatefulSets and DaemonSets,
                      in any namespace.
                    items:
                      description: ControllerWorkloads selects workloads by their
                        own labels.
                      properties:
                        name:
                          description: Name is what an object holds at namePath to
                            choose this entry.
                          maxLength: 253
                          type: string
                        selector:
                          description: Selector is a label selector as kubectl takes
                            it, such as "app=shop,tier in (operator)".
                          maxLength: 512
                          minLength: 1
                          type: string
                      required:
                      - selector
                      type: object
                    maxItems: 32
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              health:
                description: Health tells how an object of the kind is doing.
                properties:
                  cel:
                    description: CEL holds expressions as Flux's healthCheckExprs
                      takes them.
                    properties:
                      current:
                        description: Current is true of a Healthy object.
                        maxLength: 4096
                        minLength: 1
                        type: string
                      failed:
                        description: Failed is true of a Degraded object.
                        maxLength: 4096
                        type: string
                      inProgress:
                        description: InProgress is true of a Progressing object.
                        maxLength: 4096
                        type: string
                    required:
                    - current
                    type: object
                  lua:
                    description: |-
                      Lua is a script as Argo CD takes it: it reads the global obj, and returns a table with
                      status and message.
                    maxLength: 65536
                    minLength: 1
                    type: string
                type: object
                x-kubernetes-validations:
                - message: give exactly one of lua and cel
                  rule: has(self.lua) != has(self.cel)
              ignoreChanges:
                description: IgnoreChanges lists the paths whose change alone is never
                  gated, such as spec.replicas.
                items:
                  maxLength: 512
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              podSelector:
                description: |-
                  PodSelector is the path of the selector of the pods whose health is the object's own, as for a
                  Service. It holds a label selector, or a plain map of labels.
                maxLength: 512
                type: string
              podTemplate:
                description: |-
                  PodTemplate is the path of a workload's pod template. It gives the images for sameImages,
                  and tells rollbacks and restarts from rollouts.
                maxLength: 512
                type: string
              podTemplateFrom:
                description: |-
                  PodTemplateFrom is the path of a value with apiVersion, kind and name. Where it is set, the
                  workload runs the pod template of that object in its namespace, and a change is judged on that.
                maxLength: 512
                type: string
              provides:
                description: Provides names the object that borrows this one's health,
                  such as a Certificate's Secret.
                properties:
                  group:
                    description: Group is the API group, without a version. Leave
                      it out for core kinds such as Node.
                    maxLength: 253
                    pattern: ^[-a-z0-9.*]*$
                    type: string
                  kind:
                    description: Kind is spelled as in a manifest, such as Deployment.
                    maxLength: 63
                    minLength: 1
                    type: string
                  nameLabel:
                    description: NameLabel is the label that holds its name.
                    maxLength: 317
                    type: string
                  namePaths:
                    description: NamePaths lead to its name. The first that holds
                      one counts.
                    items:
                      maxLength: 512
                      type: string
                    maxItems: 8
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - kind
                type: object
                x-kubernetes-validations:
                - message: give exactly one of namePaths and nameLabel
                  rule: has(self.namePaths) != has(self.nameLabel)
              references:
                description: |-
                  References lists what an object of the kind relies on. Several entries may share a name;
                  together they replace the built-in entries of that name.
                items:
                  description: |-
                    Reference finds prerequisites in an object. Each value found is a name, or an object with name
                    and any of group (or apiGroup, or apiVersion), kind, namespace, sectionName (or part), port,
                    hostnames and weight. A value with "optional: true" is skipped.
                  properties:
                    causeOnly:
                      description: |-
                        CauseOnly keeps gates from judging the reference. It is followed only to explain the object's
                        own state, and does not make the kind one that is gated by default.
                      type: boolean
                    cel:
                      description: CEL sees object, and gives one value or a list
                        of them.
                      maxLength: 4096
                      minLength: 1
                      type: string
                    countZeroWeight:
                      description: |-
                        CountZeroWeight keeps a backend of weight 0, which is otherwise skipped. A weight that is
                        left out is then 0, not 1.
                      type: boolean
                    defaults:
                      description: Defaults fill in what a value leaves out.
                      properties:
                        emptyGroup:
                          description: |-
                            EmptyGroup makes the default group also replace a group of "", which otherwise means the
                            core group.
                          type: boolean
                        group:
                          description: Group of the target.
                          maxLength: 253
                          type: string
                        kind:
                          description: Kind of the target.
                          maxLength: 63
                          type: string
                        namespace:
                          description: Namespace of the target. The default is the
                            object's.
                          maxLength: 63
                          type: string
                        part:
                          description: Part of the target that the object relies on.
                          maxLength: 253
                          type: string
                      type: object
                    except:
                      description: Except lists the names that are skipped, such as
                        those of objects that always exist.
                      items:
                        maxLength: 253
                        type: string
                      maxItems: 16
                      type: array
                      x-kubernetes-list-type: atomic
                    grantOptionalIf:
                      description: |-
                        GrantOptionalIf keeps a lacking grant from being reported where a path in the object, such as
                        spec.parentRefs[].kind, leads to a given text.
                      properties:
                        equals:
                          description: Equals is the text.
                          maxLength: 256
                          minLength: 1
                          type: string
                        path:
                          description: Path is the field's name, with dots between
                            those of nested fields.
                          maxLength: 256
                          type: string
                      required:
                      - equals
                      - path
                      type: object
                    hostnamesPath:
                      description: HostnamesPath leads to the host names by which
                        the object selects the target's parts.
                      maxLength: 512
                      type: string
                    kinds:
                      description: |-
                        Kinds lists the kinds that the reference is meant to name besides the default; "*" stands
                        for any text. Those without one are watched. Outside the object's namespace, a target of any
                        other kind is judged only for a requester who may get it.
                      items:
                        description: GroupKind names a kind in all of its versions.
                        properties:
                          group:
                            description: Group is the API group, without a version.
                              Leave it out for core kinds such as Node.
                            maxLength: 253
                            pattern: ^[-a-z0-9.*]*$
                            type: string
                          kind:
                            description: Kind is spelled as in a manifest, such as
                              Deployment.
                            maxLength: 63
                            minLength: 1
                            type: string
                        required:
                        - kind
                        type: object
                      maxItems: 32
                      type: array
                      x-kubernetes-list-type: atomic
                    mayBeAbsent:
                      description: MayBeAbsent judges a target only if it exists.
                      type: boolean
                    name:
                      description: Name is what gates select the reference by.
                      maxLength: 63
                      pattern: ^[A-Za-z0-9][-A-Za-z0-9_.]*$
                      type: string
                    nameField:
                      description: NameField is the value's field that holds the name,
                        if that is not "name".
                      maxLength: 63
                      type: string
                    needsAttachment:
                      description: |-
                        NeedsAttachment reports a value of whose selected parts none admits the object. That warns at
                        most, unless a gate's references name "attachment".
                      type: boolean
                    needsGrant:
                      description: |-
                        NeedsGrant leaves a target in another namespace unread unless a ReferenceGrant there allows it.
                        A grant that is lacking warns at most, unless a gate's references name "grant".
                      type: boolean
                    needsPort:
                      description: |-
                        NeedsPort reports a value whose port is not among the ports that the target's script returns.
                        That warns at most, unless a gate's references name "port".
                      type: boolean
                    optIn:
                      description: |-
                        OptIn makes the reference warn at most, unless a gate's references name it. Where all of a kind's
                        references are such, requires and freezes reach it only if a gate's match.kinds names it.
                      type: boolean
                    path:
                      description: Path leads to the values, such as spec.lines[].factoryRef.
                      maxLength: 512
                      minLength: 1
                      type: string
                    perPart:
                      description: |-
                        PerPart says that the first list in the path holds this object's own named parts, so that
                        a target explains the failure of its part only.
                      type: boolean
                    role:
                      default: Parent
                      description: |-
                        Role is Parent if the object cannot work without the target, Backend if it sends traffic
                        to it, and Advisory, which never denies, if the target may be waiting for this object.
                      enum:
                      - Parent
                      - Backend
                      - Advisory
                      type: string
                    unless:
                      description: Unless is CEL that sees object and the value as
                        self. Where it is true, the value is skipped.
                      maxLength: 4096
                      type: string
                    unlessField:
                      description: UnlessField skips a value that has a given text
                        in one of its fields. It costs less than unless.
                      properties:
                        equals:
                          description: Equals is the text.
                          maxLength: 256
                          minLength: 1
                          type: string
                        path:
                          description: Path is the field's name, with dots between
                            those of nested fields.
                          maxLength: 256
                          type: string
                      required:
                      - equals
                      - path
                      type: object
                    weightField:
                      description: |-
                        WeightField is the value's field that holds its weight among the items of its list, if
                        that is not "weight".
                      maxLength: 63
                      type: string
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: give exactly one of path and cel
                    rule: has(self.path) != has(self.cel)
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              revisions:
                description: Revisions says where a workload keeps its past pod templates.
                  A change back to one is a rollback.
                properties:
                  group:
                    description: Group is the API group, without a version. Leave
                      it out for core kinds such as Node.
                    maxLength: 253
                    pattern: ^[-a-z0-9.*]*$
                    type: string
                  ignore:
                    description: Ignore lists the paths in a template that the controller
                      writes, such as a label with its hash.
                    items:
                      maxLength: 512
                      type: string
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                  kind:
                    description: Kind is spelled as in a manifest, such as Deployment.
                    maxLength: 63
                    minLength: 1
                    type: string
                  podTemplate:
                    description: PodTemplate is the path of the template in a revision.
                    maxLength: 512
                    minLength: 1
                    type: string
                  selector:
                    description: |-
                      Selector is the path, in the workload, of a label selector that all of its revisions match.
                      Without it, every object of the kind in the namespace is read.
                    maxLength: 512
                    type: string
                required:
                - kind
                - podTemplate
                type: object
              target:
                description: Target is the kind. In the group and the kind, "*" stands
                  for any text.
                properties:
                  group:
                    description: Group is the API group, without a version. Leave
                      it out for core kinds such as Node.
                    maxLength: 253
                    pattern: ^[-a-z0-9.*]*$
                    type: string
                  kind:
                    description: Kind is spelled as in a manifest, such as Deployment.
                    maxLength: 63
                    minLength: 1
                    type: string
                required:
                - kind
                type: object
            required:
            - target
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status says whether the rule is in effect.
            properties:
              conditions:
                description: Conditions holds Ready, with the reason when it is False.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
              unreadableResources:
                description: UnreadableResources are those that healthgate needs and
                  may not read, as RBAC names them.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
