// Version 1 of the interface for plugins: C that is compiled to WebAssembly and runs inside a town.
// It needs no library. Thorp's docs/modding.md is the guide.
//
//     clang --target=wasm32 -O2 -nostdlib -Wl,--no-entry -o hooks/rules.wasm hooks/rules.c
//
// Later versions of Thorp may add functions, and members at the end of structs. They change none.
// Text is UTF-8, ends with a zero byte, and has at most 255 bytes unless stated.
#ifndef THORP_PLUGIN_V1_H
#define THORP_PLUGIN_V1_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Put THORP_HOOK(name) before a function to have Thorp call it:
//
//   "on_start"         void (void)   first of all, and again after the content has changed
//   "on_event"         void (void)   for each event; thorp_read_event gives it
//   "on_hour"          void (void)   on the hour
//   "on_tick"          void (void)   after every tick
//   "condition:NAME"   bool (thorp_id subject)
//   "action:NAME"      int32_t (thorp_id creature, thorp_id target, int32_t step)
//   "cancel:NAME"      void (thorp_id creature)   optional: that action was cut short
//
// An action is called with step 0, 1, 2 and so on, and returns THORP_PASS, THORP_FAIL or the ticks
// until its next step. Whatever a condition writes is undone when it returns.
#ifdef __wasm__
#define THORP_HOOK(name) __attribute__((export_name(name)))
#define THORP_IMPORT(name) __attribute__((import_module("thorp_v1"), import_name(#name)))
#else // for editors, and for tests that bring these functions themselves
#define THORP_HOOK(name)
#define THORP_IMPORT(name)
#endif
#define THORP_PRINTF(position) __attribute__((format(printf, (position), (position) + 1)))

