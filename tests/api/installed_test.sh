#!/usr/bin/env bash
# Installs a build, moves the tree, and uses each part of it as a user would.
#   installed_test.sh BUILD_FOLDER
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR

cmake --install "$1" --prefix "$scratch/first" >/dev/null
cd "$scratch"
mv first 'moved tree'
prefix="$scratch/moved tree"
[[ $("$prefix/bin/hazegen" --version) == 'hazegen '[0-9]*.* ]]

# The libraries export the API and nothing else, and their headers need no other library's.
api=$(cat "$prefix"/include/hazegen/* | grep -oP '(class|struct) HAZEGEN_API \K\w+|^HAZEGEN_API.*? \K\w+(?=\()' |
  paste -sd '|')
symbols=$(nm --dynamic --defined-only --demangle "$prefix"/lib*/libhazegen{,-engine}.so | grep -E '^[0-9a-f]+ ')
[[ $symbols == *hazegen::render_clip* ]]
[[ $(grep -cvE "^\w+ \w (\w+( name)? for )?hazegen::($api)\b" <<<"$symbols" || true) == 0 ]]
[[ $(cat "$prefix"/include/hazegen/* | grep '^#include' | grep -cvE '<\w+>|"hazegen/' || true) == 0 ]]

cmake -S "$root/examples/library" -B examples -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build examples
[[ $(examples/tour 2>/dev/null) == *'wrote 30 frames' && -s scene.ppm && -s stripes.ppm ]]
[[ $(examples/time_api 64 36 2) == *apply_fps* ]]
[[ $(examples/time_engine 64 36 2) == *image_changing_fps* ]]

# The engine, and a program that links it alone, need neither FFmpeg nor oneTBB.
examples/host_engine
[[ -s hazed.pgm ]]
needed=$(ldd examples/host_engine)
[[ $needed == *"$prefix"/lib*/libhazegen-engine.so* ]]
[[ $(grep -cE 'lib(av|sw|tbb|hazegen\.)' <<<"$needed" || true) == 0 ]]

# The examples of 0.1.0, as they were released.
cmake -S "$root/tests/api/library-0.1.0" -B old -G Ninja -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
cmake --build old
[[ $(cd old && ./tour 2>/dev/null) == *'wrote 30 frames' && -s old/scene.ppm && -s old/stripes.ppm ]]
[[ $(old/time_api 64 36 2) == *apply_fps* ]]

manual=$(groff -man -Tascii -P-cbou -ww "$prefix/share/man/man1/hazegen.1" 2>warnings)
[[ ! -s warnings && $manual == *'--boil-time TIME'* && $manual == *'--shard I/N'* ]]

offers() {
  COMP_WORDS=(hazegen "$@") COMP_CWORD=$#
  _hazegen
  echo "${COMPREPLY[*]}"
}
# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/hazegen"
[[ $(offers swe) == sweep ]]
[[ $(offers --no-lo) == --no-loop ]]
[[ $(offers --haze = vo) == voronoi ]]
[[ $(offers --preset suns) == sunset ]]
[[ $(offers --input desert) == desert.mp4 ]]
[[ $(offers sweep --shar) == --shard && -z $(offers --shar) ]]

zsh -n "$prefix/share/zsh/site-functions/_hazegen"
grep -qF -- '--filter=[' "$prefix/share/zsh/site-functions/_hazegen"
