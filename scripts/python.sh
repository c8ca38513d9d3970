# shellcheck shell=bash
# Builds, tests, times and lints the Python package, with Debian's Python and its packages.

python=${CAROM_PYTHON:-/usr/bin/python3}

packages_python() {
  echo "$(packages_build)" pybind11-dev python3-dev python3-numpy python3-pil python3-pygame python3-pytest
}
packages_python_lint() { echo "$(packages_python)" flake8 mypy; }

# It is built beside the C++ library, so that the core is compiled once.
build_python() {
  setup python
  configure "$build"
  cmake -B "$build" -S "$root" -DCAROM_BUILD_PYTHON=ON -DPython_EXECUTABLE="$python" --log-level=WARNING
  cmake --build "$build" -j "$jobs" --target carom_python "$@"
}

run_python() { PYTHONPATH=$build/python PYTHONDONTWRITEBYTECODE=1 PYGAME_HIDE_SUPPORT_PROMPT=1 "$python" "$@"; }

test_python() {
  build_python
  run_python -m pytest -q "$root/bindings/python/tests" "$@"
}

# Usage: test_lockstep [FRAMES]
test_lockstep() {
  build_python
  build_js
  run_python "$root/examples/lockstep/host.py" "${1:-600}"
}

bench_python() {
  build_python carom_frames
  stay_on_one_core
  run_python "$root/bench/bindings/python_frames.py" "$build/bin/carom_frames"
}

# Writes what follows from the C headers: bindings/api.json, and the plain parts of src/capi and of the bindings.
generate() { PYTHONPATH=$root/bindings PYTHONDONTWRITEBYTECODE=1 "$python" -m generator "$@"; }

lint_python() {
  setup python_lint
  generate --check
  project_files '*.py' '*.pyi' | xargs -0 "$python" -m flake8
  project_files '*.py' '*.pyi' ':!bindings/python/tests' |
    xargs -0 "$python" -m mypy --strict --cache-dir "$build/mypy"
}
