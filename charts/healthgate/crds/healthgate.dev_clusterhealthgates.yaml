---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.21.0
  name: clusterhealthgates.healthgate.dev
spec:
  group: healthgate.dev
  names:
    categories:
    - healthgate
    kind: ClusterHealthGate
    listKind: ClusterHealthGateList
    plural: clusterhealthgates
    shortNames:
    - chg
    singular: clusterhealthgate
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.actions.degraded
      name: Degraded
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=='Ready')].message
      name: Status
      type: string
    - jsonPath: .status.heldUp
      name: Held up
      priority: 1
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: ClusterHealthGate warns about or denies changes to objects whose
          prerequisites are unhealthy.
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
            default: {}
            description: Spec says which changes are gated, and how. Every field is
              optional.
            properties:
              actions:
                default: {}
                description: Actions says what to do about a prerequisite in each
                  state.
                properties:
                  degraded:
                    default: Deny
                    description: Degraded is for a prerequisite that has failed.
                    enum:
                    - Deny
                    - Warn
                    - Audit
                    - Allow
                    type: string
                  impaired:
                    default: Warn
                    description: Impaired is for a prerequisite that is Degraded but
                      still does its job.
                    enum:
                    - Deny
                    - Warn
                    - Audit
                    - Allow
                    type: string
                  missing:
                    default: Warn
                    description: Missing is for a prerequisite that does not exist.
                    enum:
                    - Deny
                    - Warn
                    - Audit
                    - Allow
                    type: string
                  progressing:
                    default: Warn
                    description: Progressing is for a prerequisite that is on its
                      way.
                    enum:
                    - Deny
                    - Warn
                    - Audit
                    - Allow
                    type: string
                  suspended:
                    default: Warn
                    description: Suspended is for a prerequisite that someone has
                      paused.
                    enum:
                    - Deny
                    - Warn
                    - Audit
                    - Allow
                    type: string
                  unknown:
                    default: Warn
                    description: Unknown is for a prerequisite whose script fails,
                      or that may not be read.
                    enum:
                    - Deny
                    - Warn
                    - Audit
                    - Allow
                    type: string
                type: object
              degradedFor:
                description: DegradedFor is how old a failure must be to count; a
                  younger one is treated as Progressing.
                maxLength: 32
                type: string
                x-kubernetes-validations:
                - message: must be a duration such as 90s, 5m or 1h30m
                  rule: self.matches('^([0-9]+([.][0-9]+)?(ms|s|m|h))+$')
              exempt:
                description: Exempt names the requesters that this gate lets pass.
                properties:
                  groups:
                    description: Groups are group names.
                    items:
                      type: string
                    maxItems: 128
                    type: array
                    x-kubernetes-list-type: atomic
                  users:
                    description: Users are user names, such as system:serviceaccount:velero:velero.
                    items:
                      type: string
                    maxItems: 128
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              freezes:
                description: Freezes are times in which every matched change takes
                  the degraded action.
                items:
                  description: 'Freeze is a time in which the gate takes its degraded
                    action on every change: once, or on a schedule.'
                  properties:
                    duration:
                      description: Duration is how long a scheduled freeze lasts.
                      maxLength: 32
                      type: string
                      x-kubernetes-validations:
                      - message: must be a duration such as 30m or 63h
                        rule: self.matches('^([0-9]+([.][0-9]+)?(ms|s|m|h))+$')
                    from:
                      description: From is when a single freeze begins. Without it,
                        it has begun.
                      format: date-time
                      type: string
                    reason:
                      description: Reason is shown to whoever is held.
                      maxLength: 256
                      type: string
                    schedule:
                      description: Schedule says when the freeze begins, in the five
                        fields of a CronJob.
                      maxLength: 128
                      minLength: 1
                      type: string
                    timeZone:
                      description: TimeZone is that of the schedule, such as Europe/Berlin.
                        The default is UTC.
                      maxLength: 64
                      type: string
                    until:
                      description: Until is when a single freeze ends.
                      format: date-time
                      type: string
                  type: object
                  x-kubernetes-validations:
                  - message: give either schedule and duration, with timeZone if need
                      be, or until, with from if need be
                    rule: 'has(self.schedule) ? has(self.duration) && !has(self.from)
                      && !has(self.until) : has(self.until) && !has(self.duration)
                      && !has(self.timeZone)'
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              match:
                description: Match selects the objects whose changes are gated.
                properties:
                  conditions:
                    description: Conditions are CEL expressions that must all be true.
                    items:
                      description: MatchCondition is a named CEL expression.
                      properties:
                        expression:
                          description: Expression sees object, oldObject (null on
                            create) and request, and gives a bool.
                          maxLength: 4096
                          minLength: 1
                          type: string
                        name:
                          description: Name identifies the condition in messages.
                          maxLength: 63
                          minLength: 1
                          type: string
                      required:
                      - expression
                      - name
                      type: object
                    maxItems: 16
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  kinds:
                    description: Kinds to gate. The default is every kind that has
                      references.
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
                          description: Kind is spelled as in a manifest, such as Deployment.
                          maxLength: 63
                          minLength: 1
                          type: string
                      required:
                      - kind
                      type: object
                    maxItems: 128
                    type: array
                    x-kubernetes-list-type: atomic
                    x-kubernetes-validations:
                    - message: a gate names its kinds without wildcards
                      rule: self.all(k, !k.kind.contains('*') && !(has(k.group) &&
                        k.group.contains('*')))
                  namespaceSelector:
                    description: |-
                      NamespaceSelector selects by the labels of the object's namespace. A gate that has one
                      never matches a cluster-scoped object.
                    properties:
                      matchExpressions:
                        description: matchExpressions is a list of label selector
                          requirements. The requirements are ANDed.
                        items:
                          description: |-
                            A label selector requirement is a selector that contains values, a key, and an operator that
                            relates the key and values.
                          properties:
                            key:
                              description: key is the label key that the selector
                                applies to.
                              type: string
                            operator:
                              description: |-
                                operator represents a key's relationship to a set of values.
                                Valid operators are In, NotIn, Exists and DoesNotExist.
                              type: string
                            values:
                              description: |-
                                values is an array of string values. If the operator is In or NotIn,
                                the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                the values array must be empty. This array is replaced during a strategic
                                merge patch.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          - operator
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: |-
                          matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                          map is equivalent to an element of matchExpressions, whose key field is "key", the
                          operator is "In", and the values array contains only "value". The requirements are ANDed.
                        type: object
                    type: object
                    x-kubernetes-map-type: atomic
                  objectSelector:
                    description: ObjectSelector selects by the labels of the old or
                      the new object.
                    properties:
                      matchExpressions:
                        description: matchExpressions is a list of label selector
                          requirements. The requirements are ANDed.
                        items:
                          description: |-
                            A label selector requirement is a selector that contains values, a key, and an operator that
                            relates the key and values.
                          properties:
                            key:
                              description: key is the label key that the selector
                                applies to.
                              type: string
                            operator:
                              description: |-
                                operator represents a key's relationship to a set of values.
                                Valid operators are In, NotIn, Exists and DoesNotExist.
                              type: string
                            values:
                              description: |-
                                values is an array of string values. If the operator is In or NotIn,
                                the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                the values array must be empty. This array is replaced during a strategic
                                merge patch.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                          required:
                          - key
                          - operator
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: |-
                          matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                          map is equivalent to an element of matchExpressions, whose key field is "key", the
                          operator is "In", and the values array contains only "value". The requirements are ANDed.
                        type: object
                    type: object
                    x-kubernetes-map-type: atomic
                type: object
              message:
                description: 'Message is added to each warning and denial: a runbook''s
                  address, or whom to call.'
                maxLength: 512
                type: string
              onUpdate:
                default: AnyChange
                description: |-
                  OnUpdate says which updates can be denied: AnyChange, or NewReferences, under which what
                  the old object already relied on only warns.
                enum:
                - AnyChange
                - NewReferences
                type: string
              references:
                description: |-
                  References names the object's own references to judge, such as parent, backend, crd or
                  depends-on; "*" is all of them. The default is all without requires and freezes, and none with either.
                items:
                  maxLength: 63
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              requires:
                description: Requires lists further prerequisites of every matched
                  object.
                items:
                  description: |-
                    Requirement names one prerequisite, or a set of them. With healthyFor, minHealthy or sameImages
                    it is strict: whatever falls short of it takes the degraded action.
                  properties:
                    group:
                      description: Group is the API group, without a version. Leave
                        it out for core kinds such as Node.
                      maxLength: 253
                      pattern: ^[-a-z0-9.*]*$
                      type: string
                    healthyFor:
                      description: HealthyFor is how long the prerequisite must have
                        been Healthy. With sameImages, it is the images that must
                        have run for that long.
                      maxLength: 32
                      type: string
                      x-kubernetes-validations:
                      - message: must be a duration such as 90s, 30m or 1h30m
                        rule: self.matches('^([0-9]+([.][0-9]+)?(ms|s|m|h))+$')
                    kind:
                      description: Kind is spelled as in a manifest, such as Deployment.
                      maxLength: 63
                      minLength: 1
                      type: string
                    minHealthy:
                      anyOf:
                      - type: integer
                      - type: string
                      description: |-
                        MinHealthy is how many of the selected objects must be Healthy: a count, or a percentage,
                        which is rounded up. The default is all of them.
                      pattern: ^(100|[0-9]{1,2})%$
                      x-kubernetes-int-or-string: true
                    name:
                      description: Name of the prerequisite.
                      maxLength: 253
                      minLength: 1
                      type: string
                    nameExpression:
                      description: NameExpression is CEL that gives the name. It sees
                        object, oldObject and request.
                      maxLength: 4096
                      minLength: 1
                      type: string
                    namespace:
                      description: Namespace of the prerequisite. The default is the
                        changed object's.
                      maxLength: 63
                      type: string
                    namespaceExpression:
                      description: |-
                        NamespaceExpression is CEL that gives the namespace. It sees object, oldObject and request.
                        A HealthGate has none.
                      maxLength: 4096
                      minLength: 1
                      type: string
                    partExpression:
                      description: PartExpression is CEL that names the one part of
                        the prerequisite that counts. A HealthGate has none.
                      maxLength: 4096
                      type: string
                    sameImages:
                      description: SameImages demands that the prerequisite runs the
                        images being rolled out.
                      type: boolean
                    selector:
                      description: Selector selects the prerequisites by label.
                      properties:
                        matchExpressions:
                          description: matchExpressions is a list of label selector
                            requirements. The requirements are ANDed.
                          items:
                            description: |-
                              A label selector requirement is a selector that contains values, a key, and an operator that
                              relates the key and values.
                            properties:
                              key:
                                description: key is the label key that the selector
                                  applies to.
                                type: string
                              operator:
                                description: |-
                                  operator represents a key's relationship to a set of values.
                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                type: string
                              values:
                                description: |-
                                  values is an array of string values. If the operator is In or NotIn,
                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                  the values array must be empty. This array is replaced during a strategic
                                  merge patch.
                                items:
                                  type: string
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - key
                            - operator
                            type: object
                          type: array
                          x-kubernetes-list-type: atomic
                        matchLabels:
                          additionalProperties:
                            type: string
                          description: |-
                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                            operator is "In", and the values array contains only "value". The requirements are ANDed.
                          type: object
                      type: object
                      x-kubernetes-map-type: atomic
                  required:
                  - kind
                  type: object
                  x-kubernetes-validations:
                  - message: give exactly one of name, nameExpression and selector
                    rule: '[has(self.name), has(self.nameExpression), has(self.selector)].exists_one(given,
                      given)'
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
            type: object
          status:
            default:
              observedGeneration: -1
            description: Status says whether the gate is in effect.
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
              freeze:
                description: Freeze is the present freeze, or else the next.
                properties:
                  active:
                    description: Active says that it has begun.
                    type: boolean
                  from:
                    description: From is when it begins, unless it has.
                    format: date-time
                    type: string
                  reason:
                    type: string
                  until:
                    description: Until is when it ends. It is left out if the schedules
                      leave no gap that healthgate could find.
                    format: date-time
                    type: string
                required:
                - active
                type: object
              heldUp:
                description: HeldUp counts the stored objects whose next change the
                  gate would deny or warn about.
                format: int64
                type: integer
              installation:
                description: |-
                  Installation repeats the settings that hold for every gate, so that whoever may
                  read a gate can predict its answers.
                properties:
                  exempt:
                    description: Exempt names the requesters that no gate applies
                      to.
                    properties:
                      groups:
                        description: Groups are group names.
                        items:
                          type: string
                        maxItems: 128
                        type: array
                        x-kubernetes-list-type: atomic
                      users:
                        description: Users are user names, such as system:serviceaccount:velero:velero.
                        items:
                          type: string
                        maxItems: 128
                        type: array
                        x-kubernetes-list-type: atomic
                    type: object
                  namespace:
                    description: Namespace is where healthgate runs. Nothing in it
                      is gated.
                    type: string
                  warnOnly:
                    description: WarnOnly turns every denial into a warning.
                    type: boolean
                type: object
              kinds:
                description: Kinds are the gate's kinds that the API server sends
                  to the webhook, as Kind.group.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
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
        type: object
    served: true
    storage: true
    subresources:
      status: {}
