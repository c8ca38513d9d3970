# shellcheck shell=bash
# Runs the formatters, linters and type checkers. Every function called `lint_*`, in any script, is one of them.

packages_lint() { echo "$(packages_test) $(packages_bench) $(packages_python)" git clang-format-14 clang-tidy-14 shellcheck; }

# Lists the project's files that match, committed or not, each ended by a zero byte.
project_files() {
  local file
  git ls-files -z --cached --others --exclude-standard -- "$@" | while IFS= read -rd '' file; do
    if [[ -f $file ]]; then printf '%s\0' "$file"; fi
  done
}

# Lists what to compile so that every source is read once: a build's whole folders, then the files that are in none.
units_in() {
  local file folders
  mapfile -t folders < <(sed -n 's|^ *"file": "\(.*/Unity/.*\)".*|\1|p' "$1/compile_commands.json")
  if ((${#folders[@]} > 0)); then printf '%s\0' "${folders[@]}"; fi
  project_files '*.cpp' '*.c' | while IFS= read -rd '' file; do
    grep -qF "/$file\"" /dev/null "${folders[@]}" || printf '%s\0' "$file"
  done
}

lint_cpp() {
  setup lint
  configure "$build/lint" -DCAROM_BUILD_BENCH=ON -DCAROM_BUILD_PYTHON=ON -DPython_EXECUTABLE="$python" -DCAROM_WERROR=OFF
  local database=$build/lint
  cmake --build "$database" --target carom_shaders
  project_files '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format-14 --dry-run --Werror
  # A file that only Emscripten builds borrows the flags of another, which may have exceptions off.
  units_in "$database" | xargs -0 -n 1 -P "$jobs" clang-tidy-14 --quiet --config-file=.clang-tidy -p "$database" \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics --extra-arg=-fexceptions
}

lint_shell() {
  setup lint
  shellcheck --external-sources --check-sourced dev .ci/run
}

# Usage: run_linters [LANGUAGE...]
run_linters() {
  local language
  mkdir -p "$build"
  build=$(cd "$build" && pwd)
  cd "$root" || exit
  # shellcheck disable=SC2046  # a word for each language
  (($# > 0)) || set -- $(compgen -A function lint_ | cut -d _ -f 2-)
  for language in "$@"; do
    defined "lint_$language" || fail "no linter is called '$language'"
    "lint_$language"
  done
}
