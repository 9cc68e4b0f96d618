-- For `luarocks make`, from the root of a checkout.
rockspec_format = "3.0"
package = "thorp"
version = "0.1.0-1"
source = { url = "file://." }
description = { summary = "A deterministic colony-simulation engine", license = "MIT" }
dependencies = { "lua >= 5.1, < 5.5" }
build = {
  type = "command",
  build_command = [[bindings/lua/build "$("$(LUA)" -e 'print(jit and "luajit" or "lua" .. _VERSION:sub(5))')" "$(LUADIR)"]],
  install_command = [[mkdir -p "$(LIBDIR)/thorp" && mv "$(LUADIR)/thorp/raw.so" "$(LIBDIR)/thorp"]],
}
