// What every shader shares. layout.hpp is the same from the other side.
//
// Bodies fall into levels, each for sizes four times the last one's. A level has square cells about as wide as its
// largest body, and a body is in the cell of its centre. All levels' rows of cells wrap around one table of keys.
//
// No shader uses subgroups, or more than the 128 invocations to a group that every device allows.
#define GROUP 128u
layout(local_size_x = GROUP) in;

layout(push_constant) uniform Pass {
  uint member_count;
  // Else the members are all the slots below their count.
  uint has_member_list;
  uint last_key;
  uint level_offset;
  uint pair_capacity;
  uint max_pairs;
  // Each shader says what this is to it.
  uint argument;
};

layout(binding = 0) buffer Control {
  uint touching_count;
  uint undecided_count;
  uint is_crowded;
  uint long_steps;
  uint levels_used[4];
};
layout(binding = 1) buffer Positions { vec2 positions[]; };
layout(binding = 2) buffer Halves { vec2 halves[]; };
layout(binding = 3) buffer Traits { uint traits[]; };
layout(binding = 4) readonly buffer Members { uint members[]; };
// For each key a count, which becomes where its entries start; then the scan's sums.
layout(binding = 5) buffer Starts { uint starts[]; };
// A member's key, and how many took that key before it.
layout(binding = 6) buffer Places { uvec2 places[]; };
layout(binding = 7) buffer SortedPositions { vec2 sorted_positions[]; };
layout(binding = 8) buffer SortedHalves { vec2 sorted_halves[]; };
// The level above the slot, and the row above the traits.
layout(binding = 9) buffer SortedTags { uvec2 sorted_tags[]; };
// The higher slot, then the lower. Those that touch run from the front, and the undecided from the back.
layout(binding = 10) buffer Pairs { uvec2 pairs[]; };
layout(binding = 11) readonly buffer Staged { uint staged[]; };
layout(binding = 12) writeonly buffer Results { uvec2 results[]; };

const uint SLOT_BITS = 24u, TRAIT_BITS = 10u;
const uint KIND = 3u, CIRCLE = 1u, NOT_PLAIN = 2u, FILTERED = 4u, EXCLUSION_KEY = 0x3F0u;

uint group_index() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
uint invocation_index() { return group_index() * GROUP + gl_LocalInvocationIndex; }
uint member_at(uint i) { return has_member_list != 0u ? members[i] : i; }

// Far from the origin a body counts as larger, which keeps a row within its 22 bits.
uint level_of(vec2 position, vec2 half_size) {
  vec2 size = max(half_size, abs(position) * (1.0 / 1048576.0));
  return (floatBitsToUint(max(max(size.x, size.y), 1e-20)) - level_offset + 0xFFFFFFu) >> 24;
}

// The largest half size in the level, and about half its inverse. Both come from integers, so every shader agrees.
float reach_of(uint level) { return uintBitsToFloat(level_offset + (level << 24)); }
float cells_per_unit(uint level) { return uintBitsToFloat(0x7E800000u - level_offset - (level << 24)); }

ivec2 cell_of(vec2 point, uint level) { return ivec2(floor(point * cells_per_unit(level))); }

uint key_of(int column, int row, uint level) {
  uint golden_stride = (0x9E3779B9u >> (31 - findMSB(last_key))) | 1u;
  return (uint(row + int(level) * 7919) * golden_stride + uint(column)) & last_key;
}
