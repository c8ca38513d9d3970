# shellcheck shell=bash
# Builds, tests, times and lints the npm package and the playground.

packages_js() { echo cmake ninja-build ccache dpkg-dev emscripten libhwy-dev nlohmann-json3-dev libfast-float-dev; }
packages_googletest() { echo googletest; }
packages_browser() { have chromium || echo chromium; }

install_node_packages() {
  have npm || fail "install Node.js 20 or later, with npm"
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
    (cd "$root" && npm ci --no-audit --no-fund --loglevel=error)
}

# Fills bindings/js/dist.
build_js() {
  local sources
  setup js
  install_node_packages
  mapfile -t sources < <(debian_sources ZLIB=zlib SPNG=libspng PUGIXML=pugixml ZSTD=libzstd MESHOPTIMIZER=meshoptimizer)
  # Debian's Emscripten keeps its own Node packages there.
  export NODE_PATH=/usr/share/nodejs
  CAROM_CMAKE_ARGS="${CAROM_CMAKE_ARGS:-} -DCAROM_FETCH=ON" configure "$build/wasm" \
    --toolchain "$root/cmake/toolchains/wasm.cmake" ${sources[@]+"${sources[@]}"}
  cmake --build "$build/wasm" -j "$jobs" --target carom_wasm carom_wasm_core carom_wasm_core3
  (cd "$root" && npx tsc --build bindings/js)
  cp "$build"/wasm/bindings/js/{module.wasm,licences.txt,*.js} "$root/bindings/js/dist/"
}

# Fills $build/playground with a site that any server of static files can serve.
build_playground() {
  local site=$build/playground
  build_js
  (cd "$root" && npx tsc --build playground)
  # The manual is there for the page's links, so the page can do without it.
  [[ -d $build/docs/site ]] || "$root/dev" docs || echo "dev: the playground will lack the manual" >&2
  rm -rf "$site"
  mkdir -p "$site/carom" "$site/examples"
  cp -r "$root"/playground/{index.html,style.css,dist} "$site/"
  cp "$root"/bindings/js/dist/*.{js,txt} "$site/carom/"
  cp "$root/node_modules/fflate/esm/browser.js" "$site/fflate.js"
  cp "$root/node_modules/fflate/LICENSE" "$site/fflate-licence.txt"
  cp -r "$root"/examples/{levels,maps,scenes} "$site/examples/"
  [[ ! -d $build/docs/site ]] || cp -r "$build/docs/site" "$site/manual"
}

run_playground() {
  build_playground >&2
  exec npx --prefix "$root" sirv "$build/playground" --dev --host 127.0.0.1 --port "${1:-8000}"
}

test_js() {
  build_js
  (cd "$root" && node --test "$@" bindings/js/tests/*.test.js)
}

# The core's own tests, but for those that start threads.
test_wasm() {
  setup js googletest
  build_js
  cmake --build "$build/wasm" -j "$jobs" --target carom_core_tests
  ctest --test-dir "$build/wasm" --output-on-failure --no-tests=error
}

test_playground() {
  setup browser
  build_playground
  (cd "$root" && CAROM_SITE=$build/playground node --test "$@" playground/tests/*.test.js)
}

bench_js() {
  build_js
  build_target carom_frames
  stay_on_one_core
  (cd "$root" && npx tsc --build bench/bindings && node bench/bindings/dist/node_frames.js "$build/bin/carom_frames")
  node "$root/bench/bindings/dist/node_calls.js"
}

lint_js() {
  install_node_packages
  npx tsc --build bindings/js playground bench/bindings
  npx eslint .
  project_files '*.ts' '*.js' | xargs -0 npx prettier --log-level warn --check
}
