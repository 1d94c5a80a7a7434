#!/bin/sh
# One shard of a match for each task of a Slurm job array:
#
#     sbatch --array=1-8 --cpus-per-task=4 match.sbatch DIR SPEC SPEC [OPTION...]
#     deiri match --report DIR
#
# DIR must be on a file system that every node sees. A task that is requeued or
# submitted again resumes where it stopped.
#
# DEIRI   the program, if it is not `deiri` on the path
# SHARDS  the number of shards, when the array holds only some of them and DIR has none yet
# JOBS    games at a time in each task; by default one for each of its CPUs
#
#SBATCH --job-name=deiri-match
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --open-mode=append

set -eu

usage() {
    echo "match.sbatch: $1" >&2
    exit 2
}

[ $# -ge 2 ] || usage "give a folder, then the arguments of deiri match"
[ "${SLURM_ARRAY_TASK_ID:-0}" -ge 1 ] || usage "submit it with sbatch --array=1-N"
# A shard that is submitted again belongs to the split that the folder already has.
for shard in "$1"/shard-*-of-*; do
    [ ! -d "$shard" ] || SHARDS=${SHARDS:-${shard##*-of-}}
done
if [ -z "${SHARDS:-}" ]; then
    SHARDS=$SLURM_ARRAY_TASK_MAX
    [ "$SLURM_ARRAY_TASK_COUNT" -eq "$SHARDS" ] || usage "the array is not 1-N, so set SHARDS=N"
fi

folder=$1
shift
exec "${DEIRI:-deiri}" match \
    --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" \
    --out "$folder/shard-$SLURM_ARRAY_TASK_ID-of-$SHARDS" \
    --jobs "${JOBS:-${SLURM_CPUS_PER_TASK:-1}}" \
    "$@"
