#include "kernel/brood.h"

#include <string.h>

enum {
    LONGEST_ARRAY = BROOD_INLINE << 6
};

// Neither empty nor split.
typedef struct brood_part {
    entity_id first;
    brood ids;
} brood_part;

// Like strchr, these serve both const and mutable broods.
static entity_id *array_of(const brood *b)
{
    return b->capacity ? b->many : (entity_id *)b->few;
}

static int32_t first_above(const brood *b, entity_id id)
{
    const entity_id *ids = array_of(b);
    int32_t low = 0;
    for (int32_t left = b->count; left > 1; left -= left / 2) {
        low += ids[low + left / 2] <= id ? left / 2 : 0;
    }
    return low + (b->count > 0 && ids[low] <= id);
}

// The last that begins with no more than `id`, or else the first.
static int32_t part_for(const brood *b, entity_id id)
{
    int32_t low = 0;
    for (int32_t left = b->parts.count; left > 1; left -= left / 2) {
        low += b->parts.items[low + left / 2].first <= id ? left / 2 : 0;
    }
    return low;
}

void brood_free(heap *h, brood *b)
{
    if (b->capacity == BROOD_SPLIT) {
        for (int32_t i = 0; i < b->parts.count; i++) {
            brood_free(h, &b->parts.items[i].ids);
        }
        heap_free(h, b->parts.items);
    } else if (b->capacity) {
        heap_free(h, b->many);
    }
    *b = (brood){0};
}

// Empty when memory ran out.
static brood copy_with_room(heap *h, const entity_id *ids, int32_t count)
{
    entity_id *many = heap_resize(h, NULL, 2 * (size_t)count, sizeof *many);
    return many ? (brood){count, 2 * count, .many = memcpy(many, ids, (size_t)count * sizeof *ids)}
                : (brood){0};
}

static bool add_to_array(heap *h, brood *b, entity_id id)
{
    if (b->count == max_i32(b->capacity, BROOD_INLINE)) {
        brood grown = copy_with_room(h, array_of(b), b->count);
        if (!grown.count) {
            return false;
        }
        brood_free(h, b);
        *b = grown;
    }
    int32_t at = first_above(b, id);
    entity_id *ids = array_of(b);
    memmove(ids + at + 1, ids + at, (size_t)(b->count++ - at) * sizeof id);
    ids[at] = id;
    return true;
}

static bool remove_from_array(brood *b, entity_id id)
{
    int32_t at = first_above(b, id) - 1;
    entity_id *ids = array_of(b);
    if (at < 0 || ids[at] != id) {
        return false;
    }
    memmove(ids + at, ids + at + 1, (size_t)(--b->count - at) * sizeof id);
    return true;
}

static bool halve_part(heap *h, brood *b, int32_t at)
{
    if (!VECTOR_RESERVE(h, &b->parts, b->parts.count + 1)) {
        return false;
    }
    brood_part *part = &b->parts.items[at];
    brood upper = copy_with_room(h, part->ids.many + LONGEST_ARRAY / 2, LONGEST_ARRAY / 2);
    if (upper.count) {
        memmove(part + 1, part, (size_t)(b->parts.count++ - at) * sizeof *part);
        part[0].ids.count -= upper.count;
        part[1] = (brood_part){upper.many[0], upper};
    }
    return upper.count > 0;
}

void brood_add(heap *h, brood *b, entity_id id)
{
    if (b->capacity != BROOD_SPLIT && b->count < LONGEST_ARRAY) {
        add_to_array(h, b, id);
        return;
    }
    if (b->capacity != BROOD_SPLIT) {
        brood split = {b->count, BROOD_SPLIT, .parts = {0}};
        if (!VECTOR_PUSH(h, &split.parts, (brood_part){b->many[0], *b})) {
            return;
        }
        *b = split;
    }
    int32_t at = part_for(b, id);
    if (b->parts.items[at].ids.count == LONGEST_ARRAY && !halve_part(h, b, at)) {
        return;
    }
    brood_part *part = &b->parts.items[part_for(b, id)];
    b->count += add_to_array(h, &part->ids, id);
    part->first = part->ids.many[0];
}

void brood_remove(heap *h, brood *b, entity_id id)
{
    if (b->capacity != BROOD_SPLIT) {
        remove_from_array(b, id);
        return;
    }
    int32_t at = part_for(b, id);
    brood_part *part = &b->parts.items[at];
    b->count -= remove_from_array(&part->ids, id);
    if (part->ids.count > 0) {
        part->first = part->ids.many[0];
    } else if (b->count > 0) {
        brood_free(h, &part->ids);
        memmove(part, part + 1, (size_t)(--b->parts.count - at) * sizeof *part);
    } else {
        brood_free(h, b);
    }
}

entity_id brood_next(const brood *b, entity_id after)
{
    entity_id beyond = 0;
    if (b->capacity == BROOD_SPLIT) {
        int32_t part = part_for(b, after);
        beyond = part + 1 < b->parts.count ? b->parts.items[part + 1].first : 0;
        b = &b->parts.items[part].ids;
    }
    int32_t at = first_above(b, after);
    return at < b->count ? array_of(b)[at] : beyond;
}

uint64_t brood_digest(const brood *b)
{
    uint64_t sum = 0;
    bool is_split = b->capacity == BROOD_SPLIT;
    for (int32_t i = 0; i < (is_split ? b->parts.count : b->count); i++) {
        sum += is_split ? brood_digest(&b->parts.items[i].ids) : hash_mix(1, array_of(b)[i]);
    }
    return sum;
}
