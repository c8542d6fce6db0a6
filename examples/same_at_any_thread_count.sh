#!/usr/bin/env bash
# Runs a program on several numbers of threads, and fails if its output differs.
set -euo pipefail
export OMP_PROC_BIND=false OMP_WAIT_POLICY=passive

first=$(OMP_NUM_THREADS=1 "$1")
echo "$first"
for threads in 2 3 7; do
  output=$(OMP_NUM_THREADS=$threads "$1")
  diff <(echo "$first") <(echo "$output")
done
