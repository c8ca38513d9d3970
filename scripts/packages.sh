# shellcheck shell=bash
# Makes the packages, and uses each outside the checkout as its users would.

packages_packing() { echo "$(packages_python)" git python3-venv; }

# Commits the project's files as they are now to a new repository, and prints its URL with the commit.
snapshot_repository() {
  local folder=$1/carom
  mkdir -p "$folder"
  (cd "$root" && project_files . | xargs -0 cp --parents -t "$folder")
  git -C "$folder" init -q -b main
  git -C "$folder" add -A
  git -C "$folder" -c user.name=carom -c user.email=carom@invalid commit -qm Snapshot
  echo "file://$folder@$(git -C "$folder" rev-parse HEAD)"
}

# Runs a command with conda-forge's Python and its build tools.
with_wheel_tools() {
  local tools=$build/wheel-tools
  [[ -x $tools/bin/auditwheel ]] || micromamba create -q -y -p "$tools" -c conda-forge --override-channels \
    "python=$("$python" -c 'import sys; print(*sys.version_info[:2], sep=".")')" pip scikit-build-core pybind11 numpy \
    auditwheel patchelf >&2
  PATH=$tools/bin:$PATH CMAKE_BUILD_PARALLEL_LEVEL=$jobs "$@"
}

# Usage: pack_wheel SOURCE FOLDER. It leaves the wheel there, with the libraries that it needs.
pack_wheel() {
  with_wheel_tools pip wheel -q --no-build-isolation --no-deps -w "$work/bare" "$1"
  rm -f "$2"/carom-*.whl
  with_wheel_tools auditwheel repair -w "$2" "$work"/bare/*.whl
}

pack_js() {
  build_js
  (cd "$root/bindings/js" && npm pack --loglevel=error --pack-destination "$build")
}

in_work_folder() {
  mkdir -p "$build"
  build=$(cd "$build" && pwd)
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" || exit
}

pack() {
  in_work_folder
  pack_js
  have micromamba || fail "the wheel needs micromamba; without it, use: pip wheel ."
  setup packing
  pack_wheel "$root" "$build"
}

use_fetch_content() {
  cmake -S "$root/tests/package/fetcher" -B fetcher -G Ninja --log-level=WARNING -DCAROM_URL="${1%@*}" -DCAROM_FETCH=OFF
  cmake --build fetcher -j "$jobs" | tail -1
  fetcher/fetcher
}

use_in_fast_math_game() {
  cmake -S "$root/tests/package/fast_math" -B fast_math -G Ninja --log-level=WARNING -DCAROM_SOURCE="$root" -DCAROM_FETCH=OFF
  cmake --build fast_math -j "$jobs" --target game | tail -1
  fast_math/game
}

use_npm_tarball() (
  pack_js
  mkdir game && cd game || exit
  cp "$root"/tests/package/game/* .
  npm install --no-audit --no-fund --loglevel=error "$build"/carom-*.tgz
  "$root/node_modules/.bin/tsc" --strict --target es2022 --module nodenext game.ts
  node game.js
)

# pip builds from the URL once. What it built is run as it is, and again as the wheel that carries its libraries.
use_pip() {
  export PIP_ROOT_USER_ACTION=ignore
  pack_wheel "git+$1" "$work"
  with_wheel_tools pip install -q --no-index --no-deps --target from-git bare/*.whl
  PYTHONPATH=from-git with_wheel_tools python "$root/tests/package/game.py"

  "$python" -m venv --system-site-packages venv
  venv/bin/pip install -q --no-index carom-*.whl
  if ldd venv/lib/*/site-packages/carom/_core*.so | grep -E 'hwy|spng|pugixml|zstd|draco|meshopt' | grep -v carom.libs; then
    fail "the wheel leans on this machine's libraries"
  fi
  venv/bin/python "$root/tests/package/game.py"
  # The wheel's pybind11 is newer than Debian's.
  PYTHONDONTWRITEBYTECODE=1 venv/bin/python -m pytest -q "$root/bindings/python/tests"
}

test_packages() {
  local url
  setup packing
  in_work_folder
  url=$(snapshot_repository "$work")
  use_fetch_content "$url"
  use_in_fast_math_game
  use_npm_tarball
  if have micromamba; then use_pip "$url"; else echo "dev: no micromamba, so pip and the wheel are not tested"; fi
}
