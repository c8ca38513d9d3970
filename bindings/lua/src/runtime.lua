-- What the generated calls share. Each call has a table, `keep`, that holds all the memory that C is using.
local carom, put, get, class, trampoline = {}, {}, {}, {}, {}
local STATUS_NAMES, last_sizes = {}, {}

local function fail(text, ...) error("carom: " .. text:format(...), 0) end

local function wrong(name, wanted, value)
  local is_plain = type(value) == "number" or value == nil
  fail("%s must be %s, not %s", name, wanted, is_plain and tostring(value) or "a " .. type(value))
end

local function check(status)
  if status ~= 0 then fail("%s: %s", STATUS_NAMES[status] or status, ffi.string(C.carom_error_message())) end
end

--- Every call ends here, so that the JIT cannot drop `keep` before then.
local function done(_, ...) return ... end

local function kept(keep, value)
  keep[#keep + 1] = value
  return value
end

local array_types = setmetatable({}, { __index = function(types, name)
  types[name] = ffi.typeof(name .. "[?]")
  return types[name]
end })

local function room(keep, name, count) return kept(keep, array_types[name](count)) end

local function number(value, name)
  if type(value) ~= "number" then wrong(name, "a number", value) end
  return value
end

local function integer(value, name, least, most)
  if type(value) ~= "number" or value % 1 ~= 0 or value < least or value > most then
    wrong(name, ("a whole number from %.0f to %.0f"):format(least, most), value)
  end
  return value
end

local function size(value, name) return integer(value, name, 0, 2 ^ 53) end

--- LuaJIT's bit operations give signed numbers.
local function bits(value, name) return integer(value, name, -2 ^ 31, 2 ^ 32 - 1) % 2 ^ 32 end

local function wide(value, name)
  if ffi.istype("uint64_t", value) or ffi.istype("int64_t", value) then return value end
  return size(value, name)
end

local function from_wide(value) return value < 2 ^ 53 and tonumber(value) or value end

local function boolean(value, name)
  if type(value) ~= "boolean" then wrong(name, "true or false", value) end
  return value
end

local function text(keep, value, name)
  if type(value) ~= "string" or value:find("\0", 1, true) then wrong(name, "a string with no zero byte", value) end
  return kept(keep, value)
end

local function from_text(pointer) return pointer ~= nil and ffi.string(pointer) or nil end

local function list(value, name)
  if type(value) ~= "table" then wrong(name, "a list", value) end
  local count = #value
  if count == 0 and next(value) ~= nil then wrong(name, "a list", value) end
  return count
end

local function same(count, wanted, name)
  if count ~= wanted then fail("%s has %d items, not %s", name, count, tonumber(wanted)) end
end

--- A string, a list of numbers, or LÖVE's Data, such as an ImageData.
local function bytes(keep, value, name)
  if type(value) == "string" then return ffi.cast("const uint8_t*", kept(keep, value)), #value end
  if type(value) == "userdata" and value.getPointer then
    return ffi.cast("const uint8_t*", kept(keep, value):getFFIPointer()), value:getSize()
  end
  local count = list(value, name)
  local items = room(keep, "uint8_t", count)
  for i = 1, count do items[i - 1] = integer(value[i], name, 0, 255) end
  return items, count
end

local function fields(value, name)
  if type(value) ~= "table" and type(value) ~= "cdata" then wrong(name, "a table", value) end
end

--- Where fields may be left out, a misspelt one would pass unseen.
local function only(value, name, known)
  if type(value) ~= "table" then wrong(name, "a table", value) end
  for key in pairs(value) do
    if not known[key] then fail("%s has no field '%s'", name, tostring(key)) end
  end
end

-- An id is a number, so that it can be a key. One whose generation is too great for that is a string.
function put.carom_id(_, c, id, name)
  if type(id) == "string" and id:find("^%d+:%d+$") then
    c.index, c.generation = tonumber(id:match("^%d+")), tonumber(id:match("%d+$"))
  else
    c.index, c.generation = size(id, name) % 2 ^ 24, math.floor(id / 2 ^ 24)
  end
end

local function id_of(index, generation)
  if generation == 0 then return nil end
  return generation < 2 ^ 29 and generation * 2 ^ 24 + index or ("%.0f:%.0f"):format(index, generation)
end

function get.carom_id(_, c) return id_of(c.index, c.generation) end

--- The slot of an id, from 0: small, dense, and reused after a removal.
function carom.index_of(id) return type(id) == "string" and tonumber(id:match("^%d+")) or size(id, "id") % 2 ^ 24 end

local callback_depth = 0

local function handle(keep, value, kind, name)
  if type(value) ~= "table" or value._kind ~= kind then wrong(name, "a " .. kind:sub(7), value) end
  local holder = value
  repeat
    if not holder._pointer then fail("%s has been destroyed, or what lent it has", name) end
    holder = holder._lender
  until not holder
  return kept(keep, value)._pointer
end

local function edited(keep, value, kind, name)
  if callback_depth > 0 then fail("a callback cannot change %s", name) end
  return handle(keep, value, kind, name)
end

local function define_class(name, kind, base, free)
  local methods = { _kind = kind, _free = free }
  methods.__index = methods
  methods.__tostring = function() return "carom." .. name end
  class[name], carom[name] = methods, methods
  return setmetatable(methods, { __index = class[base], __call = function(_, ...)
    if not rawget(methods, "new") then fail("%s has no constructor: use one of its functions", name) end
    return methods.new(...)
  end })
end

local Handle = {}
class.Handle = Handle

--- Frees it now, which the garbage collector otherwise does.
function Handle:destroy()
  if callback_depth > 0 then fail("a callback cannot destroy anything") end
  if self._pointer and self._free and not self._lender then self._free(ffi.gc(self._pointer, nil)) end
  self._pointer = false
end

local function wrap(methods, pointer, lender)
  if methods._free and not lender then pointer = ffi.gc(pointer, methods._free) end
  return setmetatable({ _pointer = pointer, _lender = lender }, methods)
end

function get.carom_texts(keep, texts)
  local all, count = {}, room(keep, "size_t", 1)
  if texts == nil then return all end
  check(C.carom_texts_list(texts, nil, 0, count))
  local listed = room(keep, "const char*", count[0])
  check(C.carom_texts_list(texts, listed, count[0], count))
  for i = 1, tonumber(count[0]) do all[i] = ffi.string(listed[i - 1]) end
  return all
end

-- Callbacks. LuaJIT has few slots for them, so there is one for each kind, which finds its functions by the context.
local waiting, last_context = setmetatable({}, { __mode = "v" }), 0

local function context(keep, functions)
  last_context = last_context + 1
  functions.keep, keep.calls_back = keep, true
  waiting[last_context] = kept(keep, functions)
  return ffi.cast("void*", last_context)
end

local function callback(kind, name, value)
  if type(value) ~= "function" then wrong(name, "a function", value) end
  local entry = trampoline[kind]
  entry.pointer = entry.pointer or ffi.cast(entry.type, function(from, ...)
    local functions = waiting[tonumber(ffi.cast("intptr_t", from))]
    if functions.keep.failure then return entry.nothing end
    -- What a callback is lent, it has until it returns.
    local lease = { _pointer = true }
    callback_depth = callback_depth + 1
    local passed, result = pcall(entry.call, { lender = lease }, functions[entry.slot], ...)
    callback_depth, lease._pointer = callback_depth - 1, false
    if passed then return result end
    functions.keep.failure = { result }
    return entry.nothing
  end)
  return entry.pointer
end

--- Compiled code cannot be called back, and nor can any thread but Lua's own.
local function call_back(keep, call, ...)
  if keep.shared_by then
    local info = room(keep, "carom_world_info", 1)
    check(C.carom_world_get_info(keep.shared_by, info, ffi.sizeof("carom_world_info")))
    if info[0].threads > 1 then fail("a batch on a world of several threads cannot take a callback") end
  end
  if keep.in_archive then read_from_archive(true) end
  local status = call(...)
  if keep.in_archive then read_from_archive(false) end
  if keep.failure then error(keep.failure[1], 0) end
  return status
end
jit.off(call_back)
