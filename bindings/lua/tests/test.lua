-- Usage: luajit test.lua PROJECT, in a folder that holds the unpacked module and the example's maps.
local carom = require("carom")
local project = arg[1]

local function read(path)
  local file = assert(io.open(project .. "/" .. path, "rb"))
  return file:read("*a"), file:close()
end

local function fails(words, call, ...)
  local passed, message = pcall(call, ...)
  assert(not passed and message:find(words, 1, true), "expected '" .. words .. "', and got " .. tostring(message))
end

local function row(count, options)
  local world, bodies = carom.World(options), {}
  for i = 1, count do bodies[i] = { shape = carom.Circle(2), position = { 3 * i, 0 }, user_data = i } end
  return world, world:add_many(bodies)
end

local tests = {}

function tests.the_tour_has_the_pinned_hash()
  assert(dofile(project .. "/bindings/lua/tests/tour.lua") == tonumber((read("tests/pinned_tour.txt"))))
end

function tests.the_code_in_the_manual_runs()
  local blocks = {}
  for block in read("docs/lua.md"):gmatch("```lua\n(.-)```") do blocks[#blocks + 1] = block end
  assert(#blocks > 0)
  assert(loadstring(table.concat(blocks), "docs/lua.md"))()
end

function tests.every_call_of_c_is_used()
  local module = assert(io.open("carom.lua")):read("*a")
  for name in read("bindings/api.json"):match('"functions".*'):gmatch('{"name": "(carom_[%w_]+)", "header"') do
    assert(name:find("_init$") or name:find("_destroy$") or module:find("C%." .. name .. "%("), name)
  end
end

function tests.bad_arguments_name_their_cause()
  local world, ids = row(2)
  fails("has no field 'postion'", world.add, world, { shape = carom.Circle(1), postion = { 1, 2 } })
  fails("y must be a number, not nil", world.set_position, world, ids[1], { 1 })
  fails("group must be a whole number from 0 to 65535", world.set_group, world, ids[1], 70000)
  fails("shape must be a shape", world.add, world, { shape = carom.Sphere(1) })
  fails("positions has 1 items, not 2", world.set_positions, world, ids, { { 0, 0 } })
  fails("self must be a world", world.detect)
  fails("INVALID_ARGUMENT", carom.Circle, -1)
  fails("FILE_ERROR", carom.Map.load, "no such map.tmx")
  world:remove(ids[1])
  fails("STALE_ID", world.set_position, world, ids[1], { 0, 0 })
  assert(not world:contains("1:4000000001") and carom.index_of("1:4000000001") == 1)
end

function tests.lists_grow_to_hold_every_answer()
  local world, ids = row(100)
  assert(#world:ids() == 100 and #world:find_in({ { 0, -1 }, { 999, 1 } }) == 100)
  local shares = world:cast_rays_all({ { { 0, 0 }, { 999, 0 } }, { { 0, 9 }, { 9, 9 } }, { { 0, 0 }, { 2, 0 } } })
  assert(#shares[1] == 100 and #shares[2] == 0 and shares[3][1].body == ids[1])
  assert(#world:find_nearest({ 0, 0 }, 999, 20) == 20)
  for _, id in ipairs(ids) do world:set_sensor(id, true) end
  local move = world:move_and_slide({ carom.Circle(1), { -9, 0 } }, { 999, 0 })
  assert(#move.entered == 100 and #move.hits == 0 and move.floor == nil)
  local frames = carom.Mask.filled(40, 4, true):cut_sheet(2, 2, 0, 0)
  assert(#frames == 40 and #frames[40]:read({ 0, 0, 2, 2 }) == 4)
end

function tests.values_come_back_as_they_went_in()
  local world = carom.World()
  local id = world:add({ shape = carom.Box(1, 2), user_data = 0xFFFFFFFFFFFFFFFFULL, filter = { category = -2 ^ 31 } })
  local body = world:get_body(id)
  assert(body.user_data == 0xFFFFFFFFFFFFFFFFULL and body.enabled == true and body.sensor == false)
  assert(body.filter.category == 2 ^ 31 and body.filter.collides_with == 2 ^ 32 - 1)
  assert(getmetatable(body.shape) == carom.Box and world:get_body(world:add(body)).shape:get_info().size.y == 2)
  local scene = carom.Scene.load(project .. "/examples/scenes/shapes.json")
  assert(#world:add_scene(scene) == #scene:get_info().names)
end

function tests.snapshots_travel_as_bytes()
  local world, ids = row(20)
  local snapshot, other, peer = carom.Snapshot(), carom.Snapshot(), carom.World()
  world:save(snapshot)
  assert(snapshot:to_bytes() == snapshot:to_bytes())
  peer:restore(carom.Snapshot.from_bytes(snapshot:to_bytes(), 0))
  assert(peer:checksum() == world:checksum())
  peer:set_position(ids[4], { 0, 0 })
  peer:save(other)
  assert(snapshot:first_difference(other).field == "position" and not snapshot:first_difference(snapshot))
end

function tests.characters_walk_in_3d()
  local world, ball = carom.World3(), carom.Sphere(1)
  local ground = world:add({ shape = carom.Box3({ 9, 2, 9 }), is_static = true })
  local move = world:move_and_slide({ ball, { 0, 5, 0 } }, { 0, -9, 0 })
  move = world:move_and_slide({ ball, move.position }, { 1, -1, 0 }, { footing = move.footing })
  assert(move.floor.body == ground and math.abs(move.position.x - 1) < 0.01 and not world:fits(nil, { ball }))
end

function tests.crowds_move_and_part()
  local world, shapes, down = carom.World(), { carom.Box(2, 2) }, { { 0, 9 }, { 0, 9 } }
  local floor = world:add({ shape = carom.Box(99, 2), is_static = true })
  local positions, moves = world:move_crowd(shapes, down, { { 0, -5 }, { 1, -5 } })
  positions, moves = world:move_crowd(shapes, down, positions, nil, nil, nil, moves)
  assert(positions[2].y == -2 and moves[2].on_floor and moves[2].footing.body == floor)
  positions = world:part_crowd(shapes, positions)
  assert(positions[2].x - positions[1].x > 1.5)
end

function tests.terrain_breaks_and_casts_shadows()
  local wall, world = carom.Mask.filled(10, 2, true), carom.World()
  wall:paint({ carom.Box(2, 9), { 2, 0 } }, false)
  local loose = carom.find_islands(wall)
  local _, piece = carom.take_island(wall, loose[1].cell, 0)
  assert(#loose == 1 and piece:get_info().solid_count == 4)
  world:add({ shape = carom.trace_outlines(wall, 0)[1] })
  assert(#world:visibility_polygon({ 0, -5 }, { radius = 50 }) > 4 and #world:visibility_polygon({ -2, 0 }) == 0)
end

function tests.what_is_destroyed_or_lent_never_dangles()
  local balls = carom.BallSimulation()
  local scenery = balls:scenery()
  balls:destroy()
  balls:destroy()
  fails("destroyed", scenery.detect, scenery)
  local coin = carom.Map.load("maps/level.tmx"):get_layer(0).properties
  collectgarbage()
  assert(coin:find("trigger").flag)
  local lent
  carom.Map.load("maps/level.tmx", { choices = { { accept = function(layer)
    lent = layer.properties
    return layer.name == "Walls" and lent:list()
  end } } })
  fails("destroyed", lent.list, lent)
end

function tests.callbacks_survive_the_jit_and_errors()
  local world, ids = row(10)
  local ray, seventh = { { 0, 0 }, { 99, 0 } }, { accept = function(id, data) return id == ids[7] and data == 7 end }
  for i = 1, 3000 do assert(world:cast_ray(ray, i > 1000 and seventh or {}).body == ids[i > 1000 and 7 or 1]) end
  fails("mine", world.cast_ray, world, ray, { accept = function() error("mine") end })
  fails("cannot change", world.cast_ray, world, ray, { accept = function(id) world:remove(id) end })
  fails("cannot destroy", world.cast_ray, world, ray, { accept = function() world:destroy() end })
  local threaded = row(10, { threads = 2 })
  fails("several threads", threaded.cast_rays, threaded, { ray, ray }, seventh)
  assert(threaded:cast_ray(ray, seventh).body == ids[7])
  local radii = 0
  world:draw({ circle = function(_, radius) radii = radii + radius end })
  assert(radii == 20)
end

function tests.memory_outlives_an_eager_collector()
  local world, ids = row(50)
  collectgarbage("setpause", 0)
  for i = 1, 300 do
    local found = world:find_in({ { 0, -1 }, { 999, 1 } }, { ignore = { ids[i % 50 + 1] } })
    assert(#found == 49 and found[49].body == ids[i % 50 == 49 and 49 or 50])
  end
  collectgarbage("setpause", 200)
end

local failures = 0
for name, test in pairs(tests) do
  local passed, message = xpcall(test, debug.traceback)
  print((passed and "ok: " or "FAILED: ") .. name:gsub("_", " ") .. (passed and "" or "\n" .. message))
  failures = failures + (passed and 0 or 1)
end
os.exit(failures, true)
