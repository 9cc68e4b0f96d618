// Counts what a script spends: its instructions, and the objects that it makes.
//
// The bytes that Lua holds depend on the collector and on the machine, so they are never looked at.
// Memory is bounded by paying for each object, and by the limit on the state, which alone can keep
// one after the call.
#include "script.h"

#include <stdlib.h>

enum {
    INSTRUCTIONS_PER_LOOK = 25,
    COST_OF_LOOK = INSTRUCTIONS_PER_LOOK * COST_OF_INSTRUCTION,
    // Lua shares short strings, so whether making one allocates depends on the collector.
    LONGEST_FREE_STRING = 64,
    // Only a Lua function is larger, and it has a word for each variable on every machine.
    WORDS_OF_SMALL_CLOSURE = 16,
};

void charge(lua_State *lua, uint64_t fuel)
{
    turn *t = script_of(lua)->turn;
    if (!t) {
        return;
    }
    if (t->fuel < 0 || fuel > (uint64_t)t->fuel) {
        t->fuel = 0;
        call_fail(t->call, REASON("out-of-fuel"));
        raise_fault(lua);
    }
    t->fuel -= (int64_t)fuel;
}

// An allocator cannot raise an error, so the next charge finds any debt.
static bool pay_for_object(script *s, size_t type, size_t size)
{
    turn *t = s->turn;
    size_t length = size - s->string_overhead;
    if (type == LUA_TTABLE || type == LUA_TFUNCTION) {
        size_t words = size / sizeof(void *);
        t->fuel -= type == LUA_TFUNCTION && words > WORDS_OF_SMALL_CLOSURE ? (int64_t)words
                                                                           : COST_OF_OBJECT;
    } else if (type == LUA_TSTRING && length > LONGEST_STRING) {
        call_fail(t->call, REASON_WITH("string-too-long", VALUE), LONGEST_STRING);
        locate_fault(t, NULL);
        return false;
    } else if (type == LUA_TSTRING && length > LONGEST_FREE_STRING) {
        t->fuel -= (int64_t)(length / BYTES_PER_FUEL);
    }
    return true;
}

// For a new object, Lua gives its type in place of the former size.
static void *allocate(void *context, void *block, size_t former, size_t size)
{
    script *s = context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    if (!block && former == LUA_TSTRING && !s->string_overhead) {
        s->string_overhead = size;
    }
    return block || !s->turn || pay_for_object(s, former, size) ? realloc(block, size) : NULL;
}

static void look(lua_State *lua, lua_Debug *where)
{
    if (where->event != LUA_HOOKCOUNT) {
        // One instruction copies all of a "...".
        if (lua_getlocal(lua, where, -MOST_VALUES - 1)) {
            raise_error(lua, "a function was given more than %d values for its \"...\"",
                        MOST_VALUES);
        }
        return;
    }
    charge(lua, COST_OF_LOOK);
    lua_Debug deepest;
    if (lua_getstack(lua, MOST_CALL_DEPTH + 1, &deepest)) {
        call_fail(call_of(lua), REASON_WITH("calls-too-deep", VALUE), MOST_CALL_DEPTH);
        raise_fault(lua);
    }
}

static int set_up(lua_State *lua)
{
    script *s = script_of(lua);
    static const char sample[LONGEST_FREE_STRING] = "";
    s->string_overhead = 0;
    lua_pushlstring(lua, sample, sizeof sample);
    s->string_overhead -= sizeof sample;
    // The first large buffer makes a table, which no script may pay for.
    luaL_Buffer first;
    (void)luaL_buffinitsize(lua, &first, 2 * sizeof first);
    luaL_pushresult(&first);
    s->asking = lua_newthread(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_ASKING);
    return 0;
}

lua_State *metered_interpreter(script *s)
{
    s->lua = lua_newstate(allocate, s);
    if (!s->lua) {
        return NULL;
    }
    *(script **)lua_getextraspace(s->lua) = s;
    return run_unmetered(s, set_up, NULL) == LUA_OK ? s->lua : NULL;
}

static int handle_error(lua_State *lua)
{
    const char *message = lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : NULL;
    locate_fault(script_of(lua)->turn, message ? message : "it raised an error that is not a text");
    return 1;
}

bool run_metered(call *c, lua_State *thread, int32_t fuel, lua_CFunction body, void *context)
{
    script *s = (script *)c->guest;
    const script_code *code = (const script_code *)s->guest.program;
    // The first look is paid for ahead, since Lua does not tell how near it came.
    turn t = {c, thread, .fuel = fuel - COST_OF_LOOK};
    turn *outer = s->turn;
    s->turn = &t;
    void *locale = gate_plain_locale(s->gate);
    int top = lua_gettop(thread);
    lua_sethook(thread, look, LUA_MASKCOUNT | (code->has_varargs ? LUA_MASKCALL : 0),
                INSTRUCTIONS_PER_LOOK);
    lua_pushcfunction(thread, handle_error);
    lua_pushcfunction(thread, body);
    lua_pushlightuserdata(thread, context);
    if (lua_pcall(thread, 1, 0, top + 1) != LUA_OK && !c->fault[0]) {
        s->guest.starved = true;
        call_fail(c, REASON("out-of-memory"));
    }
    lua_settop(thread, top);
    gate_restore_locale(locale);
    s->turn = outer;
    c->fuel = (int32_t)(fuel - t.fuel);
    if (t.heavy_at && !c->fault[0]) {
        weigh_state(c, t.heavy_at);
    }
    return !c->fault[0];
}

int run_unmetered(script *s, lua_CFunction body, void *context)
{
    if (!lua_checkstack(s->lua, 2)) {
        return LUA_ERRMEM;
    }
    turn *outer = s->turn;
    s->turn = NULL;
    lua_pushcfunction(s->lua, body);
    lua_pushlightuserdata(s->lua, context);
    int status = lua_pcall(s->lua, 1, 0, 0);
    lua_pop(s->lua, status != LUA_OK);
    s->turn = outer;
    return status;
}
