// Writes each definition back from its struct, by the key table that it was read with. What a
// struct does not hold exactly, such as hours, comes from the source or from the table's default.
#include "sim/resolved.h"

#include "base/json_writer.h"
#include "mind/goal.h"
#include "world/conditions.h"

#include <string.h>

typedef struct resolver {
    const rules *rules;
    text *out;
} resolver;

// One of the shapes that share out an object's keys, and the struct that it filled.
typedef struct part {
    const shape *shape;
    const char *record;
} part;

static void write_object(resolver r, const char *name, const part *parts, int32_t count,
                         const json *source);

// A name that a forgiving section did not find stays as it was written.
static void write_name(resolver r, const char *name, const key *k, int32_t index,
                       const json *source)
{
    const char *found = index ? rules_name(r.rules, k->section, index) : thorp_json_text(source);
    if (found) {
        json_write_string(r.out, name, found);
    }
}

// A default outside the key's range stands for none.
static void write_number(resolver r, const char *name, const key *k, int32_t stored)
{
    if (stored >= k->min * (int64_t)max_i32(k->scale, 1) || stored != k->fallback) {
        json_write_decimal(r.out, name, (int64_t)stored * 1000000 / max_i32(k->scale, 1), 1000000);
    }
}

static void write_span(resolver r, const key *k, const json *source)
{
    json_open_array(r.out, k->name);
    for (int32_t end = 0; end < 2; end++) {
        if (source) {
            json_write_value(r.out, NULL, source->count == 2 ? &source->items[end] : source);
        } else {
            json_write_decimal(r.out, NULL, k->fallback, k->in_hours ? 1000 : 1);
        }
    }
    json_close_array(r.out);
}

static void write_condition(resolver r, const condition *c)
{
    part parts[] = {{condition_common_shape, (const char *)c}, {c->kind->shape, c->parameters}};
    write_object(r, NULL, parts, c->kind->shape ? 2 : 1, c->source);
}

// For the types whose structs begin like an any_list.
static void write_list(resolver r, const key *k, any_list list, const json *source)
{
    json written = json_as_list(source);
    json_open_array(r.out, k->name);
    for (int32_t i = 0; i < list.count; i++) {
        const json *item = written.count == list.count ? &written.items[i] : NULL;
        if (k->type == KEY_NAMES) {
            write_name(r, NULL, k, ((const int32_t *)list.items)[i], item);
        } else if (k->type == KEY_LIST) {
            write_object(r, NULL,
                         &(part){k->shape, (const char *)list.items + (size_t)i * k->shape->size},
                         1, item);
        } else {
            write_condition(r, (const condition *)list.items + i);
        }
    }
    json_close_array(r.out);
}

static void write_words(resolver r, const key *k, int32_t bits)
{
    json_open_array(r.out, k->name);
    for (int32_t i = 0; k->words[i]; i++) {
        if ((uint32_t)bits >> i & 1U) {
            json_write_string(r.out, NULL, k->words[i]);
        }
    }
    json_close_array(r.out);
}

// False for a type whose value stands only in the source.
static bool write_stored(resolver r, const key *k, const void *stored, const json *source)
{
    if (k->type == KEY_NAMES || k->type == KEY_LIST || k->read == read_conditions) {
        any_list list;
        memcpy(&list, stored, sizeof list);
        if (list.count > 0) {
            write_list(r, k, list, source);
        }
    } else if (k->type == KEY_OBJECT) {
        part inner = {.shape = k->shape};
        memcpy(&inner.record, stored, sizeof inner.record);
        if (inner.record) {
            write_object(r, k->name, &inner, 1, source);
        }
    } else if (k->type == KEY_NUMBER) {
        write_number(r, k->name, k, *(const int32_t *)stored);
    } else if (k->type == KEY_BOOL) {
        json_write_bool(r.out, k->name, *(const bool *)stored);
    } else if (k->type == KEY_NAME) {
        write_name(r, k->name, k, *(const int32_t *)stored, source);
    } else if (k->type == KEY_WORDS) {
        write_words(r, k, *(const int32_t *)stored);
    } else if (k->type == KEY_CELL && ((const cell *)stored)->x >= k->min) {
        json_write_cell(r.out, k->name, *(const cell *)stored);
    } else {
        return false;
    }
    return true;
}

