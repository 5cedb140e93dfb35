---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.21.0
  name: healthhistories.healthgate.dev
spec:
  group: healthgate.dev
  names:
    kind: HealthHistory
    listKind: HealthHistoryList
    plural: healthhistories
    shortNames:
    - hh
    singular: healthhistory
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .target.kind
      name: Kind
      type: string
    - jsonPath: .count
      name: Objects
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          HealthHistory is what healthgate remembers of the objects of one kind in one namespace. Only
          healthgate writes it. One that is deleted or changed is written again.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          checksum:
            description: Checksum covers the objects. A history that does not match
              it is ignored.
            type: string
          clusterScoped:
            description: ClusterScoped says that the objects have no namespace. Their
              history is in healthgate's own.
            type: boolean
          count:
            description: Count is the number of objects.
            format: int32
            type: integer
          format:
            description: Format is the version of the content. A history in an unknown
              format is ignored.
            format: int32
            type: integer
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
          objects:
            items:
              description: ObjectHistory is the past of one object, and of those that
                had its name before.
              properties:
                adjusting:
                  description: Adjusting is when a Healthy object began to catch up
                    with a change outside its spec, such as scaling.
                  format: date-time
                  type: string
                changes:
                  description: Changes are the last phases before the present one,
                    oldest first.
                  items:
                    description: PhaseChange is the beginning of a phase.
                    properties:
                      at:
                        format: date-time
                        type: string
                      phase:
                        description: |-
                          Phase is a status, except that a failure is Failing, or Impaired where the object still serves,
                          both before and after its deadline.
                        type: string
                    required:
                    - phase
                    type: object
                  type: array
                  x-kubernetes-list-type: atomic
                degradedAt:
                  description: DegradedAt is when the present failure counts.
                  format: date-time
                  type: string
                deleted:
                  description: Deleted is set once the object is gone.
                  format: date-time
                  type: string
                failedSince:
                  description: FailedSince is when the last failure began, while a
                    relapse would continue it.
                  format: date-time
                  type: string
                name:
                  type: string
                parts:
                  description: Parts holds the clocks that differ from the object's
                    own.
                  items:
                    description: PartClock is the clock of a named part.
                    properties:
                      degradedAt:
                        description: DegradedAt is when the present failure counts.
                        format: date-time
                        type: string
                      failedSince:
                        description: FailedSince is when the last failure began, while
                          a relapse would continue it.
                        format: date-time
                        type: string
                      name:
                        type: string
                      phase:
                        description: |-
                          Phase is a status, except that a failure is Failing, or Impaired where the object still serves,
                          both before and after its deadline.
                        type: string
                      since:
                        format: date-time
                        type: string
                    required:
                    - name
                    type: object
                  type: array
                  x-kubernetes-list-type: atomic
                phase:
                  description: |-
                    Phase is a status, except that a failure is Failing, or Impaired where the object still serves,
                    both before and after its deadline.
                  type: string
                since:
                  format: date-time
                  type: string
                soaks:
                  items:
                    description: Soak tells how long an image has run Healthy in a
                      workload.
                    properties:
                      current:
                        description: Current says that the pod template has the image.
                        type: boolean
                      firstSeen:
                        format: date-time
                        type: string
                      image:
                        type: string
                      seconds:
                        description: Seconds is the length of the longest run that
                          has ended, and Until is when the last one ended.
                        format: int64
                        type: integer
                      since:
                        description: Since is when the present run began, if there
                          is one.
                        format: date-time
                        type: string
                      until:
                        format: date-time
                        type: string
                    required:
                    - image
                    type: object
                  type: array
                  x-kubernetes-list-type: atomic
                spec:
                  description: Spec is a digest of the present spec, which has not
                    changed after SpecSince.
                  type: string
                specSince:
                  format: date-time
                  type: string
                uid:
                  description: UID is a digest of the object's UID.
                  type: string
                versions:
                  description: Versions are the specs that the object has had, the
                    present one last.
                  items:
                    description: Version is one spec of an object.
                    properties:
                      firstSeen:
                        format: date-time
                        type: string
                      healthy:
                        description: Healthy says that the object has been Healthy
                          under this spec. HealthyUntil is set once that has ended.
                        type: boolean
                      healthyUntil:
                        format: date-time
                        type: string
                      pods:
                        description: Digest is a short hash.
                        type: string
                      spec:
                        description: Digest is a short hash.
                        type: string
                      template:
                        description: Template and Pods are digests of a workload's
                          pod template, and of the pod spec in it.
                        type: string
                    type: object
                  type: array
                  x-kubernetes-list-type: atomic
                wasHealthy:
                  description: WasHealthy says that the object has served under its
                    present spec.
                  type: boolean
              required:
              - name
              type: object
            maxItems: 2000
            type: array
            x-kubernetes-list-type: atomic
          target:
            description: Target is the kind of the objects.
            properties:
              group:
                description: Group is the API group, without a version. Leave it out
                  for core kinds such as Node.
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
        - checksum
        - count
        - format
        - objects
        - target
        type: object
    served: true
    storage: true
    subresources: {}
