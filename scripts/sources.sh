# shellcheck shell=bash
# The sources of the libraries, for builds that cannot link this machine's own.

# Usage: debian_sources NAME=PACKAGE... Prints the CMake arguments that make FetchContent take Debian's source of each.
# It prints none where Debian's cannot be had, and CMake then fetches them itself.
debian_sources() {
  local folder=${CAROM_SOURCES_DIR:-$build/sources} pair
  have apt-get || return 0
  for pair in "$@"; do
    [[ -d $folder/${pair#*=} ]] || download_source "$folder" "${pair#*=}" >&2 || continue
    echo "-DFETCHCONTENT_SOURCE_DIR_${pair%=*}=$folder/${pair#*=}"
  done
}

# apt keeps lists of its own in the folder, so this needs no root and changes nothing else.
download_source() (
  mkdir -p "$1/apt/lists/partial" && cd "$1/apt" || exit
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$PWD/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= -o APT::Sandbox::User=root)
  if [[ ! -f updated ]]; then
    apt-get update --print-uris |
      sed -En "s#^'(.*/(debian|ubuntu))/dists/([a-z]+)/InRelease'.*#deb-src \1 \3 main#p" | sort -u >sources.list
    "${apt[@]}" update && touch updated || exit
  fi
  "${apt[@]}" source --download-only "$2" && dpkg-source --no-check -x "$2"_*.dsc "$1/$2" >/dev/null
)
