# See "Releasing" in docs/development.md.
version: 2
project_name: healthgate
dist: dist/release

env:
  - CGO_ENABLED=0
  - IMAGE_REPOSITORY={{ envOrDefault "IMAGE_REPOSITORY" "localhost/healthgate" }}

before:
  hooks:
    - hack/package-chart.sh {{ .Version }} {{ .Env.IMAGE_REPOSITORY }} dist/chart

builds:
  - id: webhook
    main: ./cmd/webhook
    binary: healthgate
    goos: [linux]
    goarch: &architectures [amd64, arm64]
    flags: &flags [-trimpath]
    ldflags: &ldflags ["-s -w -X github.com/healthgate/healthgate/internal/version.Version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - id: plugin
    main: ./cmd/kubectl-healthgate
    binary: kubectl-healthgate
    goos: [linux, darwin, windows]
    goarch: *architectures
    flags: *flags
    ldflags: *ldflags
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - id: webhook
    ids: [webhook]
    name_template: healthgate_{{ .Version }}_{{ .Os }}_{{ .Arch }}
    files: [LICENSE]
  - id: plugin
    ids: [plugin]
    name_template: kubectl-healthgate_{{ .Version }}_{{ .Os }}_{{ .Arch }}
    format_overrides: [{goos: windows, formats: [zip]}]
    files:
      - LICENSE
      - {src: hack/kubectl_complete-healthgate, strip_parent: true}

dockers:
  - ids: [webhook]
    goarch: amd64
    use: buildx
    image_templates: ["{{ .Env.IMAGE_REPOSITORY }}:v{{ .Version }}-amd64"]
    build_flag_templates: [--platform=linux/amd64, --build-arg=PROGRAM=healthgate, --provenance=false]
  - ids: [webhook]
    goarch: arm64
    use: buildx
    image_templates: ["{{ .Env.IMAGE_REPOSITORY }}:v{{ .Version }}-arm64"]
    build_flag_templates: [--platform=linux/arm64, --build-arg=PROGRAM=healthgate, --provenance=false]

docker_manifests:
  - name_template: "{{ .Env.IMAGE_REPOSITORY }}:v{{ .Version }}"
    image_templates:
      - "{{ .Env.IMAGE_REPOSITORY }}:v{{ .Version }}-amd64"
      - "{{ .Env.IMAGE_REPOSITORY }}:v{{ .Version }}-arm64"

krews:
  - name: healthgate
    ids: [plugin]
    homepage: https://github.com/healthgate/healthgate
    url_template: https://github.com/healthgate/healthgate/releases/download/{{ .Tag }}/{{ .ArtifactName }}
    short_description: Check the health of what an object relies on
    description: |
      Shows which prerequisite of an object is unhealthy and why, checks manifests
      against healthgate's gates before you apply them, and waits until they would pass.
    # The manifest is written below dist/release/krew, to be submitted to an index by hand.
    skip_upload: true

checksum:
  extra_files: &chart [{glob: dist/chart/*.tgz}]

release:
  github: {owner: healthgate, name: healthgate}
  draft: true
  extra_files: *chart
