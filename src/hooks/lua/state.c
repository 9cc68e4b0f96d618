// thorp.state: the one table that a script can change and keep. Each assignment is checked as it is
// made, so that what a save could not hold is an error on that line.
#include "base/bytes.h"
#include "script.h"

enum {
    STATE_FORMAT = 0x3161754c, // "Lua1"
    // The slack makes weighing rare, however near its limit the state is.
    WEIGHED_AT = MOST_STATE + MOST_STATE / 8,
    // A state that has passed the limit is kept, for a mended script to trim. One that is changed
    // and not mended adds more each time, so growth ends well short of what a save may hold.
    GROWS_UP_TO = 8 * MOST_STATE,
    LARGEST_SAVED = 16 * MOST_STATE,
    BYTES_PER_PACKING_FUEL = 2,
};

static int refuse_early_use(lua_State *lua)
{
    raise_error(lua, "it uses its state before there is a town; give first values to thorp.state, "
                     "or use thorp.on_start");
}

void prepare_state(lua_State *lua)
{
    static const luaL_Reg early[] = {
        {"__index", refuse_early_use}, {"__newindex", refuse_early_use}, {NULL, NULL}};
    lua_newtable(lua);
    luaL_newlib(lua, early);
    lua_setmetatable(lua, -2);
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_STATE);
}

// Checks and weighs an entry.
static void admit(lua_State *lua, int key, int value)
{
    int type = lua_type(lua, key);
    if (type != LUA_TNUMBER && type != LUA_TSTRING && type != LUA_TBOOLEAN) {
        raise_error(lua,
                    "a key in thorp.state must be a number, a text or a boolean, not a %s value",
                    luaL_typename(lua, key));
    }
    type = lua_type(lua, value);
    bool unsound = type == LUA_TNUMBER && is_nan(lua_tonumber(lua, value));
    if (unsound || type == LUA_TFUNCTION || type == LUA_TUSERDATA) {
        const char *what = unsound ? "NaN" : luaL_typename(lua, value);
        raise_error(lua,
                    "\"%s\" is a %s, which a save would lose; thorp.state holds numbers, texts, "
                    "booleans and tables of them",
                    push_text(lua, key), what);
    }
    size_t size = packed_size(lua, key) + packed_size(lua, value);
    charge(lua, COST_OF_ELEMENT + size / (BYTES_PER_FUEL / 2));
    script_of(lua)->weight += type == LUA_TNIL ? 0 : size;
}

// Tables on their way into the state. The list also maps each to what stands for it there.
typedef struct intake {
    int list;
    lua_Integer count;
    bool copies_all;
} intake;

static void push_copy(lua_State *lua, int table)
{
    int contents = push_contents(lua, table);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, contents);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_remove(lua, contents);
    own_record(lua); // its keys are as contents have them
}

// Replaces the value on top of the stack by what the state is to hold. A new table stays itself, so
// that variables still refer to it. A constant is copied.
static void take_in(lua_State *lua, intake *in)
{
    int value = lua_gettop(lua);
    if (!lua_istable(lua, value) || guard_of(lua, value) == assign_state) {
        return;
    }
    lua_pushvalue(lua, value);
    if (lua_rawget(lua, in->list) == LUA_TNIL) {
        lua_pop(lua, 1);
        if (in->copies_all || guard_of(lua, value)) {
            push_copy(lua, value);
        } else {
            lua_pushvalue(lua, value);
        }
        lua_pushvalue(lua, value);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, in->list);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, in->list, ++in->count);
    }
    lua_replace(lua, value);
}

