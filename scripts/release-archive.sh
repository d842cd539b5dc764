#!/bin/sh
# Builds everytick for this machine, and packs it with its shell completions, docs and examples.
# The archive goes to the folder that is given, or to dist/. Its path is printed.
set -eu

out=${1:-$(dirname "$0")/../dist}
mkdir -p "$out"
out=$(cd "$out" && pwd)
cd "$(dirname "$0")/.."

stage=$(mktemp -d)
trap 'rm -r "$stage"' EXIT
cargo install --locked --no-track --quiet --path crates/everytick --root "$stage"

name=$("$stage/bin/everytick" --version | tr ' ' -)-$(rustc --print host-tuple)
mkdir -p "$stage/$name/completions"
mv "$stage/bin/everytick" "$stage/$name"
for shell in bash fish zsh; do
  "$stage/$name/everytick" completions $shell >"$stage/$name/completions/everytick.$shell"
done
git archive HEAD LICENSE README.md CHANGELOG.md CONTRIBUTING.md conformance/README.md docs examples | tar -x -C "$stage/$name"

tar -czf "$out/$name.tar.gz" -C "$stage" "$name"
echo "$out/$name.tar.gz"
