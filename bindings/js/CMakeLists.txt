# The C interface as WebAssembly, three times: `core` is 2D, `core3` adds 3D, and `module` adds the file loaders.
# src/runtime.ts chooses among them.
include(CaromExports)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Usage: carom_add_wasm(TARGET NAME OBJECTS [ARGUMENTS OF carom_c_functions])
function(carom_add_wasm target name objects)
  carom_c_functions(functions ${ARGN})
  list(FILTER functions EXCLUDE REGEX "^carom_(relay|allocator|jobs)_")
  list(APPEND functions malloc free carom_js_ids_from_numbers carom_js_numbers_from_ids carom_js_set_position
                        carom_js_set_angle)
  if(NOT "WITHOUT_3D" IN_LIST ARGN)
    list(APPEND functions carom_js_set_position3 carom_js_set_rotation3)
  endif()
  list(TRANSFORM functions PREPEND _)
  list(JOIN functions , functions)
  add_executable(${target} ${objects} $<TARGET_OBJECTS:carom_js_objects>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE CXX)
  target_link_libraries(${target} PRIVATE carom::carom)
  target_link_options(${target} PRIVATE --no-entry -g0 -sMODULARIZE=1 -sEXPORT_ES6=1 -sUSE_ES6_IMPORT_META=0
                      -sENVIRONMENT=web -sWASM_BIGINT=1 -sASSERTIONS=0 -sTOTAL_STACK=4194304 -sALLOW_MEMORY_GROWTH=1
                      -sALLOW_TABLE_GROWTH=1 -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=${functions})
  # Large functions that are inlined into their one caller pack worse, and are no quicker.
  target_link_options(${target} PRIVATE -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40)
  if("WITHOUT_FILES" IN_LIST ARGN)
    target_link_options(${target} PRIVATE -sFILESYSTEM=0 -sEXPORTED_RUNTIME_METHODS=addFunction)
  else()
    target_link_libraries(${target} PRIVATE carom::io)
    target_link_options(${target} PRIVATE -sFORCE_FILESYSTEM=1 -sEXPORTED_RUNTIME_METHODS=FS,addFunction)
  endif()
  add_custom_command(TARGET ${target} POST_BUILD COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/embed.py ${name})
endfunction()

function(carom_add_wasm_objects target)
  add_library(${target} OBJECT ${ARGN})
  carom_target_defaults(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE carom::carom)
endfunction()

carom_add_wasm_objects(carom_js_objects src/ids.cpp src/singles.cpp)

# These folders have calls that serve both dimensions. Compiled again, they name nothing that would link 3D.
foreach(folder IN ITEMS capi saved)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  carom_add_wasm_objects(carom_${folder}_2d ${sources})
  carom_compile_by_folder(carom_${folder}_2d)
  target_compile_definitions(carom_${folder}_2d PRIVATE CAROM_ONLY_2D)
endforeach()
target_compile_options(carom_capi_2d PRIVATE -fno-strict-aliasing)
target_compile_options(carom_saved_2d PRIVATE $<TARGET_PROPERTY:carom,COMPILE_OPTIONS>)
target_link_libraries(carom_saved_2d PRIVATE hwy::hwy)

carom_add_wasm(carom_wasm_core core "$<TARGET_OBJECTS:carom_capi_2d>;$<TARGET_OBJECTS:carom_saved_2d>"
               WITHOUT_FILES WITHOUT_3D)
carom_add_wasm(carom_wasm_core3 core3 "$<FILTER:$<TARGET_OBJECTS:carom_c_objects>,EXCLUDE,capi_io_cxx|[.]dir/io/>"
               WITHOUT_FILES)
add_dependencies(carom_wasm_core3 carom_c_objects)
carom_add_wasm(carom_wasm module $<TARGET_OBJECTS:carom_c_objects>)

include(CaromLicences)
carom_write_licences(licences.txt)
