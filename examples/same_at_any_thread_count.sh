#!/usr/bin/env bash
# Runs a program on several numbers of threads, and fails if its output differs.
#
#   same_at_any_thread_count.sh PROGRAM [FILE]
set -euo pipefail
export OMP_PROC_BIND=false OMP_WAIT_POLICY=passive
[[ $# == 1 || -f $2 ]] || { echo "skipped: there is no $2"; exit 77; }

first=$(OMP_NUM_THREADS=1 "$@")
echo "$first"
for threads in 2 3 7; do
  output=$(OMP_NUM_THREADS=$threads "$@")
  diff <(echo "$first") <(echo "$output")
done
