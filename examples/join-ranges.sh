#!/usr/bin/env bash
# Renders one long clip as ranges, side by side, and joins them without encoding them again. A frame
# depends only on its time, so the joins do not show. SECONDS is the length of each range.
#   examples/join-ranges.sh OUT RANGES SECONDS [--PARAMETER VALUE]...
set -euo pipefail
out=${1:?the file to write} ranges=${2:?the number of ranges} seconds=${3:?whole seconds in each}
shift 3
[[ ! -e $out ]] || { echo "$out already exists" >&2; exit 2; }
extension=${out##*.}
case ${extension,,} in
  mp4 | m4v | mov | mkv | webm) codec=copy ;;
  y4m) codec=wrapped_avframe ;; # FFmpeg 5.1 cannot copy into Y4M. This loses nothing.
  *) echo "ranges can be joined in .mp4, .mov, .mkv, .webm or .y4m, not in $out" >&2; exit 2 ;;
esac
export LC_ALL=C

# The ranges stay until they are joined, so a run that is stopped can resume.
parts=$out.ranges
hazegen sweep "$@" --vary "start=0:$(((ranges - 1) * seconds)):$ranges" --duration "$seconds" \
  --out "$parts/{index}.$extension"

# Compressed audio cannot be joined without a click and a delay. So the audio, subtitles, metadata
# and frame times all come from a thumbnail of the whole clip, which is quick to make.
whole=$parts/whole.$extension
hazegen "$@" --start 0 --duration $((ranges * seconds)) --size 64x64 --quiet -y --out "$whole"

frame_times() {
  ffprobe -loglevel error -select_streams v:0 -show_entries packet=pts_time -of default=nw=1:nk=1 "file:$1" |
    sort -g | paste -sd ' '
}
frame_times "$whole" >"$parts/times.txt"
for ((i = 0; i < ranges; ++i)); do frame_times "$parts/$i.$extension"; done >>"$parts/times.txt"

# Each range starts when its first frame shows in the whole clip. The exception is a frame that a
# screen recording holds across a join, which is in both ranges.
awk -v seconds="$seconds" -v extension="$extension" '
  NR == 1 { frames = split($0, time); first = 1; next }
  {
    range = NR - 2; last = first + NF - 1
    misfit = (time[last] - time[first]) - ($NF - $1)
    held = range > 0 && (last > frames || misfit ^ 2 > 0.003 ^ 2 || time[first] >= (range + 1) * seconds)
    start = held ? range * seconds : time[first]
    if (range > 0) printf "duration %.6f\n", start - previous
    printf "file %d.%s\ninpoint %s\n", range, extension, $1
    previous = start; first += NF - held
  }' "$parts/times.txt" >"$parts/list.txt"

read -r first_frame _ <"$parts/times.txt"
reel=$(ffprobe -loglevel error -show_entries stream_tags=reel_name -of default=nw=1:nk=1 "file:$whole")
ffmpeg -nostdin -loglevel error -copyts -i "file:$whole" -itsoffset "$first_frame" -f concat -i "file:$parts/list.txt" \
  -map 1:v:0 -map '0:a?' -map '0:s?' -map '0:t?' -map_metadata 0 -metadata:s:v "reel_name=${reel%%$'\n'*}" \
  -codec "$codec" -strict unofficial "file:$out"
rm -r -- "$parts"
