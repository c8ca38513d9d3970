// Copies each member to its place in the order of keys.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.glsl"

void main() {
  uint i = invocation_index();
  if (i >= member_count) return;
  uint slot = member_at(i), place = starts[places[i].x] + places[i].y;
  vec2 position = positions[slot], half_size = halves[slot];
  uint level = level_of(position, half_size);
  sorted_positions[place] = position;
  sorted_halves[place] = half_size;
  sorted_tags[place] = uvec2(level << SLOT_BITS | slot, uint(cell_of(position, level).y) << TRAIT_BITS | traits[slot]);
}
