// Lua as a language for plugins: loads a script, makes its instances, and calls its functions.
#include "script.h"

#include "thorp/host.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FUEL_FOR_FREEZING = 20 * FUEL_PER_CALL
};

static void destroy(guest *g)
{
    script *s = (script *)g;
    if (s->lua) {
        lua_close(s->lua);
    }
    if (s->gate) {
        gate_destroy(s->gate);
    }
    free(s->packed.bytes);
    free(s);
}

static int install(lua_State *lua)
{
    prepare_tables(lua);
    install_library(lua);
    install_lists(lua);
    install_town(lua);
    prepare_state(lua);
    return 0;
}

// It has yet to run its top level. NULL if memory ran out.
static script *new_script(const program *p, uint64_t seed)
{
    script *s = calloc(1, sizeof *s);
    if (!s) {
        return NULL;
    }
    s->guest = guest_begin(p, seed);
    s->gate = gate_create();
    if (!s->gate || !metered_interpreter(s) || run_unmetered(s, install, NULL) != LUA_OK) {
        destroy(&s->guest);
        return NULL;
    }
    return s;
}

// Leaves the function on the stack, unless the call gains a fault.
static bool compile(call *c, const char *text, size_t size)
{
    script *s = (script *)c->guest;
    void *locale = gate_plain_locale(s->gate);
    int status = luaL_loadbufferx(s->lua, text, size, "=" CHUNK_NAME, "t");
    gate_restore_locale(locale);
    if (status == LUA_ERRMEM) {
        s->guest.starved = true;
        return call_fail(c, REASON("out-of-memory"));
    }
    if (status != LUA_OK) {
        place_syntax_error(c, lua_tostring(s->lua, -1));
    }
    return status == LUA_OK;
}

static int call_top_level(lua_State *lua)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_FUNCTIONS);
    lua_call(lua, 0, 0);
    script_of(lua)->turn->fuel = FUEL_FOR_FREEZING;
    freeze_script(lua);
    return 0;
}

static int reserve_slot(lua_State *lua)
{
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_FUNCTIONS);
    return 0;
}

static bool run_top_level(call *c)
{
    script *s = (script *)c->guest;
    const script_code *code = (const script_code *)s->guest.program;
    // With its slot there, keeping the function allocates nothing, and so needs no protection.
    s->guest.starved = run_unmetered(s, reserve_slot, s) != LUA_OK;
    if (s->guest.starved || !compile(c, code->source.bytes, code->source.size)) {
        return false;
    }
    lua_rawseti(s->lua, LUA_REGISTRYINDEX, SLOT_FUNCTIONS);
    return run_metered(c, s->lua, FUEL_PER_CALL, call_top_level, NULL);
}

static thorp_result refuse(const call *c, thorp_error *error)
{
    return thorp_error_set(error, c->guest->starved ? THORP_ERROR_MEMORY : THORP_ERROR_CONTENT,
                           "%s", c->fault);
}

static void unload(program *p)
{
    free(((script_code *)p)->source.bytes);
    free(p);
}

// The text is compiled as it was written first, so that a syntax error speaks of that.
static bool define(call *c, script_code *code, const char *text, size_t size)
{
    if (!compile(c, text, size)) {
        return false;
    }
    if (!rewrite_source(c, code, text, size)) {
        return false;
    }
    c->guest->starved = code->source.failed;
    if (code->source.failed || !run_top_level(c)) {
        return false;
    }
    if (((script *)c->guest)->function_count == 0) {
        place_fault(c, 1,
                    "it defines no hook, action or condition; call one such as "
                    "thorp.on_hour(function() ... end)");
    }
    return !c->fault[0];
}

// FNV-1a. It only tells one version of a script from the next.
static uint64_t fingerprint_of(const uint8_t *bytes, size_t size)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

static program *load(const char *name, const void *bytes, size_t size, thorp_error *refusal)
{
    script_code *code = calloc(1, sizeof *code);
    if (code) {
        code->program.name = name;
        code->program.language = &lua_language;
        code->fingerprint = fingerprint_of(bytes, size);
    }
    script *s = code ? new_script(&code->program, 0) : NULL;
    if (!s) {
        free(code);
        refusal->code = THORP_ERROR_MEMORY;
        return NULL;
    }
    s->defining = &code->program;
    call c = {.guest = &s->guest};
    thorp_result result = define(&c, code, bytes, size) ? THORP_OK : refuse(&c, refusal);
    destroy(&s->guest);
    if (result != THORP_OK) {
        unload(&code->program);
        return NULL;
    }
    return &code->program;
}

