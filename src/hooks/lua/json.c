// Between Lua's values and JSON: a goal's parameters come in, and commands go out.
#include "script.h"

#include <math.h>
#include <string.h>

enum {
    DEEPEST_COMMAND = 16,
    SLOTS_PER_LEVEL = 8,
};

// NOLINTNEXTLINE(misc-no-recursion): the JSON reader bounds the depth
void push_json(lua_State *lua, const thorp_json *value)
{
    int32_t type = thorp_json_type(value);
    const char *text = thorp_json_text(value);
    charge(lua, COST_OF_ELEMENT);
    luaL_checkstack(lua, SLOTS_PER_LEVEL, NULL);
    if (type == THORP_JSON_ARRAY || type == THORP_JSON_OBJECT) {
        lua_newtable(lua);
        for (int32_t i = 0; i < thorp_json_count(value); i++) {
            const thorp_json *member = thorp_json_at(value, i);
            if (type == THORP_JSON_OBJECT) {
                lua_pushlstring(lua, thorp_json_key(member), strlen(thorp_json_key(member)));
            } else {
                lua_pushinteger(lua, i + 1);
            }
            push_json(lua, member);
            lua_rawset(lua, -3);
        }
        own_table(lua);
    } else if (type == THORP_JSON_STRING) {
        lua_pushlstring(lua, text, strlen(text));
    } else if (type == THORP_JSON_TRUE || type == THORP_JSON_FALSE) {
        lua_pushboolean(lua, type == THORP_JSON_TRUE);
    } else if (type != THORP_JSON_NUMBER || !lua_stringtonumber(lua, text)) {
        lua_pushnil(lua);
    }
}

typedef struct writing {
    lua_State *lua;
    char *out;
    size_t length;
} writing;

static void advance(writing *w, size_t size)
{
    if (size > LONGEST_COMMAND - w->length) {
        raise_error(w->lua, "a command has at most %d bytes as JSON", LONGEST_COMMAND);
    }
    w->length += size;
}

static void put(writing *w, const char *text)
{
    size_t start = w->length;
    advance(w, strlen(text));
    memcpy(w->out + start, text, strlen(text) + 1);
}

static void put_string(writing *w, const char *text)
{
    advance(w, thorp_json_quote(text, w->out + w->length, LONGEST_COMMAND + 1 - w->length));
}

static void put_table(writing *w, int depth, const char *verb);

// Takes the value on top of the stack.
static void put_value(writing *w, int depth) // NOLINT(misc-no-recursion): DEEPEST_COMMAND
{
    lua_State *lua = w->lua;
    int top = lua_gettop(lua);
    int type = lua_type(lua, top);
    lua_Integer whole;
    if (type == LUA_TTABLE) {
        put_table(w, depth + 1, NULL);
    } else if (type == LUA_TSTRING) {
        put_string(w, lua_tostring(lua, top));
    } else if (type == LUA_TNUMBER && !lua_isinteger(lua, top) &&
               floor(lua_tonumber(lua, top)) == lua_tonumber(lua, top) &&
               lua_numbertointeger(lua_tonumber(lua, top), &whole)) {
        put(w, lua_pushfstring(lua, "%I", whole));
    } else if (type == LUA_TBOOLEAN ||
               (type == LUA_TNUMBER && fabs(lua_tonumber(lua, top)) < HUGE_VAL)) {
        put(w, push_text(lua, top));
    } else {
        raise_error(lua, "a command cannot hold the value %s", push_text(lua, top));
    }
    lua_settop(lua, top - 1);
}

static void put_table(writing *w, int depth, const char *verb) // NOLINT(misc-no-recursion)
{
    lua_State *lua = w->lua;
    if (depth > DEEPEST_COMMAND) {
        raise_error(lua, "a command's tables are more than %d deep", DEEPEST_COMMAND);
    }
    luaL_checkstack(lua, SLOTS_PER_LEVEL, NULL);
    int contents = push_contents(lua, -1);
    lua_Integer count = push_sorted_keys(lua, contents);
    bool is_list = depth > 0 && count > 0 && list_length(lua, contents) == count;
    put(w, is_list ? "[" : verb ? "{\"do\":" : "{");
    if (verb) {
        put_string(w, verb);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        put(w, i > 1 || verb ? "," : "");
        if (lua_rawgeti(lua, -1, i) != (is_list ? LUA_TNUMBER : LUA_TSTRING)) {
            raise_error(lua, "a table in a command must be a list, or have only texts as keys");
        }
        if (!is_list) {
            put_string(w, lua_tostring(lua, -1));
            put(w, ":");
        }
        get_entry(lua, contents);
        put_value(w, depth);
    }
    put(w, is_list ? "]" : "}");
}

void write_command(lua_State *lua, int index, const char *verb, char out[LONGEST_COMMAND + 1])
{
    luaL_checktype(lua, index, LUA_TTABLE);
    lua_pushvalue(lua, index);
    *out = '\0';
    put_table(&(writing){lua, out, 0}, 0, verb);
}
