// Files to shapes and scenes: the library carom::io. Nothing here throws, and every call is safe on any thread.
#pragma once
#include "carom/io/file.hpp"
#include "carom/io/file_reader.hpp"
#include "carom/io/map.hpp"
#include "carom/io/map_art.hpp"
#include "carom/io/mesh.hpp"
#include "carom/io/png.hpp"
#include "carom/io/scene.hpp"
