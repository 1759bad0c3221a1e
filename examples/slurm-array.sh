#!/usr/bin/env bash
# Spreads a sweep over the tasks of a Slurm job array. All write into one folder and one manifest,
# and submitting it again does only what is unfinished.
#   sbatch examples/slurm-array.sh --vary seed=1:1000 --out 'clips/{seed}.mp4'
#SBATCH --job-name=hazegen
#SBATCH --array=0-7
#SBATCH --cpus-per-task=4
set -euo pipefail

# Slurm does not tell a task which other ids there are, so only consecutive ids give it a shard. With
# others, such as --array=1,3,7, each task runs the whole sweep and takes the jobs that no other has.
shard=0/1
if ((${SLURM_ARRAY_TASK_MAX:-0} - SLURM_ARRAY_TASK_MIN < SLURM_ARRAY_TASK_COUNT)); then
  shard=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN))/$SLURM_ARRAY_TASK_COUNT
fi
exec hazegen sweep "$@" --shard "$shard" --threads "${SLURM_CPUS_PER_TASK:-1}"
