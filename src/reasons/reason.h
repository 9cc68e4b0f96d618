// Reasons as data. A function that decides takes a `reasons *why`, which is NULL unless somebody
// asks, and records codes with their arguments in it. The sentences come later, from list.h.
#ifndef THORP_REASONS_REASON_H
#define THORP_REASONS_REASON_H

#include "rules/rules.h"

typedef enum reason_code {
    WHY_NONE, // records nothing
#define REASON(code, ...) WHY_##code,
#include "reasons/list.h"
    WHY_COUNT
} reason_code;

typedef struct reasons {
    text json;
    int32_t depth; // of the reasons that are open
} reasons;

typedef struct reason_value {
    const char *text;
    int64_t number, scale; // the scale is a power of ten
    thorp_cell cell;
} reason_value;

reason_value reason_text(const char *string);
reason_value reason_number(int64_t number);
reason_value reason_cell(thorp_cell at);
#define REASON_VALUE(value)                                                                        \
    _Generic((value),                                                                              \
        const char *: reason_text,                                                                 \
        char *: reason_text,                                                                       \
        thorp_cell: reason_cell,                                                                   \
        default: reason_number)(value)
#define REASON_VALUES(code, a, b, c, d, ...)                                                       \
    (code), (const reason_value[])                                                                 \
    {                                                                                              \
        REASON_VALUE(a), REASON_VALUE(b), REASON_VALUE(c), REASON_VALUE(d)                         \
    }

// SAY(why, code, arguments...) evaluates nothing more if `why` is NULL. A reason that has other
// reasons as an argument takes all that is said until SAY_END.
#define SAY(why, ...)                                                                              \
    (is_asked(why) ? reason_add((why), REASON_VALUES(__VA_ARGS__, 0, 0, 0, 0, 0)) : (void)0)
#define SAY_END(why) (is_asked(why) ? reason_end(why) : (void)0)
// The same as an expression that is false, for `return REFUSE(...)`.
#define REFUSE(...) (SAY(__VA_ARGS__), false)

static inline bool is_asked(const reasons *why)
{
    return why != NULL;
}

void reason_add(reasons *why, reason_code code, const reason_value *values);
// Adds a reason in JSON, as saves and plugin runtimes have them. Anything else, such as the
// sentences that saves once kept, becomes a "text".
void reason_add_spelt(reasons *why, const char *spelling);
void reason_end(reasons *why);
// Ends a reason in which nothing was said yet with what was said in `causes`.
void reason_end_with(reasons *why, const reasons *causes);

reasons reasons_begin(heap *h);
// Frees what was said. More may be said afterwards.
void reasons_forget(reasons *why);
// Forgets them, and returns them as one reason that lives in `a`. NULL if memory ran out.
const json *reasons_finish(reasons *why, arena *a);

// The catalogue.

typedef enum argument_type {
    ARGUMENT_NUMBER,
    ARGUMENT_TICKS, // a duration
    ARGUMENT_ENTITY,
    ARGUMENT_CELL,
    ARGUMENT_TEXT,
    ARGUMENT_WORD, // one of the engine's
    ARGUMENT_NAME, // of content
    ARGUMENT_REASONS,
} argument_type;

typedef struct reason_argument {
    const char *name;
    argument_type type;
    const char *section; // of a name
    const char *joint;   // between reasons
} reason_argument;

typedef struct reason_def {
    const char *constant, *arguments, *english, *plain;
} reason_def;

enum {
    REASON_CODE_SIZE = 32
};

const reason_def *reason_def_of(reason_code code);
// Returns `buffer`.
const char *reason_spell(reason_code code, char buffer[REASON_CODE_SIZE]);
// WHY_NONE for what is no reason of this version.
reason_code reason_code_of(const json *because);
reason_code reason_code_spelt(const char *wanted);
// NULL past the last.
const reason_argument *reason_argument_at(reason_code code, int32_t index);

#endif
