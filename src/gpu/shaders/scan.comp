// Turns counts into starts, in three steps that `argument` numbers: sum each tile, scan the sums, scan each tile.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.glsl"

const uint EACH = 8u, TILE = GROUP * EACH;
shared uint running[GROUP];

// The sum of `own` over the invocations before this one. The sum over all is left in running[GROUP - 1].
uint sum_before(uint own) {
  uint me = gl_LocalInvocationIndex, sum = own;
  for (uint step = 1u; step < GROUP; step *= 2u) {
    running[me] = sum;
    barrier();
    if (me >= step) sum += running[me - step];
    barrier();
  }
  running[me] = sum;
  barrier();
  return sum - own;
}

void main() {
  uint me = gl_LocalInvocationIndex, tiles = (last_key + 1u) / TILE, sums = last_key + 2u, tile = group_index();
  if (tile >= tiles) return;
  uint each = argument == 1u ? (tiles + GROUP - 1u) / GROUP : EACH;
  uint first = argument == 1u ? sums + me * each : tile * TILE + me * EACH;
  uint end = min(first + each, sums + tiles), own = 0u;
  for (uint i = first; i < end; ++i) own += starts[i];
  uint start = sum_before(own);
  if (argument == 0u) {
    if (me == 0u) starts[sums + tile] = running[GROUP - 1u];
    return;
  }
  if (argument == 1u && me == 0u) starts[last_key + 1u] = member_count;
  if (argument == 2u) start += starts[sums + tile];
  for (uint i = first; i < end; ++i) {
    uint count = starts[i];
    starts[i] = start;
    start += count;
  }
}
