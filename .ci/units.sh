# For the stages that call a compiler themselves. Most of its time on a file goes to the headers of
# Kokkos, so they join many files into one unit.
# shellcheck shell=bash disable=SC2034 # the stages read the variables

# shellcheck source=.ci/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

work=build/units/${0##*/}
rm -rf "$work"
mkdir -p "$work"

project=(-Icore/include -Ibackends/include -Iunit_tests -Iperf_tests -Itools/readers
  -DSCANSION_TEST_DEFAULT_SPACES)
# Joined files would shadow each other's names, so -Wshadow is left to the builds with CMake.
warnings=(-Wall -Wextra -Werror)

# What a device's compiler gets: some tests of each family, and the examples.
# The golden bits call the segmented scans, reductions, binning and scattered sums.
sample=(unit_tests/{scan/{compact,parallel_scan},segments/bad_offsets,operators/golden_bits}.cpp
  unit_tests/{collectives/team,reduce/policies,graph/building,coloring/distance_two}.cpp
  examples/tutorial/*.cpp
  examples/{gauss_seidel/main,hessian,lammps/main,lennard_jones/{liquid,main}}.cpp)

# Prints the files of test_tuned that have tests for any back end and need only Kokkos.
general_tests() {
  grep -lE '^(TYPED_)?TEST' unit_tests/*/*.cpp |
    grep -vE '^unit_tests/(cuda|docs|mpi|tools)/|/(kokkos_kernels|sanitizers|warp)\.cpp$'
}

# join_files UNIT FILE...: writes $work/UNIT. Only the last file keeps the name of its `main`, so
# any other `main` must end in a return.
join_files() {
  local file number=0
  for file in "${@:2}"; do
    ((++number == $# - 1)) || echo "#define main main_$number"
    printf '#include "%s"\n#undef main\n' "$root/$file"
  done >"$work/$1"
}

# each COMMAND...: runs it with the words of each line of standard input, several at a time.
each() { xargs -t -L 1 -P "$jobs" "$@"; }