#ifdef __cplusplus
extern "C" {
#endif

// Names a creature, a building, a pile, a job or a plant, and is never reused. Print it with %lld.
typedef long long thorp_id;

enum {
    THORP_NONE = 0,
    THORP_TOWN = 0, // as the subject of a condition, a stock, an attribute or a status
};

enum {
    THORP_FAIL = -1,
    THORP_PASS = 0,
};

enum {
    THORP_CREATURE = 3,
    THORP_BUILDING = 4,
    THORP_PILE = 5,
    THORP_JOB = 6,
    THORP_PLANT = 7,
};

enum {
    THORP_SITE = 0,
    THORP_BUILT = 1,
    THORP_DEMOLISHING = 2,
};

typedef struct thorp_town {
    int32_t tick;
    int32_t year, month, day, hour; // each from 0; `day` counts within the year
    int32_t ticks_per_hour, ticks_per_day, ticks_per_year;
    int32_t population;
    int32_t width, height;
} thorp_town;

// Members that do not apply are 0.
typedef struct thorp_entity {
    thorp_id home, workplace, inside;
    int32_t kind; // such as THORP_CREATURE
    int32_t type; // a number in "kinds", "buildings", "jobs" or "plants"
    int32_t x, y, width, height;
    int32_t faction;
    int32_t stage, profession, goal; // numbers in "stages", "professions" and "goals"
    int32_t state;                   // of a building, such as THORP_BUILT
    int32_t paused, residents, workers;
    int32_t progress;    // thousandths of a site's work, or of a plant's growth
    int32_t age, female; // of a creature that has a life; `age` is in whole years
} thorp_entity;

// Text that does not apply is empty, and longer text is cut.
typedef struct thorp_event {
    thorp_id subject, other;
    int32_t x, y;
    char type[192]; // such as "born", "death" or "built"
    char name[128];
    char detail[256]; // a sentence for people may be worded otherwise in a later version
} thorp_event;

// Reading. Each `size` is the sizeof what `out` points to.

THORP_IMPORT(read_town) void thorp_read_town(thorp_town *out, size_t size);
// False, with `out` zeroed, if it is gone.
THORP_IMPORT(read_entity) bool thorp_read_entity(thorp_id id, thorp_entity *out, size_t size);
// Only in on_event.
THORP_IMPORT(read_event) void thorp_read_event(thorp_event *out, size_t size);
// The entity of `kind` after `after`, which is THORP_NONE for the first. THORP_NONE at the end.
THORP_IMPORT(next) thorp_id thorp_next(int32_t kind, thorp_id after);
// What a scenario or a command gave this "id" to, or THORP_NONE.
THORP_IMPORT(find_label) thorp_id thorp_find_label(const char *label);

// The number of a definition, as in thorp_find("items", "berries"), or 0. Look it up in on_start.
THORP_IMPORT(find) int32_t thorp_find(const char *section, const char *name);
// The other way round. False if there is no such number.
THORP_IMPORT(name) bool thorp_name(const char *section, int32_t number, char *out, size_t size);

// A tag, such as "food", counts all the items that have it.
THORP_IMPORT(stock) int64_t thorp_stock(thorp_id holder, int32_t item);
THORP_IMPORT(attribute) int32_t thorp_attribute(thorp_id id, int32_t attribute);
THORP_IMPORT(status) bool thorp_status(thorp_id id, int32_t status);
// In thousandths of a point, from 0 to 100,000; -1 if the creature is gone or lacks the need.
THORP_IMPORT(need) int32_t thorp_need(thorp_id creature, int32_t need);
// A number in "terrain"; 0 off the map.
THORP_IMPORT(terrain) int32_t thorp_terrain(int32_t x, int32_t y);
THORP_IMPORT(building_at) thorp_id thorp_building_at(int32_t x, int32_t y);

// In an action or a condition: a key of it in the goal file, times `scale` and rounded. True is 1
// and false is 0. Without such a number it gives `fallback`.
THORP_IMPORT(parameter) int64_t thorp_parameter(const char *key, int32_t scale, int64_t fallback);
// False if there is no such text.
THORP_IMPORT(parameter_text) bool thorp_parameter_text(const char *key, char *out, size_t size);
// In a condition: why it does or does not hold, as a clause in lower case, for `thorp why`.
THORP_IMPORT(explain) void thorp_explain(const char *reason);
// A line for the modder. It changes nothing, and in a condition it does nothing.
THORP_IMPORT(log) void thorp_log(const char *line);

// Changing. A condition may call none of these.

// From 0 to `bound` - 1, from a stream that is the plugin's own.
THORP_IMPORT(random) int32_t thorp_random(int32_t bound);
// Checks a command of at most 4,095 bytes, to run at the start of the next tick. False if refused.
// set_need, set_attribute, set_status and set_host_value run at once.
THORP_IMPORT(command) bool thorp_command(const char *json);
// Posts an event of the type "MOD:TYPE" for the game, the chronicle and all plugins. `type` is 1 to
// 64 letters, digits, underscores or spaces. `subject` may be THORP_NONE, and `name` empty.
THORP_IMPORT(post) void thorp_post(const char *type, thorp_id subject, const char *name);

// The rest is plain C, compiled into the plugin. thorp_text and thorp_format are this header's own,
// and may change.

static inline bool thorp_equals(const char *a, const char *b)
{
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return *a == *b;
}

typedef struct thorp_text {
    char *at, *last;
} thorp_text;

static inline void thorp_text_put(thorp_text *text, char letter)
{
    if (text->at < text->last) {
        *text->at++ = letter;
    }
}

static inline void thorp_text_number(thorp_text *text, long long number)
{
    char digits[20];
    int count = 0;
    if (number < 0) {
        thorp_text_put(text, '-');
    }
    do {
        digits[count++] = (char)('0' + (number < 0 ? -(number % 10) : number % 10));
        number /= 10;
    } while (number != 0);
    while (count > 0) {
        thorp_text_put(text, digits[--count]);
    }
}

static inline void thorp_text_string(thorp_text *text, const char *string, bool in_json)
{
    for (; *string; string++) {
        if (in_json && (*string == '"' || *string == '\\')) {
            thorp_text_put(text, '\\');
        }
        thorp_text_put(text, (char)((unsigned char)*string < ' ' ? ' ' : *string));
    }
}

// Knows %d, %lld, %s and %%, and cuts what does not fit. With `in_json`, %s is escaped.
static inline void thorp_format(char *out, size_t size, bool in_json, const char *format,
                                va_list values)
{
    thorp_text text = {out, out + size - 1};
    for (; *format; format++) {
        if (*format != '%' || !format[1] || *++format == '%') {
            thorp_text_put(&text, *format);
        } else if (*format == 's') {
            thorp_text_string(&text, va_arg(values, const char *), in_json);
        } else if (format[0] == 'l' && format[1] == 'l' && format[2]) {
            thorp_text_number(&text, va_arg(values, long long));
            format += 2;
        } else {
            thorp_text_number(&text, va_arg(values, int));
        }
    }
    out[text.at - out] = '\0';
}

THORP_PRINTF(1) static inline bool thorp_commandf(const char *format, ...)
{
    char json[4096];
    va_list values;
    va_start(values, format);
    thorp_format(json, sizeof json, true, format, values);
    va_end(values);
    return thorp_command(json);
}

THORP_PRINTF(1) static inline void thorp_explainf(const char *format, ...)
{
    char reason[256];
    va_list values;
    va_start(values, format);
    thorp_format(reason, sizeof reason, false, format, values);
    va_end(values);
    thorp_explain(reason);
}

THORP_PRINTF(1) static inline void thorp_logf(const char *format, ...)
{
    char line[256];
    va_list values;
    va_start(values, format);
    thorp_format(line, sizeof line, false, format, values);
    va_end(values);
    thorp_log(line);
}

// The compiler calls these by itself. A C library's versions, if one is linked, take their place.
#ifdef __wasm__
#define THORP_FALLBACK __attribute__((weak, no_builtin))

THORP_FALLBACK void *memset(void *to, int byte, size_t size)
{
    while (size > 0) {
        ((char *)to)[--size] = (char)byte;
    }
    return to;
}

THORP_FALLBACK void *memmove(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        size_t at = (uintptr_t)to < (uintptr_t)from ? i : size - 1 - i;
        ((char *)to)[at] = ((const char *)from)[at];
    }
    return to;
}

