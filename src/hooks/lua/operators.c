// The operators that rewrite.c takes from Lua, done so that every machine agrees.
#include "script.h"

#include <math.h>

enum {
    LARGEST_EXPONENT = 1024,
    COST_OF_FAR_REMAINDER = 200,  // fmod takes a step for each power of two between its numbers
    BYTES_PER_COMPARING_FUEL = 2, // Lua calls strcoll anew after each zero byte
};

static lua_Number operand(lua_State *lua, int index)
{
    if (lua_type(lua, index) != LUA_TNUMBER) {
        raise_error(lua, "attempt to perform arithmetic on a %s value", luaL_typename(lua, index));
    }
    return lua_tonumber(lua, index);
}

// Lua's own is any border, and which depends on the table's past.
static int length(lua_State *lua)
{
    if (lua_type(lua, 2) == LUA_TSTRING) {
        lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, 2));
    } else if (lua_istable(lua, 2)) {
        lua_pushinteger(lua, list_length(lua, push_contents(lua, 2)));
    } else {
        raise_error(lua, "attempt to get length of a %s value", luaL_typename(lua, 2));
    }
    return 1;
}

// Machines disagree on the sign of 0/0.
static int pass_divisor(lua_State *lua)
{
    if (operand(lua, 2) == 0) {
        raise_error(lua, "attempt to divide by zero");
    }
    return 1;
}

// The operator to the left comes next, with `true` for its right side.
static int hold_operand(lua_State *lua)
{
    script *s = script_of(lua);
    s->held_number = operand(lua, 2);
    s->holds_integer = lua_isinteger(lua, 2);
    s->held_integer = lua_tointeger(lua, 2);
    lua_settop(lua, 1);
    return 1;
}

static int remainder_of(lua_State *lua)
{
    const script *s = script_of(lua);
    lua_Number left = operand(lua, 1);
    if (s->held_number == 0) {
        raise_error(lua, "attempt to divide by zero");
    }
    bool whole = s->holds_integer && lua_isinteger(lua, 1);
    bool far = !whole && fabs(left) > fabs(s->held_number) * 0x1p32;
    charge(lua, far ? COST_OF_FAR_REMAINDER : 0);
    lua_settop(lua, 1);
    if (whole) {
        lua_pushinteger(lua, s->held_integer);
    } else {
        lua_pushnumber(lua, s->held_number);
    }
    lua_arith(lua, LUA_OPMOD);
    return 1;
}

// C libraries round pow differently. Products and square roots are exact to the last bit.
static int power(lua_State *lua)
{
    lua_Number base = operand(lua, 1);
    lua_Number exponent = script_of(lua)->held_number;
    if (exponent == 0.5 && base >= 0) {
        lua_pushnumber(lua, sqrt(base));
        return 1;
    }
    if (exponent != floor(exponent) || fabs(exponent) > LARGEST_EXPONENT) {
        raise_error(lua,
                    "^ takes a whole exponent up to %d, or 0.5 on a number that is not negative",
                    LARGEST_EXPONENT);
    }
    lua_Number result = 1;
    for (unsigned left = (unsigned)fabs(exponent); left > 0; left >>= 1) {
        result *= left & 1U ? base : 1;
        base *= base;
    }
    lua_pushnumber(lua, exponent < 0 ? 1 / result : result);
    return 1;
}

static int mark_or_power(lua_State *lua)
{
    charge(lua, COST_OF_LIBRARY);
    if (!lua_isboolean(lua, 1)) {
        return power(lua);
    }
    return lua_toboolean(lua, 1) ? hold_operand(lua) : pass_divisor(lua);
}

// A string to the left of a script's own ^ has `true` to its right.
static int length_mark(lua_State *lua)
{
    charge(lua, COST_OF_LIBRARY);
    return lua_isboolean(lua, 2) && lua_rawlen(lua, 1) > 0 ? power(lua) : length(lua);
}

void charge_comparison(lua_State *lua, int side)
{
    if (lua_type(lua, side) == LUA_TSTRING) {
        charge(lua, lua_rawlen(lua, side) / BYTES_PER_COMPARING_FUEL);
    }
}

static int comparison_or_key_mark(lua_State *lua)
{
    if (!lua_isboolean(lua, 1)) {
        raise_error(lua, "attempt to perform bitwise operation on a boolean value");
    }
    if (lua_toboolean(lua, 1)) {
        charge_comparison(lua, 2);
    } else {
        charge(lua, COST_OF_LIBRARY);
        (void)disguise_key(lua, 2);
    }
    return 1;
}

// A script's own nil to the left of ^ has `true` to its right.
static int table_mark(lua_State *lua)
{
    if (!lua_istable(lua, 2)) {
        raise_error(lua, "attempt to perform arithmetic on a nil value");
    }
    own_table(lua);
    return 1;
}

void install_operators(lua_State *lua)
{
    static const luaL_Reg of_strings[] = {{"__pow", length_mark}, {NULL, NULL}};
    static const luaL_Reg of_booleans[] = {{"__pow", mark_or_power},
                                           {"__mod", remainder_of},
                                           {"__bor", comparison_or_key_mark},
                                           {NULL, NULL}};
    static const luaL_Reg of_nil[] = {{"__pow", table_mark}, {NULL, NULL}};
    lua_pushliteral(lua, "");
    luaL_newlib(lua, of_strings);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pushboolean(lua, true);
    luaL_newlib(lua, of_booleans);
    lua_setmetatable(lua, -2);
    lua_pushnil(lua);
    luaL_newlib(lua, of_nil);
    lua_setmetatable(lua, -2);
    lua_pop(lua, 3);
}
