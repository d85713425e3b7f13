#!/bin/sh
# Makes the README's pictures: each example from above, and in an oblique view.
#
#   sh docs/pictures/make.sh [EXAMPLE]...
set -eu
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/pcgd" ./cmd/pcgd

[ $# -gt 0 ] || set -- alpine plain canyon island dunes volcanic endless caves
for name; do
	# X,Z,HEADING,HEIGHT
	case $name in
	alpine) eye=800,350,160,260 ;;
	plain) eye=300,1750,45,170 ;;
	dunes) eye=450,1600,45,170 ;;
	volcanic) eye=20,1750,55,620 ;;
	island) eye=120,1950,45,380 ;;
	endless) eye=3700,3300,312,420 ;;
	*) eye=200,1900,45,350 ;;
	esac
	"$work/pcgd" build "examples/$name.hcl" -o "$work/world" >/dev/null
	"$work/pcgd" draw "$work/world" -o "docs/pictures/$name.jpg"
	if [ "$name" = caves ]; then
		"$work/pcgd" draw "$work/world" --route -32,0,6 -o docs/pictures/caves-view.jpg
		"$work/pcgd" draw "$work/world" --route 20 -o docs/pictures/caves-inside.jpg
	else
		"$work/pcgd" draw "$work/world" --eye "$eye" -o "docs/pictures/$name-view.jpg"
	fi
done
