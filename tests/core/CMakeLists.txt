file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(carom_test_support STATIC ${support_sources})
carom_target_defaults(carom_test_support)
carom_compile_by_folder(carom_test_support)
# It alone sees the library's own headers.
set_source_files_properties(support/hike.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(carom_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(carom_test_support PUBLIC carom::carom GTest::gtest)
if(NOT CAROM_SANITIZE)
  # Sanitizers and unoptimised builds take far more.
  target_compile_definitions(carom_test_support INTERFACE $<$<CONFIG:Release,RelWithDebInfo>:CAROM_STACK_IS_LIMITED>)
endif()

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
# Compiling the tests takes longer than running them. A platform that gives the pinned bits, and whose kernels agree with
# the scalar ones, has little to gain from the others.
set(mark_of_platform "supported_isas|on_every_isa|SameBits|[Pp]inned|Fixture|every_call|^TEST\\((Threads|Rotation|PairKeys|Vectors)")
set(mark_of_threads "^TEST\\(Threads")
if(NOT CAROM_CORE_TESTS STREQUAL all)
  if(NOT DEFINED mark_of_${CAROM_CORE_TESTS})
    message(FATAL_ERROR "CAROM_CORE_TESTS is ${CAROM_CORE_TESTS}, and must be all, platform or threads")
  endif()
  foreach(source IN LISTS test_sources)
    file(STRINGS ${source} marks REGEX "${mark_of_${CAROM_CORE_TESTS}}" LIMIT_COUNT 1)
    if(marks STREQUAL "")
      list(REMOVE_ITEM test_sources ${source})
    endif()
  endforeach()
endif()
add_executable(carom_core_tests ${test_sources})
carom_target_defaults(carom_core_tests)
carom_compile_by_folder(carom_core_tests)
target_include_directories(carom_core_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(carom_core_tests PRIVATE CAROM_PINNED_TOUR=${pinned_tour}u)
target_link_libraries(carom_core_tests PRIVATE carom_test_support GTest::gtest_main Threads::Threads)
if(NOT MSVC)
  # Their time is spent in the library and the oracles, so optimising them further would only slow the build.
  target_compile_options(carom_test_support PRIVATE $<$<CONFIG:Release>:-O1>)
  target_compile_options(carom_core_tests PRIVATE -O0)
endif()

if(EMSCRIPTEN)
  # Its loader is no ES module.
  file(CONFIGURE OUTPUT package.json CONTENT "{}")
  target_link_options(carom_core_tests PRIVATE -O1 -sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1 -sWASM_BIGINT=1
                      LINKER:--strip-debug)
  # It has no threads, and does not see the environment.
  add_test(NAME core COMMAND carom_core_tests --gtest_filter=-Threads*)
  return()
endif()

if(CMAKE_CROSSCOMPILING_EMULATOR)
  # qemu-user has threads of its own, and may itself hang after a fork.
  set(core_filter --gtest_filter=-Fork.*:*DeathTest.*)
endif()

# Two halves, so that two cores can share them.
foreach(shard 0 1)
  add_test(NAME core-${shard} COMMAND carom_core_tests ${core_filter})
  set_tests_properties(core-${shard} PROPERTIES LABELS core ENVIRONMENT "GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=${shard}")
endforeach()
