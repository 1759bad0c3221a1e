#!/usr/bin/env bash
# Renders one long clip as ranges, side by side, and joins them without encoding them again. A frame
# depends only on its time, so the joins do not show. SECONDS is the length of each range.
#   examples/join-ranges.sh OUT RANGES SECONDS [--PARAMETER VALUE]...
set -euo pipefail
out=${1:?the file to write} ranges=${2:?the number of ranges} seconds=${3:?whole seconds in each}
shift 3
[[ ! -e $out ]] || { echo "$out already exists" >&2; exit 2; }

# The ranges stay until they are joined, so a run that is stopped can resume.
parts=$out.ranges
extension=${out##*.}
hazegen sweep "$@" --vary "start=0:$(((ranges - 1) * seconds)):$ranges" --duration "$seconds" \
  --out "$parts/{index}.$extension"

for ((i = 0; i < ranges; ++i)); do echo "file $i.$extension"; done >"$parts/list.txt"
ffmpeg -nostdin -loglevel error -f concat -i "file:$parts/list.txt" -codec copy "file:$out"
rm -r -- "$parts"