static void write_key(resolver r, const key *k, const char *record, const json *source)
{
    if (k->type == KEY_JSON && strcmp(k->name, goal_selectors_key.name) == 0) {
        k = &goal_selectors_key; // which a goal reads later
        record += offsetof(goal_def, selectors);
    }
    if (write_stored(r, k, record + k->offset, source)) {
        return;
    }
    if (k->type == KEY_SPAN) {
        write_span(r, k, source);
    } else if (source) {
        json_write_value(r.out, k->name, source);
    } else if (k->type == KEY_HOURS || k->type == KEY_PER_HOUR) {
        json_write_decimal(r.out, k->name, k->fallback, 1000);
    } else if (k->type == KEY_WORD && *(const int32_t *)(const void *)(record + k->offset) >= 0) {
        json_write_string(r.out, k->name,
                          k->words[*(const int32_t *)(const void *)(record + k->offset)]);
    }
}

static const key *first_key_named(const part *parts, int32_t count, const char *name)
{
    for (const part *p = parts; p < parts + count; p++) {
        for (const key *k = p->shape->keys; k->name; k++) {
            if (*k->name == *name && strcmp(k->name, name) == 0) {
                return k;
            }
        }
    }
    return NULL;
}

static void write_object(resolver r, const char *name, const part *parts, int32_t count,
                         const json *source)
{
    json_open_object(r.out, name);
    for (int32_t i = 0; json_is(source, THORP_JSON_OBJECT) && i < source->count; i++) {
        if (!first_key_named(parts, count, source->items[i].key)) {
            json_write_value(r.out, source->items[i].key, &source->items[i]);
        }
    }
    for (const part *p = parts; p < parts + count; p++) {
        for (const key *k = p->shape->keys; k->name; k++) {
            const json *written = thorp_json_get(source, k->name);
            if (!first_key_named(parts, (int32_t)(p - parts), k->name)) {
                write_key(r, k, p->record, json_absent(written) ? NULL : written);
            }
        }
    }
    json_close_object(r.out);
}

static void write_definition(resolver r, const catalog *all, const section *own, int32_t index)
{
    part parts[REGISTRY_CAPACITY];
    int32_t count = 0;
    for (int32_t i = 0; i < all->count; i++) {
        for (const section *const *s = all->mechanisms[i]->sections; s && *s; s++) {
            if (*s == own || (*s)->extends == own) {
                parts[count++] = (part){(*s)->shape, rules_def(r.rules, *s, index)};
            }
        }
    }
    write_object(r, NULL, parts, count, rules_data(r.rules, own)->sources[index]);
}

static void resolve_section(thorp_rules *set, const section *s)
{
    text spelling = {.heap = &set->rules.heap};
    diagnostics report = {.arena = &set->rules.arena};
    json_open_array(&spelling, NULL);
    for (int32_t index = 1; index <= rules_count(&set->rules, s); index++) {
        write_definition((resolver){&set->rules, &spelling}, &set->catalog, s, index);
    }
    json_close_array(&spelling);
    ((section_data *)rules_data(&set->rules, s))->resolved = json_parse_large(
        &set->rules.arena, "", text_string(&spelling), spelling.length, JSON_ANY_SIZE, &report);
    text_free(&spelling);
}

void resolve_definitions(thorp_rules *set)
{
    for (int32_t i = 0; i < set->catalog.count && !set->rules.heap.failed; i++) {
        for (const section *const *s = set->catalog.mechanisms[i]->sections; s && *s; s++) {
            if ((*s)->name) {
                resolve_section(set, *s);
            }
        }
    }
}
