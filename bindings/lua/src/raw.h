// What the generated and the hand-written functions of thorp.raw share. It builds against both
// LuaJIT and Lua 5.4.
#ifndef THORP_LUA_RAW_H
#define THORP_LUA_RAW_H

#include "thorp/thorp.h"

#include <lauxlib.h>
#include <lua.h>

// values.c

// A value on the stack, by its index from the bottom, with its name for messages.
typedef struct given {
    lua_State *L;
    int index;
    const char *name;
} given;

bool is_given(given value);
size_t length_of(given value);

// Each raises a Lua error for a value of another type or out of range.
int64_t take_integer(given value, int64_t least, int64_t most);
// A whole number, or a string of one for those that LuaJIT's numbers cannot hold.
uint64_t take_wide(given value);
bool take_bool(given value);
const char *take_text(given value);
const void *take_blob(given value);
// A copy, to free.
thorp_bytes take_in_out_bytes(given value);
// From JSON text. It leaves a box on the stack that frees it.
const thorp_json *take_json(given value);
void *take_handle(given value, const char *type);
// Pushes a table's field, or else its element `place` unless that is 0.
given take_field(given table, const char *name, int place);
// The y of a cell or rectangle, with the floor folded in. In a list, that is at `floor_place`.
int32_t take_row_and_floor(given table, int floor_place);

// Sets "y" and "floor" in the table on top of the stack.
void set_row_and_floor(lua_State *L, int32_t y);
void push_integer(lua_State *L, int64_t value);
// As "0x" and sixteen digits.
void push_wide(lua_State *L, uint64_t value);
void push_blob(lua_State *L, const void *bytes, size_t size);
void push_json(lua_State *L, const thorp_json *value);
// These two free what they are given. An answer is JSON.
void push_bytes(lua_State *L, thorp_bytes *bytes);
void push_answer(lua_State *L, thorp_bytes *answer);

// A pointer in Lua's hands. The collector destroys what an owner holds.
typedef struct box {
    void *pointer; // NULL once it is destroyed, or its callback has returned
    bool is_lent;
    int index; // on the stack, where it was made
} box;

// It owns what is later put into it, unless that is `lent` now.
box *push_box(lua_State *L, const char *type, const void *lent);
// Takes what the first argument owns out of it. NULL the second time.
void *empty_box(lua_State *L, const char *type);

// callbacks.c

// A call into the engine. No Lua error may pass through the engine, so that of a callback waits
// here until the call is over.
typedef struct frame {
    lua_State *L;
    struct frame *outer;
    int failure; // its index on the stack, or 0
} frame;

void frame_enter(frame *f, lua_State *L);
void frame_leave(const frame *f);
// Raises the callback's error, or else `message` unless that is NULL, or else returns `results`.
int frame_finish(const frame *f, const char *message, int results);

extern const luaL_Reg callback_functions[];

// generated.c

typedef struct constant {
    const char *name;
    int32_t value;
} constant;

extern const luaL_Reg generated_functions[];
extern const constant generated_constants[];
extern const char pose_declaration[];
void push_pose(lua_State *L, const thorp_pose *value);

#endif
