// The whole of the core library. File loading is apart, in <carom/io.hpp>.
#pragma once
#include "carom/batch.hpp"
#include "carom/collide.hpp"
#include "carom/debug_draw.hpp"
#include "carom/geometry.hpp"
#include "carom/host.hpp"
#include "carom/isa.hpp"
#include "carom/limits.hpp"
#include "carom/mask.hpp"
#include "carom/result.hpp"
#include "carom/shapes.hpp"
#include "carom/version.hpp"
#include "carom/world.hpp"
