-- Finding the shared library and the game's files, which in LÖVE may lie in an archive.
local ffi = require("ffi")
local filesystem = rawget(_G, "love") and love.filesystem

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
      local copy = hash .. "-" .. name
      local info = filesystem.getInfo(copy)
      if not info or info.size ~= filesystem.getInfo(path).size then
        assert(filesystem.write(copy, filesystem.newFileData(path)))
      end
      real = on_disk(copy)
    end
    path = real
  end
  local loaded, library = pcall(ffi.load, path)
  if not loaded then error("carom: cannot load its library, which belongs at " .. path .. ": " .. library, 0) end
  return library
end

local C = load_library()

-- In an archive, a loader asks for each file by its path, and LÖVE reads it.
local last_read

local function lend(content, bytes, count)
  if not content then return false end
  last_read, bytes[0], count[0] = content, content, #content
  return true
end

--- LÖVE takes no "." or "..".
local function tidied(path)
  local names = {}
  for name in ffi.string(path):gmatch("[^/]+") do
    if name == ".." and #names > 0 then names[#names] = nil elseif name ~= "." then names[#names + 1] = name end
  end
  return table.concat(names, "/")
end

local READER = "bool (*)(void*, const char*, const char**, size_t*)"
local read_file = filesystem and ffi.cast(READER, function(_, path, bytes, count)
  return lend(filesystem.read(tidied(path)), bytes, count)
end)
local list_files = filesystem and ffi.cast(READER, function(_, path, bytes, count)
  return lend(table.concat(filesystem.getDirectoryItems(tidied(path)), "\0") .. "\0", bytes, count)
end)

local function read_from_archive(is_on)
  C.carom_set_file_reader(is_on and read_file or nil, is_on and list_files or nil, nil)
  last_read = is_on and last_read
end

--- In LÖVE a relative path means what it does to love.filesystem.
local function game_path(keep, path, to_write)
  if not filesystem or type(path) ~= "string" or path:match("^[/\\]") or path:match("^%a:") then return path end
  if to_write then
    filesystem.createDirectory(path:match("^(.*)/") or "")
    return filesystem.getSaveDirectory() .. "/" .. path
  end
  local real, archive = on_disk(path)
  if archive then keep.calls_back, keep.in_archive = true, true end
  return real or path
end
