add_executable(carom_frames EXCLUDE_FROM_ALL native_frames.cpp)
carom_target_defaults(carom_frames)
set_target_properties(carom_frames PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(carom_frames PRIVATE carom::carom)
