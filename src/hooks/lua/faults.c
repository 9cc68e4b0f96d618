// Says where a script failed: its file, its line and the calls that led there.
#include "script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOCATED_SIZE = 450, // so that it fits a thorp_error
    FILE_SIZE = 64,
    NAME_SIZE = 32,
    TRACE_SIZE = 200,
    MOST_FRAMES = 5,
};

void raise_fault(lua_State *lua)
{
    lua_settop(lua, 0);
    lua_pushnil(lua);
    lua_error(lua);
    abort();
}

void raise_error(lua_State *lua, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    lua_pushvfstring(lua, format, values);
    va_end(values);
    lua_error(lua);
    abort();
}

void raise_any_fault(lua_State *lua)
{
    if (call_of(lua)->fault[0]) {
        raise_fault(lua);
    }
}

// Lua puts "script:12: " before most messages. Returns the rest.
static const char *after_line(const char *message, int *line)
{
    static const char start[] = CHUNK_NAME ":";
    if (strncmp(message, start, strlen(start)) != 0) {
        return message;
    }
    char *end;
    *line = (int)strtol(message + strlen(start), &end, 10);
    return end + strspn(end, ": ");
}

static void quote(const char *text, size_t most, char out[QUOTED_SIZE])
{
    char plain[LONGEST_TEXT + 1];
    copy_printable(plain, most < sizeof plain ? most : sizeof plain, text);
    thorp_json_quote(plain, out, QUOTED_SIZE);
}

static void write_fault(call *c, int line, const char *message, const char *trace)
{
    const char *name = c->guest->program->name;
    const char *slash = strrchr(name, '/');
    char file[LONGEST_TEXT + 1];
    (void)snprintf(file, sizeof file, "%.200s.lua", slash ? slash + 1 : name);
    char cause[QUOTED_SIZE + FAULT_SIZE];
    bool has_cause = c->fault[0] || !message;
    memcpy(cause, c->fault, strlen(c->fault) + 1);
    // Texts are cut until the whole fits, so that it is always JSON.
    for (size_t most = LONGEST_TEXT + 1; most > 1; most = most * 3 / 4) {
        char quoted[2][QUOTED_SIZE];
        if (!has_cause) {
            quote(message, most, quoted[0]);
            (void)snprintf(cause, sizeof cause, REASON_WITH("text", ",\"text\":%s"), quoted[0]);
        }
        quote(file, most < FILE_SIZE ? most : FILE_SIZE, quoted[0]);
        quote(trace, most, quoted[1]);
        if (snprintf(c->fault, sizeof c->fault,
                     REASON_WITH("fault-in-script", ",\"file\":%s,\"line\":%d,\"text\":%s" CAUSE),
                     quoted[0], line, quoted[1], cause) < LOCATED_SIZE) {
            return;
        }
    }
}

void place_fault(call *c, int line, const char *message)
{
    write_fault(c, line, message, "");
}

void place_syntax_error(call *c, const char *message)
{
    int line = 1;
    message = after_line(message, &line);
    place_fault(c, line, message);
}

// Finds the next function of the script from `*level` on.
static bool next_frame(lua_State *lua, int *level, lua_Debug *frame)
{
    while (lua_getstack(lua, (*level)++, frame)) {
        if (lua_getinfo(lua, "l", frame) && frame->currentline > 0) {
            return true;
        }
    }
    return false;
}

int running_line(lua_State *lua)
{
    int level = 0;
    lua_Debug frame;
    return next_frame(lua, &level, &frame) ? frame.currentline : 1;
}

// Writes " (in cheer, from line 31 in dance, from line 40)", or nothing if there is no caller.
static void write_trace(lua_State *lua, char trace[TRACE_SIZE])
{
    size_t length = 0;
    int count = 0;
    lua_Debug frame;
    for (int level = 0; count < MOST_FRAMES && next_frame(lua, &level, &frame); count++) {
        (void)lua_getinfo(lua, "Sn", &frame);
        char name[NAME_SIZE];
        char part[2 * NAME_SIZE + 32];
        copy_printable(name, sizeof name, frame.name ? frame.name : "");
        if (count > 0) {
            (void)snprintf(part, sizeof part, ", from line %d%s%s", frame.currentline,
                           *name ? " in " : "", name);
        } else if (*name) {
            (void)snprintf(part, sizeof part, " (in %s", name);
        } else {
            (void)snprintf(part, sizeof part, " (in the function of line %d", frame.linedefined);
        }
        if (length + strlen(part) + sizeof ")" <= TRACE_SIZE) {
            memcpy(trace + length, part, strlen(part));
            length += strlen(part);
        }
    }
    memcpy(trace + length, ")", sizeof ")");
    if (count < 2) {
        trace[0] = '\0';
    }
}

// It allocates nothing, since the allocator calls it.
void locate_fault(turn *t, const char *message)
{
    if (t->located) {
        return;
    }
    t->located = true;
    int line = running_line(t->thread);
    char trace[TRACE_SIZE];
    write_trace(t->thread, trace);
    message = message ? after_line(message, &line) : NULL;
    write_fault(t->call, line, message, trace);
}
