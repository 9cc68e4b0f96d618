// A script's state as bytes. Tables are numbered as they are met and written in that order, each as
// its keys and values and then TAG_END. So equal states give equal bytes, and a table that is in
// two places is still one after a load.
#include "base/bytes.h"
#include "script.h"

#include <stdlib.h>
#include <string.h>

// Saves hold these.
enum {
    TAG_END = 0,
    TAG_FALSE = 1,
    TAG_TRUE = 2,
    TAG_INTEGER = 3,
    TAG_FLOAT = 4,
    TAG_STRING = 5, // its length, and then its bytes
    TAG_TABLE = 6,  // its number, from 1
    TAG_COUNT,
};

// The bytes of the number that follows each.
static const uint8_t widths[TAG_COUNT] = {
    [TAG_INTEGER] = 8, [TAG_FLOAT] = 8, [TAG_STRING] = 2, [TAG_TABLE] = 4};

void buffer_add(buffer *b, const void *bytes, size_t size)
{
    if (!b->failed && size > b->capacity - b->size) {
        size_t capacity = 2 * (b->size + size);
        char *larger = realloc(b->bytes, capacity);
        b->failed = !larger;
        b->bytes = larger ? larger : b->bytes;
        b->capacity = larger ? capacity : b->capacity;
    }
    if (!b->failed && size > 0) {
        memcpy(b->bytes + b->size, bytes, size);
        b->size += size;
    }
}

static uint8_t tag_of(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return lua_toboolean(lua, index) ? TAG_TRUE : TAG_FALSE;
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? TAG_INTEGER : TAG_FLOAT;
    case LUA_TSTRING:
        return TAG_STRING;
    default:
        return lua_istable(lua, index) ? TAG_TABLE : TAG_END;
    }
}

size_t packed_size(lua_State *lua, int index)
{
    uint8_t tag = tag_of(lua, index);
    size_t more = tag == TAG_STRING ? (size_t)lua_rawlen(lua, index) : tag == TAG_TABLE;
    return 1U + widths[tag] + more;
}

// The tables met so far, by number. For packing it also has their numbers.
typedef struct table_list {
    int index;
    lua_Integer count;
} table_list;

static table_list begin_list(lua_State *lua)
{
    lua_newtable(lua);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, 1);
    lua_pushvalue(lua, -2);
    lua_pushinteger(lua, 1);
    lua_rawset(lua, -3);
    return (table_list){lua_gettop(lua), 1};
}

static lua_Integer number_of_table(lua_State *lua, table_list *tables)
{
    lua_pushvalue(lua, -1);
    lua_rawget(lua, tables->index);
    lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (number == 0) {
        number = ++tables->count;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, tables->index, number);
        lua_pushvalue(lua, -1);
        lua_pushinteger(lua, number);
        lua_rawset(lua, tables->index);
    }
    return number;
}

static void pack_value(lua_State *lua, table_list *tables, buffer *out)
{
    uint8_t head[1 + sizeof(uint64_t)] = {tag_of(lua, -1)};
    uint64_t bits = 0;
    if (*head == TAG_FLOAT) {
        lua_Number number = lua_tonumber(lua, -1);
        memcpy(&bits, &number, sizeof bits);
    } else if (*head == TAG_TABLE) {
        bits = (uint64_t)number_of_table(lua, tables);
    } else {
        bits = *head == TAG_STRING ? lua_rawlen(lua, -1) : (uint64_t)lua_tointeger(lua, -1);
    }
    little_endian_put(head + 1, widths[*head], bits);
    buffer_add(out, head, 1U + widths[*head]);
    if (*head == TAG_STRING) {
        buffer_add(out, lua_tostring(lua, -1), (size_t)bits);
    }
}

void pack_table(lua_State *lua, buffer *out)
{
    table_list tables = begin_list(lua);
    *out = (buffer){out->bytes, .capacity = out->capacity};
    for (lua_Integer number = 1; number <= tables.count; number++) {
        lua_rawgeti(lua, tables.index, number);
        int contents = push_contents(lua, -1);
        for (lua_Integer i = 1, count = push_sorted_keys(lua, contents); i <= count; i++) {
            lua_rawgeti(lua, -1, i);
            pack_value(lua, &tables, out);
            get_entry(lua, contents);
            pack_value(lua, &tables, out);
            lua_pop(lua, 1);
        }
        buffer_add(out, &(uint8_t){TAG_END}, 1);
        lua_settop(lua, tables.index);
    }
    lua_pop(lua, 1);
}

typedef struct unpacker {
    lua_State *lua;
    const uint8_t *at, *end;
    table_list tables;
} unpacker;

static void expect(const unpacker *u, bool sound)
{
    if (!sound) {
        raise_error(u->lua, "damaged");
    }
}

static const uint8_t *take(unpacker *u, uint64_t size)
{
    expect(u, size <= (uint64_t)(u->end - u->at));
    u->at += size;
    return u->at - size;
}

static void push_numbered_table(unpacker *u, lua_Integer number)
{
    expect(u, number >= 1 && number <= u->tables.count + 1);
    if (number > u->tables.count) {
        lua_newtable(u->lua);
        empty_table(u->lua, -1);
        guard_table(u->lua, -1, assign_state);
        lua_rawseti(u->lua, u->tables.index, ++u->tables.count);
    }
    lua_rawgeti(u->lua, u->tables.index, number);
}

// Pushes a value, unless the tag that it returns is TAG_END.
static uint8_t unpack_value(unpacker *u)
{
    uint8_t tag = *take(u, 1);
    expect(u, tag < TAG_COUNT);
    uint64_t bits = little_endian_get(take(u, widths[tag]), widths[tag]);
    lua_Number number;
    memcpy(&number, &bits, sizeof number);
    if (tag == TAG_INTEGER) {
        lua_pushinteger(u->lua, (lua_Integer)bits);
    } else if (tag == TAG_FLOAT) {
        expect(u, !is_nan(number));
        lua_pushnumber(u->lua, number);
    } else if (tag == TAG_STRING) {
        expect(u, bits <= LONGEST_STRING);
        lua_pushlstring(u->lua, (const char *)take(u, bits), (size_t)bits);
    } else if (tag == TAG_TABLE) {
        push_numbered_table(u, (lua_Integer)bits);
    } else if (tag != TAG_END) {
        lua_pushboolean(u->lua, tag == TAG_TRUE);
    }
    return tag;
}

void unpack_table(lua_State *lua, const uint8_t *bytes, size_t size)
{
    unpacker u = {lua, bytes, bytes + size, begin_list(lua)};
    for (lua_Integer number = 1; number <= u.tables.count; number++) {
        lua_rawgeti(lua, u.tables.index, number);
        for (uint8_t tag; (tag = unpack_value(&u)) != TAG_END;) {
            expect(&u, tag != TAG_TABLE && unpack_value(&u) != TAG_END);
            store_entry(lua, u.tables.index + 1);
        }
        lua_settop(lua, u.tables.index);
    }
    expect(&u, u.at == u.end);
    lua_pop(lua, 1);
}
