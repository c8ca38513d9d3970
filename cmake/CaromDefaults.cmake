# Undoes the flags of a parent project or a compiler that would change results, or let NaN pass for a number.
function(carom_exact_floats target)
  if(MSVC)
    # clang-cl fuses multiply-adds even so.
    target_compile_options(${target} PRIVATE /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    return()
  endif()
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math)
  if(NOT EMSCRIPTEN)
    # Else a shared library gets start-up code that flushes denormals in every program that loads it.
    target_link_options(${target} PRIVATE -fno-fast-math)
  endif()
endfunction()

# The language level, arithmetic, warnings and sanitizers that every target of this project shares.
function(carom_target_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  carom_exact_floats(${target})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj $<$<BOOL:${CAROM_WERROR}>:/WX>)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${CAROM_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees overlapping copies in "literal" + std::string.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC takes Windows' stack to be aligned for AVX, which it is not. This needs binutils 2.38.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
  if(EMSCRIPTEN AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    # Its vectorisers make wrong code: see src/simd/wasm_intrinsics.hpp.
    target_compile_options(${target} PRIVATE -fno-vectorize -fno-slp-vectorize)
  endif()
  if(CAROM_BUILD_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
  if(CAROM_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${CAROM_SANITIZE} -fno-sanitize-recover=all
                           -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${CAROM_SANITIZE})
  endif()
endfunction()

# Lowers a Release build's -O3 for code that waits on files or people: it gains nothing there, and is slow to compile.
function(carom_optimise_less target level)
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>)
  elseif(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  endif()
endfunction()

# Compiles each folder of the target as one file. Most of the time would otherwise go on reading the same headers.
function(carom_compile_by_folder target)
  if(NOT CAROM_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(path ${source} ABSOLUTE)
    cmake_path(GET path PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    # Highway includes a file of kernels again for each instruction set, so that must stand alone.
    if(NOT source MATCHES "kernels\\.cpp$")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
