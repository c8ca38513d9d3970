# shellcheck shell=bash
# Builds, packs and tests the self-contained shared library, which the C# and Lua packages carry.

packages_library() { echo "$(packages_build)" dpkg-dev python3 zip unzip; }
packages_macos() { echo "$(packages_library)" llvm-14; }

version() { sed -n 's/^project(carom VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt"; }

# As .NET names it.
this_platform() { echo "$(uname -s)-$(uname -m)" | sed 's/Linux/linux/; s/Darwin/osx/; s/x86_64/x64/; s/aarch64/arm64/'; }

# Usage: conda_tool PACKAGE=VERSION FILE. Prints where that file of conda-forge's package is, once it is installed.
conda_tool() {
  local folder=$build/tools/${1/=/-}
  if [[ ! -x $folder/$2 ]]; then
    have micromamba || fail "this needs ${1/=/ }: install micromamba, which fetches it from conda-forge"
    micromamba create -q -y -p "$folder" -c conda-forge --override-channels "$1" >&2 || exit
  fi
  echo "$folder/$2"
}

# Usage: generate_for LANGUAGE. Prints the part of that package which follows from the C headers.
generate_for() { PYTHONPATH=$root/bindings PYTHONDONTWRITEBYTECODE=1 "$python" -m generator.packages "$1"; }

# This machine's library is one more link in the ordinary build.
build_own_library() {
  local sources
  mapfile -t sources < <(debian_sources HWY=highway SPNG=libspng MESHOPTIMIZER=meshoptimizer)
  configure "$build"
  cmake -B "$build" -S "$root" --log-level=WARNING -DCAROM_BUILD_STANDALONE=ON \
    ${sources[@]+"${sources[@]/FETCHCONTENT_/CAROM_}"}
  cmake --build "$build" -j "$jobs" --target carom_standalone
}

# Usage: build_cross_library PLATFORM FOLDER [CMAKE_ARGS...]
build_cross_library() {
  local sources toolchain zig
  case $1 in
    win-x64)
      setup windows
      toolchain=(--toolchain "$root/cmake/toolchains/mingw.cmake" -DCAROM_BUILD_IO=ON -DCAROM_BUILD_CLI=OFF)
      ;;
    osx-arm64 | osx-x64)
      zig=$(conda_tool zig=0.13 bin/zig)
      export ZIG_GLOBAL_CACHE_DIR=$build/tools/zig-cache ZIG_LOCAL_CACHE_DIR=$build/tools/zig-cache PATH=${zig%/*}:$PATH
      toolchain=(--toolchain "$root/cmake/toolchains/macos.cmake")
      if [[ $1 == osx-x64 ]]; then toolchain+=(-DCMAKE_SYSTEM_PROCESSOR=x86_64); fi
      ;;
    *) fail "no platform is called '$1': CAROM_PLATFORMS takes win-x64, osx-arm64 and osx-x64" ;;
  esac
  mapfile -t sources < <(debian_sources HIGHWAY=highway ZLIB=zlib SPNG=libspng PUGIXML=pugixml ZSTD=libzstd \
    MESHOPTIMIZER=meshoptimizer)
  CAROM_CMAKE_ARGS="${CAROM_CMAKE_ARGS:-} -DCAROM_FETCH=ON -DCAROM_WERROR=OFF" configure "$2" "${toolchain[@]}" \
    -DBUILD_TESTING=OFF -DCAROM_BUILD_STANDALONE=ON ${sources[@]+"${sources[@]}"} "${@:3}"
  cmake --build "$2" -j "$jobs" --target carom_standalone
}

# Fills $work/native, once, with a folder for this platform and for each of CAROM_PLATFORMS.
gather_libraries() {
  local platform folder
  [[ ! -d $work/native ]] || return 0
  setup library
  mkdir "$work/native"
  for platform in $(this_platform) ${CAROM_PLATFORMS:-}; do
    if [[ $platform == "$(this_platform)" ]]; then
      folder=$build
      build_own_library
    else
      folder=$build/$platform
      build_cross_library "$platform" "$folder"
    fi
    mkdir -p "$work/native/$platform"
    find "$folder/standalone" -type f ! -name '*.a' -exec cp {} "$work/native/$platform/" \;
  done
}

# Usage: pack_folder FOLDER KIND. Zips what the folder holds, as carom-KIND-VERSION.zip.
pack_folder() {
  local archive
  archive=$build/carom-$2-$(version).zip
  rm -f "$archive"
  (cd "$1" && zip -qr "$archive" .)
  echo "Wrote $archive"
}

pack_library() {
  gather_libraries
  mkdir -p library/include/carom
  cp -r "$work"/native/* library/
  cp -r "$root"/include/carom/{carom.h,c} library/include/carom/
  cp "$root/bindings/api.json" library/
  pack_folder library library
}

# Runs the C interface's own tests, which hold the pinned tour, on what the archive has.
test_library() {
  local folder needs name
  in_work_folder
  pack_library
  unzip -q "$build/carom-library-$(version).zip" -d unpacked
  folder=$work/unpacked/$(this_platform)
  needs=$(objdump -p "$folder/libcarom_c.so")
  if grep NEEDED <<<"$needs" | grep -Ev ' (libc|libm|ld-linux[-a-z0-9]*)\.so'; then
    fail "the library needs more than the C library"
  fi
  needs=$(grep -o 'GLIBC_[0-9.]*' <<<"$needs" | sort -V | tail -1)
  grep -q "glibc ${needs#*_}" "$root/docs/c.md" || echo "dev: built here, it needs $needs, which docs/c.md does not say"
  if nm -D --defined-only "$folder/libcarom_c.so" | grep -v ' carom_'; then fail "the library shows more than C"; fi
  for name in highway spng zlib zstd pugixml nlohmann_json fast_float meshoptimizer draco; do
    grep -A4 "^==== $name" "$folder/licences.txt" | tail -n +2 | grep -q '^[^=]' || fail "no licence of $name"
  done
  cc -std=c99 -Iunpacked/include -DCAROM_PINNED_TOUR="$(<"$root/tests/pinned_tour.txt")u" \
    -DCAROM_EXAMPLES="\"$root/examples\"" "$root"/tests/c/*.c -L"$folder" -lcarom_c -lm -Wl,-rpath,"$folder" -o game
  ./game
  echo "The library passes, and needs $needs"
}

# Nothing here can run it, so this shows that it compiles, links and has every call. zig would take minutes to build
# libc++, so that is left out of the link, and all that is then undefined must be the system's.
test_macos() {
  local library
  in_work_folder
  library=$build/macos/standalone/libcarom_c.dylib
  setup macos
  build_cross_library osx-arm64 "$build/macos" -DCMAKE_BUILD_TYPE=Checked "-DCMAKE_CXX_FLAGS_CHECKED=-O0 -DNDEBUG" \
    "-DCMAKE_SHARED_LINKER_FLAGS=-nostdlib++ -Wl,-undefined,dynamic_lookup"
  diff <(sort "$build/macos/src/capi/exports.txt") \
    <(llvm-nm-14 --extern-only --defined-only --format=just-symbols "$library" | grep '^_carom_' | sort)
  if llvm-nm-14 -m --undefined-only "$library" | grep -v libSystem |
    grep -Ev ' __(Z(T[ITV])?N?K?(St|10__cxxabiv1)|Z(nw|na|dl|da)|ZTIP?K?[a-z]$|_cxa_|_gxx_|_dynamic_cast)'; then
    fail "the library lacks those"
  fi
  echo "The library for macOS links"
}
