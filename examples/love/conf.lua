function love.conf(settings)
  settings.identity = "carom-platformer"
  settings.window.title = "Carom in LÖVE"
  settings.window.width, settings.window.height = 1152, 336
  settings.modules.audio = false
end
