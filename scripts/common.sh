# Set-up that the scripts and CI share. They source this file.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=${SCANSION_DEPS_DIR:-$root/.deps}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
((jobs <= 16)) || [[ ${CMAKE_BUILD_PARALLEL_LEVEL:-} ]] || jobs=16
no_kokkos="Please install Kokkos 3.4 or later (in Spack: kokkos +openmp) and set Kokkos_ROOT to it."

say() { printf '\n== %s\n' "$*"; }
die() { printf '%s: %s\n' "${0##*/}" "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

show_usage_if_asked() {
  [[ ${1:-} == -h || ${1:-} == --help ]] || return 0
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
  exit 0
}

# quietly LOG COMMAND...: shows the command's output only if it fails.
quietly() {
  mkdir -p "$(dirname "$1")"
  "${@:2}" >"$1" 2>&1 || { tail -n 40 "$1" >&2; die "failed: ${*:2} (the whole log is $1)"; }
}

# lock PATH: waits until no other process holds PATH, then holds it until this shell exits.
lock() {
  local descriptor
  mkdir -p "$(dirname "$1")"
  exec {descriptor}>"$1.lock"
  flock "$descriptor"
}

# shellcheck source=scripts/archive.sh
source "$root/scripts/archive.sh"

# probe PACKAGE [CMAKE_OPTION...]: whether CMake finds the package.
probe() {
  rm -rf "$deps/probe"
  mkdir -p "$deps"
  cmake -S "$root/cmake/probe" -B "$deps/probe" -DPACKAGE="$1" "${@:2}" >"$deps/probe.log" 2>&1
}

need_build_tools() {
  { has cmake && has "${CXX:-c++}" && has make; } ||
    install_packages "CMake 3.21 or later, make and a C++17 compiler" cmake g++ make
  cmake --version | awk -F '[ .]' 'NR == 1 { old = $3 * 1000 + $4 < 3021 } END { exit old }' ||
    die "please install CMake 3.21 or later; this is $(cmake --version | sed 1q)"
}

# need_library CMAKE_PACKAGE DEBIAN_PACKAGE SPACK_PACKAGE [CMAKE_OPTION...]
need_library() {
  probe "$1" "${@:4}" || install_packages "$1 (in Spack: $3) where CMake finds it" "$2"
}

# build_and_install PREFIX SOURCE CMAKE_OPTION...
build_and_install() {
  local build=$1.build log=$1.log
  rm -rf "$build"
  quietly "$log" cmake -S "$2" -B "$build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$1" "${@:3}"
  quietly "$log" cmake --build "$build" --target install --parallel "$jobs"
  rm -r "$build"
}

# build_from_trilinos PREFIX PACKAGE CMAKE_OPTION...: PACKAGE is kokkos or kokkos-kernels.
build_from_trilinos() {
  need_trilinos_source
  # Newer standard libraries no longer bring in <cstdint>, which Kokkos 3.4 counts on.
  build_and_install "$1" "$deps/trilinos/$2" -DCMAKE_CXX_FLAGS="${CXXFLAGS:-} -include cstdint" \
    -DCMAKE_CXX_STANDARD=17 -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "${@:3}"
}

build_kokkos() {
  local prefix=$deps/kokkos
  { has apt-get && grep -qiE 'debian|ubuntu' /etc/os-release; } || die "$no_kokkos"
  say "Building Kokkos (Serial, OpenMP) and Kokkos Kernels into $prefix"
  rm -rf "$prefix"
  build_from_trilinos "$prefix" kokkos -DKokkos_ENABLE_SERIAL=ON -DKokkos_ENABLE_OPENMP=ON
  build_from_trilinos "$prefix" kokkos-kernels -DKokkos_ROOT="$prefix" -DKokkosKernels_ADD_DEFAULT_ETI=OFF
  touch "$prefix/complete"
}

# need_kokkos [CMAKE_OPTION...]: sets kokkos_dir to the Kokkos that CMake finds, or else builds one.
need_kokkos() {
  if ! probe Kokkos "$@"; then
    [[ -z ${Kokkos_ROOT:-} && $* != *Kokkos_* ]] ||
      die "CMake finds no usable Kokkos where it was told to look; see $deps/probe.log. $no_kokkos"
    [[ -f $deps/kokkos/complete ]] || build_kokkos
    probe Kokkos "$@" -DKokkos_ROOT="$deps/kokkos" ||
      die "the Kokkos in $deps/kokkos is unusable; see $deps/probe.log, or delete that folder"
  fi
  kokkos_dir=$(<"$deps/probe/found")
  say "Using Kokkos from $kokkos_dir"
}

# What scansion-color and the tests of its readers need.
need_program_libraries() {
  need_library CLI11 libcli11-dev cli11 "$@"
  need_library nlohmann_json nlohmann-json3-dev nlohmann-json "$@"
  need_library ZLIB zlib1g-dev zlib "$@"
}

# configure_preset PRESET [CMAKE_OPTION...]: configures the folder $build, which it sets.
configure_preset() {
  build=${SCANSION_BUILD_DIR:-$root/build/$1}
  # A build folder keeps what it learnt from one Kokkos, so it cannot move to another.
  grep -qsx "Kokkos_DIR:[A-Z]*=$kokkos_dir" "$build/CMakeCache.txt" || rm -f "$build/CMakeCache.txt"
  say "Building in $build"
  quietly "$build/configure.log" cmake -S "$root" -B "$build" --preset "$1" \
    -DKokkos_DIR="$kokkos_dir" "${@:2}"
}

# build PRESET [CMAKE_OPTION...]: also builds all that the preset has.
build() {
  configure_preset "$@"
  cmake --build "$build" --parallel "$jobs"
}
