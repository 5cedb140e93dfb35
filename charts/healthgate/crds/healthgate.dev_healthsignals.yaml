---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.21.0
  name: healthsignals.healthgate.dev
spec:
  group: healthgate.dev
  names:
    kind: HealthSignal
    listKind: HealthSignalList
    plural: healthsignals
    singular: healthsignal
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.count
      name: Series
      type: integer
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
        description: HealthSignal gives a health to something outside the cluster,
          so that a gate can require it.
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
            description: Spec says what to ask, and how often.
            properties:
              credentialsSecret:
                description: |-
                  CredentialsSecret names a Secret in healthgate's namespace, labelled healthgate.dev/credentials=true,
                  with a token or a username and password, and optionally ca.crt.
                maxLength: 253
                type: string
              interval:
                default: 30s
                description: Interval is the time between polls.
                maxLength: 32
                type: string
                x-kubernetes-validations:
                - message: must be a duration from 1s to 1h
                  rule: duration(self) >= duration('1s') && duration(self) <= duration('1h')
              prometheus:
                description: Prometheus is the server to ask, and the query.
                properties:
                  partLabel:
                    description: PartLabel splits the series into parts, one for each
                      value of this label.
                    maxLength: 253
                    type: string
                  query:
                    description: Query is PromQL that gives an instant vector.
                    maxLength: 4096
                    minLength: 1
                    type: string
                  url:
                    description: URL is the server's address, without /api/v1.
                    maxLength: 2048
                    type: string
                required:
                - query
                - url
                type: object
                x-kubernetes-validations:
                - message: url must be http or https, with no user, password or query;
                    credentials go in credentialsSecret
                  rule: self.url.matches('^https?://[^@?#]+$')
            required:
            - prometheus
            type: object
          status:
            description: Status holds the last answer.
            properties:
              conditions:
                description: Conditions holds Ready, which is False if the last poll
                  failed.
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
              count:
                description: Count is the number of series.
                format: int64
                type: integer
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
              parts:
                description: Parts holds the values of partLabel that have series.
                items:
                  description: SignalPart holds the series that share a value of partLabel.
                  properties:
                    count:
                      description: Count is the number of series.
                      format: int64
                      type: integer
                    name:
                      description: Name is the label's value. It is empty for series
                        that lack the label.
                      type: string
                    series:
                      description: Series holds the first few of their distinct names.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    since:
                      description: Since is when the count last became zero, or last
                        ceased to be.
                      format: date-time
                      type: string
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              series:
                description: Series holds the first few of their distinct names.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              since:
                description: Since is when the count last became zero, or last ceased
                  to be.
                format: date-time
                type: string
              validUntil:
                description: ValidUntil is three intervals after the last poll. From
                  then on the signal is Unknown.
                format: date-time
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
