#!/usr/bin/env bash
# Runs scansion-color as a user would.
#
#   scansion_color.sh PROGRAM          on files of its own
#   scansion_color.sh PROGRAM FOLDER   on the Matrix Market files that FOLDER/expected.tsv lists
set -euo pipefail
program=$1
skipped=77

# expect STATUS PATTERN ARGUMENT...
expect() {
  local status=0 output
  output=$("$program" "${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output =~ $2 ]] && return
  printf 'scansion-color %s\nexpected status %s and /%s/, got %s and:\n%s\n' \
    "${*:3}" "$1" "$2" "$status" "$output"
  exit 1
}

summary() { printf 'vertices +%s\nedges +%s\norder +%s\ncolors +%s\n.*valid +yes' "$@"; }

check_own_files() {
  cd "$(mktemp -d)"
  trap 'rm -r "$PWD"' EXIT
  local banner='%%MatrixMarket matrix coordinate pattern general'
  printf '%s\n' "$banner" '4 4 5' '1 2' '2 1' '2 3' '3 1' '4 4' >triangle.mtx
  printf '%s\n' "$banner" '0 0 0' >empty.mtx
  printf '%s\n' "$banner" '2 2 1' '0 1' >zero.mtx
  expect 0 "$(summary 4 3 auto 3)" triangle.mtx
  expect 0 'classes +1 to 2 vertices' triangle.mtx --order natural --kokkos-disable-warnings
  expect 0 "$(summary 0 0 auto 0)" empty.mtx
  expect 1 'zero.mtx:3: the row index' zero.mtx
  expect 1 'absent.mtx: No such file' absent.mtx
  expect 1 'cannot be read' .
  expect 2 'sideways not in' triangle.mtx --order sideways
  expect 0 'Usage: scansion-color' --help
}

check_public_files() {
  [[ -f $1/expected.tsv ]] || { echo "no public graphs in $1"; exit $skipped; }
  local file vertices edges natural largest_first count=0
  while read -r file vertices edges natural largest_first _; do
    [[ $file == *.mtx ]] || continue
    expect 0 "$(summary "$vertices" "$edges" natural "$natural")" "$1/$file" --order natural
    expect 0 "$(summary "$vertices" "$edges" largest-first "$largest_first")" "$1/$file" \
      --order largest-first
    expect 0 "$(summary "$vertices" "$edges" auto '[0-9]+')" "$1/$file"
    count=$((count + 1))
  done <"$1/expected.tsv"
  echo "$count files"
  ((count > 0))
}

if (($# == 1)); then check_own_files; else check_public_files "$2"; fi
