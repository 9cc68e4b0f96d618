// Writes a save: the content, the names and field tables that explain the state, then the state.
#include "save/envelope.h"
#include "save/mods.h"
#include "thorp/save.h"

#include <string.h>

// Every one is in the rules' registry, so they fit.
typedef struct section_list {
    const section *items[REGISTRY_CAPACITY];
    int32_t count;
} section_list;

// From 1, in the order of first mention; 0 for none.
static int32_t section_number(section_list *list, const section *s)
{
    if (!s) {
        return 0;
    }
    for (int32_t i = 0; i < list->count; i++) {
        if (list->items[i] == naming_section(s)) {
            return i + 1;
        }
    }
    list->items[list->count++] = naming_section(s);
    return list->count;
}

static void collect_sections(section_list *list, const field *f)
{
    (void)section_number(list, f->section);
    for (const field *member = f->fields; member && member->name; member++) {
        if (!member->derived) {
            collect_sections(list, member);
        }
    }
}

static void pack_name(packer *p, const char *name)
{
    pack_bytes(p, name, name ? strlen(name) : 0);
}

static void pack_sections(packer *p, const rules *r, const section_list *list)
{
    pack_number(p, (uint64_t)list->count);
    for (int32_t i = 0; i < list->count; i++) {
        int32_t count = rules_count(r, list->items[i]);
        pack_name(p, list->items[i]->name);
        pack_number(p, (uint64_t)count);
        for (int32_t index = 1; index <= count; index++) {
            pack_name(p, rules_name(r, list->items[i], index));
        }
    }
}

static void describe_field(packer *p, section_list *list, const field *f)
{
    pack_name(p, f->name);
    pack_number(p, wire_type_of(f));
    pack_number(p, (uint64_t)f->count);
    pack_number(p, (uint64_t)section_number(list, f->section));
    if (f->type != FIELD_RECORD) {
        return;
    }
    uint64_t saved = 0;
    for (const field *member = f->fields; member->name; member++) {
        saved += !member->derived;
    }
    pack_number(p, saved);
    for (const field *member = f->fields; member->name; member++) {
        if (!member->derived) {
            describe_field(p, list, member);
        }
    }
}

static void pack_schema(packer *p, const world *w)
{
    section_list list = {.items = {&terrain_section}, .count = 1};
    for (int32_t i = 0; i < w->layouts.count; i++) {
        field rows = table_as_field(&w->layouts.items[i], ENTITY_TOWN);
        collect_sections(&list, &rows);
    }
    pack_sections(p, w->rules, &list);
    pack_number(p, (uint64_t)w->layouts.count);
    for (int32_t i = 0; i < w->layouts.count; i++) {
        field rows = table_as_field(&w->layouts.items[i], ENTITY_TOWN);
        describe_field(p, &list, &rows);
    }
}

static void append_bytes(void *out, const void *bytes, size_t size)
{
    text_append(out, bytes, size);
}

// A world of nearly nothing but free slots would otherwise be refused as a memory bomb.
static void pad_for_slots(text *out, const world *w)
{
    int32_t slots[ENTITY_KINDS];
    for (int32_t kind = 0; kind < ENTITY_KINDS; kind++) {
        slots[kind] = w->pools[kind].generations.count;
    }
    static const char zeroes[256];
    for (uint64_t least = save_least_size(w, slots); out->length < least && !out->cut;) {
        text_append(out, zeroes, sizeof zeroes);
    }
}

thorp_result thorp_world_save(const thorp_world *w, thorp_bytes *out, thorp_error *error)
{
    if (!out) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the save.");
    }
    *out = (thorp_bytes){0};
    thorp_result result = world_usable(w, error);
    if (result != THORP_OK) {
        return result;
    }
    if (w->stepping) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "A world cannot be saved during a step.");
    }
    static const char blank[SAVE_HEADER_SIZE];
    heap h = heap_make(&w->heap.allocator);
    text save = {.heap = &h};
    packer p = {.drain = append_bytes, .context = &save};
    text_append(&save, blank, SAVE_HEADER_SIZE);
    pack_bytes(&p, w->def.rules->merged.data, w->def.rules->merged.length);
    pack_schema(&p, w);
    pack_number(&p, w->def.identity);
    mods_pack(&p, w->rules);
    pack_state(&p, w);
    pack_flush(&p);
    pad_for_slots(&save, w);
    text_append(&save, blank, SAVE_CHECKSUM_SIZE);
    if (save.length > THORP_SAVE_MAX_SIZE) {
        text_free(&save);
        return thorp_error_set(error, THORP_ERROR_ARGUMENT,
                               "The world is too large to save: the limit is %d bytes.",
                               THORP_SAVE_MAX_SIZE);
    }
    if (!save.cut) {
        envelope_seal(save.data, save.length);
    }
    return text_hand_over(&save, out, error);
}
