// Writes the counts and just the pairs that there are into the host's memory. A copy would need the counts first.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.glsl"

void main() {
  uint i = invocation_index(), total = touching_count + undecided_count;
  if (i == 0u) {
    results[0] = uvec2(touching_count, undecided_count);
    results[1] = uvec2(is_crowded, 0u);
  }
  if (i >= total || total > pair_capacity) return;
  results[2u + i] = pairs[i < touching_count ? i : pair_capacity - total + i];
}
