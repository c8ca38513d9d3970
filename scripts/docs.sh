# shellcheck shell=bash
# Builds the manual and the API reference as a static site.

packages_docs() { echo doxygen mkdocs mkdocs-material; }

build_docs() {
  setup docs
  "$python" -B "$root/scripts/docs/build_site.py" "$root" "$build/docs"
}
