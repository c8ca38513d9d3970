# shellcheck shell=bash
# Installs packages and configures builds. A function `packages_SET` prints the Debian packages of a set.

fail() {
  echo "dev: $*" >&2
  exit 2
}

have() { command -v "$1" >/dev/null; }

defined() { declare -F "$1" >/dev/null; }

# For processes that race: two cores of a shared machine can differ twofold for seconds on end.
stay_on_one_core() {
  have taskset || return 0
  taskset -cp "$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)" $$ >/dev/null
}

# For systems where apt cannot help. CMake fetches the libraries there, so only the tools must be present.
need_tools() {
  have cmake && have c++ && return
  fail "install a C++20 compiler, CMake 3.24 or later, and git. CMake then fetches whichever of Highway, libspng," \
    "zlib, zstd, pugixml, nlohmann-json, fast_float, CLI11 and GoogleTest it does not find."
}

setup() {
  local set wanted="" package missing=() as_root=() apt_deadline=$((SECONDS + ${CAROM_APT_WAIT:-600}))
  for set in "$@"; do
    defined "packages_$set" || fail "no package set is called '$set'"
    wanted+=" $("packages_$set")"
  done
  if [[ ${CAROM_APT:-} == off ]] || ! have apt-get; then
    need_tools
    return
  fi
  for package in $wanted; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}"
  if ((EUID != 0)) && have sudo; then as_root=(sudo); fi
  # The lists may do as they are, so only the install decides.
  apt_patiently "${as_root[@]}" env LC_ALL=C apt-get update -qq || true
  apt_patiently "${as_root[@]}" env LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    --no-install-recommends "${missing[@]}" ||
    fail "apt could not install ${missing[*]}. Mend what it reports above and try again, or set CAROM_APT=off" \
      "to go on with what is installed, and let CMake fetch the libraries."
}

# Runs an apt command, again and again while another program holds one of apt's locks. apt's own DPkg::Lock::Timeout
# covers only some of them.
apt_patiently() {
  local said told=""
  while ! said=$("$@" 2>&1); do
    if [[ $said != *"Could not get lock"* ]]; then
      echo "$said" >&2
      return 1
    fi
    ((SECONDS < apt_deadline)) || fail "another program still holds apt's lock; try again when it is done."$'\n'"$said"
    [[ -n $told ]] || echo "Waiting for another program to finish with apt"
    told=yes
    sleep 1
  done
}

# Usage: [project=SOURCE] configure FOLDER [CMAKE_ARGS...]. Runs CMake only when the arguments have changed.
configure() {
  local folder=$1 extra=() first_time=()
  shift
  read -ra extra <<<"${CAROM_CMAKE_ARGS:-}"
  set -- -S "${project:?}" -B "$folder" "$@" ${extra[@]+"${extra[@]}"}
  [[ -f $folder/CMakeCache.txt && -f $folder/dev-arguments && $(<"$folder/dev-arguments") == "$*" ]] && return
  if [[ ! -f $folder/CMakeCache.txt ]]; then
    if have ninja; then first_time+=(-G Ninja); fi
    if have ccache; then first_time+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
  fi
  cmake "$@" ${first_time[@]+"${first_time[@]}"} --log-level=WARNING
  echo "$*" >"$folder/dev-arguments"
}
