// Puts each of `argument` staged bodies in its slot.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.glsl"

vec2 staged_pair(uint i) { return uintBitsToFloat(uvec2(staged[i], staged[i + 1u])); }

void main() {
  if (invocation_index() >= argument) return;
  uint first = 6u * invocation_index(), slot = staged[first];
  traits[slot] = staged[first + 1u];
  positions[slot] = staged_pair(first + 2u);
  halves[slot] = staged_pair(first + 4u);
}
