# shellcheck shell=bash
# Builds, tests, times and fuzzes the C++ library and the tool.

packages_build() {
  echo g++ cmake ninja-build ccache libhwy-dev libspng-dev zlib1g-dev libzstd-dev libpugixml-dev nlohmann-json3-dev \
    libfast-float-dev libmeshoptimizer-dev libdraco-dev libcli11-dev libgtest-dev libvulkan-dev glslang-tools
}
packages_test() {
  echo "$(packages_build)" libpng-dev libsdl2-dev pkgconf glmark2-data mesa-vulkan-drivers vulkan-validationlayers
}
packages_bench() {
  echo "$(packages_build)" libbox2d-dev libchipmunk-dev libbullet-dev libcgal-dev python3-pygame libembree-dev \
    libirrlicht-dev glmark2-data
}
packages_fuzz() { echo "$(packages_build)" clang libclang-rt-dev; }
packages_cross() { echo "$(packages_build)" g++-aarch64-linux-gnu g++-arm-linux-gnueabihf qemu-user googletest; }
packages_windows() { echo "$(packages_build)" g++-mingw-w64-x86-64-posix wine wine64 dpkg-dev googletest; }

build_target() {
  setup build
  configure "$build"
  cmake --build "$build" -j "$jobs" --target "$@" | sed '/^ninja: no work to do/d'
}

run_tests() {
  setup test
  configure "$build"
  cmake --build "$build" -j "$jobs"
  # The tests run in the build folder.
  if [[ -n ${CAROM_TEST_DATA:-} ]]; then CAROM_TEST_DATA=$(cd "$CAROM_TEST_DATA" && pwd); fi
  ctest --test-dir "$build" -j "$jobs" --output-on-failure --no-tests=error "$@"
}

bench_neon() {
  local folder=$build/bench-neon
  setup cross
  have python3 || fail "counting instructions needs python3"
  project=$root/bench/neon configure "$folder" -DCMAKE_BUILD_TYPE=Release \
    --toolchain "$root/cmake/toolchains/aarch64.cmake"
  cmake --build "$folder" -j "$jobs"
  python3 "$root/bench/neon/count.py" "$folder/carom_counted" --out "$build/bench" "$@"
}

bench_gpu() {
  build_target carom_gpu_bench
  "$build/bin/carom_gpu_bench" "$@"
}

run_benchmarks() {
  setup bench
  configure "$build/bench-build" -DCAROM_BUILD_BENCH=ON -DBUILD_TESTING=OFF
  cmake --build "$build/bench-build" -j "$jobs" --target carom_bench
  "$build/bench-build/bin/carom_bench" --out "$build/bench" "$@"
}

run_fuzzers() {
  local seconds=${1:-60} folder=$build/fuzz loader
  setup fuzz
  configure "$folder" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Checked "-DCMAKE_CXX_FLAGS_CHECKED=-O1 -g1" \
    -DCAROM_BUILD_FUZZ=ON -DCAROM_SANITIZE=address,undefined,float-cast-overflow -DCAROM_BUILD_CLI=OFF \
    -DBUILD_TESTING=OFF -DCAROM_INSTALL=OFF
  cmake --build "$folder" -j "$jobs"
  for loader in scene png tiled ldtk obj gltf stl scene3 snapshot; do
    mkdir -p "$folder/corpus/$loader"
    "$folder/bin/fuzz_$loader" -max_total_time="$seconds" -timeout=20 -verbosity=0 -print_final_stats=1 \
      -artifact_prefix="$folder/$loader-" "$folder/corpus/$loader" "$root/tests/fuzz/seeds/$loader"
  done
}
