-- The tour of tests/core/tour_test.cpp. Returns its hash.
local ffi, bit, carom = require("ffi"), require("bit"), require("carom")
local dice, hash = 1, 0

local function roll(sides)
  dice = (dice * 1664525 + 1013904223) % 2 ^ 32
  return math.floor(dice / 256) % sides
end
local function quarters(range) return roll(4 * range) / 4 end
local function spot(range) return { quarters(range), quarters(range) } end
local function spot3(range) return { quarters(range), quarters(range), quarters(range) } end
local function times(count, make)
  local all = {}
  for i = 1, count do all[i] = make(i - 1) end
  return all
end

local both = ffi.new("union { float number; int32_t bits; }")
local function note(...)
  for _, number in ipairs({ ... }) do
    both.number = number
    hash = bit.tobit(tonumber(bit.bxor(hash, both.bits) % 2 ^ 32 * 16777619ULL % 2 ^ 32))
    hash = bit.bxor(hash, bit.rshift(hash, 15))
  end
end

local slot = carom.index_of
local function note_detect(world)
  world:detect()
  for _, c in ipairs(world:contacts()) do
    note(slot(c.a), slot(c.b), c.normal.x, c.normal.y, c.depth, c.point.x, c.point.y, c.part_b, c.tile.tile)
  end
  note(#world:begin_events(), #world:results().end_events)
end

local world, snapshot = carom.World(), carom.Snapshot()
local pixels = table.concat(times(16 * 16, function() return roll(5) > 0 and "\0\0\0\255" or "\0\0\0\0" end))
local circle, box = carom.Circle(6), carom.Box(10, 6)
local shapes = {
  circle, box, carom.Capsule({ -4, 0 }, { 4, 1 }, 3),
  carom.Polygon({ { -8, -8 }, { 8, -8 }, { 8, 0 }, { 0, 0 }, { 0, 8 }, { -8, 8 } }),
  carom.Mask.from_rgba(pixels, 16, 16, 0), carom.Compound({ { circle, { 5, 0 } }, { box, { -5, 0 } } }),
}
local map = carom.TileMap({ { column_step = { 16, 0 }, row_step = { 0, 16 } } },
  { {}, { shape = circle, position = { 8, 8 } } })
map:set_cells(0, { 0, 0 }, 16, times(16 * 16, function() return math.max(roll(16) - 13, 0) end))
world:add({ shape = map, is_static = true })
local ids = world:add_many(times(90, function(i)
  return { shape = shapes[i % 6 + 1], position = spot(256), angle = i % 5 == 0 and quarters(6) or nil }
end))
world:save(snapshot)
for _ = 1, 3 do
  world:set_positions(ids, times(90, function() return spot(256) end))
  note_detect(world)
end
world:restore(snapshot)
note_detect(world)
for _ = 1, 30 do
  local hit = world:cast_ray({ spot(256), spot(256) })
  if hit then note(slot(hit.body), hit.fraction, hit.normal.x, hit.normal.y) end
  local move = world:move_and_slide({ box, spot(256) }, spot(32))
  note(move.position.x, move.position.y, move.on_floor and 1 or 0)
end

local balls = carom.BallSimulation({ bounds = { { 0, 0 }, { 96, 96 } }, gravity = { 0, 8 } })
ids = balls:add_many(times(30, function() return { position = spot(96), velocity = spot(16), radius = 3 } end))
for _ = 1, 20 do
  balls:step(0.25)
  note(#balls:hits())
end
for _, ball in ipairs(balls:get_many(ids)) do note(ball.position.x, ball.velocity.y) end

local space = carom.World3()
local solids = {
  carom.Sphere(3), carom.Box3({ 6, 4, 2 }), carom.Capsule3({ -3, 0, 0 }, { 3, 0, 0 }, 2),
  carom.Mesh({ { 0, 0, 0 }, { 9, 0, 0 }, { 0, 9, 0 }, { 0, 0, 9 } }, { 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3 }),
}
for i = 0, 39 do space:add({ shape = solids[i % 4 + 1], position = spot3(24), rotation = spot3(1) }) end
space:detect()
for _, c in ipairs(space:contacts()) do note(slot(c.a), slot(c.b), c.normal.z, c.depth, c.point.x, c.triangle) end
for _, hit in ipairs(space:cast_rays(times(30, function() return { spot3(24), spot3(24) } end))) do
  if hit then note(slot(hit.body), hit.fraction, hit.normal.y, hit.triangle) end
end
return hash % 2 ^ 32
