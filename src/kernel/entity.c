#include "kernel/world.h"

#include <string.h>

enum {
    MOST_HOT_BYTES = 32 * CACHE_LINE,
    WALKED_AHEAD = 8,               // how far ahead a loop over entities prefetches
    RETIRED = GENERATION_LIMIT - 1, // the generation of a slot that has no more ids to give
};

const topic topic_created = {"created"};
const topic topic_removing = {"removing"};

const table entity_table = {
    .name = "entity",
    .on = (1U << ENTITY_KINDS) - 2,
    .main = true,
    .size = sizeof(entity),
    .fields =
        FIELDS(FIELD(entity, at, FIELD_CELL), FIELD(entity, faction, FIELD_NUMBER, .max = 255),
               FIELD(entity, host_value, FIELD_NUMBER)),
};

const char *entity_noun(entity_kind kind)
{
    static const char *const nouns[ENTITY_KINDS] = {
        [ENTITY_SCRIPT] = "script",     [ENTITY_TOWN] = "town",   [ENTITY_CREATURE] = "creature",
        [ENTITY_BUILDING] = "building", [ENTITY_PILE] = "pile",   [ENTITY_JOB] = "job",
        [ENTITY_PLANT] = "plant",       [ENTITY_LABEL] = "label", [ENTITY_CHUNK] = "chunk",
        [ENTITY_DEATH] = "death",       [ENTITY_ORDER] = "order", [ENTITY_SQUARE] = "square",
        [ENTITY_SHEET] = "sheet",       [ENTITY_ZONE] = "zone",   [ENTITY_ANNEX] = "annex",
    };
    return nouns[kind] ? nouns[kind] : "entity";
}

