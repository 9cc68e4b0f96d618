// The public queries about layers and rooms.
#include "base/def.h"
#include "kernel/border.h"
#include "thorp/layers.h"
#include "town/interiors/interiors.h"

static rect readable_part(const world *w, rect area)
{
    return world_usable(w, NULL) == THORP_OK ? map_clip(&w->map, area) : (rect){0};
}

static thorp_structure present_structure(const world *w, cell at, tier which)
{
    structure built = structure_at(w, at, which);
    structure order = structure_at(w, at, tier_of_orders(which));
    structure shown = built.type ? built : order;
    const building *b = built.type && which == TIER_UPRIGHT ? building_at(w, at) : NULL;
    return (thorp_structure){.job = order.job,
                             .building = b ? b->id : 0,
                             .at = at,
                             .type = shown.type,
                             .layer = structure_def_of(w, shown.type)->layer,
                             .state = !built.type ? THORP_SITE
                                      : order.job ? THORP_DEMOLISHING
                                                  : THORP_BUILT,
                             .item = shown.item,
                             .material = shown.material,
                             .quality = shown.quality,
                             .faction = shown.faction};
}

int32_t thorp_world_structures(const thorp_world *w, thorp_rect area, thorp_structure *out,
                               int32_t capacity, size_t size)
{
    rect part = readable_part(w, area);
    int32_t count = 0;
    for (cell at = {part.x, part.y}; at.y < part.y + part.height; at.y++) {
        for (at.x = part.x; at.x < part.x + part.width; at.x++) {
            if (!layers_square_at(w, at)) {
                at.x |= SQUARE_SIDE - 1;
                continue;
            }
            for (int32_t which = 0; which < TIERS_BUILT; which++) {
                thorp_structure shown = present_structure(w, at, (tier)which);
                if (shown.type && count++ < capacity && out) {
                    hand_out((char *)out + (size_t)(count - 1) * size, size, &shown, sizeof shown);
                }
            }
        }
    }
    return count;
}

static void hand_out_room(const world *w, const room *r, void *out, size_t size)
{
    thorp_interior shown = {0};
    if (r) {
        shown = (thorp_interior){.owner = room_owner(w, r),
                                 .at = r->first,
                                 .bounds = r->bounds,
                                 .cells = r->cells,
                                 .role = r->role,
                                 .quality = room_quality(w, r),
                                 .warmth = warmth_at(w, r->first)};
    }
    hand_out(out, size, &shown, sizeof shown);
}

bool thorp_world_room_at(const thorp_world *w, thorp_cell at, thorp_interior *out, size_t size)
{
    const room *r = world_usable(w, NULL) == THORP_OK ? room_at(w, at) : NULL;
    hand_out_room(w, r, out, size);
    return r != NULL;
}

int32_t thorp_world_rooms(const thorp_world *w, thorp_rect area, thorp_interior *out,
                          int32_t capacity, size_t size)
{
    rect part = readable_part(w, area);
    if (rect_area(part) == 0 || rooms_of(w)->rooms.count == 0) {
        return 0;
    }
    heap h = heap_make(&w->heap.allocator);
    bool *seen = heap_alloc(&h, (size_t)rooms_of(w)->rooms.count, sizeof *seen);
    int32_t count = seen ? 0 : -1;
    for (int32_t i = 0; seen && i < rect_area(part); i++) {
        const room *r = room_at(w, rect_cell(part, i));
        if (r && !seen[r - rooms_of(w)->rooms.items]) {
            seen[r - rooms_of(w)->rooms.items] = true;
            if (count++ < capacity && out) {
                hand_out_room(w, r, (char *)out + (size_t)(count - 1) * size, size);
            }
        }
    }
    heap_free(&h, seen);
    return count;
}
