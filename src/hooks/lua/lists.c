// The table library, paid for by the element, with keys.c's length and a sort that is stable.
#include "script.h"

// Of the first argument.
static lua_Integer length(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    charge(lua, COST_OF_LIBRARY);
    lua_Integer count = list_length(lua, push_contents(lua, 1));
    lua_pop(lua, 1);
    return count;
}

static void move(lua_State *lua, int from, lua_Integer old_place, int to, lua_Integer new_place)
{
    charge(lua, COST_OF_INSTRUCTION);
    lua_geti(lua, from, old_place);
    lua_seti(lua, to, new_place);
}

static int insert(lua_State *lua)
{
    lua_Integer end = length(lua) + 1;
    if (lua_gettop(lua) != 2 && lua_gettop(lua) != 3) {
        raise_error(lua, "wrong number of arguments to 'insert'");
    }
    lua_Integer place = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : end;
    luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
    for (; end > place; end--) {
        move(lua, 1, end - 1, 1, end);
    }
    lua_seti(lua, 1, place);
    return 0;
}

static int remove_element(lua_State *lua)
{
    lua_Integer last = length(lua);
    lua_Integer place = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, place == last || (place >= 1 && place <= last + 1), 2,
                  "position out of bounds");
    lua_geti(lua, 1, place);
    for (; place < last; place++) {
        move(lua, 1, place + 1, 1, place);
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, place);
    return 1;
}

// The count of places from one argument to the next, which default to the whole list.
static lua_Integer span(lua_State *lua, int argument, lua_Integer *first)
{
    lua_Integer last = luaL_optinteger(lua, argument + 1, length(lua));
    *first = luaL_optinteger(lua, argument, 1);
    if (*first > last) {
        return 0;
    }
    uint64_t others = (uint64_t)last - (uint64_t)*first;
    charge(lua, others < INT32_MAX ? (others + 1) * COST_OF_ELEMENT : INT32_MAX);
    return (lua_Integer)others + 1;
}

static int concatenate(lua_State *lua)
{
    lua_Integer first;
    lua_Integer count = span(lua, 3, &first);
    size_t size;
    const char *between = luaL_optlstring(lua, 2, "", &size);
    luaL_Buffer joined;
    luaL_buffinit(lua, &joined);
    // Past the limit, making the string is what fails.
    for (lua_Integer i = 0; i < count && luaL_bufflen(&joined) <= LONGEST_STRING; i++) {
        luaL_addlstring(&joined, between, i > 0 ? size : 0);
        lua_geti(lua, 1, first + i);
        if (!lua_isstring(lua, -1)) {
            raise_error(lua, "invalid value (%s) at index %I in table for 'concat'",
                        luaL_typename(lua, -1), first + i);
        }
        luaL_addvalue(&joined);
    }
    luaL_pushresult(&joined);
    return 1;
}

static int unpack(lua_State *lua)
{
    lua_Integer first;
    lua_Integer count = span(lua, 2, &first);
    if (count > MOST_VALUES) {
        raise_error(lua, "it unpacks more than %d values", MOST_VALUES);
    }
    luaL_checkstack(lua, (int)count, NULL);
    for (lua_Integer i = 0; i < count; i++) {
        lua_geti(lua, 1, first + i);
    }
    return (int)count;
}

static int pack(lua_State *lua)
{
    int count = lua_gettop(lua);
    charge(lua, COST_OF_LIBRARY + (uint64_t)count);
    lua_createtable(lua, count, 1);
    lua_insert(lua, 1);
    for (int i = count; i > 0; i--) {
        lua_rawseti(lua, 1, i);
    }
    lua_pushinteger(lua, count);
    lua_setfield(lua, 1, "n");
    own_table(lua);
    return 1;
}

// By the sort's second argument, or else by <.
static bool comes_before(lua_State *lua, int list, lua_Integer a, lua_Integer b)
{
    charge(lua, COST_OF_ELEMENT);
    lua_pushvalue(lua, 2);
    lua_rawgeti(lua, list, a);
    lua_rawgeti(lua, list, b);
    if (lua_isnil(lua, 2)) {
        charge_comparison(lua, -1);
        bool less = lua_compare(lua, -2, -1, LUA_OPLT);
        lua_pop(lua, 3);
        return less;
    }
    lua_call(lua, 2, 1);
    bool before = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return before;
}

static void merge_runs(lua_State *lua, int from, int to, lua_Integer count, lua_Integer width)
{
    for (lua_Integer start = 1; start <= count; start += 2 * width) {
        lua_Integer middle = start + width <= count ? start + width : count + 1;
        lua_Integer end = middle + width <= count ? middle + width : count + 1;
        for (lua_Integer place = start, left = start, right = middle; place < end; place++) {
            bool takes_right =
                left == middle || (right < end && comes_before(lua, from, right, left));
            move(lua, from, takes_right ? right++ : left++, to, place);
        }
    }
}

// Lua's own takes its pivots from the clock.
static int sort(lua_State *lua)
{
    lua_Integer count = length(lua);
    if (!lua_isnoneornil(lua, 2)) {
        luaL_checktype(lua, 2, LUA_TFUNCTION);
    }
    lua_settop(lua, 2);
    lua_newtable(lua);
    lua_newtable(lua);
    for (lua_Integer i = 1; i <= count; i++) {
        move(lua, 1, i, 3, i);
    }
    for (lua_Integer width = 1; width < count; width *= 2) {
        merge_runs(lua, 3, 4, count, width);
        lua_insert(lua, 3);
    }
    for (lua_Integer i = 1; i <= count; i++) {
        move(lua, 3, i, 1, i);
    }
    return 0;
}

void install_lists(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"insert", insert},
                                         {"remove", remove_element},
                                         {"concat", concatenate},
                                         {"unpack", unpack},
                                         {"pack", pack},
                                         {"sort", sort},
                                         {NULL, NULL}};
    luaL_newlib(lua, functions);
    own_record(lua);
    lua_setglobal(lua, "table");
}
