// A Lua script in one world: its interpreter, its budget, and what the files of this folder share.
//
// Whatever a script can observe, its fuel included, follows from its code and its state alone. So
// nothing may depend on addresses, on the collector, or on how a table came to hold what it does.
#ifndef THORP_HOOKS_LUA_SCRIPT_H
#define THORP_HOOKS_LUA_SCRIPT_H

#include "hooks/call.h"

#include <lauxlib.h>
#include <lua.h>

_Static_assert(LUA_VERSION_NUM == 504, "Scripts count the instructions of Lua 5.4");

#define CHUNK_NAME "script"

enum {
    COST_OF_INSTRUCTION = 2,
    COST_OF_OBJECT = 8, // a table or a function
    COST_OF_ELEMENT = 4,
    COST_OF_LIBRARY = 6,      // a function of Lua's own, or an operator that Thorp carries out
    LAST_PLAIN_KEY = 65535,   // of up to these, at most 256 can collide
    MOST_KEYED_FIELDS = 1000, // those written [key] = value, in one constructor
    MOST_SCRIPT_FUNCTIONS = HOOK_COUNT + 2 * MOST_ENTRY_POINTS,
};

// Places in the registry.
enum {
    SLOT_STATE = LUA_RIDX_LAST + 8,
    SLOT_DEFAULTS,
    SLOT_PARAMETERS,
    SLOT_ASKING,
    SLOT_CONTENTS_METATABLE,
    SLOT_FUNCTIONS, // and those after it, by the numbers in `program`
};

typedef struct buffer {
    char *bytes;
    size_t size, capacity;
    bool failed;
} buffer;

typedef struct script_code {
    program program;
    buffer source; // as rewritten
    uint64_t fingerprint;
    bool has_varargs;
} script_code;

// A call in progress.
typedef struct turn {
    call *call;
    lua_State *thread;
    int64_t fuel; // that is left
    bool located; // the call's fault has its line
    int heavy_at; // the line at which the state may have grown too large, or 0
} turn;

enum {
    SAVED_DRAWS,
    SAVED_WEIGHT,
    SAVED_FINGERPRINT,
    SAVED_FORMAT,
    SAVED_NUMBERS,
};

typedef struct script {
    guest guest;
    lua_State *lua;
    lua_State *asking; // conditions' own thread, since a command in mid-call can ask one
    struct gate *gate;
    turn *turn;        // the innermost; while it is NULL, nothing is charged
    program *defining; // set while the top level runs for the first time
    uint32_t function_count;
    bool is_action[MOST_SCRIPT_FUNCTIONS + 1];
    size_t string_overhead;
    lua_Number held_number; // the right side of a % or a ^
    lua_Integer held_integer;
    bool holds_integer;

    uint64_t weight; // at least the size of the state as packed; saved
    buffer packed;
    bool packed_is_current;
    uint8_t numbers[SAVED_NUMBERS * sizeof(uint64_t)];
} script;

static inline script *script_of(lua_State *lua)
{
    return *(script **)lua_getextraspace(lua);
}

static inline call *call_of(lua_State *lua)
{
    return script_of(lua)->turn->call;
}

// MinGW's isnan does not compile without a warning.
static inline bool is_nan(lua_Number number)
{
    return number != number;
}

// meter.c

// An interpreter with no library. NULL if memory ran out.
lua_State *metered_interpreter(script *s);
// Runs `body`, whose one argument is `context`, within `fuel`. False after a fault.
bool run_metered(call *c, lua_State *thread, int32_t fuel, lua_CFunction body, void *context);
// The same for work of Thorp's own, which no script pays for. Returns Lua's status.
int run_unmetered(script *s, lua_CFunction body, void *context);
void charge(lua_State *lua, uint64_t fuel);

// faults.c

// Ends the call, which has its fault.
_Noreturn void raise_fault(lua_State *lua);
// Ends the call with a clause. The format is that of lua_pushfstring.
_Noreturn void raise_error(lua_State *lua, const char *format, ...);
// Ends the call if it has a fault.
void raise_any_fault(lua_State *lua);
// Gives the call's fault, or else `message`, the line that is running and its callers.
void locate_fault(turn *t, const char *message);
// The same for a line that is not running.
void place_fault(call *c, int line, const char *message);
// For an error of the parser, which begins with its line.
void place_syntax_error(call *c, const char *message);
int running_line(lua_State *lua);

