#!/bin/sh
# Takes the census of n = 1..LAST in shards under GNU parallel, and prints the merged JSON.
#
#     sh examples/census-shards.sh 10000000000 16 --layout square
#
# `render` must be on the PATH. To use other machines, set PARALLEL='--sshlogin host1,host2'.
# Under Slurm, run the `render stats` line as a job array, and merge the files in the same way.
set -eu

usage() {
    echo "usage: census-shards.sh LAST SHARDS [options of render stats], with LAST >= SHARDS in plain digits" >&2
    exit 2
}
[ $# -ge 2 ] || usage
last=$1 shards=$2
shift 2
case $last$shards in *[!0-9]*) usage ;; esac
[ "$shards" -ge 1 ] && [ "$last" -ge "$shards" ] || usage

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Each line is one shard's first and last n. The last shard takes the remainder.
size=$((last / shards))
for shard in $(seq "$shards"); do
    echo $(((shard - 1) * size + 1)) $((shard == shards ? last : shard * size))
done | parallel --halt now,fail=1 --colsep ' ' --results "$folder/{#}.shard" \
    render stats --threads 1 --from '{1}' --to '{2}' --json "$@" >/dev/null

render stats --merge "$folder"/*.shard --json
