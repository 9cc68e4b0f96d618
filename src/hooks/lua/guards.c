// Keeps a script from remembering anything outside its state. Once its top level has run, all that
// its functions can reach is constant, and so is the same after a load.
#include "script.h"

#include <stdio.h>

#define ADVICE "which a save would lose; keep it in thorp.state"

static int refuse_assignment(lua_State *lua)
{
    lua_pushglobaltable(lua);
    if (lua_rawequal(lua, 1, -1)) {
        raise_error(lua, "it sets the global \"%s\", " ADVICE ", or declare it local here",
                    push_text(lua, 2));
    }
    raise_error(lua, "it sets \"%s\" in a table from the top level, " ADVICE, push_text(lua, 2));
}

// The list of what has been found, in which each is also a key.
typedef struct walk {
    int found;
    lua_Integer count;
    assignment first;
    int loop_line;
} walk;

// Takes the value on top of the stack.
static void reach(lua_State *lua, walk *w)
{
    if (lua_istable(lua, -1) || lua_isfunction(lua, -1)) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, w->found) == LUA_TNIL) {
            lua_pushvalue(lua, -2);
            lua_rawseti(lua, w->found, ++w->count);
            lua_pushvalue(lua, -2);
            lua_pushboolean(lua, true);
            lua_rawset(lua, w->found);
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

static void visit_table(lua_State *lua, walk *w, int table)
{
    // One without a metatable is Thorp's own, such as the keys of a loop.
    if (guard_of(lua, table) || !lua_getmetatable(lua, table)) {
        return;
    }
    lua_pop(lua, 1);
    int contents = push_contents(lua, table);
    for (lua_pushnil(lua); lua_next(lua, contents);) {
        reach(lua, w);
        lua_pushvalue(lua, -1);
        reach(lua, w);
    }
    lua_pop(lua, 1);
    guard_table(lua, table, refuse_assignment);
}

static void visit_function(lua_State *lua, walk *w, int function)
{
    for (int i = 1; lua_getupvalue(lua, function, i); i++) {
        reach(lua, w);
    }
    int line = line_of_loop(lua, function);
    if (line && (!w->loop_line || line < w->loop_line)) {
        w->loop_line = line;
    }
    if (script_of(lua)->defining && !lua_iscfunction(lua, function)) {
        find_outer_assignment(lua, &w->first);
    }
}

// The walk has no fixed order, so the earliest line is the one that is told.
static void refuse_memory(lua_State *lua, const walk *w)
{
    char message[LONGEST_TEXT + 1];
    if (w->first.line) {
        (void)snprintf(message, sizeof message,
                       "it sets the variable \"%s\" from the top level, " ADVICE,
                       w->first.variable);
        place_fault(call_of(lua), w->first.line, message);
    } else if (w->loop_line) {
        place_fault(call_of(lua), w->loop_line, "it keeps its place in a loop over pairs, " ADVICE);
    }
    script_of(lua)->turn->located = w->first.line || w->loop_line;
    raise_any_fault(lua);
}

void freeze_script(lua_State *lua)
{
    lua_newtable(lua);
    walk w = {.found = lua_gettop(lua)};
    lua_pushglobaltable(lua);
    reach(lua, &w);
    lua_pushliteral(lua, ""); // a script can take `string` out of its globals, but not from here
    (void)luaL_getmetafield(lua, -1, "__index");
    reach(lua, &w);
    for (uint32_t i = 1; i <= script_of(lua)->function_count; i++) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_FUNCTIONS + i);
        reach(lua, &w);
    }
    for (lua_Integer i = 1; i <= w.count; i++) {
        bool is_table = lua_rawgeti(lua, w.found, i) == LUA_TTABLE;
        (is_table ? visit_table : visit_function)(lua, &w, lua_gettop(lua));
        lua_pop(lua, 1);
    }
    refuse_memory(lua, &w);
}
