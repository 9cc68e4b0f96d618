// Every table that a script holds is empty: its metatable has its contents, and a function that
// takes its assignments.
//
// Lua's time inside a table depends on the table's past, which no fuel can count alike everywhere.
// So it is bounded instead. Numbers that could be chosen to collide are stored as strings, whose
// hash is seeded. And the contents are laid out anew, with room to spare, before Lua would rehash
// them at every assignment or scan mostly holes. A script can observe neither.
#include "base/bytes.h"
#include "script.h"

#include <string.h>

enum {
    LEAST_ROOM = 8,
    PLACE_OF_ROOM = 1, // in the metatable: the keys that may come or go before the next layout
    PLACE_OF_CONTENTS,
    DISGUISE_SIZE = 4 + sizeof(uint64_t),
};

static const char disguise[] = "\377\0\376"; // and then whether it is a float, and its bits

static void push_disguised(lua_State *lua, bool is_float, uint64_t bits)
{
    uint8_t bytes[DISGUISE_SIZE];
    memcpy(bytes, disguise, sizeof disguise);
    bytes[sizeof disguise - 1] = is_float;
    little_endian_put(bytes + sizeof disguise, sizeof bits, bits);
    lua_pushlstring(lua, (const char *)bytes, sizeof bytes);
}

bool disguise_key(lua_State *lua, int index)
{
    if (lua_type(lua, index) != LUA_TNUMBER) {
        return false;
    }
    int is_whole = 0;
    lua_Integer whole = lua_tointegerx(lua, index, &is_whole);
    lua_Number number = lua_tonumber(lua, index);
    if (is_whole ? whole >= 0 && whole <= LAST_PLAIN_KEY : is_nan(number)) {
        return false;
    }
    uint64_t bits = (uint64_t)whole;
    if (!is_whole) {
        memcpy(&bits, &number, sizeof bits);
    }
    index = lua_absindex(lua, index);
    push_disguised(lua, !is_whole, bits);
    lua_replace(lua, index);
    return true;
}

void reveal_key(lua_State *lua, int index)
{
    if (lua_type(lua, index) != LUA_TSTRING || lua_rawlen(lua, index) != DISGUISE_SIZE ||
        memcmp(lua_tostring(lua, index), disguise, sizeof disguise - 1) != 0) {
        return;
    }
    index = lua_absindex(lua, index);
    const uint8_t *bytes = (const uint8_t *)lua_tostring(lua, index);
    uint64_t bits = little_endian_get(bytes + sizeof disguise, sizeof bits);
    lua_Number number;
    memcpy(&number, &bits, sizeof number);
    if (bytes[sizeof disguise - 1]) {
        lua_pushnumber(lua, number);
    } else {
        lua_pushinteger(lua, (lua_Integer)bits);
    }
    // A script's own string may only look like one.
    lua_pushvalue(lua, -1);
    bool is_number = disguise_key(lua, -1) && lua_rawequal(lua, -1, index);
    lua_pop(lua, 1);
    if (is_number) {
        lua_replace(lua, index);
    } else {
        lua_pop(lua, 1);
    }
}

int get_entry(lua_State *lua, int contents)
{
    contents = lua_absindex(lua, contents);
    (void)disguise_key(lua, -1);
    return lua_rawget(lua, contents);
}

// What contents do with a key that they lack.
static int find_disguised(lua_State *lua)
{
    if (!disguise_key(lua, 2)) {
        return 0;
    }
    lua_rawget(lua, 1);
    return 1;
}

int push_contents(lua_State *lua, int index)
{
    if (!lua_getmetatable(lua, index)) {
        lua_pushvalue(lua, index);
        return lua_gettop(lua);
    }
    if (lua_rawgeti(lua, -1, PLACE_OF_CONTENTS) != LUA_TTABLE) {
        lua_getfield(lua, -2, "__index");
        lua_call(lua, 0, 0); // the state, too early: this says so
    }
    lua_remove(lua, -2);
    return lua_gettop(lua);
}

lua_CFunction guard_of(lua_State *lua, int index)
{
    if (luaL_getmetafield(lua, index, "__newindex") == LUA_TNIL) {
        return NULL;
    }
    lua_CFunction assign = lua_tocfunction(lua, -1);
    lua_pop(lua, 1);
    return assign == assign_freely ? NULL : assign;
}

