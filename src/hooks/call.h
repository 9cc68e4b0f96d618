// One call into a plugin, and what it can do to the town in any language.
#ifndef THORP_HOOKS_CALL_H
#define THORP_HOOKS_CALL_H

#include "hooks/language.h"

enum {
    FAULT_SIZE = 800,
    QUOTED_SIZE = 6 * LONGEST_TEXT + 3, // of a text in JSON, where every byte may need an escape
};

typedef struct call {
    guest *guest;
    const thorp_world *world; // NULL while the plugin is being made
    thorp_world *changeable;  // NULL in a condition too
    const thorp_event *event;
    const thorp_json *parameters;
    int32_t fuel; // that it used
    int64_t owed; // besides, for what its commands set going; only the reserve limits this
    char explanation[LONGEST_TEXT + 1];
    // Why it failed, as a reason; empty while all is well. The same on every machine.
    char fault[FAULT_SIZE];
} call;

// Faults are reasons in JSON, with the codes of `thorp reasons`. These make formats for them.
#define REASON(code) REASON_WITH(code, "")
#define REASON_WITH(code, arguments) "{\"code\":\"" code "\"" arguments "}"
#define VALUE ",\"value\":%d"
#define ADDRESS ",\"address\":\"0x%llx\""
#define CALL ",\"call\":\"%s\"" // a plain name, which needs no escapes
#define CAUSE ",\"causes\":[%s]"

// Keeps the first fault, and returns false.
bool call_fail(call *c, const char *format, ...) THORP_FORMAT(2);

bool is_visible_kind(int32_t kind);
// The engine has entities that no plugin sees, such as the town itself. Each is 0.
thorp_id visible_id(thorp_id id);
// The id of something that is gone is ordinary. One that Thorp never gives is a fault.
thorp_id checked_id(call *c, uint64_t id);
thorp_id call_next(call *c, int32_t kind, uint64_t after);

// Copies as much as fits, cut between characters. Anything but printable UTF-8 becomes "?".
void copy_printable(char *to, size_t capacity, const char *text);
// How much of `text` fits before a zero byte, cut between characters.
size_t fitting_length(const char *text, size_t capacity);

// From 0 to `bound` - 1.
int32_t call_draw(call *c, int32_t bound);
bool call_command(call *c, const char *json, thorp_error *error);
bool call_post(call *c, const char *own_type, thorp_id subject, const char *name);
bool call_log(call *c, const char *line);

#endif
