#!/bin/sh
# Runs four shards with GNU parallel, and merges them. Give it what you would give everytick:
#
#   parallel.sh test
#   parallel.sh explore --fail-on BUG app.js
set -eu

verb=$1
shift
reports=$(mktemp -d)
trap 'rm -r "$reports"' EXIT

parallel --quote --halt soon,fail=1 everytick "$verb" --jobs 1 --shard {}/4 --report "$reports/{}.json" "$@" ::: 0 1 2 3 >&2
everytick merge "$reports"/*.json