// Takes the contents from the top of the stack.
static void set_contents(lua_State *lua, int metatable, lua_Integer room)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_CONTENTS_METATABLE);
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, metatable, PLACE_OF_CONTENTS);
    lua_setfield(lua, metatable, "__index");
    lua_pushinteger(lua, room);
    lua_rawseti(lua, metatable, PLACE_OF_ROOM);
}

// Pushes a copy of a plain table that can take `*room` more keys as it is.
static void push_laid_out(lua_State *lua, int table, lua_Integer *room)
{
    int count = 0;
    int listed = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        count++;
    }
    for (; lua_rawgeti(lua, table, listed + 1) != LUA_TNIL; listed++) {
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    *room = LEAST_ROOM + count / 2;
    // When this happens depends on the table's past, so nobody pays for the new one.
    turn *t = script_of(lua)->turn;
    int64_t fuel = t ? t->fuel : 0;
    lua_createtable(lua, listed ? listed + (int)*room : 0, count - listed + (int)*room);
    if (t) {
        t->fuel = fuel;
    }
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_pushvalue(lua, -2);
        (void)disguise_key(lua, -1);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
}

void store_entry(lua_State *lua, int table)
{
    int key = lua_gettop(lua) - 1;
    (void)disguise_key(lua, key);
    (void)lua_getmetatable(lua, table);
    int metatable = lua_gettop(lua);
    lua_rawgeti(lua, metatable, PLACE_OF_CONTENTS);
    lua_pushvalue(lua, key);
    if ((lua_rawget(lua, -2) == LUA_TNIL) != lua_isnil(lua, key + 1)) {
        lua_rawgeti(lua, metatable, PLACE_OF_ROOM);
        lua_Integer room = lua_tointeger(lua, -1);
        if (room == 0) {
            push_laid_out(lua, metatable + 1, &room);
            lua_copy(lua, -1, metatable + 1);
            set_contents(lua, metatable, room);
        }
        lua_pushinteger(lua, room - 1);
        lua_rawseti(lua, metatable, PLACE_OF_ROOM);
    }
    lua_pushvalue(lua, key);
    lua_pushvalue(lua, key + 1);
    lua_rawset(lua, metatable + 1);
    lua_settop(lua, key - 1);
}

int assign_freely(lua_State *lua)
{
    charge(lua, COST_OF_ELEMENT);
    store_entry(lua, 1);
    return 0;
}

// Gives the empty table at `index` the contents on top of the stack.
static void wrap(lua_State *lua, int index, lua_Integer room)
{
    lua_createtable(lua, 2, 2);
    lua_insert(lua, -2);
    set_contents(lua, lua_gettop(lua) - 1, room);
    lua_pushcfunction(lua, assign_freely);
    lua_setfield(lua, -2, "__newindex");
    lua_setmetatable(lua, index);
}

void own_record(lua_State *lua)
{
    lua_newtable(lua);
    lua_insert(lua, -2);
    wrap(lua, lua_gettop(lua) - 1, LEAST_ROOM);
}

void own_table(lua_State *lua)
{
    bool is_plain = true;
    uint64_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1), count++) {
        lua_copy(lua, -2, -1);
        is_plain &= !disguise_key(lua, -1);
    }
    charge(lua, count);
    if (!is_plain) {
        push_laid_out(lua, lua_gettop(lua), &(lua_Integer){0});
        lua_remove(lua, -2);
    }
    own_record(lua);
}

void guard_table(lua_State *lua, int index, lua_CFunction assign)
{
    (void)lua_getmetatable(lua, index);
    lua_pushcfunction(lua, assign);
    lua_setfield(lua, -2, "__newindex");
    lua_pop(lua, 1);
}

void empty_table(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    lua_newtable(lua);
    wrap(lua, index, 0);
}

void prepare_tables(lua_State *lua)
{
    lua_newtable(lua);
    lua_pushcfunction(lua, find_disguised);
    lua_setfield(lua, -2, "__index");
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_CONTENTS_METATABLE);
}
