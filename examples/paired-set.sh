#!/usr/bin/env bash
# Builds pairs of hazed and clean crops from a folder of photos, with the flow, its inverse and the
# map of where those are valid. Run it again to resume, or with a larger count to add to the set.
# The haze is a long lens through weak to strong turbulence, unless flags describe another.
#   examples/paired-set.sh photos set 1000
#   examples/paired-set.sh photos set 1000 512x512 --haze fbm --vary strength=1px:4px
set -euo pipefail

if (($# < 3)); then
  echo "usage: $0 PHOTOS SET COUNT [WxH [FLAG...]]" >&2
  exit 2
fi
haze=("${@:5}")
((${#haze[@]} > 0)) || haze=(--haze atmosphere --vary cn2=1e-16:2e-15:log)

# --vary gives commas and wildcards a meaning, and an output's name gives braces one.
photos=$(printf %s "$1" | sed 's/[][*?\\,]/\\&/g')
set=$(printf %s "$2" | sed 's/[{}]/&&/g')

hazegen sweep --samples "$3" --vary "input=$photos/*" --vary seed=0:4294967295 "${haze[@]}" \
  --crop "${4:-256x256}" --vary crop-x=0:1 --vary crop-y=0:1 \
  --frames 1 --channels rgb --bit-depth 8 \
  --out "$set/hazed/{index}.png" --clean-out "$set/clean/{index}.png" \
  --flow-out "$set/flow/{index}.flo" --inverse-flow-out "$set/inverse/{index}.flo" \
  --valid-out "$set/valid/{index}.png"
