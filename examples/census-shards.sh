#!/bin/sh
# Takes the census of n = FIRST..LAST in shards under GNU parallel, and prints the merged JSON.
#
#     sh examples/census-shards.sh 1 10000000000 16 --layout square
#
# `render` must be on the PATH. Under Slurm, run the `render stats` line as a job array, and merge in the same way.
set -eu

usage() {
    echo "usage: census-shards.sh FIRST LAST SHARDS [options of render stats]" >&2
    echo "Give plain digits without a leading zero, and no more shards than terms." >&2
    exit 2
}
[ $# -ge 3 ] || usage
first=$1 last=$2 shards=$3
shift 3
for number in "$first" "$last" "$shards"; do
    case $number in '' | *[!0-9]* | 0?*) usage ;; esac
done
size=$((shards > 0 ? (last - first + 1) / shards : 0))
[ "$size" -ge 1 ] || usage

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# Each line is one shard's first and last n. The last shard takes the remainder.
for shard in $(seq "$shards"); do
    echo $((first + (shard - 1) * size)) $((shard == shards ? last : first + shard * size - 1))
done | parallel --halt now,fail=1 --colsep ' ' \
    RAYON_NUM_THREADS=1 render stats --from '{1}' --to '{2}' --json "$@" '>' '{#}.json'

render stats --merge ./*.json --json
