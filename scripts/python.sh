# shellcheck shell=bash
# Builds, tests, times and lints the Python package.

packages_python_lint() { echo flake8 mypy; }

lint_python() {
  setup python_lint
  project_files '*.py' | xargs -0 flake8
  project_files '*.py' | xargs -0 mypy --strict --cache-dir "$build/mypy"
}
