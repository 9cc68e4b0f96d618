function love.conf(settings)
  settings.identity = "thorp-warren"
  settings.window.title = "Warren"
  settings.window.width, settings.window.height = 1000, 560
  settings.modules.audio = false
end
