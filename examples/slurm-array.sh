#!/usr/bin/env bash
# Gives each task of a Slurm job array one shard of a sweep. All write into one folder and one
# manifest, and submitting it again does only what is unfinished.
#   sbatch examples/slurm-array.sh --vary seed=1:1000 --out 'clips/{seed}.mp4'
#SBATCH --job-name=hazegen
#SBATCH --array=0-7
#SBATCH --cpus-per-task=4
set -euo pipefail

shard=$(((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN) / ${SLURM_ARRAY_TASK_STEP:-1}))
exec hazegen sweep "$@" --shard "$shard/$SLURM_ARRAY_TASK_COUNT" --threads "${SLURM_CPUS_PER_TASK:-1}"
