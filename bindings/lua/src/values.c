// Moves values between Lua's stack and C, and checks those that come from Lua.
#include "raw.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void refuse(given value, const char *wanted)
{
    lua_State *L = value.L;
    bool is_number = lua_type(L, value.index) == LUA_TNUMBER;
    lua_pushfstring(L, "%s must be %s, not %s", value.name, wanted,
                    is_number ? lua_tostring(L, value.index) : luaL_typename(L, value.index));
    lua_error(L);
}

static void expect(given value, int type, const char *wanted)
{
    if (lua_type(value.L, value.index) != type) {
        refuse(value, wanted);
    }
}

bool is_given(given value)
{
    return !lua_isnoneornil(value.L, value.index);
}

size_t length_of(given value)
{
    size_t length = 0;
    (void)lua_tolstring(value.L, value.index, &length);
    return length;
}

int64_t take_integer(given value, int64_t least, int64_t most)
{
    lua_Number number = lua_tonumber(value.L, value.index);
    bool fits = lua_type(value.L, value.index) == LUA_TNUMBER && number >= (lua_Number)least &&
                number <= (lua_Number)most && number == (lua_Number)(int64_t)number;
    if (!fits) {
        char wanted[80];
        (void)snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, least,
                       most);
        refuse(value, wanted);
    }
    return (int64_t)number;
}

uint64_t take_wide(given value)
{
    if (lua_type(value.L, value.index) != LUA_TSTRING) {
        return (uint64_t)take_integer(value, 0, (INT64_C(1) << 53) - 1);
    }
    const char *text = take_text(value);
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(text, &end, strncmp(text, "0x", 2) == 0 ? 16 : 10);
    if (*text < '0' || *text > '9' || *end || errno) {
        refuse(value, "a whole number below 2^64, or the digits of one");
    }
    return number;
}

bool take_bool(given value)
{
    expect(value, LUA_TBOOLEAN, "true or false");
    return lua_toboolean(value.L, value.index);
}

const void *take_blob(given value)
{
    expect(value, LUA_TSTRING, "a string");
    return lua_tostring(value.L, value.index);
}

const char *take_text(given value)
{
    const char *text = take_blob(value);
    if (strlen(text) != length_of(value)) {
        luaL_error(value.L, "%s holds a zero byte, which Thorp cannot take", value.name);
    }
    return text;
}

thorp_bytes take_in_out_bytes(given value)
{
    const void *bytes = take_blob(value);
    thorp_bytes copy = {.data = malloc(length_of(value) + 1), .size = length_of(value)};
    if (copy.data) {
        memcpy(copy.data, bytes, copy.size + 1);
    } else {
        luaL_error(value.L, "not enough memory");
    }
    return copy;
}

const thorp_json *take_json(given value)
{
    const char *text = take_text(value);
    box *owner = push_box(value.L, "thorp_json", NULL);
    thorp_json *parsed = NULL;
    thorp_error error;
    if (thorp_json_parse(NULL, value.name, text, strlen(text), &parsed, &error) != THORP_OK) {
        luaL_error(value.L, "%s", error.message);
    }
    owner->pointer = parsed;
    return parsed;
}

void *take_handle(given value, const char *type)
{
    const char *noun = type + strlen("thorp_");
    const box *b = luaL_testudata(value.L, value.index, type);
    if (!b) {
        refuse(value, lua_pushfstring(value.L, "a handle of the type %s", noun));
        return NULL;
    }
    if (!b->pointer) {
        lua_pushfstring(value.L,
                        b->is_lent ? "this %s was lent to a callback that has returned"
                                   : "this %s has been destroyed",
                        noun);
        lua_error(value.L);
    }
    return b->pointer;
}

given take_field(given table, const char *name, int place)
{
    expect(table, LUA_TTABLE, "a table");
    luaL_checkstack(table.L, LUA_MINSTACK, name);
    lua_getfield(table.L, table.index, name);
    if (place && lua_isnil(table.L, -1)) {
        lua_rawgeti(table.L, table.index, place);
    }
    return (given){table.L, lua_gettop(table.L), name};
}