// The same, for all that the value holds too.
static void adopt(lua_State *lua, bool copies_all)
{
    lua_newtable(lua);
    intake in = {lua_gettop(lua), .copies_all = copies_all};
    lua_pushvalue(lua, -2);
    take_in(lua, &in);
    lua_replace(lua, -3);
    for (lua_Integer number = 1; number <= in.count; number++) {
        lua_rawgeti(lua, in.list, number);
        int table = lua_gettop(lua);
        int contents = push_contents(lua, table);
        for (lua_Integer i = 1, count = push_sorted_keys(lua, contents); i <= count; i++) {
            lua_rawgeti(lua, -1, i);
            lua_pushvalue(lua, -1);
            get_entry(lua, contents);
            admit(lua, -2, -1);
            take_in(lua, &in);
            store_entry(lua, table);
        }
        guard_table(lua, table, assign_state);
        lua_settop(lua, in.list);
    }
    lua_pop(lua, 1);
}

static _Noreturn void refuse_weight(lua_State *lua)
{
    call_fail(call_of(lua), REASON_WITH("too-much-memory", VALUE), MOST_STATE >> 20);
    raise_fault(lua);
}

// Of the entry that an assignment replaces.
static size_t former_size(lua_State *lua)
{
    int contents = push_contents(lua, 1);
    lua_pushvalue(lua, 2);
    size_t size =
        get_entry(lua, contents) == LUA_TNIL ? 0 : packed_size(lua, 2) + packed_size(lua, -1);
    lua_pop(lua, 2);
    return size;
}

int assign_state(lua_State *lua)
{
    script *s = script_of(lua);
    if (!s->turn->call->changeable) {
        raise_error(lua, "it sets \"%s\" in its state, which a condition may not",
                    push_text(lua, 2));
    }
    uint64_t before = s->weight;
    admit(lua, 2, 3);
    if (lua_istable(lua, 3)) {
        adopt(lua, false);
    }
    if (s->weight > GROWS_UP_TO && s->weight - before > former_size(lua)) {
        refuse_weight(lua);
    }
    if (s->weight > WEIGHED_AT && !s->turn->heavy_at) {
        s->turn->heavy_at = running_line(lua);
    }
    s->packed_is_current = false;
    store_entry(lua, 1);
    return 0;
}

int declare_state(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (call_of(lua)->world || lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_DEFAULTS) != LUA_TNIL) {
        raise_error(lua, "thorp.state is called once, at the top level");
    }
    lua_settop(lua, 1);
    adopt(lua, true);
    if (script_of(lua)->weight > MOST_STATE) {
        refuse_weight(lua);
    }
    lua_rawseti(lua, LUA_REGISTRYINDEX, SLOT_DEFAULTS);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_STATE);
    return 1;
}

static uint64_t saved_number(const thorp_plugin_state *saved, size_t which)
{
    return little_endian_get((const uint8_t *)saved->globals + which * sizeof(uint64_t),
                             sizeof(uint64_t));
}

static bool is_from_this_code(const script *s, const thorp_plugin_state *saved)
{
    return saved && saved_number(saved, SAVED_FINGERPRINT) ==
                        ((const script_code *)s->guest.program)->fingerprint;
}

// Gives the saved table on top of the stack the keys that it lacks of the first values below it,
// and so on downwards. Numbered entries stay as they are: a list that was used up must not refill.
static void gain_new_keys(lua_State *lua)
{
    lua_newtable(lua); // the saved tables in turn, and for each its first values
    int due = lua_gettop(lua);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, due, 1);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -4);
    lua_rawset(lua, due);
    for (lua_Integer number = 1, last = 1; number <= last; number++) {
        lua_rawgeti(lua, due, number);
        int kept = lua_gettop(lua);
        lua_pushvalue(lua, kept);
        lua_rawget(lua, due);
        int first = push_contents(lua, -1);
        lua_Integer count = push_sorted_keys(lua, first);
        int keys = lua_gettop(lua);
        for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, keys)) {
            if (lua_rawgeti(lua, keys, i) == LUA_TNUMBER && number > 1) {
                continue;
            }
            lua_pushvalue(lua, -1);
            int first_type = get_entry(lua, first);
            lua_pushvalue(lua, -2);
            int kept_type = lua_gettable(lua, kept);
            lua_pushvalue(lua, -1);
            bool is_due = lua_rawget(lua, due) != LUA_TNIL;
            lua_pop(lua, 1);
            if (kept_type == LUA_TNIL) {
                lua_pop(lua, 1);
                store_entry(lua, kept);
            } else if (kept_type == LUA_TTABLE && first_type == LUA_TTABLE && !is_due) {
                lua_pushvalue(lua, -1);
                lua_rawseti(lua, due, ++last);
                lua_insert(lua, -2);
                lua_rawset(lua, due);
            }
        }
        lua_settop(lua, due);
    }
}

