# What the scripts in this folder share. Each sets up the folder .deps/NAME, where NAME is its own,
# and exits with 69 where the archive does not serve its packages.
# shellcheck shell=bash disable=SC2034 # those scripts read the variables

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
show_usage_if_asked "$@"
deps=$(realpath -m "$deps") # generated files name it, so it must not pass through a link
dir=$deps/${0##*/}

# begin: exits if $dir is ready. If not, it empties $dir and makes the scratch folder $work.
begin() {
  lock "$dir"
  [[ ! -f $dir/ready ]] || exit 0
  say "Setting up $dir"
  need_build_tools
  triplet=$(gcc -dumpmachine)
  work=$dir/work # a failure leaves its logs here
  rm -rf "$dir"
  mkdir -p "$work"
}

finish() {
  rm -r "$work"
  touch "$dir/ready"
}

need_releases() { "$root/scripts/toolchains/releases"; }

# index_unstable [APT_OPTION...]: makes `dependencies` and `unpack` use Debian unstable.
index_unstable() {
  [[ $(host_vendor) == debian ]] || not_served "this system's archive has no Debian unstable"
  private_source "$work" deb sid main "$@"
}

# dependencies PACKAGE PATTERN: prints those that match. There are none if PACKAGE is not served.
dependencies() {
  apt-cache "${apt_options[@]}" depends "$1" | awk -v pattern="$2" '/Depends:/ && $2 ~ pattern { print $2 }' ||
    true
}

# unpack FOLDER PACKAGE...: puts the files of the packages below FOLDER, without installing them.
unpack() (
  mkdir -p "$1" "$work/packages"
  cd "$work/packages" || exit
  from_archive "$work/download.log" apt-get "${apt_options[@]}" download "${@:2}"
  for package in *.deb; do dpkg -x "$package" "$1"; done
  rm ./*.deb
)

# unpack_kokkos FOLDER PACKAGE: the headers in PACKAGE, and the libraries that go with them.
unpack_kokkos() {
  local libraries
  mapfile -t libraries < <(dependencies "$2" '^lib.*kokkos')
  unpack "$1" "$2" "${libraries[@]}"
}

# unpack_runtime FOLDER: unstable's libraries need a newer C and C++ library than the host's.
unpack_runtime() { unpack "$1" libc6 libgcc-s1 libgomp1 libstdc++6; }

# enable_device INCLUDE BACK_END MACRO...: copies the headers of Kokkos 5 to INCLUDE, and there turns
# on the back end (Cuda, HIP or SYCL) and the macros. Debian ships the headers of every back end but
# no library for a device, which is enough to compile against, though not to link.
enable_device() {
  local include=$1 name=${2^^}
  cp -r "$deps/releases/5/usr/include/kokkos" "$include"
  printf '#define %s\n' "KOKKOS_ENABLE_$name" "${@:3}" >>"$include/KokkosCore_config.h"
  echo "#define DESUL_ATOMICS_ENABLE_$name" >>"$include/desul/atomics/Config.hpp"
  echo "#include <fwd/Kokkos_Fwd_$name.hpp>" >>"$include/KokkosCore_Config_FwdBackend.hpp"
  echo "#include <decl/Kokkos_Declare_$name.hpp>" >>"$include/KokkosCore_Config_DeclareBackend.hpp"
  echo "#include <setup/Kokkos_Setup_$2.hpp>" >>"$include/KokkosCore_Config_SetupBackend.hpp"
}

# write_command FILE: makes a shell script of standard input.
write_command() {
  { echo '#!/bin/sh'; cat; } >"$1"
  chmod +x "$1"
}
