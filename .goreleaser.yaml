# docs/installing.md says how a release is made. Nothing here publishes one.
version: 2
project_name: pcgd
dist: deploy/dist

env:
  - CGO_ENABLED=0
  - GOFLAGS=-trimpath

before:
  hooks:
    - sh deploy/stage.sh linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

builds:
  - &build
    id: linux-amd64
    main: ./cmd/pcgd
    targets: [linux_amd64_v1]
    flags: [-buildvcs=false] # its version depends on what the machine has built before
    ldflags: ['-s -w -X {{ .ModulePath }}/internal/mismatch.stamp=v{{ .Version }}']
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *build
    id: others
    targets: [linux_arm64_v8.0, darwin_amd64_v1, darwin_arm64_v8.0, windows_amd64_v1]
    skip: '{{ isEnvSet "PCGD_LINUX_AMD64_ONLY" }}'

# Owners, modes and times are stated, so that two builds of a commit are the same bytes.
archives:
  - name_template: "pcgd_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    builds_info: &program {owner: root, group: root, mode: 0755, mtime: "{{ .CommitDate }}"}
    files:
      - {src: LICENSE, info: &text {owner: root, group: root, mode: 0644, mtime: "{{ .CommitDate }}"}}
      - {src: README.md, info: *text}
      - {src: docs/*.md, info: *text}
      - {src: docs/pictures/*.jpg, info: *text}
      - {src: deploy/pcgd.service, info: *text}
      - {src: deploy/staged/THIRD-PARTY-NOTICES.txt, strip_parent: true, info: *text}
      - {src: deploy/staged/completions/*, dst: completions, info: *text}

nfpms:
  - formats: [deb]
    file_name_template: "pcgd_{{ .Version }}_{{ .Arch }}"
    maintainer: The pcgd authors
    section: games
    license: MIT
    description: |-
      deterministic world generator and match server
      pcgd builds game worlds from a recipe and a seed, the same bit for bit on
      every machine, and serves them to clients that rebuild and verify them.
    mtime: "{{ .CommitDate }}"
    scripts:
      postinstall: deploy/debian/postinst
      preremove: deploy/debian/prerm
    contents:
      - {src: deploy/staged/pcgd.service, dst: /usr/lib/systemd/system/pcgd.service, file_info: &file {mode: 0644}}
      - {src: deploy/staged/completions/pcgd.bash, dst: /usr/share/bash-completion/completions/pcgd, file_info: *file}
      - {src: deploy/staged/completions/_pcgd, dst: /usr/share/zsh/vendor-completions/_pcgd, file_info: *file}
      - {src: deploy/staged/completions/pcgd.fish, dst: /usr/share/fish/vendor_completions.d/pcgd.fish, file_info: *file}
      - {src: deploy/staged/copyright, dst: /usr/share/doc/pcgd/copyright, file_info: *file}
      - {src: README.md, dst: /usr/share/doc/pcgd/README.md, file_info: *file}
      - {src: docs/*.md, dst: /usr/share/doc/pcgd/docs/, file_info: *file}
      - {src: docs/pictures/*.jpg, dst: /usr/share/doc/pcgd/docs/pictures/, file_info: *file}

checksum:
  name_template: SHA256SUMS

snapshot:
  version_template: "{{ incpatch .Version }}-snapshot"

changelog:
  disable: true

release:
  disable: true
