// The part of Lua's library that a script has: what reaches nothing outside, gives the same result
// everywhere, and can be paid for by its size.
#include "script.h"

#include <lualib.h>
#include <string.h>

enum {
    COST_OF_FORMATTING = 50 // each value
};

const char *push_text(lua_State *lua, int index)
{
    int type = lua_type(lua, index);
    if (type == LUA_TNUMBER && is_nan(lua_tonumber(lua, index))) {
        return lua_pushliteral(lua, "nan");
    }
    if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA) {
        return lua_pushstring(lua, lua_typename(lua, type));
    }
    return luaL_tolstring(lua, index, NULL);
}

static int to_text(lua_State *lua)
{
    luaL_checkany(lua, 1);
    charge(lua, COST_OF_FORMATTING);
    push_text(lua, 1);
    return 1;
}

static void refuse_nan(lua_State *lua, int index)
{
    if (lua_type(lua, index) == LUA_TNUMBER && is_nan(lua_tonumber(lua, index))) {
        raise_error(lua, "a value is not a number (NaN)");
    }
}

// Calls Lua's own function, which is the upvalue, and whose time is linear in its texts.
static int call_borrowed(lua_State *lua)
{
    uint64_t cost = COST_OF_LIBRARY;
    for (int i = 1; i <= lua_gettop(lua); i++) {
        refuse_nan(lua, i);
        cost += 1 + (lua_type(lua, i) == LUA_TSTRING ? lua_rawlen(lua, i) / BYTES_PER_FUEL : 0);
    }
    charge(lua, cost);
    int count = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    if (count > 0) {
        refuse_nan(lua, -1);
    }
    charge(lua, (uint64_t)count);
    return count;
}

static int format(lua_State *lua)
{
    size_t size;
    const char *at = luaL_checklstring(lua, 1, &size);
    for (const char *end = at + size; at < end; at++) {
        if (*at == '%') {
            at += 1 + strspn(at + 1, "-+ #.0123456789");
            luaL_argcheck(lua, *at != 'p' && *at != 'a' && *at != 'A' && *at != 'q', 1,
                          "%p, %a and %q differ between machines");
        }
    }
    charge(lua, (uint64_t)lua_gettop(lua) * COST_OF_FORMATTING);
    for (int i = 2; i <= lua_gettop(lua); i++) {
        if (lua_istable(lua, i) || lua_isfunction(lua, i) || lua_isuserdata(lua, i)) {
            push_text(lua, i);
            lua_replace(lua, i);
        }
    }
    return call_borrowed(lua);
}

// Lua would fill a buffer of any size before it made the string.
static int repeat(lua_State *lua)
{
    size_t size;
    size_t between;
    (void)luaL_checklstring(lua, 1, &size);
    lua_Integer count = luaL_checkinteger(lua, 2);
    (void)luaL_optlstring(lua, 3, "", &between);
    if (count > LONGEST_STRING ||
        (count > 0 && (size + between) * (size_t)count > LONGEST_STRING + between)) {
        call_fail(call_of(lua), REASON_WITH("string-too-long", VALUE), LONGEST_STRING);
        raise_fault(lua);
    }
    charge(lua, count > 0 ? (uint64_t)count / 2 : 0);
    return call_borrowed(lua);
}

static int find(lua_State *lua)
{
    size_t size;
    size_t wanted_size;
    (void)luaL_checklstring(lua, 1, &size);
    const char *wanted = luaL_checklstring(lua, 2, &wanted_size);
    luaL_argcheck(lua, lua_toboolean(lua, 4) || strcspn(wanted, "^$*+?.([%-") == wanted_size, 2,
                  "scripts have no patterns; give true as the fourth argument to find plain text");
    charge(lua, size / 2 + size * wanted_size / 256);
    return call_borrowed(lua);
}

// The upvalues are the name, and what to do instead.
static int refuse_absent(lua_State *lua)
{
    raise_error(lua, "scripts have no %s: %s", lua_tostring(lua, lua_upvalueindex(1)),
                lua_tostring(lua, lua_upvalueindex(2)));
}

// Takes one name from a list in which each ends with a space.
static bool push_name(lua_State *lua, const char **names)
{
    size_t length = strcspn(*names, " ");
    if (length > 0) {
        lua_pushlstring(lua, *names, length);
        *names += length + 1;
    }
    return length > 0;
}

// The table to fill is on top of the stack, and Lua's own is below it.
static void borrow(lua_State *lua, const char *names, lua_CFunction through)
{
    while (push_name(lua, &names)) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, -4) == LUA_TFUNCTION && through) {
            lua_pushcclosure(lua, through, 1);
        }
        lua_rawset(lua, -3);
    }
}

// So that a script that calls one is told why it cannot.
static void explain_absent(lua_State *lua, const char *names, const char *why)
{
    while (push_name(lua, &names)) {
        lua_pushvalue(lua, -1);
        lua_pushstring(lua, why);
        lua_pushcclosure(lua, refuse_absent, 2);
        lua_rawset(lua, -3);
    }
}

static void open_own(lua_State *lua, lua_CFunction open)
{
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    lua_newtable(lua);
}

// Lua's base library fills the globals, so the script gets others.
static void install_base(lua_State *lua)
{
    static const luaL_Reg own[] = {
        {"pairs", ordered_pairs}, {"next", ordered_next}, {"tostring", to_text}, {NULL, NULL}};
    open_own(lua, luaopen_base);
    borrow(lua, "assert error ipairs type _VERSION ", NULL);
    borrow(lua, "select tonumber ", call_borrowed);
    luaL_setfuncs(lua, own, 0);
    explain_absent(lua, "require dofile loadfile load ", "each is one file, and reads no other");
    explain_absent(lua, "setmetatable getmetatable rawget rawset ", "their tables are plain data");
    explain_absent(lua, "pcall xpcall ", "an error stops the script, and the town goes on");
    own_record(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "_G");
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

void install_library(lua_State *lua)
{
    install_base(lua);

    open_own(lua, luaopen_string);
    borrow(lua, "byte char len lower reverse sub upper ", call_borrowed);
    borrow(lua, "format ", format);
    borrow(lua, "rep ", repeat);
    borrow(lua, "find ", find);
    explain_absent(lua, "match gmatch gsub ",
                   "a pattern's time cannot be counted; use find and sub");
    own_record(lua);
    install_operators(lua);
    lua_setglobal(lua, "string");

    open_own(lua, luaopen_utf8);
    borrow(lua, "char codepoint len offset ", call_borrowed);
    own_record(lua);
    lua_setglobal(lua, "utf8");

    open_own(lua, luaopen_math);
    borrow(lua,
           "abs ceil floor max min modf sqrt tointeger type ult huge pi maxinteger mininteger ",
           call_borrowed);
    explain_absent(lua, "sin cos tan asin acos atan exp log ",
                   "its last digits differ between machines");
    explain_absent(lua, "randomseed ", "the town's seed gives their random numbers");
    explain_absent(lua, "fmod ", "use %");
    own_record(lua);
    lua_setglobal(lua, "math");
}