static size_t aligned(size_t size)
{
    return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

static void add_table(world *w, const table *t)
{
    int32_t rows = t->keyed_by ? rules_count(w->rules, t->keyed_by) + 1 : 1;
    (void)VECTOR_PUSH(&w->heap, &w->layouts, (table_layout){.table = t, .rows = rows});
    for (const field *f = t->fields; f->name; f++) {
        field_places *places = f->relation ? &w->relations : f->timer ? &w->timers : NULL;
        if (places) {
            field_place place = {.table = t, .field = f};
            (void)VECTOR_PUSH(&w->heap, places, place);
        }
    }
}

// A blob and a sparse array both begin with their pointer.
static void note_owned(world *w, pool *p, const table_layout *layout, entity_kind kind)
{
    const table *t = layout->table;
    if (t->sparse) {
        (void)VECTOR_PUSH(&w->heap, &p->owned, layout->offset[kind]);
    }
    for (const field *f = t->fields; !t->sparse && f->name; f++) {
        for (int32_t row = 0; (f->type == FIELD_BLOB || f->sparse) && row < layout->rows; row++) {
            size_t offset = layout->offset[kind] + (size_t)row * t->size + f->offset;
            (void)VECTOR_PUSH(&w->heap, &p->owned, (uint32_t)offset);
        }
    }
}

static void place_table(pool *p, table_layout *layout, entity_kind kind)
{
    const table *t = layout->table;
    size_t size = t->sparse ? sizeof(sparse) + SPARSE_BYTES(t->size, t->sparse)
                            : t->size * (size_t)layout->rows;
    if (!t->main) {
        layout->offset[kind] = (uint32_t)p->block_size;
        p->block_size += aligned(size);
    }
    if (t->main || t->hot) {
        size_t end = layout->offset[kind] + (t->main || t->hot > size ? size : t->hot);
        p->hot_size = max_i32(p->hot_size, clamp_i32((int64_t)end, 0, MOST_HOT_BYTES));
    }
}

static void lay_out_kind(world *w, entity_kind kind)
{
    pool *p = &w->pools[kind];
    for (int32_t i = 0; i < w->layouts.count; i++) {
        const table *t = w->layouts.items[i].table;
        if (t->main && table_attaches(t, kind) && t->size > p->block_size) {
            p->block_size = aligned(t->size);
        }
    }
    // The hot tables go first, so that they share cache lines.
    for (int32_t i = 0; i < 2 * w->layouts.count; i++) {
        table_layout *layout = &w->layouts.items[i % w->layouts.count];
        if (table_attaches(layout->table, kind) &&
            (layout->table->hot > 0) == (i < w->layouts.count)) {
            place_table(p, layout, kind);
            note_owned(w, p, layout, kind);
        }
    }
}

bool entities_init(world *w)
{
    add_table(w, &entity_table);
    for (int32_t i = 0; i < w->catalog->count; i++) {
        for (const table *const *t = w->catalog->mechanisms[i]->tables; t && *t; t++) {
            add_table(w, *t);
        }
    }
    if (w->heap.failed) {
        return false;
    }
    for (int32_t i = 0; i < w->layouts.count; i++) {
        registry_put(&w->registry, w->layouts.items[i].table, &w->layouts.items[i]);
    }
    for (field_place *p = w->relations.items; p < w->relations.items + w->relations.count; p++) {
        registry_put(&w->registry, p->field->relation, p);
    }
    for (field_place *p = w->timers.items; p < w->timers.items + w->timers.count; p++) {
        registry_put(&w->registry, p->field->timer, p);
    }
    for (int32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        lay_out_kind(w, (entity_kind)kind);
    }
    return !w->heap.failed;
}

static void free_owned(world *w, entity_id id)
{
    const pool *p = &w->pools[id_kind(id)];
    for (int32_t i = 0; i < p->owned.count; i++) {
        void *owned;
        memcpy(&owned, (char *)pool_block(p, id_slot(id)) + p->owned.items[i], sizeof owned);
        heap_free(&w->heap, owned);
    }
}

void entities_free(world *w)
{
    for (int32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        pool *p = &w->pools[kind];
        if (p->owned.count > 0) {
            FOR_EACH_ENTITY(w, (entity_kind)kind, id) {
                free_owned(w, id);
            }
        }
        for (int32_t page = 0; page < p->pages.count; page++) {
            heap_free(&w->heap, p->pages.items[page]);
        }
        heap_free(&w->heap, p->pages.items);
        heap_free(&w->heap, p->generations.items);
        heap_free(&w->heap, p->used.items);
        heap_free(&w->heap, p->owned.items);
    }
    heap_free(&w->heap, w->layouts.items);
    heap_free(&w->heap, w->relations.items);
    heap_free(&w->heap, w->timers.items);
}

static bool add_slot(world *w, entity_kind kind, int32_t generation)
{
    pool *p = &w->pools[kind];
    int32_t slot = p->generations.count;
    w->heap.failed |= slot == kind_slot_limit(kind);
    if (w->heap.failed || !VECTOR_RESERVE(&w->heap, &p->generations, slot + 1)) {
        return false;
    }
    if (slot == p->pages.count * POOL_PAGE) {
        if (!VECTOR_RESERVE(&w->heap, &p->pages, p->pages.count + 1) ||
            !VECTOR_RESERVE(&w->heap, &p->used, p->used.count + 1)) {
            return false;
        }
        char *page =
            heap_alloc(&w->heap, (size_t)min_i32(POOL_PAGE, kind_slot_limit(kind)), p->block_size);
        if (!page) {
            return false;
        }
        p->pages.items[p->pages.count++] = page;
        p->used.items[p->used.count++] = 0;
    }
    p->generations.items[p->generations.count++] = generation;
    return true;
}

static entity_id id_in(const pool *p, entity_kind kind, int32_t slot)
{
    return (uint64_t)p->generations.items[slot] << 32 | (uint64_t)slot << 4 | (uint64_t)kind;
}

static entity *occupy(pool *p, entity_kind kind, int32_t slot)
{
    entity *e = pool_block(p, slot);
    e->id = id_in(p, kind, slot);
    p->used.items[slot / POOL_PAGE] |= (uint64_t)1 << (slot % POOL_PAGE);
    p->live++;
    return e;
}

// The first slot from `slot` on that is in use, or that is free; the pool's end if there is none.
static int32_t seek_slot(const pool *p, int32_t slot, bool in_use)
{
    uint64_t unwanted = in_use ? 0 : UINT64_MAX;
    while (slot < p->generations.count) {
        uint64_t ahead = (p->used.items[slot / POOL_PAGE] ^ unwanted) >> (slot % POOL_PAGE);
        if (ahead & 1U) {
            return slot;
        }
        if (ahead) {
            slot++;
            continue;
        }
        int32_t page = slot / POOL_PAGE + 1;
        while (page < p->used.count && p->used.items[page] == unwanted) {
            page++;
        }
        slot = page * POOL_PAGE;
    }
    return p->generations.count;
}

void *entity_create(world *w, entity_kind kind, cell at)
{
    assert(!w->shared_out && !w->restoring);
    pool *p = &w->pools[kind];
    int32_t slot = seek_slot(p, p->first_free, false);
    while (slot < p->generations.count && p->generations.items[slot] == RETIRED) {
        slot = seek_slot(p, slot + 1, false);
    }
    p->first_free = slot;
    if (w->heap.failed || (slot == p->generations.count && !add_slot(w, kind, 0))) {
        return NULL;
    }
    entity *e = occupy(p, kind, slot);
    e->at = at;
    return e;
}

void entity_announce(world *w, entity_id id)
{
    world_announce(w, &topic_created, (notice){.subject = id});
}

entity *entity_restore_slot(world *w, entity_kind kind, int32_t generation, bool live)
{
    pool *p = &w->pools[kind];
    return add_slot(w, kind, generation) && live ? occupy(p, kind, p->generations.count - 1) : NULL;
}

void entity_remove(world *w, entity_id id)
{
    entity *e = entity_get(w, id);
    if (!e || e->leaving) {
        return;
    }
    assert(!w->shared_out && id != TOWN_ID);
    e->leaving = true;
    world_announce(w, &topic_removing, (notice){.subject = id});
    relations_drop(w, id);
    if (w->heap.failed) {
        return; // some listeners did not hear, so they may still point here
    }
    free_owned(w, id);
    pool *p = &w->pools[id_kind(id)];
    int32_t slot = id_slot(id);
    memset(e, 0, p->block_size);
    p->generations.items[slot] = min_i32(p->generations.items[slot] + 1, RETIRED);
    p->used.items[slot / POOL_PAGE] &= ~((uint64_t)1 << (slot % POOL_PAGE));
    p->first_free = min_i32(p->first_free, slot);
    p->live--;
}

entity_id entity_next(const world *w, entity_kind kind, entity_id after)
{
    const pool *p = &w->pools[kind];
    int32_t slot = seek_slot(p, after ? id_slot(after) + 1 : 0, true);
    if (slot + WALKED_AHEAD < p->generations.count) {
        PREFETCH(pool_block(p, slot + WALKED_AHEAD));
    }
    return slot < p->generations.count ? id_in(p, kind, slot) : 0;
}

bool blob_set(world *w, blob *b, const void *bytes, size_t size)
{
    w->heap.failed |= size >= INT32_MAX;
    char *copy = size > 0 && size < INT32_MAX ? heap_alloc(&w->heap, size + 1, 1) : NULL;
    if (size > 0 && !copy) {
        return false;
    }
    if (copy && bytes) {
        memcpy(copy, bytes, size);
    }
    heap_free(&w->heap, b->bytes);
    *b = (blob){copy, (int32_t)size};
    return true;
}

thorp_entity entity_present(const world *w, const entity *e)
{
    thorp_entity shown = {
        .id = e->id, .area = rect_of(e->at), .faction = e->faction, .host_value = e->host_value};
    for (int32_t i = 0; i < w->catalog->count; i++) {
        if (w->catalog->mechanisms[i]->present) {
            w->catalog->mechanisms[i]->present(w, &shown);
        }
    }
    return shown;
}