int32_t take_row_and_floor(given table, int floor_place)
{
    int64_t row = take_integer(take_field(table, "y", 2), INT16_MIN, INT16_MAX);
    given field = take_field(table, "floor", floor_place);
    int64_t depth = is_given(field) ? take_integer(field, 0, THORP_MAX_FLOORS - 1) : 0;
    return (int32_t)(row + depth * THORP_FLOOR_ROWS);
}

void set_row_and_floor(lua_State *L, int32_t y)
{
    push_integer(L, (int16_t)y);
    lua_setfield(L, -2, "y");
    push_integer(L, ((int64_t)y - (int16_t)y) / THORP_FLOOR_ROWS);
    lua_setfield(L, -2, "floor");
}

void push_integer(lua_State *L, int64_t value)
{
#if LUA_VERSION_NUM >= 503
    lua_pushinteger(L, value);
#else
    lua_pushnumber(L, (lua_Number)value);
#endif
}

void push_wide(lua_State *L, uint64_t value)
{
    char digits[24];
    (void)snprintf(digits, sizeof digits, "0x%016" PRIx64, value);
    lua_pushstring(L, digits);
}

void push_blob(lua_State *L, const void *bytes, size_t size)
{
    if (bytes) {
        lua_pushlstring(L, bytes, size);
    } else {
        lua_pushnil(L);
    }
}

static void push_spelt_number(lua_State *L, const char *spelling)
{
#if LUA_VERSION_NUM >= 503
    (void)lua_stringtonumber(L, spelling);
#else
    lua_pushstring(L, spelling);
    lua_pushnumber(L, lua_tonumber(L, -1));
    lua_remove(L, -2);
#endif
}

static void push_members(lua_State *L, const thorp_json *value)
{
    luaL_checkstack(L, 4, "JSON");
    lua_newtable(L);
    for (int32_t i = 0; i < thorp_json_count(value); i++) {
        const thorp_json *member = thorp_json_at(value, i);
        push_json(L, member);
        if (thorp_json_type(value) == THORP_JSON_OBJECT) {
            lua_setfield(L, -2, thorp_json_key(member));
        } else {
            lua_rawseti(L, -2, i + 1);
        }
    }
}

void push_json(lua_State *L, const thorp_json *value)
{
    int32_t type = thorp_json_type(value);
    if (type == THORP_JSON_ARRAY || type == THORP_JSON_OBJECT) {
        push_members(L, value);
    } else if (type == THORP_JSON_NUMBER) {
        push_spelt_number(L, thorp_json_text(value));
    } else if (type == THORP_JSON_TRUE || type == THORP_JSON_FALSE) {
        lua_pushboolean(L, type == THORP_JSON_TRUE);
    } else {
        lua_pushstring(L, thorp_json_text(value));
    }
}

void push_bytes(lua_State *L, thorp_bytes *bytes)
{
    lua_pushlstring(L, bytes->data ? bytes->data : "", bytes->size);
    thorp_bytes_free(bytes);
}

void push_answer(lua_State *L, thorp_bytes *answer)
{
    thorp_json *parsed = NULL;
    thorp_error error;
    if (answer->data && thorp_json_take(answer, &parsed, &error) != THORP_OK) {
        luaL_error(L, "%s", error.message);
    }
    push_json(L, parsed);
    thorp_json_destroy(parsed);
}

box *push_box(lua_State *L, const char *type, const void *lent)
{
    box *b = lua_newuserdata(L, sizeof *b);
    *b = (box){(void *)lent, lent != NULL, lua_gettop(L)};
    luaL_getmetatable(L, type);
    lua_setmetatable(L, -2);
    return b;
}

void *empty_box(lua_State *L, const char *type)
{
    box *b = luaL_checkudata(L, 1, type);
    void *owned = b->is_lent ? NULL : b->pointer;
    b->pointer = NULL;
    return owned;
}
