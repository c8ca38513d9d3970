// Counts the members of each key.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.glsl"

void main() {
  uint i = invocation_index();
  if (i >= member_count) return;
  uint slot = member_at(i), level = level_of(positions[slot], halves[slot]), bit = 1u << (level & 31u);
  ivec2 cell = cell_of(positions[slot], level);
  uint key = key_of(cell.x, cell.y, level);
  places[i] = uvec2(key, atomicAdd(starts[key], 1u));
  if ((levels_used[level >> 5] & bit) == 0u) atomicOr(levels_used[level >> 5], bit);
}