// What other code saved lies over the first values, so that a new version finds its new keys.
static int fill_state(lua_State *lua)
{
    script *s = script_of(lua);
    const thorp_plugin_state *saved = lua_touserdata(lua, 1);
    if (!is_from_this_code(s, saved) &&
        lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_DEFAULTS) != LUA_TNIL) {
        pack_table(lua, &s->packed);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_STATE);
    empty_table(lua, -1);
    guard_table(lua, -1, assign_state);
    if (s->packed.size > 0 && !s->packed.failed) {
        unpack_table(lua, (const uint8_t *)s->packed.bytes, s->packed.size);
    }
    if (saved) {
        push_copy(lua, -1);
        lua_insert(lua, -2);
        unpack_table(lua, saved->memory, saved->memory_size);
        gain_new_keys(lua);
    }
    return 0;
}

thorp_result open_state(script *s, const thorp_plugin_state *saved, thorp_error *error)
{
    bool fits = !saved || (saved->globals_size == sizeof s->numbers && saved->memory_size > 0 &&
                           saved_number(saved, SAVED_FORMAT) == STATE_FORMAT &&
                           saved->memory_size <= LARGEST_SAVED);
    int status = fits ? run_unmetered(s, fill_state, (void *)saved) : LUA_ERRRUN;
    if (status == LUA_ERRMEM || s->packed.failed) {
        return THORP_ERROR_MEMORY;
    }
    if (status != LUA_OK) {
        return thorp_error_set(error, THORP_ERROR_DAMAGED, "it is not a script's state");
    }
    s->weight = s->packed.size + (saved ? saved->memory_size : 1);
    if (saved) {
        uint64_t weight = is_from_this_code(s, saved) ? saved_number(saved, SAVED_WEIGHT) : 0;
        s->weight = weight > s->weight && weight <= UINT32_MAX ? weight : s->weight;
        s->guest.draws = saved_number(saved, SAVED_DRAWS);
    }
    return THORP_OK;
}

static int pack_state(lua_State *lua)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SLOT_STATE);
    pack_table(lua, &script_of(lua)->packed);
    return 0;
}

static void refresh_packed(script *s)
{
    if (!s->packed_is_current) {
        s->packed_is_current = run_unmetered(s, pack_state, NULL) == LUA_OK && !s->packed.failed;
        s->guest.starved |= !s->packed_is_current;
    }
}

void show_state(script *s, thorp_plugin_state *out)
{
    refresh_packed(s);
    const uint64_t numbers[SAVED_NUMBERS] = {
        [SAVED_DRAWS] = s->guest.draws,
        [SAVED_WEIGHT] = s->weight,
        [SAVED_FINGERPRINT] = ((const script_code *)s->guest.program)->fingerprint,
        [SAVED_FORMAT] = STATE_FORMAT,
    };
    for (size_t i = 0; i < SAVED_NUMBERS; i++) {
        little_endian_put(s->numbers + i * sizeof *numbers, sizeof *numbers, numbers[i]);
    }
    *out = (thorp_plugin_state){s->packed.bytes, s->numbers, s->packed.size, sizeof s->numbers};
}

// Only now is all that the script still holds in its state.
void weigh_state(call *c, int line)
{
    script *s = (script *)c->guest;
    refresh_packed(s);
    s->weight = s->packed.size;
    c->fuel += (int32_t)(s->weight / BYTES_PER_PACKING_FUEL);
    if (s->weight > MOST_STATE) {
        call_fail(c, REASON_WITH("too-much-memory", VALUE), MOST_STATE >> 20);
        place_fault(c, line, NULL);
    }
}
