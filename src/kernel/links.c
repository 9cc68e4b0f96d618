#include "kernel/brood.h"
#include "kernel/world.h"

#include <string.h>

enum {
    IN_THE_MAP = ENTITY_KINDS, // in a seat; it is no entity's id
};

_Static_assert((int)SEAT_JOB == LINK_SEATS, "every seat has its place in an entity");

typedef struct link_list {
    const relation *relation; // NULL marks a free place in the map
    uint64_t parent;
    brood children;
} link_list;

// The address only picks a place in the map, whose order nothing reads.
static uint32_t hash_of(const relation *r, uint64_t parent)
{
    uint64_t mixed = (parent + ((uint64_t)(uintptr_t)r << 24)) * 0x9e3779b97f4a7c15U;
    return (uint32_t)((mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9U >> 32);
}

static uint32_t shard_of(const relation *r, uint64_t parent)
{
    return hash_of(r, parent) % LINK_SHARDS;
}

static uint32_t home_of(const link_shard *m, const relation *r, uint64_t parent)
{
    return (uint32_t)((uint64_t)hash_of(r, parent) * m->capacity >> 32);
}

static uint32_t place_after(const link_shard *m, uint32_t place)
{
    return place + 1 == m->capacity ? 0 : place + 1;
}

static uint32_t places_between(const link_shard *m, uint32_t from, uint32_t to)
{
    return to >= from ? to - from : to + m->capacity - from;
}

static link_list *place_of(const link_shard *m, const relation *r, uint64_t parent)
{
    uint32_t i = home_of(m, r, parent);
    while (m->lists[i].relation && (m->lists[i].relation != r || m->lists[i].parent != parent)) {
        i = place_after(m, i);
    }
    return &m->lists[i];
}

static link_list *find_list(const world *w, const relation *r, uint64_t parent)
{
    const link_shard *m = &w->links.shards[shard_of(r, parent)];
    link_list *list = m->capacity ? place_of(m, r, parent) : NULL;
    return list && list->relation ? list : NULL;
}

static bool grow_shard(world *w, link_shard *m)
{
    link_shard grown = {.capacity = m->capacity + m->capacity / 4 + 8, .count = m->count};
    grown.lists = heap_alloc(&w->heap, grown.capacity, sizeof *grown.lists);
    if (!grown.lists) {
        return false;
    }
    for (uint32_t i = 0; i < m->capacity; i++) {
        const link_list *list = &m->lists[i];
        if (list->relation) {
            *place_of(&grown, list->relation, list->parent) = *list;
        }
    }
    heap_free(&w->heap, m->lists);
    *m = grown;
    return true;
}

// Closes the gap by moving later lists back, so the map needs no tombstones.
static void erase_list(world *w, link_list *list)
{
    link_shard *m = &w->links.shards[shard_of(list->relation, list->parent)];
    uint32_t gap = (uint32_t)(list - m->lists);
    brood_free(&w->heap, &list->children);
    for (uint32_t i = place_after(m, gap); m->lists[i].relation; i = place_after(m, i)) {
        uint32_t home = home_of(m, m->lists[i].relation, m->lists[i].parent);
        if (places_between(m, home, i) >= places_between(m, gap, i)) {
            m->lists[gap] = m->lists[i];
            gap = i;
        }
    }
    m->lists[gap] = (link_list){0};
    m->count--;
}

void links_free(world *w)
{
    for (link_shard *m = w->links.shards; m < w->links.shards + LINK_SHARDS; m++) {
        for (uint32_t i = 0; i < m->capacity; i++) {
            brood_free(&w->heap, &m->lists[i].children);
        }
        heap_free(&w->heap, m->lists);
    }
}

static entity_id *seat_of(const world *w, const relation *r, uint64_t parent)
{
    entity *e = r->seat ? entity_get(w, parent) : NULL;
    return e ? &e->seats[r->seat - 1] : NULL;
}

static void add_to_map(world *w, const relation *r, uint64_t parent, entity_id child)
{
    link_shard *m = &w->links.shards[shard_of(r, parent)];
    if (m->count >= m->capacity / 4 * 3 && !grow_shard(w, m)) {
        return;
    }
    link_list *list = place_of(m, r, parent);
    if (!list->relation) {
        *list = (link_list){.relation = r, .parent = parent};
        m->count++;
    }
    brood_add(&w->heap, &list->children, child);
}

void link_add(world *w, const relation *r, uint64_t parent, entity_id child)
{
    assert(!w->shared_out && child);
    entity_id *seat = seat_of(w, r, parent);
    if (seat && *seat == 0) {
        *seat = child;
        return;
    }
    if (seat && *seat != IN_THE_MAP) {
        add_to_map(w, r, parent, *seat);
        *seat = IN_THE_MAP;
    }
    add_to_map(w, r, parent, child);
}

void link_remove(world *w, const relation *r, uint64_t parent, entity_id child)
{
    entity_id *seat = seat_of(w, r, parent);
    if (seat && *seat != IN_THE_MAP) {
        *seat = *seat == child ? 0 : *seat;
        return;
    }
    link_list *list = find_list(w, r, parent);
    if (!list) {
        return;
    }
    brood_remove(&w->heap, &list->children, child);
    if (seat && list->children.count <= 1) {
        *seat = brood_next(&list->children, 0);
    }
    if (list->children.count <= (seat != NULL)) {
        erase_list(w, list);
    }
}

int32_t link_count(const world *w, const relation *r, uint64_t parent)
{
    const entity_id *seat = seat_of(w, r, parent);
    if (seat && *seat != IN_THE_MAP) {
        return *seat != 0;
    }
    const link_list *list = find_list(w, r, parent);
    return list ? list->children.count : 0;
}

entity_id link_next(const world *w, const relation *r, uint64_t parent, entity_id after)
{
    const entity_id *seat = seat_of(w, r, parent);
    if (seat && *seat != IN_THE_MAP) {
        return *seat > after ? *seat : 0;
    }
    const link_list *list = find_list(w, r, parent);
    return list ? brood_next(&list->children, after) : 0;
}

void link_prefetch(const world *w, const relation *r, uint64_t parent, int32_t round)
{
    const entity_id *seat = seat_of(w, r, parent);
    if (seat && *seat != IN_THE_MAP) {
        return;
    }
    const link_shard *m = &w->links.shards[shard_of(r, parent)];
    if (round > 0) {
        const link_list *list = find_list(w, r, parent);
        if (list && list->children.capacity > 0) {
            PREFETCH(list->children.many);
        }
    } else if (m->capacity) {
        const link_list *home = &m->lists[home_of(m, r, parent)];
        PREFETCH(home);
        PREFETCH(home + 1);
    }
}

static void *field_in(const world *w, const field_place *place, entity_id child)
{
    return (char *)part_of(w, place->table, child) + place->field->offset;
}

static uint64_t parent_of(const world *w, const field_place *place, entity_id child)
{
    const void *stored = field_in(w, place, child);
    return place->field->type == FIELD_ID ? *(const entity_id *)stored
                                          : (uint64_t)(*(const int32_t *)stored);
}

static bool can_be_parent(const world *w, const field_place *place, uint64_t parent)
{
    if (place->field->type != FIELD_ID) {
        return true;
    }
    const entity *e = entity_get(w, parent);
    return e && !e->leaving && (place->field->relation->parents >> id_kind(parent) & 1U);
}

void relation_set(world *w, const relation *r, entity_id child, uint64_t parent)
{
    const field_place *place = registry_get(&w->registry, r);
    uint64_t former = parent_of(w, place, child);
    parent = can_be_parent(w, place, parent) ? parent : 0;
    if (former == parent) {
        return;
    }
    if (former) {
        link_remove(w, r, former, child);
    }
    if (parent) {
        link_add(w, r, parent, child);
    }
    if (place->field->type == FIELD_ID) {
        *(entity_id *)field_in(w, place, child) = parent;
    } else {
        *(int32_t *)field_in(w, place, child) = (int32_t)parent;
    }
}

void relations_drop(world *w, entity_id id)
{
    for (int32_t i = 0; i < w->relations.count && !w->heap.failed; i++) {
        const field_place *place = &w->relations.items[i];
        const relation *r = place->field->relation;
        if (r->parents >> id_kind(id) & 1U) {
            FOR_EACH_LINKED(w, r, id, child) {
                relation_set(w, r, child, 0);
                if (r->orphaned) {
                    r->orphaned(w, child);
                }
            }
        }
    }
    for (int32_t i = 0; i < w->relations.count; i++) {
        if (table_attaches(w->relations.items[i].table, id)) {
            relation_set(w, w->relations.items[i].field->relation, id, 0);
        }
    }
}

static bool kind_has_any(const field_places *places, uint32_t kind)
{
    for (int32_t i = 0; i < places->count; i++) {
        if (table_attaches(places->items[i].table, kind)) {
            return true;
        }
    }
    return false;
}

bool each_field(const world *w, const field_places *places,
                bool (*visit)(void *context, const field_place *place, entity_id id), void *context)
{
    for (uint32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        if (!kind_has_any(places, kind)) {
            continue;
        }
        FOR_EACH_ENTITY(w, (entity_kind)kind, id) {
            for (int32_t i = 0; i < places->count; i++) {
                const field_place *place = &places->items[i];
                if (table_attaches(place->table, kind) && !visit(context, place, id)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static bool restore_link(void *context, const field_place *place, entity_id child)
{
    restoration *job = context;
    uint64_t parent = parent_of(job->w, place, child);
    if (parent && !can_be_parent(job->w, place, parent)) {
        text_format(job->problem, "%s.%s of entity %lld names nothing that it could be",
                    place->table->name, place->field->name, (long long)child);
        return false;
    }
    if (parent) {
        link_add(job->w, place->field->relation, parent, child);
    }
    return true;
}

bool relations_restore(world *w, text *problem)
{
    return each_field(w, &w->relations, restore_link, &(restoration){w, problem});
}

static const char *first_unmatched(const link_shard *m, const world *b)
{
    for (uint32_t i = 0; i < m->capacity; i++) {
        const link_list *list = &m->lists[i];
        if (!list->relation) {
            continue;
        }
        const link_list *other = find_list(b, list->relation, list->parent);
        if (!other || other->children.count != list->children.count ||
            brood_digest(&other->children) != brood_digest(&list->children)) {
            return list->relation->name;
        }
    }
    return NULL;
}

static bool seats_match(const world *a, const world *b)
{
    for (uint32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        FOR_EACH_ENTITY(a, (entity_kind)kind, id) {
            const entity *own = pool_block(&a->pools[kind], id_slot(id));
            const entity *other = entity_get(b, id);
            if (!other || memcmp(own->seats, other->seats, sizeof other->seats) != 0) {
                return false;
            }
        }
    }
    return true;
}

const char *links_compare(const world *a, const world *b)
{
    const char *name = NULL;
    for (int32_t i = 0; !name && i < LINK_SHARDS; i++) {
        name = first_unmatched(&a->links.shards[i], b);
        name = name ? name : first_unmatched(&b->links.shards[i], a);
    }
    return name || seats_match(a, b) ? name : "only children";
}
