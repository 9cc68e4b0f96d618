// What plugins of every language share: names, ids, texts, random numbers and events.
#include "hooks/call.h"

#include "thorp/query.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    ID_BITS = 53
};

const char *plugin_hook_name(int32_t hook)
{
    static const char *const names[HOOK_COUNT] = {
        [THORP_HOOK_START] = "on_start",
        [THORP_HOOK_EVENT] = "on_event",
        [THORP_HOOK_HOUR] = "on_hour",
        [THORP_HOOK_TICK] = "on_tick",
    };
    return names[hook];
}

bool is_plain_name(const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (!name[i] ||
            !strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_ ", name[i])) {
            return false;
        }
    }
    return length > 0 && length <= LONGEST_PLUGIN_NAME;
}

bool call_fail(call *c, const char *format, ...)
{
    if (!c->fault[0]) {
        va_list values;
        va_start(values, format);
        (void)vsnprintf(c->fault, sizeof c->fault, format, values);
        va_end(values);
    }
    return false;
}

bool is_visible_kind(int32_t kind)
{
    return kind >= THORP_CREATURE && kind <= THORP_PLANT;
}

thorp_id visible_id(thorp_id id)
{
    return is_visible_kind(thorp_id_kind(id)) && id >> ID_BITS == 0 ? id : 0;
}

thorp_id checked_id(call *c, uint64_t id)
{
    if (visible_id(id) != id) {
        call_fail(c, REASON_WITH("bad-id", ",\"value\":%lld"), (long long)id);
    }
    return visible_id(id);
}

thorp_id call_next(call *c, int32_t kind, uint64_t after)
{
    after = checked_id(c, after);
    if (!is_visible_kind(kind) || (after && thorp_id_kind(after) != kind)) {
        return call_fail(c, REASON_WITH("bad-kind", VALUE), kind);
    }
    return thorp_world_next(c->world, kind, after);
}

size_t fitting_length(const char *text, size_t capacity)
{
    size_t length = strlen(text);
    if (length >= capacity) {
        length = capacity - 1;
        while (length > 0 && ((uint8_t)text[length] & 0xc0U) == 0x80) {
            length--;
        }
    }
    return length;
}

// The length of the character at `text`, or 0 unless it is printable UTF-8.
static size_t printable_length(const uint8_t *text)
{
    static const uint32_t least[] = {0, ' ', 0xa0, 0x800, 0x10000};
    size_t length = *text < 0x80 ? 1 : *text < 0xc0 ? 0 : *text < 0xe0 ? 2 : *text < 0xf0 ? 3 : 4;
    uint32_t code = length > 1 ? *text & (0xffU >> length) : *text;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0U) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool is_character = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) && code != 0x7f;
    return is_character && code >= least[length] ? length : 0;
}

void copy_printable(char *to, size_t capacity, const char *text)
{
    size_t size = fitting_length(text, capacity);
    memcpy(to, text, size);
    to[size] = '\0';
    for (char *at = to; *at;) {
        size_t length = printable_length((const uint8_t *)at);
        if (length == 0) {
            *at = '?';
        }
        at += length;
    }
}

// One step of SplitMix64.
static uint64_t scramble(uint64_t bits)
{
    bits += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

guest guest_begin(const program *p, uint64_t seed)
{
    guest g = {p, .stream = scramble(seed)};
    for (const char *at = p->name; *at; at++) {
        g.stream = scramble(g.stream + (uint8_t)*at);
    }
    return g;
}

int32_t call_draw(call *c, int32_t bound)
{
    if (bound < 1) {
        return call_fail(c, REASON_WITH("bad-random-bound", VALUE), bound);
    }
    return (int32_t)(scramble(c->guest->stream ^ scramble(c->guest->draws++)) % (uint64_t)bound);
}

bool call_command(call *c, const char *json, thorp_error *error)
{
    thorp_json *root = NULL;
    if (thorp_json_parse(NULL, "", json, strlen(json), &root, NULL) == THORP_OK) {
        const thorp_json *rect = thorp_json_get(root, "rect");
        thorp_town town;
        thorp_world_town(c->world, &town, sizeof town);
        int64_t width = thorp_json_scaled(thorp_json_at(rect, 2), 1, 0);
        int64_t height = thorp_json_scaled(thorp_json_at(rect, 3), 1, 0);
        bool fits = width > 0 && width <= town.width && height > 0 && height <= town.height;
        c->owed += fits ? width * height * COST_OF_CELL : 0;
    }
    thorp_json_destroy(root);
    return thorp_world_command(c->changeable, json, NULL, error) == THORP_OK;
}

bool call_post(call *c, const char *own_type, thorp_id subject, const char *name)
{
    if (!is_plain_name(own_type, strlen(own_type))) {
        return call_fail(c, REASON_WITH("bad-event-type", VALUE), LONGEST_PLUGIN_NAME);
    }
    const char *owner = c->guest->program->name;
    const char *slash = strrchr(owner, '/');
    char type[2 * (LONGEST_TEXT + 1)];
    (void)snprintf(type, sizeof type, "%.*s:%s", (int)(slash ? slash - owner : 0), owner, own_type);
    thorp_entity e;
    (void)thorp_world_entity(c->world, subject, &e, sizeof e);
    thorp_event event = {
        .type = type, .name = name, .subject = subject, .at = {e.area.x, e.area.y}};
    return thorp_world_post_event(c->changeable, &event, sizeof event, NULL) == THORP_OK;
}

// A condition may run any number of times, so its lines would mean nothing.
bool call_log(call *c, const char *line)
{
    thorp_event event = {.type = "plugin_log", .name = c->guest->program->name, .detail = line};
    return c->changeable &&
           thorp_world_post_event(c->changeable, &event, sizeof event, NULL) == THORP_OK;
}
