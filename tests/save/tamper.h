// Changes one saved value of a world to another within its range, as a hand-made save might.
#ifndef THORP_TESTS_SAVE_TAMPER_H
#define THORP_TESTS_SAVE_TAMPER_H

#include "save/format.h"
#include "save/value.h"

// Whether an audit, some ticks after odd input, is right to fail: content or a save can keep a
// creature from its food, and a running total that starts at its limit passes it.
static inline bool is_fault_of_input(const char *message)
{
    char limit[64];
    text spelling = text_in(limit, sizeof limit);
    text_format(&spelling, "outside 0 to %lld.", (long long)TOTAL_LIMIT);
    return strstr(message, "with free supply in reach") || strstr(message, limit);
}

// Kinds are picked evenly, except that creatures, which have the most fields, come up more.
static inline entity_id any_entity(const world *w, dice *d)
{
    entity_id id = 0;
    for (int32_t tries = 0; !id && tries < ENTITY_KINDS; tries++) {
        const pool *p = &w->pools[dice_below(d, 5) ? dice_below(d, ENTITY_KINDS) : ENTITY_CREATURE];
        id = p->live ? pool_block(p, dice_below(d, p->generations.count))->id : 0;
    }
    return id ? id : TOWN_ID;
}

static inline int64_t tampered_number(const world *w, dice *d, const field *f, int64_t now)
{
    range allowed = range_of(f);
    int64_t small = dice_below(d, 12);
    int64_t near_now = now > allowed.low && now < allowed.high ? now + 1 - small % 2 * 2 : small;
    bool is_time = f->type == FIELD_TICK || f->type == FIELD_TIMER;
    const int64_t choices[] = {
        0,     allowed.low, allowed.high,
        small, near_now,    is_time ? w->tick + small - 2 : allowed.high / (small + 2)};
    int64_t chosen = choices[dice_below(d, COUNT_OF(choices))];
    return chosen < allowed.low ? allowed.low : chosen > allowed.high ? allowed.high : chosen;
}

static inline void tamper_value(world *w, dice *d, const field *f, void *stored)
{
    if (f->type == FIELD_CELL) {
        int32_t cells = w->map.width * w->map.height;
        *(cell *)stored =
            rect_cell(map_bounds(&w->map), dice_below(d, 4) ? dice_below(d, cells) : cells - 1);
    } else if (f->type == FIELD_BLOB) {
        static const char *const texts[] = {"", "x", "{}", "{\"do\":\"remove\",\"target\":3}",
                                            "\xff"};
        const char *chosen = texts[dice_below(d, COUNT_OF(texts))];
        (void)blob_set(w, stored, chosen, strlen(chosen));
    } else if (f->type == FIELD_NAME) {
        integer_put(stored, f->size, dice_below(d, rules_count(w->rules, f->section) + 1));
    } else if (f->type == FIELD_ID) {
        integer_put(stored, f->size, dice_below(d, 4) ? (int64_t)any_entity(w, d) : 0);
    } else {
        integer_put(stored, f->size, tampered_number(w, d, f, integer_get(stored, f->size)));
    }
}

// Prefers the elements of an array that are in use. False if it came upon nothing that is saved.
static inline bool tamper_field(world *w, dice *d, const field *f, char *record, text *what)
{
    int32_t first = f->type == FIELD_RECORD && f->section;
    if (!f->name || f->derived || f->count == first) {
        return false;
    }
    char *stored = NULL;
    for (int32_t tries = dice_below(d, 2 * f->count);
         !stored || (tries-- && all_zero(stored, f->size));) {
        int32_t index = dice_between(d, first, f->count - 1);
        stored = f->sparse ? sparse_edit(&w->heap, sparse_in(f, record), form_of(f), index)
                           : record + f->offset + (size_t)index * f->size;
    }
    text_format(what, ".%s", f->name);
    if (f->type != FIELD_RECORD) {
        tamper_value(w, d, f, stored);
        return true;
    }
    int32_t count = 0;
    while (f->fields[count].name) {
        count++;
    }
    return tamper_field(w, d, &f->fields[dice_between(d, 0, count - 1)], stored, what);
}

// Says which value to `what`, unless that is NULL.
static inline void tamper(world *w, dice *d, text *what)
{
    for (entity_id id = any_entity(w, d); entity_get(w, id);) {
        const table_layout *layout = &w->layouts.items[dice_below(d, w->layouts.count)];
        if (table_attaches(layout->table, id)) {
            field rows = table_as_field(layout, id_kind(id));
            if (what) {
                *what = text_in(what->data, what->capacity);
            }
            text_format(what, " %s %lld", entity_noun(id_kind(id)), (long long)id);
            if (tamper_field(w, d, &rows, (char *)entity_get(w, id), what)) {
                return;
            }
        }
    }
}

#endif
