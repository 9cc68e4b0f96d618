#include "save/pack.h"

#include "kernel/border.h"
#include "save/value.h"

enum {
    LONGEST_NUMBER = 10
};

void pack_flush(packer *p)
{
    p->drain(p->context, p->buffer, p->used);
    p->used = 0;
}

static inline void put_number(packer *p, uint64_t value)
{
    if (p->used > PACKER_BUFFER - LONGEST_NUMBER) {
        pack_flush(p);
    }
    size_t used = p->used;
    for (; value >= 0x80; value >>= 7) {
        p->buffer[used++] = (uint8_t)(value | 0x80U);
    }
    p->buffer[used] = (uint8_t)value;
    p->used = used + 1;
}

void pack_number(packer *p, uint64_t value)
{
    put_number(p, value);
}

// Small magnitudes of either sign take few bytes.
static inline void put_signed(packer *p, int64_t value)
{
    put_number(p, value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1);
}

void pack_bytes(packer *p, const void *bytes, size_t size)
{
    put_number(p, size);
    if (size > PACKER_BUFFER - p->used) {
        pack_flush(p);
        p->drain(p->context, bytes, size);
    } else if (size > 0) {
        memcpy(p->buffer + p->used, bytes, size);
        p->used += size;
    }
}

bool record_is_blank(const field *fields, const char *record)
{
    for (const field *f = fields; f->name; f++) {
        for (int32_t i = next_element(f, record, -1); !f->derived && i < f->count;
             i = next_element(f, record, i)) {
            if (!value_is_blank(f, element_of(f, record, i))) {
                return false;
            }
        }
    }
    return true;
}

static void pack_record(packer *p, const field *fields, const char *record);

static inline void pack_value(packer *p, const field *f, const char *stored)
{
    if (f->type == FIELD_RECORD) {
        pack_record(p, f->fields, stored);
    } else if (f->type == FIELD_BLOB) {
        blob b = blob_get(stored);
        pack_bytes(p, b.bytes, (size_t)b.size);
    } else if (f->type == FIELD_CELL) {
        put_signed(p, integer_get(stored + offsetof(cell, x), sizeof(int32_t)));
        put_signed(p, integer_get(stored + offsetof(cell, y), sizeof(int32_t)));
    } else {
        put_signed(p, integer_get(stored, f->size));
    }
}

static void pack_array(packer *p, uint64_t number, const field *f, const char *record)
{
    const sparse *list = f->sparse ? sparse_in(f, record) : NULL;
    const char *elements = list ? sparse_elements(list, form_of(f)) : record + f->offset;
    int32_t count = list ? list->count : f->count;
    if (all_zero(elements, f->size * (size_t)count)) {
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        const char *stored = elements + (size_t)i * f->size;
        if (!value_is_blank(f, stored)) {
            put_number(p, number);
            put_number(p, list ? sparse_indexes(list)[i] : (uint64_t)i);
            pack_value(p, f, stored);
        }
    }
}

static inline void pack_field(packer *p, uint64_t number, const field *f, const char *record)
{
    if (f->count > 1 || f->sparse) {
        pack_array(p, number, f, record);
    } else if (!value_is_blank(f, record + f->offset)) {
        put_number(p, number);
        pack_value(p, f, record + f->offset);
    }
}

static void pack_record(packer *p, const field *fields, const char *record)
{
    uint64_t number = 0;
    for (const field *f = fields; f->name; f++) {
        if (!f->derived) {
            pack_field(p, ++number, f, record);
        }
    }
    put_number(p, 0);
}

static void pack_slots(packer *p, const world *w, entity_kind kind, int32_t from, int32_t to)
{
    const pool *slots = &w->pools[kind];
    kind_tables tables = tables_of_kind(w, kind);
    for (int32_t slot = from; slot < to; slot++) {
        uint64_t live = slots->used.items[slot / POOL_PAGE] >> (slot % POOL_PAGE) & 1U;
        put_number(p, (uint64_t)slots->generations.items[slot] << 1 | live);
        if (!live) {
            continue;
        }
        for (int32_t i = 0; i < tables.count; i++) {
            field rows = table_as_field(&w->layouts.items[tables.layouts[i]], kind);
            pack_field(p, tables.layouts[i] + 1U, &rows, (const char *)pool_block(slots, slot));
        }
        put_number(p, 0);
    }
}

static void show_state(const world *w, bool shown)
{
    for (int32_t i = 0; i < w->catalog->count; i++) {
        if (w->catalog->mechanisms[i]->show_state) {
            w->catalog->mechanisms[i]->show_state(w, shown);
        }
    }
}

static int32_t share(int32_t count, int32_t slice, int32_t slices)
{
    return (int32_t)((int64_t)count * slice / slices);
}

void pack_slice(packer *p, const world *w, int32_t slice, int32_t slices)
{
    put_number(p, w->def.rules->fingerprint);
    put_number(p, w->seed);
    put_number(p, (uint64_t)w->tick);
    put_number(p, (uint64_t)w->map.width);
    put_number(p, (uint64_t)w->map.height);
    int32_t rows = w->map.height * w->map.floors; // the terrain's length tells how many floors
    size_t from = (size_t)share(rows, slice, slices) * (size_t)w->map.width;
    size_t to = (size_t)share(rows, slice + 1, slices) * (size_t)w->map.width;
    pack_bytes(p, w->map.terrain + from, to - from);
    for (int32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        put_number(p, (uint64_t)w->pools[kind].generations.count);
    }
    show_state(w, true);
    for (int32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        int32_t count = w->pools[kind].generations.count;
        bool whole = kind == ENTITY_TOWN;
        pack_slots(p, w, (entity_kind)kind, whole ? 0 : share(count, slice, slices),
                   whole ? count : share(count, slice + 1, slices));
    }
    show_state(w, false);
}

void pack_state(packer *p, const world *w)
{
    pack_slice(p, w, 0, 1);
}
