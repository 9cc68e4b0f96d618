// Finds assignments to variables that outlast a call. No hook or metamethod sees those, so this
// reads a function's instructions, in the form that lua_dump has for all of Lua 5.4.
#include "script.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEADER_SIZE = 32,
    MOST_UPVALUES = 256,
    OP_SETUPVAL = 10,
    ABSOLUTE_LINE = 0x80,
    CONSTANT_TYPE = 0x0f,
};

typedef struct dump {
    const uint8_t *at;
    assignment *first;
} dump;

static size_t read_size(dump *d)
{
    size_t size = 0;
    do {
        size = size << 7 | (*d->at & 0x7fU);
    } while (!(*d->at++ & 0x80U));
    return size;
}

// A count, and then that many items.
static const uint8_t *read_array(dump *d, size_t item_size, size_t *count)
{
    *count = read_size(d);
    const uint8_t *items = d->at;
    d->at += *count * item_size;
    return items;
}

static size_t skip_string(dump *d)
{
    size_t size = read_size(d);
    size -= size > 0;
    d->at += size;
    return size;
}

static void skip_constants(dump *d)
{
    for (size_t left = read_size(d); left > 0; left--) {
        int type = *d->at++ & CONSTANT_TYPE;
        if (type == LUA_TSTRING) {
            (void)skip_string(d);
        } else if (type == LUA_TNUMBER) {
            d->at += sizeof(lua_Number);
        }
    }
}

// Reads the table of lines, and returns that of instruction `wanted`.
static int read_line(dump *d, int line, size_t wanted)
{
    size_t count;
    const uint8_t *steps = read_array(d, 1, &count);
    size_t absolutes = read_size(d);
    for (size_t i = 0; i < count && i <= wanted; i++) {
        if (steps[i] == ABSOLUTE_LINE) {
            absolutes--;
            (void)read_size(d);
            line = (int)read_size(d);
        } else {
            line += steps[i] < ABSOLUTE_LINE ? steps[i] : steps[i] - 0x100;
        }
    }
    for (size_t i = 0; i < 2 * absolutes; i++) {
        (void)read_size(d);
    }
    return line;
}

// Reads the names of variables. `found` receives that of upvalue `wanted`.
static void read_name(dump *d, size_t wanted, assignment *found)
{
    for (size_t left = read_size(d); left > 0; left--) {
        (void)skip_string(d);
        (void)read_size(d);
        (void)read_size(d);
    }
    for (size_t i = 0, count = read_size(d); i < count; i++) {
        size_t size = skip_string(d);
        if (i == wanted) {
            memcpy(found->variable, d->at - size,
                   size < LONGEST_PLUGIN_NAME ? size : LONGEST_PLUGIN_NAME);
        }
    }
}

// `outer` tells which upvalues of the enclosing function outlast a call; NULL if all of these do.
// NOLINTNEXTLINE(misc-no-recursion): Lua's parser bounds the depth
static void read_function(dump *d, const bool *outer)
{
    (void)skip_string(d);
    int first_line = (int)read_size(d);
    (void)read_size(d);
    d->at += 3;
    size_t length;
    size_t count;
    const uint8_t *code = read_array(d, sizeof(uint32_t), &length);
    skip_constants(d);
    const uint8_t *upvalues =
        read_array(d, 3, &count); // whether it is a local, its index, its kind
    bool lasts[MOST_UPVALUES] = {0};
    for (size_t i = 0; i < count; i++) {
        lasts[i] = !outer || (!upvalues[3 * i] && outer[upvalues[3 * i + 1]]);
    }
    for (size_t left = read_size(d); left > 0; left--) {
        read_function(d, lasts);
    }
    size_t at = 0;
    size_t upvalue = 0;
    for (; at < length; at++) {
        uint32_t instruction;
        memcpy(&instruction, code + at * sizeof instruction, sizeof instruction);
        upvalue = instruction >> 16 & 0xffU;
        if ((instruction & 0x7fU) == OP_SETUPVAL && lasts[upvalue]) {
            break;
        }
    }
    assignment found = {.line = read_line(d, first_line, at)};
    read_name(d, upvalue, &found);
    int order = found.line - d->first->line;
    order = order ? order : strcmp(found.variable, d->first->variable);
    if (at < length && (!d->first->line || order < 0)) {
        *d->first = found;
    }
}

static int collect(lua_State *lua, const void *bytes, size_t size, void *out)
{
    (void)lua;
    buffer_add(out, bytes, size);
    return 0;
}

void find_outer_assignment(lua_State *lua, assignment *first)
{
    buffer bytes = {0};
    (void)lua_dump(lua, collect, &bytes, false);
    if (!bytes.failed) {
        read_function(&(dump){(const uint8_t *)bytes.bytes + HEADER_SIZE, first}, NULL);
    }
    free(bytes.bytes);
    if (bytes.failed) {
        script_of(lua)->guest.starved = true;
        call_fail(call_of(lua), REASON("out-of-memory"));
        raise_fault(lua);
    }
    charge(lua, bytes.size / BYTES_PER_FUEL);
}
