#!/bin/sh
# Runs the Jobs of kubernetes.yaml, and prints the verdict. The image holds everytick, and your project with its
# packages in /project. Tag it with the commit, so that no node uses an older one:
#
#   kubernetes.sh your-project:$(git rev-parse HEAD)
#
# It exits with 0 if every test passes, with 1 if not, and with 2 if a shard could not do its part.
set -eu

image=$1
run=run-$(date +%s)-$$
trap 'kubectl delete jobs,persistentvolumeclaims --selector "everytick-run=$run" --wait=false >&2' EXIT

# `kubectl wait` takes one condition, and would sit out its timeout if the Job failed.
succeeds() {
  while :; do
    conditions=$(kubectl get "job/$1" --output 'jsonpath={.status.conditions[?(@.status=="True")].type}') || exit 2
    case " $conditions " in
      *" Complete "*) return 0 ;;
      *" Failed "*) return 1 ;;
    esac
    sleep 5
  done
}

sed "s|IMAGE_NAME|$image|; s|RUN_ID|$run|" "$(dirname "$0")/kubernetes.yaml" | kubectl create --filename - >&2
if ! succeeds "everytick-shards-$run"; then
  kubectl logs --selector "job-name=everytick-shards-$run" --prefix || true
  exit 2
fi
kubectl patch "job/everytick-merge-$run" --patch '{"spec": {"suspend": false}}' >&2
succeeds "everytick-merge-$run" && verdict=0 || verdict=1
# A container has no log while it starts, so this comes last.
kubectl logs "job/everytick-merge-$run"
exit $verdict
