#!/bin/sh
# Makes the pictures of the studio. It needs chromium, and "npm ci" in internal/studio/web.
#
#   sh docs/pictures/studio.sh
set -eu
cd "$(dirname "$0")/../.."
chromium=$(command -v chromium) || { echo "install chromium" >&2; exit 1; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/pcgd" ./cmd/pcgd
# With an empty cache, every stage shows its time.
PCGD_CACHE_DIR="$work/cache" node internal/studio/web/test/picture.js "$work/pcgd" "$chromium" examples/alpine.hcl eye=800,350,160,260 docs/pictures/studio.jpg
PCGD_CACHE_DIR="$work/cache" node internal/studio/web/test/sculpted.js "$work/pcgd" "$chromium" examples/alpine.hcl docs/pictures/sculpting.jpg
PCGD_CACHE_DIR="$work/cache" node internal/studio/web/test/picture.js "$work/pcgd" "$chromium" examples/caves.hcl route=70 docs/pictures/studio-cave.jpg
