// Reads an object through its shapes: which keys it has, lacks, and should not have.
#include "rules/shape.h"

#include <string.h>

bool key_is_foreign(const char *name)
{
    return strncmp(name, "x-", 2) == 0 || strcmp(name, "$schema") == 0;
}

bool reader_expect(reader *r, const json *value, int32_t type, const char *what,
                   const char *expected)
{
    if (json_is(value, type)) {
        return true;
    }
    const char *quote = what ? "\"" : "";
    diagnostics_error(r->report, value, "wrong-type", "%s%s%s must be %s, not %s", quote,
                      what ? what : "this", quote, expected, json_type_name(value));
    return false;
}

static bool shapes_have(const shape *const *shapes, int32_t count, const char *name)
{
    for (int32_t i = 0; i < count; i++) {
        if (shapes[i]->open) {
            return true;
        }
        for (const key *k = shapes[i]->keys; k && k->name; k++) {
            if (strcmp(k->name, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool is_allowed(const shape *const *shapes, int32_t count, const json *member)
{
    return key_is_foreign(member->key) || shapes_have(shapes, count, member->key);
}

// The members are copied, since what was read earlier may point at them.
static void drop_unknown(reader *r, const shape *const *shapes, int32_t count, json *object)
{
    json *kept = arena_alloc(r->arena, (size_t)object->count, sizeof *kept);
    if (!kept) {
        return;
    }
    int32_t kept_count = 0;
    for (int32_t m = 0; m < object->count; m++) {
        if (is_allowed(shapes, count, &object->items[m])) {
            kept[kept_count++] = object->items[m];
        }
    }
    object->items = kept;
    object->count = kept_count;
}

void shape_check_keys(reader *r, const shape *const *shapes, int32_t count, const json *object)
{
    bool any_unknown = false;
    for (int32_t m = 0; m < object->count; m++) {
        const json *member = &object->items[m];
        if (is_allowed(shapes, count, member)) {
            continue;
        }
        any_unknown = true;
        stray_key stray = {.nearest.wrong = member->key};
        for (int32_t i = 0; i < count && !diagnostics_full(r->report, true); i++) {
            for (const key *k = shapes[i]->keys; k && k->name; k++) {
                stray_key_offer(&stray, k->name);
            }
        }
        stray_key_report(r, member, stray);
    }
    if (any_unknown && r->drops_unknown) {
        drop_unknown(r, shapes, count, json_edit(object));
    }
}

void shape_check_keys_within(reader *r, const shape *const *shapes, int32_t count,
                             const json *object)
{
    if (!json_is(object, THORP_JSON_OBJECT)) {
        return;
    }
    shape_check_keys(r, shapes, count, object);
    for (int32_t i = 0; i < count; i++) {
        for (const key *k = shapes[i]->keys; k && k->name; k++) {
            if (k->type == KEY_OBJECT) {
                shape_check_keys_within(r, &k->shape, 1, thorp_json_get(object, k->name));
            }
        }
    }
}

static void *member_of(void *record, const key *k)
{
    return k->type == KEY_IGNORED ? NULL : (char *)record + k->offset;
}

void shape_set_fallbacks(const reader *r, const shape *s, void *out)
{
    for (const key *k = s->keys; k && k->name; k++) {
        key_set_fallback(r, k, member_of(out, k));
    }
}

bool shape_read_keys(reader *r, const shape *s, const json *object, void *out)
{
    int32_t errors_before = r->report->errors;
    // All fallbacks go first, because two spellings of a key may share one member.
    shape_set_fallbacks(r, s, out);
    for (const key *k = s->keys; k && k->name && !r->arena->heap->failed; k++) {
        const json *value = thorp_json_get(object, k->name);
        if (!json_absent(value)) {
            key_read(r, k, value, member_of(out, k));
        } else if (k->required) {
            diagnostics_error(r->report, object, "missing-key", "the key \"%s\" is missing",
                              k->name);
        }
    }
    return reader_clean(r, errors_before);
}

bool shape_read_parts(reader *r, const shape *const *shapes, void *const *outs, int32_t count,
                      const json *object)
{
    int32_t errors_before = r->report->errors;
    if (!reader_expect(r, object, THORP_JSON_OBJECT, thorp_json_key(object), "an object")) {
        return false;
    }
    shape_check_keys(r, shapes, count, object);
    for (int32_t i = 0; i < count; i++) {
        shape_read_keys(r, shapes[i], object, outs[i]);
    }
    for (int32_t i = 0; i < count && reader_clean(r, errors_before); i++) {
        if (shapes[i]->finish) {
            shapes[i]->finish(r, object, outs[i]);
        }
    }
    return reader_clean(r, errors_before);
}

bool shape_read(reader *r, const shape *s, const json *object, void *out)
{
    return shape_read_parts(r, &s, &out, 1, object);
}