// gate.c: one thread at a time, and no locale.

struct gate *gate_create(void);
void gate_destroy(struct gate *g);
void gate_lock(struct gate *g);
void gate_unlock(struct gate *g);
// Returns what gate_restore_locale takes.
void *gate_plain_locale(struct gate *g);
void gate_restore_locale(void *former);

// rewrite.c

// Fills the code's source. `text` is valid Lua. False, with a fault, if it passes a limit.
bool rewrite_source(call *c, script_code *code, const char *text, size_t size);

// operators.c

// The string library is on top of the stack.
void install_operators(lua_State *lua);
// Pays for putting two values in order. Either side bounds the work.
void charge_comparison(lua_State *lua, int side);

// keys.c: the order of a table is numbers, strings, false and true, each ascending.

// Each takes an absolute index of a table's contents.
lua_Integer list_length(lua_State *lua, int contents);
// Pushes a list of the keys, and returns their count.
lua_Integer push_sorted_keys(lua_State *lua, int contents);
int ordered_pairs(lua_State *lua);
int ordered_next(lua_State *lua);
// The line at which a function that is a loop in progress began; otherwise 0.
int line_of_loop(lua_State *lua, int function);

// tables.c: a table that a script holds is empty, and its metatable has its contents.

void prepare_tables(lua_State *lua);
// Replaces the plain table on top of the stack by one that a script may hold. A record has only
// strings for keys.
void own_table(lua_State *lua);
void own_record(lua_State *lua);
// Makes such a table of an empty one, in place.
void empty_table(lua_State *lua, int index);
// Pushes what holds the entries of the table at `index`, and returns its absolute index.
int push_contents(lua_State *lua, int index);
// Turn a key into the form in which contents hold it, and back. The first tells if that differs.
bool disguise_key(lua_State *lua, int index);
void reveal_key(lua_State *lua, int index);
// lua_rawget on contents, and lua_rawset on a script's table at an absolute index.
int get_entry(lua_State *lua, int contents);
void store_entry(lua_State *lua, int table);
int assign_freely(lua_State *lua);
// Sends assignments to `assign`.
void guard_table(lua_State *lua, int index, lua_CFunction assign);
// What assignments to it go to; NULL if they are free.
lua_CFunction guard_of(lua_State *lua, int index);

// guards.c

// Makes constants of all that the script's globals and functions can reach.
void freeze_script(lua_State *lua);

// upvalues.c

typedef struct assignment {
    int line; // 0 for none
    char variable[LONGEST_PLUGIN_NAME + 1];
} assignment;

// Notes where the Lua function on top of the stack assigns to a variable from outside itself,
// unless `first` has an earlier line.
void find_outer_assignment(lua_State *lua, assignment *first);

// state.c

// Creates the table that thorp.state returns, as yet unusable.
void prepare_state(lua_State *lua);
int declare_state(lua_State *lua);
int assign_state(lua_State *lua);
// These three are for outside of a turn. `saved` is NULL for a new script.
thorp_result open_state(script *s, const thorp_plugin_state *saved, thorp_error *error);
void show_state(script *s, thorp_plugin_state *out);
// Faults the call if the state is too large.
void weigh_state(call *c, int line);

// packing.c

void buffer_add(buffer *b, const void *bytes, size_t size);
// The bytes that the value at `index` takes when packed, less any table's contents.
size_t packed_size(lua_State *lua, int index);
// Each takes the table on top of the stack, and leaves it there. Unpacking adds to it.
void pack_table(lua_State *lua, buffer *out);
void unpack_table(lua_State *lua, const uint8_t *bytes, size_t size);

// library.c, lists.c and town.c each add globals.

void install_library(lua_State *lua);
void install_lists(lua_State *lua);
void install_town(lua_State *lua);
void push_event(lua_State *lua, const thorp_event *e);
// Pushes the value at `index` as text, which never has an address.
const char *push_text(lua_State *lua, int index);

// json.c

void push_json(lua_State *lua, const thorp_json *value);
// Writes the table at `index`, with "do" as its first key unless `verb` is NULL.
void write_command(lua_State *lua, int index, const char *verb, char out[LONGEST_COMMAND + 1]);

// defining.c

// Adds the functions that define hooks, actions and conditions to the table on top of the stack.
void install_definers(lua_State *lua);

#endif
