-- What LuaJIT and Lua 5.4 have in common.
std = "min"
read_globals = { "jit" }
include_files = { "bindings/lua/**/*.lua", "examples/love/*.lua", "tests/lua/*.lua", "bench/**/*.lua",
  "examples/plugins/**/*.lua", "apps/cli/mods/template/*.lua", "bindings/scripts/*.lua" }
exclude_files = { "examples/love/thorp.lua" }
max_line_length = 130
files["examples/love"].std = "+love"
files["bindings/lua/annotations"].unused_args = false
files["bindings/lua/thorp/commands.lua"].max_comment_line_length = false
files["examples/plugins"] = { std = "lua54", read_globals = { "thorp" } }
files["apps/cli/mods/template"] = files["examples/plugins"]
files["bindings/scripts"] = { globals = { "thorp" }, unused_args = false, max_comment_line_length = false }
