# Plain C99, against the shared library where there is one. The package test links the static one.
file(GLOB sources CONFIGURE_DEPENDS *.c)
if(NOT TARGET carom_io)
  list(FILTER sources EXCLUDE REGEX "files_test\\.c$")
endif()
add_executable(carom_c_tests ${sources})
carom_target_defaults(carom_c_tests)
set_target_properties(carom_c_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_compile_definitions(carom_c_tests PRIVATE CAROM_PINNED_TOUR=${pinned_tour}u
                           $<$<TARGET_EXISTS:carom_io>:CAROM_EXAMPLES="${PROJECT_SOURCE_DIR}/examples">)
target_link_libraries(carom_c_tests PRIVATE $<IF:$<TARGET_EXISTS:carom_c>,carom_c,carom_c_static>)
if(NOT MSVC)
  target_compile_options(carom_c_tests PRIVATE -O0)
endif()
add_test(NAME c COMMAND carom_c_tests)
set_tests_properties(c PROPERTIES LABELS c)