static thorp_result create(const program *p, uint64_t seed, const thorp_plugin_state *saved,
                           guest **out, thorp_error *error)
{
    script *s = new_script(p, seed);
    if (!s) {
        return THORP_ERROR_MEMORY;
    }
    call c = {.guest = &s->guest};
    thorp_result result = run_top_level(&c) ? open_state(s, saved, error) : refuse(&c, error);
    if (result != THORP_OK) {
        destroy(&s->guest);
        return result;
    }
    *out = &s->guest;
    return THORP_OK;
}

static void state(guest *g, thorp_plugin_state *out)
{
    show_state((script *)g, out);
}

typedef struct request {
    uint32_t function;
    const uint64_t *arguments;
    int32_t result;
} request;

// The function has returned, so the line is that of its start.
static _Noreturn void refuse_result(lua_State *lua, const request *r, const char *message)
{
    lua_Debug function;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_FUNCTIONS + r->function);
    (void)lua_getinfo(lua, ">S", &function);
    place_fault(call_of(lua), function.linedefined > 0 ? function.linedefined : 1, message);
    script_of(lua)->turn->located = true;
    raise_fault(lua);
}

static int32_t action_result(lua_State *lua, const request *r)
{
    if (lua_isnil(lua, -1) || lua_isboolean(lua, -1)) {
        return lua_isnil(lua, -1) || lua_toboolean(lua, -1) ? THORP_ACTION_PASS : THORP_ACTION_FAIL;
    }
    lua_Number ticks = lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1) : -2;
    if (ticks != THORP_ACTION_FAIL && !(ticks >= 0 && ticks <= INT32_MAX)) {
        refuse_result(lua, r,
                      "an action returns thorp.PASS, thorp.FAIL or the ticks until its next step");
    }
    return (int32_t)ceil(ticks);
}

static int call_function(lua_State *lua)
{
    request *r = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_FUNCTIONS + r->function);
    if (r->arguments) {
        lua_pushinteger(lua, (lua_Integer)r->arguments[0]);
        if (r->arguments[1]) {
            lua_pushinteger(lua, (lua_Integer)r->arguments[1]);
        } else {
            lua_pushnil(lua);
        }
        lua_pushinteger(lua, (lua_Integer)r->arguments[2]);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_PARAMETERS);
    } else if (call_of(lua)->event) {
        push_event(lua, call_of(lua)->event);
    }
    lua_call(lua, lua_gettop(lua) - 2, 1);
    r->result = script_of(lua)->is_action[r->function] ? action_result(lua, r) : 0;
    return 0;
}

static bool run(call *c, uint32_t function, const uint64_t *arguments, uint64_t *result)
{
    script *s = (script *)c->guest;
    if (s->turn) {
        return call_fail(c, REASON("called-within-itself"));
    }
    request r = {function, arguments, 0};
    bool returned = run_metered(c, s->lua, FUEL_PER_CALL, call_function, &r);
    *result = (uint64_t)r.result;
    return returned;
}

static int call_condition(lua_State *lua)
{
    request *r = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_FUNCTIONS + r->function);
    lua_pushinteger(lua, (lua_Integer)*r->arguments);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_PARAMETERS);
    lua_call(lua, 2, 2);
    r->result = lua_toboolean(lua, -2);
    if (lua_type(lua, -1) == LUA_TSTRING) {
        // It is made printable only if it is shown.
        char *words = call_of(lua)->explanation;
        size_t length = fitting_length(lua_tostring(lua, -1), LONGEST_TEXT + 1);
        memcpy(words, lua_tostring(lua, -1), length);
        words[length] = '\0';
    }
    return 0;
}

static bool ask(call *c, uint32_t function, uint64_t subject)
{
    script *s = (script *)c->guest;
    if (s->turn && s->turn->thread == s->asking) {
        return call_fail(c, REASON("asked-in-condition"));
    }
    request r = {function, &subject, 0};
    return run_metered(c, s->asking, FUEL_PER_CONDITION, call_condition, &r) && r.result;
}

static void lock(guest *g)
{
    gate_lock(((script *)g)->gate);
}

static void unlock(guest *g)
{
    gate_unlock(((script *)g)->gate);
}

const language lua_language = {load, unload, create, destroy, state, run, ask, lock, unlock};
