# shellcheck shell=bash
# Makes the packages, and uses each outside the checkout as its users would.

packages_packing() { echo "$(packages_python)" git python3-venv; }

# Commits the project's files as they are now to a new repository, and prints its URL.
snapshot_repository() {
  local folder=$1/carom
  mkdir -p "$folder"
  (cd "$root" && project_files . | xargs -0 cp --parents -t "$folder")
  git -C "$folder" init -q -b main
  git -C "$folder" add -A
  git -C "$folder" -c user.name=carom -c user.email=carom@invalid commit -qm Snapshot
  echo "file://$folder"
}

# Runs a command with conda-forge's Python and its build tools.
with_wheel_tools() {
  local tools=$build/wheel-tools
  [[ -x $tools/bin/auditwheel ]] || micromamba create -q -y -p "$tools" -c conda-forge --override-channels \
    "python=$("$python" -c 'import sys; print(*sys.version_info[:2], sep=".")')" pip scikit-build-core pybind11 numpy \
    auditwheel patchelf >&2
  PATH=$tools/bin:$PATH CMAKE_BUILD_PARALLEL_LEVEL=$jobs "$@"
}

# Usage: build_wheel FOLDER. It leaves the wheel there, with the libraries that it needs. Its build is arranged as the
# ordinary one is, with the same compiler and libraries, so that ccache has most of it already.
build_wheel() {
  local arguments="${CAROM_CMAKE_ARGS:-} -DCMAKE_IGNORE_PREFIX_PATH=$build/wheel-tools"
  if have ccache; then arguments+=" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache"; fi
  CXX=${CXX:-c++} CMAKE_ARGS=$arguments with_wheel_tools \
    pip wheel -q --no-build-isolation --no-deps -C build-dir="$build/wheel" -w "$work/bare" "$root"
  rm -f "$1"/carom-*.whl
  with_wheel_tools auditwheel repair -w "$1" "$work"/bare/*.whl
}

pack_wheel() {
  have micromamba || fail "the wheel needs micromamba; without it, use: pip wheel ."
  setup packing
  build_wheel "$build"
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

# Usage: pack [PACKAGE...]
pack() {
  local package
  in_work_folder
  (($# > 0)) || set -- library lua js csharp wheel
  for package in "$@"; do
    defined "pack_$package" || fail "no package is called '$package'"
    "pack_$package"
  done
}

# Usage: use_in_game URL. It is configured twice, to see that Carom adds only its core until it is asked for more.
use_in_game() {
  cmake -S "$root/tests/package/fast_math" -B fast_math -G Ninja --log-level=WARNING -DCAROM_URL="$1" -DCAROM_FETCH=OFF
  cmake -S "$root/tests/package/fast_math" -B fast_math --log-level=WARNING -DCAROM_BUILD_IO=ON -DCAROM_BUILD_C=ON \
    -DCAROM_BUILD_GPU=ON
  cmake --build fast_math -j "$jobs" --target game | tail -1
  fast_math/game
}

use_npm_tarball() (
  pack_js
  mkdir game && cd game || exit
  cp "$root"/tests/package/game/* "$root"/bindings/js/tests/{tour,makers}.js .
  npm install --no-audit --no-fund --loglevel=error "$build"/carom-*.tgz
  "$root/node_modules/.bin/tsc" --strict --target es2022 --module nodenext game.ts
  node game.js
  setup browser
  CAROM_GAME=$PWD node --test "$root/tests/package/npm.test.js"
)

# pip builds once. What it built is run as it is, and again as the wheel that carries its libraries.
use_pip() {
  export PIP_ROOT_USER_ACTION=ignore
  build_wheel "$work"
  with_wheel_tools pip install -q --no-index --no-deps --target as-built bare/*.whl
  PYTHONPATH=as-built with_wheel_tools python "$root/tests/package/game.py"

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
  use_in_game "$url"
  use_npm_tarball
  if have micromamba; then use_pip; else echo "dev: no micromamba, so pip and the wheel are not tested"; fi
}
