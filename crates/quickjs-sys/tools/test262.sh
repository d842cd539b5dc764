#!/usr/bin/env bash
# Runs test262 on stock QuickJS and on our patched one, and fails if the patches break a test.
# Usage: test262.sh CHECKOUT [FOLDER...]   Folders are under CHECKOUT/test; the default is everything asynchronous.
set -euo pipefail

if [[ ! -d ${1:-}/harness ]]; then
  echo "usage: $0 CHECKOUT [FOLDER...], where CHECKOUT is a clone of tc39/test262" >&2
  exit 2
fi
crate=$(cd "$(dirname "$0")/.." && pwd)
checkout=$(cd "$1" && pwd)
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

manifest=$(cargo metadata --format-version 1 --manifest-path "$crate/Cargo.toml" |
  grep -o '"manifest_path":"[^"]*/rquickjs-sys-[^"]*"' | cut -d '"' -f 4)
stock=$(dirname "$manifest")/quickjs

cd "$checkout/test"
if (($# == 0)); then
  set -- built-ins/{Promise,Async{Function,Generator*,FromSync*,DisposableStack},Array/fromAsync} \
    language/{expressions,statements}/{async-*,await*,class/async-*,class/elements/async-*} \
    language/statements/for-await-of language/expressions/object/method-definition/async-*
fi
find "$@" -name '*.js' ! -name '*_FIXTURE.js' | sort > "$work/tests"
{
  printf '[config]\nmode=default\nasync=yes\nmodule=yes\nverbose=yes\nharnessdir=%s\n[features]\n' "$checkout/harness"
  # The runner skips a test that needs an unlisted feature, so list every word that could be one.
  xargs grep -ah -A 8 '^features:' < "$work/tests" | grep -ao '[A-Za-z_][A-Za-z0-9_.-]*' | sort -u
  echo '[tests]'
  sed "s|^|$checkout/test/|" "$work/tests"
} > "$work/test262.conf"

# run NAME SOURCES UNIT: builds QuickJS's own runner, and leaves the names of the failed tests in $work/NAME.failed.
run() {
  ${CC:-cc} -O0 -w -DNDEBUG -D_GNU_SOURCE -I "$2" -o "$work/$1" "$3" \
    "$2"/{libregexp,libunicode,dtoa,quickjs-libc,run-test262}.c -lm -lpthread -ldl
  "$work/$1" -t 1 -c "$work/test262.conf" > "$work/$1.log" 2> "$work/$1.progress" || true
  if ! grep -q 'Result: ' "$work/$1.progress"; then
    echo "the $1 engine crashed:" >&2
    tail "$work/$1.log" >&2
    exit 1
  fi
  sed -n "s|.*$checkout/test/\([^:]*\.js\):.*|\1|p" "$work/$1.log" | sort -u > "$work/$1.failed"
  total=$(wc -l < "$work/tests")
  echo "$1: $((total - $(wc -l < "$work/$1.failed"))) of $total pass"
}

cp -R "$stock" "$work/sources"
chmod -R u+w "$work/sources"
for patch in "$crate"/patches/*.patch; do
  patch --silent -p1 -d "$work/sources" < "$patch"
done
run stock "$stock" "$stock/quickjs.c"
run patched "$work/sources" "$crate/tools/test262-host.c"

comm -12 "$work"/{stock,patched}.failed | sed 's/^/fails on both: /'
comm -13 "$work"/{stock,patched}.failed > "$work/broken"
if [[ -s $work/broken ]]; then
  echo 'broken by the patches:'
  grep -F -f "$work/broken" "$work/patched.log"
  exit 1
fi
