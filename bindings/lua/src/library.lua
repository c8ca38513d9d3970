-- Finding the shared library and the game's files, which in LÖVE may lie in an archive.
local ffi = require("ffi")
local filesystem = rawget(_G, "love") and love.filesystem

local function copy_to_saves(from, to)
  assert(filesystem.createDirectory(to:match("^(.*)/")))
  assert(filesystem.write(to, (assert(filesystem.read(from)))))
end

--- Where a file of the game lies on disk. If it is in an archive, nil and the archive.
local function on_disk(path)
  local holder = filesystem.getRealDirectory(path)
  local file = holder and io.open(holder .. "/" .. path)
  if not file then return nil, holder end
  file:close()
  return holder .. "/" .. path
end

local function load_library()
  local system = ({ Windows = "win", OSX = "osx" })[ffi.os] or ffi.os:lower()
  local name = ({ win = "carom_c.dll", osx = "libcarom_c.dylib" })[system] or "libcarom_c.so"
  local folder = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or ""
  local path = folder .. "carom/" .. system .. "-" .. ffi.arch .. "/" .. name
  if filesystem and filesystem.getInfo(path) then
    local real = on_disk(path)
    if not real then
      -- Named by its content, so that a new version never overwrites one that is running.
      local hash = love.data.encode("string", "hex", love.data.hash("md5", filesystem.newFileData(path)))
      local copy = "carom-unpacked/" .. hash .. "-" .. name
      local info = filesystem.getInfo(copy)
      if not info or info.size ~= filesystem.getInfo(path).size then copy_to_saves(path, copy) end
      real = on_disk(copy)
    end
    path = real
  end
  local loaded, library = pcall(ffi.load, path)
  if not loaded then error("carom: cannot load its library, which belongs at " .. path .. ": " .. library, 0) end
  return library
end

local LOADED_KINDS = " tmx tsx tx tmj tsj tj tiled-project xml json ldtk ldtkl png obj gltf glb bin stl "
local unpacked = {}

local function list_loadable(archive, folder, found)
  for _, name in ipairs(filesystem.getDirectoryItems(folder)) do
    local path = folder .. name
    local info = filesystem.getInfo(path)
    if info and info.type == "directory" then
      list_loadable(archive, path .. "/", found)
    elseif info and filesystem.getRealDirectory(path) == archive
      and LOADED_KINDS:find(" " .. name:lower():match("[^.]*$") .. " ", 1, true) then
      found[#found + 1] = path
    end
  end
  return found
end

--- A map names other files, so all that a loader could want is unpacked together, once for each version of the game.
local function unpack_archive(archive)
  local folder = "carom-unpacked/" .. archive:match("[^/\\]*$") .. "/"
  local paths, stamps = list_loadable(archive, "", {}), {}
  for i, path in ipairs(paths) do
    local info = filesystem.getInfo(path)
    stamps[i] = path .. " " .. info.size .. " " .. tostring(info.modtime)
  end
  local stamp = table.concat(stamps, "\n")
  if filesystem.read(folder .. "stamp") ~= stamp then
    for _, path in ipairs(paths) do copy_to_saves(path, folder .. path) end
    filesystem.write(folder .. "stamp", stamp)
  end
  return filesystem.getSaveDirectory() .. "/" .. folder
end

--- In LÖVE a relative path means what it does to love.filesystem.
local function real_path(path, to_write)
  if not filesystem or type(path) ~= "string" or path:match("^[/\\]") or path:match("^%a:") then return path end
  if to_write then
    filesystem.createDirectory(path:match("^(.*)/") or "")
    return filesystem.getSaveDirectory() .. "/" .. path
  end
  local real, archive = on_disk(path)
  if real or not archive then return real or path end
  unpacked[archive] = unpacked[archive] or unpack_archive(archive)
  return unpacked[archive] .. path
end
