# Set-up that scripts/test and scripts/demo share. They source this file.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=$root/.deps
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

# install_packages WHAT PACKAGE...: WHAT says what to install on a system without apt.
install_packages() {
  local as_root=()
  has apt-get || die "please install $1, then run this again"
  if ((EUID != 0)); then
    has sudo || die "please have this run as root, then try again: apt-get install ${*:2}"
    as_root=(sudo)
  fi
  say "Installing with apt: ${*:2}"
  quietly "$deps/apt.log" "${as_root[@]}" sh -c 'apt-get update; DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "$@"' sh "${@:2}"
}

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

# Prints the address of the distribution's archive, if apt's index has one for the release named.
archive_of() {
  # shellcheck disable=SC2016 # apt expands these
  apt-get indextargets --format '$(LABEL) $(CODENAME) $(REPO_URI)' |
    awk -v release="$1" '$1 ~ /^(Debian|Ubuntu)$/ && $2 == release && !seen++ { print $3 }'
}

# Downloads through a private list of sources, so the system's own stay as they are.
download_trilinos() {
  local work=$1 vendor=debian components=main release uri keyring
  release=$(sed -n 's/^\(UBUNTU\|VERSION\)_CODENAME=//p' /etc/os-release | tail -n 1)
  if grep -qi ubuntu /etc/os-release; then vendor=ubuntu components="main universe"; fi
  [[ $(archive_of "$release") ]] || install_packages tar tar # a fresh system has no index yet
  uri=$(archive_of "$release")
  [[ $uri ]] || die "apt lists no Debian or Ubuntu archive. $no_kokkos"

  keyring=$(find /usr/share/keyrings -name "$vendor-archive-keyring.*" | sort | head -n 1)
  mkdir -p "$work/lists/partial"
  echo "deb-src ${keyring:+[signed-by=$keyring]} $uri $release $components" >"$work/sources.list"
  local apt=(apt-get -oDir::Etc::SourceList="$work/sources.list" -oDir::Etc::SourceParts=/dev/null
    -oDir::State::Lists="$work/lists" -oDir::Cache="$work" -oAPT::Sandbox::User="$(id -un)")
  quietly "$deps/download.log" "${apt[@]}" update
  (cd "$work" && quietly "$deps/download.log" "${apt[@]}" source --download-only trilinos)
}

# build_and_install NAME SOURCE CMAKE_OPTION...
build_and_install() {
  local build=$2.build log=$deps/$1.log
  quietly "$log" cmake -S "$2" -B "$build" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_STANDARD=17 \
    -DCMAKE_INSTALL_PREFIX="$deps/kokkos" -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "${@:3}"
  quietly "$log" cmake --build "$build" --target install --parallel "$jobs"
}

build_kokkos() {
  local work=$deps/trilinos
  has apt-get || die "$no_kokkos"
  say "Building Kokkos (Serial, OpenMP) and Kokkos Kernels into $deps/kokkos," \
    "from the distribution's trilinos source package (a download of about 170 MB)"
  rm -rf "$work" "$deps/kokkos"
  download_trilinos "$work"
  tar -xf "$work"/trilinos_*.orig.tar.* -C "$work" --strip-components=2 --wildcards \
    --no-wildcards-match-slash '*/packages/kokkos' '*/packages/kokkos-kernels'
  # Newer standard libraries no longer bring in <cstdint>, which Kokkos 3.4 counts on.
  local flags="-DCMAKE_CXX_FLAGS=${CXXFLAGS:-} -include cstdint"
  build_and_install kokkos "$work/kokkos" "$flags" -DKokkos_ENABLE_SERIAL=ON -DKokkos_ENABLE_OPENMP=ON
  build_and_install kokkos-kernels "$work/kokkos-kernels" "$flags" -DKokkos_ROOT="$deps/kokkos" \
    -DKokkosKernels_ADD_DEFAULT_ETI=OFF
  rm -rf "$work"
  touch "$deps/kokkos/complete"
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

# build PRESET [CMAKE_OPTION...]: configures and builds into $build, which it sets.
build() {
  build=${SCANSION_BUILD_DIR:-$root/build/$1}
  # A build folder keeps what it learnt from one Kokkos, so it cannot move to another.
  grep -qsx "Kokkos_DIR:[A-Z]*=$kokkos_dir" "$build/CMakeCache.txt" || rm -f "$build/CMakeCache.txt"
  say "Building in $build"
  quietly "$build/configure.log" cmake -S "$root" -B "$build" --preset "$1" \
    -DKokkos_DIR="$kokkos_dir" "${@:2}"
  cmake --build "$build" --parallel "$jobs"
}
