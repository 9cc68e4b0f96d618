// How a script's top level names its hooks, actions and conditions. It runs once for each world,
// and always numbers its functions alike, so only the first run fills the program.
#include "script.h"

#include <string.h>

static program *being_defined(lua_State *lua)
{
    if (call_of(lua)->world) {
        raise_error(lua, "hooks, actions and conditions are defined at the top level, or a save "
                         "would lose them");
    }
    return script_of(lua)->defining;
}

static uint32_t keep_function(lua_State *lua, int index)
{
    luaL_checktype(lua, index, LUA_TFUNCTION);
    uint32_t number = ++script_of(lua)->function_count;
    lua_pushvalue(lua, index);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_FUNCTIONS + number);
    return number;
}

static int define_hook(lua_State *lua)
{
    int32_t hook = (int32_t)lua_tointeger(lua, lua_upvalueindex(1));
    program *p = being_defined(lua);
    if (p && p->hooks[hook]) {
        raise_error(lua, "it calls thorp.%s twice; do both things in one function",
                    plugin_hook_name(hook));
    }
    uint32_t number = keep_function(lua, 1);
    if (p) {
        p->hooks[hook] = number;
    }
    return 0;
}

static void define_entry(lua_State *lua, bool is_condition)
{
    program *p = being_defined(lua);
    size_t length;
    const char *name = luaL_checklstring(lua, 1, &length);
    if (!is_plain_name(name, length)) {
        raise_error(lua, "the name \"%s\" must be 1 to %d letters, digits, underscores or spaces",
                    name, LONGEST_PLUGIN_NAME);
    }
    if (p && p->entry_count == MOST_ENTRY_POINTS) {
        raise_error(lua, "it has more than %d actions and conditions", MOST_ENTRY_POINTS);
    }
    for (int32_t i = 0; p && i < p->entry_count; i++) {
        if (p->entries[i].is_condition == is_condition &&
            !thorp_text_distance(p->entries[i].name, name)) {
            raise_error(lua, "it defines \"%s\" twice", name);
        }
    }
    entry_point entry = {p, .is_condition = is_condition, .function = keep_function(lua, 2)};
    entry.cancel = is_condition || lua_isnoneornil(lua, 3) ? 0 : keep_function(lua, 3);
    memcpy(entry.name, name, length);
    script_of(lua)->is_action[entry.function] = !is_condition;
    if (p) {
        p->entries[p->entry_count++] = entry;
    }
}

static int define_action(lua_State *lua)
{
    define_entry(lua, false);
    return 0;
}

static int define_condition(lua_State *lua)
{
    define_entry(lua, true);
    return 0;
}

void install_definers(lua_State *lua)
{
    static const luaL_Reg definers[] = {{"action", define_action},
                                        {"condition", define_condition},
                                        {"state", declare_state},
                                        {NULL, NULL}};
    luaL_setfuncs(lua, definers, 0);
    for (int32_t hook = 0; hook < HOOK_COUNT; hook++) {
        lua_pushinteger(lua, hook);
        lua_pushcclosure(lua, define_hook, 1);
        lua_setfield(lua, -2, plugin_hook_name(hook));
    }
}
