-- Calls whose C form would leave the caller to work out a size.
local read_mask, add_scene = class.Mask.read, class.WorldBase.add_scene

function class.Mask:read(block)
  fields(block, "block")
  return read_mask(self, block, size(block.width or block[3], "width") * size(block.height or block[4], "height"))
end

function class.WorldBase:add_scene(scene) return add_scene(self, scene, class.Scene.get_info(scene).body_count) end

return carom
