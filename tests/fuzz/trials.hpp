// What each fuzzer does with an input. A check that fails aborts, which is how libFuzzer hears of it.
#pragma once
#include <string_view>

namespace carom::fuzz {

// Each returns whether the input loaded. What loads must also work in a world, and an error must have a message.
bool try_scene(std::string_view input);
bool try_png(std::string_view input);
bool try_tiled(std::string_view input);
bool try_ldtk(std::string_view input);
bool try_obj(std::string_view input);
bool try_gltf(std::string_view input);
bool try_stl(std::string_view input);
bool try_scene3(std::string_view input);
bool try_snapshot(std::string_view input);

}  // namespace carom::fuzz
