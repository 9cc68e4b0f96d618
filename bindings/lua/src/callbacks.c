// Actions and conditions that are written in Lua. Each is known here by a number, and one Lua
// function, the dispatcher, is called for all of them.
#include "raw.h"

#include <stdio.h>

enum {
    STATE_NUMBER_SIZE = 4, // an action's state is a row of little-endian integers
    MOST_STATE_NUMBERS = THORP_ACTION_MAX_STATE / STATE_NUMBER_SIZE,
};

static const char dispatcher[] = "thorp.dispatcher";

// The innermost call into the engine, which tells a callback the coroutine to run on.
static _Thread_local frame *current;

void frame_enter(frame *f, lua_State *L)
{
    *f = (frame){L, current, 0};
    current = f;
}

void frame_leave(const frame *f)
{
    current = f->outer;
}

int frame_finish(const frame *f, const char *message, int results)
{
    if (f->failure) {
        lua_pushvalue(f->L, f->failure);
    } else if (message) {
        lua_pushstring(f->L, message);
    }
    return f->failure || message ? lua_error(f->L) : results;
}

// One call of the dispatcher. Its context holds the callback's number, and below that the count of
// its state's integers.
typedef struct request {
    const char *phase;
    uintptr_t context;
    const thorp_world *world;
    thorp_id subject;
    const thorp_json *parameters;
    const thorp_action_call *call; // NULL for a condition
    char *reason;
    size_t capacity;
    int32_t answer;
} request;

static int32_t state_count(const request *r)
{
    return (int32_t)(r->context % (MOST_STATE_NUMBERS + 1));
}

static void push_state(lua_State *L, const request *r)
{
    const uint8_t *at = r->call->state;
    lua_createtable(L, state_count(r), 0);
    for (int32_t i = 1; i <= state_count(r); i++, at += STATE_NUMBER_SIZE) {
        push_integer(L, (int32_t)(at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24));
        lua_rawseti(L, -2, i);
    }
}

static void take_state(lua_State *L, int list, const request *r)
{
    uint8_t *at = r->call->state;
    for (int32_t i = 1; i <= state_count(r); i++) {
        lua_rawgeti(L, list, i);
        given number = {L, lua_gettop(L), "an action's state"};
        uint32_t bits = (uint32_t)take_integer(number, INT32_MIN, INT32_MAX);
        for (int32_t byte = 0; byte < STATE_NUMBER_SIZE; byte++) {
            *at++ = (uint8_t)(bits >> 8 * byte);
        }
        lua_pop(L, 1);
    }
}

static int push_arguments(lua_State *L, const request *r, const box *world, const box *call)
{
    int before = lua_gettop(L);
    push_integer(L, (int64_t)(r->context / (MOST_STATE_NUMBERS + 1)));
    lua_pushstring(L, r->phase);
    lua_pushvalue(L, world->index);
    push_integer(L, (int64_t)r->subject);
    push_json(L, r->parameters);
    if (r->call) {
        lua_pushvalue(L, call->index);
        push_integer(L, (int64_t)r->call->job);
        push_integer(L, (int64_t)r->call->target);
        push_state(L, r);
    }
    return lua_gettop(L) - before;
}

// Runs protected.
static int dispatch(lua_State *L)
{
    request *r = lua_touserdata(L, 1);
    box *world = push_box(L, "thorp_world", NULL);
    box *call = push_box(L, "thorp_action_call", NULL);
    lua_getfield(L, LUA_REGISTRYINDEX, dispatcher);
    int count = push_arguments(L, r, world, call);
    *world = (box){.pointer = (void *)r->world, .is_lent = true};
    *call = (box){.pointer = (void *)r->call, .is_lent = true};
    int status = lua_pcall(L, count, 2, 0);
    world->pointer = call->pointer = NULL;
    if (status != 0) {
        return lua_error(L);
    }
    given answer = {L, lua_gettop(L) - 1, "an action's result"};
    if (r->call) {
        take_state(L, answer.index + 1, r);
        r->answer = (int32_t)take_integer(answer, THORP_ACTION_WALKING, INT32_MAX);
    } else {
        r->answer = lua_toboolean(L, answer.index);
    }
    if (r->capacity > 0) {
        (void)snprintf(r->reason, r->capacity, "%s",
                       take_text((given){L, answer.index + 1, "a reason"}));
    }
    return 0;
}

