#!/bin/sh
# Generates what a release holds beside the program, in deploy/staged. goreleaser runs this first.
# The arguments are the release's platforms.
set -eu
cd "$(dirname "$0")/.."
out=deploy/staged
rm -rf $out
mkdir -p $out/completions

go -C tools run ./notices -C ../cmd/pcgd -web ../internal/studio/web "$@" >$out/THIRD-PARTY-NOTICES.txt
{
  cat LICENSE
  echo
  cat $out/THIRD-PARTY-NOTICES.txt
} >$out/copyright

for pair in bash:pcgd.bash zsh:_pcgd fish:pcgd.fish powershell:pcgd.ps1; do
  go run ./cmd/pcgd completion "${pair%:*}" >"$out/completions/${pair#*:}"
done

sed 's|/usr/local/bin/pcgd|/usr/bin/pcgd|' deploy/pcgd.service >$out/pcgd.service