THORP_FALLBACK void *memcpy(void *to, const void *from, size_t size)
{
    return memmove(to, from, size);
}

THORP_FALLBACK size_t strlen(const char *text)
{
    size_t length = 0;
    while (text[length]) {
        length++;
    }
    return length;
}

// It also calls these for 128-bit numbers, which it may use by itself, as to sum a loop in one
// step. Each works on halves, or it would call itself.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
THORP_FALLBACK __uint128_t __multi3(__uint128_t a, __uint128_t b)
{
    uint64_t a_low = (uint32_t)a, a_high = (uint64_t)a >> 32;
    uint64_t b_low = (uint32_t)b, b_high = (uint64_t)b >> 32;
    // Volatile, since an optimiser may know these steps for a 128-bit product.
    volatile uint64_t middle = a_high * b_low + (a_low * b_low >> 32);
    uint64_t high = a_high * b_high + (middle >> 32) + ((a_low * b_high + (uint32_t)middle) >> 32);
    high += (uint64_t)(a >> 64) * (uint64_t)b + (uint64_t)a * (uint64_t)(b >> 64);
    return (__uint128_t)high << 64 | (uint64_t)a * (uint64_t)b;
}

THORP_FALLBACK __uint128_t __ashlti3(__uint128_t a, int places)
{
    a = places & 64 ? a << 64 : a;
    places &= 63;
    uint64_t high = (uint64_t)(a >> 64) << places | (uint64_t)a >> 1 >> (63 - places);
    return (__uint128_t)high << 64 | (uint64_t)a << places;
}

THORP_FALLBACK __uint128_t __lshrti3(__uint128_t a, int places)
{
    a = places & 64 ? a >> 64 : a;
    places &= 63;
    uint64_t high = (uint64_t)(a >> 64);
    return (__uint128_t)(high >> places) << 64 | (uint64_t)a >> places | high << 1 << (63 - places);
}

THORP_FALLBACK __uint128_t __ashrti3(__uint128_t a, int places)
{
    return a >> 127 ? ~__lshrti3(~a, places) : __lshrti3(a, places);
}

THORP_FALLBACK __uint128_t __udivti3(__uint128_t a, __uint128_t b)
{
    if (!b || !((a | b) >> 64)) {
        return (uint64_t)a / (uint64_t)b; // which traps on 0
    }
    // Long division: the bits of `a` leave at the top as those of the quotient come in.
    __uint128_t rest = 0;
    for (int bit = 0; bit < 128; bit++) {
        rest = rest << 1 | a >> 127;
        a = a << 1 | (rest >= b);
        rest -= rest >= b ? b : 0;
    }
    return a;
}

THORP_FALLBACK __uint128_t __umodti3(__uint128_t a, __uint128_t b)
{
    return a - __udivti3(a, b) * b;
}

THORP_FALLBACK __uint128_t __divti3(__uint128_t a, __uint128_t b)
{
    __uint128_t quotient = __udivti3(a >> 127 ? -a : a, b >> 127 ? -b : b);
    return (a ^ b) >> 127 ? -quotient : quotient;
}

THORP_FALLBACK __uint128_t __modti3(__uint128_t a, __uint128_t b)
{
    return a - __divti3(a, b) * b;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
#endif

#ifdef __cplusplus
}
#endif

#endif
