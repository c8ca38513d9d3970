-- A platformer on a Tiled map. It needs the module and examples/maps beside it: see docs/lua.md.
-- With `--play PICTURE`, a script plays it, and it fails unless that reaches the goal.
local carom = require("carom")

-- In pixels and frames.
local RUN_SPEED, JUMP_SPEED, GRAVITY, FASTEST_FALL = 2, 5.5, 0.3, 8
local SCRIPT = {
  { 10 }, { 154, right = true }, { 22, right = true, space = true }, { 10 }, { 24, down = true },
  { 46, right = true }, { 66, right = true, space = true }, { 45, right = true },
}

local level, world, map, hero, goal, last, fall, score, is_won
local picture, spare_time = nil, 0

local function start()
  level, world = carom.Map.load("maps/level.tmx"), carom.World()
  map = world:add({ shape = level:get_info().shape, is_static = true })
  hero = world:add({ shape = carom.Box(10, 14), position = level:find_object("start").position })
  goal = world:add({ shape = carom.Circle(8), position = level:find_object("goal").position, sensor = true })
  last, fall, score, is_won = {}, 0, 0, false
end

local function enter(thing)
  local tile = level:item_at(thing.tile)
  if thing.body == goal then
    is_won = true
  elseif tile and tile.type == "coin" then
    score = score + tile.properties:find("worth").number
    world:set_cells(map, thing.tile.layer, thing.tile.cell, 1, { 0 })
  end
end

local function play_frame(is_down)
  if last.on_floor or last.on_ceiling then fall = 0 end
  if last.on_floor and is_down("space") then fall = -JUMP_SPEED end
  fall = math.min(fall + GRAVITY, FASTEST_FALL)
  local run = (is_down("right") and RUN_SPEED or 0) - (is_down("left") and RUN_SPEED or 0)
  last = world:move_and_slide(hero, { run, fall }, {
    footing = last.footing, nearby = last.nearby, drop_through = is_down("down"),
  })
  world:set_position(hero, last.position)
  for _, thing in ipairs(last.entered) do enter(thing) end
end

function love.load(arguments)
  start()
  if arguments[1] ~= "--play" then return end
  picture = arguments[2]
  for _, keys in ipairs(SCRIPT) do
    for _ = 1, keys[1] do play_frame(function(key) return keys[key] end) end
  end
end

function love.update(seconds)
  spare_time = math.min(spare_time + seconds, 0.1)
  while spare_time >= 1 / 60 do
    spare_time = spare_time - 1 / 60
    play_frame(love.keyboard.isDown)
  end
end

function love.keypressed(key)
  if key == "r" then start() end
  if key == "escape" then love.event.quit() end
end

local function set_colour(style)
  local tile = level:item_at(style.tile)
  if style.body == hero then love.graphics.setColor(0.95, 0.4, 0.35)
  elseif style.body == goal then love.graphics.setColor(0.4, 0.9, 0.5)
  elseif tile and tile.type == "coin" then love.graphics.setColor(1, 0.85, 0.3)
  elseif style.one_way.y ~= 0 then love.graphics.setColor(0.75, 0.55, 0.35)
  elseif style.roles == carom.TRIGGER then love.graphics.setColor(0.25, 0.5, 0.9)
  else love.graphics.setColor(0.45, 0.5, 0.58) end
end

-- The game has no art: it draws the shapes that it collides with.
local drawer = {
  circle = function(centre, radius, style)
    set_colour(style)
    love.graphics.circle("fill", centre.x, centre.y, radius)
  end,
  polygon = function(points, style)
    local corners = {}
    for i, point in ipairs(points) do corners[2 * i - 1], corners[2 * i] = point.x, point.y end
    set_colour(style)
    love.graphics.polygon("fill", corners)
  end,
}

local function save_and_quit(image)
  local file = assert(io.open(picture, "wb"))
  file:write(image:encode("png"):getString())
  file:close()
  local solid = carom.Mask.from_rgba(image, image:getWidth(), image:getHeight(), 0):get_info().solid_count
  print(("%s, with a score of %g"):format(is_won and "won" or "lost", score))
  love.event.quit(is_won and score > 0 and solid == image:getWidth() * image:getHeight() and 0 or 1)
end

function love.draw()
  love.graphics.clear(0.09, 0.1, 0.14)
  love.graphics.scale(1.5)
  world:draw(drawer)
  love.graphics.origin()
  love.graphics.setColor(1, 1, 1)
  local help = is_won and "You made it! R starts again." or "Arrows run and drop, space jumps. Reach the green ball."
  love.graphics.print(("Score %g    %s"):format(score, help), 36, 12)
  if picture then love.graphics.captureScreenshot(save_and_quit) end
end

-- A script cannot read LÖVE's error screen.
if arg[2] == "--play" then
  function love.errorhandler(message)
    print(debug.traceback(message))
    return function() return 1 end
  end
end
