#pragma once
#include "carom/carom.h"

// clang-format off
#define CAROM_EACH_SETTINGS(apply)                                                                               \
  apply(carom_ball) apply(carom_balls_options) apply(carom_batch) apply(carom_batch_options) apply(carom_body)   \
  apply(carom_body3) apply(carom_detect_options) apply(carom_drawer) apply(carom_map_choice)                     \
  apply(carom_map_options) apply(carom_mask_options) apply(carom_mesh_options) apply(carom_move_options)         \
  apply(carom_query_filter) apply(carom_tile) apply(carom_tile_layer) apply(carom_world_options)
// clang-format on

namespace carom::capi {

/// Sets the members whose default is not zero.
#define CAROM_DECLARE(Settings) void set_defaults(Settings& settings);
CAROM_EACH_SETTINGS(CAROM_DECLARE)
#undef CAROM_DECLARE

}  // namespace carom::capi
