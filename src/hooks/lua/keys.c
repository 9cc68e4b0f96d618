// The order and the length of a table, from its entries alone. Lua's own depend on addresses.
#include "script.h"

#include <stdlib.h>
#include <string.h>

typedef enum rank {
    RANK_NUMBER,
    RANK_STRING,
    RANK_BOOLEAN,
    RANK_NONE,
} rank;

typedef struct key {
    rank rank;
    bool is_float;
    lua_Number number;
    lua_Integer integer; // or a boolean, or a string's length
    const char *string;
} key;

static key key_at(lua_State *lua, int index)
{
    size_t length;
    const char *string;
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return (key){RANK_NUMBER, !lua_isinteger(lua, index), lua_tonumber(lua, index),
                     lua_tointeger(lua, index), NULL};
    case LUA_TSTRING:
        string = lua_tolstring(lua, index, &length);
        return (key){RANK_STRING, .integer = (lua_Integer)length, .string = string};
    case LUA_TBOOLEAN:
        return (key){RANK_BOOLEAN, .integer = lua_toboolean(lua, index)};
    default:
        return (key){.rank = RANK_NONE};
    }
}

// Of contents. A string stays alive in them.
static key stored_key_at(lua_State *lua, int index)
{
    lua_pushvalue(lua, index);
    reveal_key(lua, -1);
    key k = key_at(lua, -1);
    lua_pop(lua, 1);
    return k;
}

static void push_key(lua_State *lua, const key *k)
{
    if (k->rank == RANK_STRING) {
        lua_pushlstring(lua, k->string, (size_t)k->integer);
    } else if (k->rank == RANK_BOOLEAN) {
        lua_pushboolean(lua, k->integer != 0);
    } else if (k->is_float) {
        lua_pushnumber(lua, k->number);
    } else {
        lua_pushinteger(lua, k->integer);
    }
}

#define SIGN(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *left, const void *right)
{
    const key *a = left;
    const key *b = right;
    int order = SIGN(a->rank, b->rank);
    if (!order && a->rank == RANK_STRING) {
        order = memcmp(a->string, b->string,
                       (size_t)(a->integer < b->integer ? a->integer : b->integer));
    }
    order = order ? order : SIGN(a->number, b->number);
    return order ? order : SIGN(a->integer, b->integer);
}

// Pays for one look at each key.
static size_t count_keys(lua_State *lua, int contents)
{
    size_t count = 0;
    size_t bytes = 0;
    bool orderly = true;
    for (lua_pushnil(lua); lua_next(lua, contents); lua_pop(lua, 1)) {
        key k = stored_key_at(lua, -2);
        orderly &= k.rank != RANK_NONE;
        bytes += k.rank == RANK_STRING ? (size_t)k.integer : 0;
        count++;
    }
    if (!orderly) {
        raise_error(lua, "a table whose keys are tables or functions has no order; use numbers or "
                         "texts as keys");
    }
    charge(lua, COST_OF_LIBRARY + count * COST_OF_ELEMENT + bytes / BYTES_PER_FUEL);
    return count;
}

lua_Integer push_sorted_keys(lua_State *lua, int contents)
{
    size_t count = count_keys(lua, contents);
    for (size_t left = count; left > 1; left /= 2) {
        charge(lua, count);
    }
    key *keys = lua_newuserdatauv(lua, count * sizeof *keys, 0);
    key *next = keys;
    for (lua_pushnil(lua); lua_next(lua, contents); lua_pop(lua, 1)) {
        *next++ = stored_key_at(lua, -2);
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_key(lua, &keys[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_remove(lua, -2);
    return (lua_Integer)count;
}

static bool has_element(lua_State *lua, int contents, lua_Integer place)
{
    charge(lua, 1);
    lua_pushinteger(lua, place);
    bool has = get_entry(lua, contents) != LUA_TNIL;
    lua_pop(lua, 1);
    return has;
}

lua_Integer list_length(lua_State *lua, int contents)
{
    lua_Integer present = 0;
    lua_Integer absent = 1;
    while (absent <= INT32_MAX && has_element(lua, contents, absent)) {
        present = absent;
        absent *= 2;
    }
    while (absent - present > 1) {
        lua_Integer middle = (present + absent) / 2;
        *(has_element(lua, contents, middle) ? &present : &absent) = middle;
    }
    return present;
}

enum {
    LOOP_TABLE = 1,
    LOOP_KEYS,
    LOOP_PLACE,
    LOOP_LINE,
};

// Entries that were removed meanwhile are passed over.
static int continue_loop(lua_State *lua)
{
    lua_Integer place = lua_tointeger(lua, lua_upvalueindex(LOOP_PLACE));
    do {
        charge(lua, COST_OF_ELEMENT);
        lua_settop(lua, 0);
        if (lua_rawgeti(lua, lua_upvalueindex(LOOP_KEYS), ++place) == LUA_TNIL) {
            return 1;
        }
        lua_pushvalue(lua, 1);
    } while (lua_gettable(lua, lua_upvalueindex(LOOP_TABLE)) == LUA_TNIL);
    lua_pushinteger(lua, place);
    lua_replace(lua, lua_upvalueindex(LOOP_PLACE));
    return 2;
}

int ordered_pairs(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    int contents = push_contents(lua, 1);
    lua_pushvalue(lua, 1);
    (void)push_sorted_keys(lua, contents);
    lua_pushinteger(lua, 0);
    lua_pushinteger(lua, call_of(lua)->world ? 1 : running_line(lua));
    lua_pushcclosure(lua, continue_loop, LOOP_LINE);
    return 1;
}

int line_of_loop(lua_State *lua, int function)
{
    if (lua_tocfunction(lua, function) != continue_loop) {
        return 0;
    }
    lua_getupvalue(lua, function, LOOP_LINE);
    int line = (int)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return line;
}

int ordered_next(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    int contents = push_contents(lua, 1);
    (void)count_keys(lua, contents);
    key after = key_at(lua, 2);
    key least = {.rank = RANK_NONE};
    for (lua_pushnil(lua); lua_next(lua, contents); lua_pop(lua, 1)) {
        key k = stored_key_at(lua, -2);
        if ((lua_isnil(lua, 2) || compare_keys(&k, &after) > 0) && compare_keys(&k, &least) < 0) {
            least = k;
        }
    }
    if (least.rank == RANK_NONE) {
        lua_pushnil(lua);
        return 1;
    }
    push_key(lua, &least);
    lua_pushvalue(lua, -1);
    get_entry(lua, contents);
    return 2;
}