// After an error the answer stays as it was given. Only the first error is kept.
static int32_t ask(request r)
{
    frame *f = current;
    if (!f) {
        return r.answer;
    }
#if LUA_VERSION_NUM >= 502
    lua_pushcfunction(f->L, dispatch);
    lua_pushlightuserdata(f->L, &r);
    int status = lua_pcall(f->L, 1, 0, 0);
#else
    int status = lua_cpcall(f->L, dispatch, &r);
#endif
    if (status != 0 && f->failure) {
        lua_pop(f->L, 1);
    } else if (status != 0) {
        f->failure = lua_gettop(f->L);
    }
    return r.answer;
}

static int32_t act(const char *phase, const thorp_action_call *call)
{
    return ask((request){phase, (uintptr_t)call->context, call->world, call->creature,
                         call->parameters, call, .answer = THORP_ACTION_FAIL});
}

static int32_t start(const thorp_action_call *call)
{
    return act("start", call);
}

static int32_t wake(const thorp_action_call *call)
{
    return act("wake", call);
}

static void cancel(const thorp_action_call *call)
{
    (void)act("cancel", call);
}

static bool explain(void *context, const thorp_world *world, thorp_id subject,
                    const thorp_json *parameters, char *reason, size_t capacity)
{
    return ask((request){"holds", (uintptr_t)context, world, subject, parameters, .reason = reason,
                         .capacity = capacity});
}

static bool holds(void *context, const thorp_world *world, thorp_id subject,
                  const thorp_json *parameters)
{
    return explain(context, world, subject, parameters, NULL, 0);
}

static void *take_context(lua_State *L, int64_t state_numbers)
{
    int64_t number = take_integer((given){L, 3, "number"}, 1, INTPTR_MAX / 4 / MOST_STATE_NUMBERS);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the engine only hands it back.
    return (void *)(uintptr_t)(number * (MOST_STATE_NUMBERS + 1) + state_numbers);
}

static int add_action(lua_State *L)
{
    thorp_rules *rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    int64_t numbers = take_integer((given){L, 4, "the length of state"}, 0, MOST_STATE_NUMBERS);
    thorp_action_def def;
    thorp_action_def_init(&def, sizeof def);
    def.name = take_text((given){L, 2, "an action's name"});
    def.context = take_context(L, numbers);
    def.state_size = (uint32_t)numbers * STATE_NUMBER_SIZE;
    def.state_version = (int32_t)take_integer((given){L, 5, "version"}, 0, INT32_MAX);
    def.start = start;
    def.wake = wake;
    def.cancel = cancel;
    thorp_error error;
    return thorp_rules_add_action(rules, &def, &error) ? luaL_error(L, "%s", error.message) : 0;
}

static int add_condition(lua_State *L)
{
    thorp_rules *rules = take_handle((given){L, 1, "rules"}, "thorp_rules");
    thorp_condition_def def;
    thorp_condition_def_init(&def, sizeof def);
    def.name = take_text((given){L, 2, "a condition's name"});
    def.context = take_context(L, 0);
    def.holds = holds;
    def.explain = explain;
    thorp_error error;
    return thorp_rules_add_condition(rules, &def, &error) ? luaL_error(L, "%s", error.message) : 0;
}

static int set_dispatcher(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, dispatcher);
    return 0;
}

const luaL_Reg callback_functions[] = {
    {"rules_add_action", add_action},
    {"rules_add_condition", add_condition},
    {"set_dispatcher", set_dispatcher},
    {0},
};
