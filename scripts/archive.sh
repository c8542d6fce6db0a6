# Getting packages from the distribution's archive. scripts/common.sh sources this file.
# shellcheck shell=bash disable=SC2154 # that file sets deps and no_kokkos

# The exit status that says "the archive does not serve this". It is EX_UNAVAILABLE of sysexits.h.
not_served_status=69

not_served() { printf '%s: %s\n' "${0##*/}" "$*" >&2; exit $not_served_status; }

# from_archive LOG COMMAND...: like `quietly`, for apt, pip or micromamba. It exits with
# not_served_status if the archive answered that it has no such thing. Any other failure, such as a
# broken connection, a bad signature or a full disk, is an error.
from_archive() {
  local absent='^E: (Unable to (locate|find a source) package|Failed to fetch .* 40[34] )'
  absent+='|has no installation candidate|does not have a Release file'
  absent+='|No matching distribution|does not exist \(perhaps'
  local broken='connection broken|Could not (connect|resolve)|Connection (failed|refused)'
  (LC_ALL=C quietly "$@") && return
  if grep -qE "$absent" "$1" && ! grep -qE "$broken" "$1"; then
    not_served "the archive does not serve that"
  fi
  exit 1
}

# install_packages WHAT PACKAGE...: WHAT says what to install on a system without apt.
install_packages() (
  as_root=()
  has apt-get || die "please install $1, then run this again"
  if ((EUID != 0)); then
    has sudo || die "please have this run as root, then try again: apt-get install ${*:2}"
    as_root=(sudo)
  fi
  say "Installing with apt: ${*:2}"
  lock "$deps/apt"
  from_archive "$deps/apt.log" "${as_root[@]}" sh -c 'apt-get update; DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "$@"' sh "${@:2}"
)

# need_packages PACKAGE...: installs them, unless all are there.
need_packages() {
  local installed
  installed=$(dpkg-query -Wf '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null | sort -u |
    grep -c '^installed ') || true
  ((installed == $#)) || install_packages "$*" "$@"
}

host_release() { sed -n 's/^\(UBUNTU\|VERSION\)_CODENAME=//p' /etc/os-release | tail -n 1; }
host_vendor() { if grep -qi ubuntu /etc/os-release; then echo ubuntu; else echo debian; fi; }

# Prints the address of the archive that this system's own packages come from, if apt knows it.
host_archive() {
  # shellcheck disable=SC2016 # apt expands these
  apt-get indextargets --format '$(LABEL) $(CODENAME) $(REPO_URI)' |
    awk -v release="$(host_release)" '$1 ~ /^(Debian|Ubuntu)$/ && $2 == release && !seen++ { print $3 }'
}

# private_index WORK [APT_OPTION...]: reads the archive's index into the folder WORK, and sets
# apt_options to use it. That needs no root, and the system's own index stays as it is.
private_index() {
  mkdir -p "$1/lists/partial"
  apt_options=(-oDir::State::Lists="$1/lists" -oDir::State::Status=/dev/null -oDir::Cache="$1"
    -oDir::Cache::pkgcache=pkgcache.bin -oAPT::Sandbox::User="$(id -un)" "${@:2}")
  from_archive "$1/update.log" apt-get "${apt_options[@]}" -oAPT::Update::Error-Mode=any update
}

# private_source WORK TYPE RELEASE COMPONENTS [APT_OPTION...]: a private index of one other part of
# the system's archive. TYPE is deb or deb-src.
private_source() {
  local uri keyring
  [[ $(host_archive) ]] || install_packages tar tar # a fresh system has no index yet
  uri=$(host_archive)
  [[ $uri ]] || not_served "apt lists no Debian or Ubuntu archive. $no_kokkos"
  keyring=$(find /usr/share/keyrings -name "$(host_vendor)-archive-keyring.*" | sort | head -n 1)
  mkdir -p "$1"
  echo "$2 ${keyring:+[signed-by=$keyring]} $uri $3 $4" >"$1/sources.list"
  private_index "$1" -oDir::Etc::SourceList="$1/sources.list" -oDir::Etc::SourceParts=/dev/null "${@:5}"
}

# need_source PACKAGE MEGABYTES RELEASE COMPONENTS TAR_ARGUMENT...: keeps parts of a source package's
# upstream tarball in $deps/PACKAGE, so that one download serves every build.
need_source() (
  dir=$deps/$1
  lock "$dir"
  [[ ! -f $dir/ready ]] || exit 0
  say "Getting the source package $1 of $3 (a download of about $2 MB)"
  rm -rf "$dir"
  private_source "$dir/download" deb-src "$3" "$4"
  cd "$dir/download" || exit
  from_archive "$dir/download.log" apt-get "${apt_options[@]}" source --download-only --tar-only "$1"
  tar -xf "$1"_*.orig.tar.* -C "$dir" "${@:5}"
  rm -r "$dir/download"
  touch "$dir/ready"
)

# The sources of Kokkos and Kokkos Kernels, from the distribution's trilinos package.
need_trilinos_source() {
  local components=main
  [[ $(host_vendor) == debian ]] || components="main universe"
  need_source trilinos 170 "$(host_release)" "$components" --strip-components=2 --wildcards \
    --no-wildcards-match-slash '*/packages/kokkos' '*/packages/kokkos-kernels'
}
