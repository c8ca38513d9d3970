// Each entry looks along the rows that it reaches: onward in its own level, and all around in each larger one.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.glsl"

// Past these the CPU takes over, since a shader that runs for long makes the system reset the device.
const uint MOST_STEPS = 3072u, LONG_SCAN = 64u, MOST_LONG_SCANS = 1u << 24;
// A group gathers the pairs that touch, and then claims room for them all at once.
const uint ROOM = 512u;
shared uvec2 gathered[ROOM];
shared uint gathered_count, claimed;

vec2 position, half_size;
uvec2 tag;
uint steps = 0u;

void put_touching(uint index, uvec2 pair) {
  if (index < pair_capacity) pairs[index] = pair;
}

// As classify_plain() in geometry/2d/plain-inl.hpp, with twice the error bound, since a device may round toward zero.
void classify(uint i, uvec2 other) {
  uint either = tag.y | other.y;
  if ((tag.y & EXCLUSION_KEY) != 0u && ((tag.y ^ other.y) & EXCLUSION_KEY) == 0u) return;
  vec2 reach = half_size + sorted_halves[i];
  float radius = ((tag.y & KIND) == CIRCLE ? half_size.x : 0.0) + ((other.y & KIND) == CIRCLE ? sorted_halves[i].x : 0.0);
  float error_bound = (reach.x + reach.y) * (1.0 / 524288.0) + 1e-15;
  precise vec2 gap = abs(sorted_positions[i] - position) - reach + radius;
  vec2 least = max(gap - error_bound, 0.0), most = max(gap + error_bound, 0.0);
  if (dot(least, least) > radius * radius) return;

  uvec2 slots = uvec2(tag.x, other.x) & ((1u << SLOT_BITS) - 1u), pair = uvec2(max(slots.x, slots.y), min(slots.x, slots.y));
  if ((either & (NOT_PLAIN | FILTERED)) != 0u || !(dot(most, most) <= radius * radius)) {
    uint index = atomicAdd(undecided_count, 1u);
    if (index < pair_capacity) pairs[pair_capacity - 1u - index] = pair;
    return;
  }
  uint index = atomicAdd(gathered_count, 1u);
  if (index < ROOM) gathered[index] = pair;
  else put_touching(atomicAdd(touching_count, 1u), pair);
}

void scan(uint first, uint end, int row, uint level) {
  uint count = end - first;
  steps += count;
  if (steps > MOST_STEPS || (count > LONG_SCAN && atomicAdd(long_steps, count / LONG_SCAN) > MOST_LONG_SCANS)) {
    is_crowded = 1u;
    return;
  }
  for (uint i = first; i < end; ++i) {
    // Other rows and levels fall on the same keys.
    uvec2 other = sorted_tags[i];
    if (other.x >> SLOT_BITS == level && int(other.y) >> TRAIT_BITS == row) classify(i, other);
  }
}

void search(uint me, uint level) {
  bool is_own_level = level == tag.x >> SLOT_BITS;
  int own_row = int(tag.y) >> TRAIT_BITS;
  vec2 reach = (half_size + reach_of(level)) * (1.0 + 1.0 / 262144.0) + abs(position) * (1.0 / 1048576.0);
  ivec2 low = cell_of(position - reach, level), high = cell_of(position + reach, level);
  for (int row = is_own_level ? own_row : low.y; row <= high.y; ++row) {
    bool is_own_row = is_own_level && row == own_row;
    uint first_key = key_of(low.x, row, level), high_key = key_of(high.x, row, level), end = starts[high_key + 1u];
    uint first = is_own_row ? me + 1u : starts[first_key];
    bool wraps = is_own_row ? end <= me : high_key < first_key;
    scan(first, wraps ? member_count : end, row, level);
    if (wraps) scan(0u, end, row, level);
  }
}

void main() {
  uint me = invocation_index(), lane = gl_LocalInvocationIndex;
  if (lane == 0u) gathered_count = 0u;
  barrier();
  if (me < member_count && is_crowded == 0u && touching_count <= max_pairs) {
    position = sorted_positions[me], half_size = sorted_halves[me], tag = sorted_tags[me];
    uint own_level = tag.x >> SLOT_BITS;
    for (uint word = own_level >> 5; word < 4u; ++word) {
      uint left = levels_used[word] & (word == own_level >> 5 ? ~0u << (own_level & 31u) : ~0u);
      for (; left != 0u; left &= left - 1u) search(me, 32u * word + uint(findLSB(left)));
    }
  }
  barrier();
  uint count = min(gathered_count, ROOM);
  if (lane == 0u && count > 0u) claimed = atomicAdd(touching_count, count);
  barrier();
  for (uint i = lane; i < count; i += GROUP) put_touching(claimed + i, gathered[i]);
}
