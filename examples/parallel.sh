#!/usr/bin/env bash
# Runs a sweep's jobs under GNU parallel, one to a core. To spread them over machines that share a
# folder, put parallel's own options, such as --sshloginfile, in $PARALLEL.
#   examples/parallel.sh --vary seed=1:8 --out 'clips/{seed}.mp4'
set -euo pipefail

hazegen sweep --dry-run --threads 1 --quiet "$@" | PARALLEL_SHELL=bash parallel
