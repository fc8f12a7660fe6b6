# The build script runs nfpm in a folder that holds every src below.
name: cthulhoid
version: ${VERSION}
arch: ${ARCH}
section: mail
priority: optional
maintainer: Cthulhoid maintainers <maintainers@example.org>
description: |
  play-by-email judge for Cthulhoid and standard Diplomacy
  Runs games from an ordinary mailbox: it reads orders, keeps the deadlines,
  and mails each player a report with a map. It also rolls dice and keeps
  sheets for 1-2-3 Cthulhu and Call of Cthulhu.
depends: [adduser, ca-certificates]
umask: 0o022
contents:
  - {src: cthulhoid, dst: /usr/bin/cthulhoid, file_info: {mode: 0o755}}
  - {src: cthulhoid.service, dst: /usr/lib/systemd/system/cthulhoid.service}
  - {src: cthulhoid.1.gz, dst: /usr/share/man/man1/cthulhoid.1.gz}
  - {src: completion.bash, dst: /usr/share/bash-completion/completions/cthulhoid}
  - {src: completion.zsh, dst: /usr/share/zsh/vendor-completions/_cthulhoid}
  - {src: completion.fish, dst: /usr/share/fish/vendor_completions.d/cthulhoid.fish}
  - {src: cthulhoid.toml, dst: /usr/share/doc/cthulhoid/examples/cthulhoid.toml}
  - {src: docs/*, dst: /usr/share/doc/cthulhoid/}
scripts:
  postinstall: postinst
  preremove: prerm
  postremove: postrm
