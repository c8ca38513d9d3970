# module.wasm, which is the C interface, and the loader that Emscripten writes for it.
include(CaromExports)
carom_c_functions(functions)
list(APPEND functions malloc free carom_js_ids_from_numbers carom_js_numbers_from_ids)
list(TRANSFORM functions PREPEND _)
list(JOIN functions , functions)

add_executable(carom_wasm $<TARGET_OBJECTS:carom_c_objects> src/ids.cpp)
carom_target_defaults(carom_wasm)
target_include_directories(carom_wasm PRIVATE ${PROJECT_SOURCE_DIR}/src)
set_target_properties(carom_wasm PROPERTIES OUTPUT_NAME module LINKER_LANGUAGE CXX)
target_link_libraries(carom_wasm PRIVATE carom::io)
target_link_options(carom_wasm PRIVATE --no-entry -O2 -g0 -sMODULARIZE=1 -sEXPORT_ES6=1 -sENVIRONMENT=web -sWASM_BIGINT=1
                    -sASSERTIONS=0 -sTOTAL_STACK=4194304 -sALLOW_MEMORY_GROWTH=1 -sALLOW_TABLE_GROWTH=1 -sFORCE_FILESYSTEM=1 -sDYNAMIC_EXECUTION=0
                    -sEXPORTED_RUNTIME_METHODS=FS,addFunction -sEXPORTED_FUNCTIONS=${functions})
# For size. With -Os, Emscripten 3.1.6 inlines nothing.
target_compile_options(carom_io PRIVATE -O2)

include(CaromLicences)
carom_write_licences(licences.txt)
