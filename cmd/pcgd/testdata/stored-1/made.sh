#!/bin/bash
# How this folder was made from its hand-written recipes. Never run it here again:
# a later format gets a folder of its own.
set -euo pipefail
export PCGD_ADMIN_TOKEN=an-admin-token-for-tests
work=$(mktemp -d)

# The key is all zeros, and the test writes it again.
mkdir state
python3 -c 'import base64
print("-----BEGIN PRIVATE KEY-----")
print(base64.b64encode(bytes.fromhex("302e020100300506032b657004220420") + bytes(32)).decode())
print("-----END PRIVATE KEY-----")' >state/key.pem
chmod 600 state/key.pem
printf 'ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 1\n2 3\n' >"$work/mask.asc"

pcgd serve recipes/whole.hcl --seed 2 --state state --listen 127.0.0.1:0 --json >"$work/ready" 2>"$work/log" &
server=$!
trap 'kill $server 2>/dev/null || true' EXIT
for _ in $(seq 100); do [ -s "$work/ready" ] || sleep 0.2; done
member() { python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1"; }
at=$(member grpc <"$work/ready")
start=$(member match <"$work/ready")
edit() { pcgd edit "$at" "$@" --match "$start" --author ana; }

edit raise --at 100,100 --radius 30 --amount 3 --id hill
edit paint --at 100,100 --radius 20 --material rock
edit stamp --mask "$work/mask.asc" --stretch --at 200,300 --size 40 --height 2
edit plate --at 40,300 --size 30,20 --owner depot
edit corridor --at 40,300 --at 90,340 --width 8 --owner depot
edit dig --at 150,-2,200 --to 160,-4,200 --radius 3
edit fill --at 150,6,150 --radius 2 --material rock
edit crater --at 220,60 --radius 20 --depth 2
edit undo
pcgd match token "$at" "$start" ana --ttl 720h >token
# No token lasts for good, so this is the same one, sealed again to expire in 2200.
python3 -c 'import base64, hmac, re
text = lambda b: base64.urlsafe_b64encode(b).rstrip(b"=")
grant = base64.urlsafe_b64decode(open("token").read().split(".")[1] + "==")
body = text(re.sub(rb"\"e\":\d+", b"\"e\":7258118400", grant))
secret = hmac.digest(bytes(32), b"pcgd player tokens", "sha256")
open("token", "wb").write(b"pcgd1." + body + b"." + text(hmac.digest(secret, body, "sha256")) + b"\n")'
pcgd join "$at" --token-file token -o world --no-cache
pcgd export world --format offsets -o recipes/hand.pcgoffsets

pcgd freeze recipes/plain.hcl --no-report
pcgd recipe add "$at" recipes/plain.hcl
pcgd match create "$at" plain --id endless --seed 7
pcgd match create "$at" plain --id hidden --seed 8 --hide-recipe
pcgd join "$at" --match hidden --token "$PCGD_ADMIN_TOKEN" -o hidden --no-cache
pcgd edit "$at" dig --at 60,-2,60 --radius 4 --match endless --author bo
pcgd sweep recipes/plain.hcl --seeds 1..2 -o sweep

kill $server
wait $server
gzip -9n state/state.db
rm state/key.pem
find . -name preview.png -delete
