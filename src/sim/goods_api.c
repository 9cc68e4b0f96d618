// The public queries about zones and lots.
#include "base/def.h"
#include "kernel/border.h"
#include "world/goods/zones.h"
#include "world/stock.h"

typedef struct host_list {
    char *out;
    int32_t capacity, count;
    size_t size;
} host_list;

static void append(host_list *list, const void *value, size_t size)
{
    if (list->out && list->count < list->capacity) {
        hand_out(list->out + (size_t)list->count * list->size, list->size, value, size);
    }
    list->count += list->count < INT32_MAX;
}

static void append_cells(host_list *list, const zone *z, rect part)
{
    uint64_t cells = zone_patch_cells(z, (cell){part.x, part.y});
    for (int32_t i = 0; i < rect_area(part); i++) {
        thorp_zone_cell shown = {z->id, rect_cell(part, i), z->purpose, z->priority, z->owner};
        if (cells & patch_bit(shown.at)) {
            append(list, &shown, sizeof shown);
        }
    }
}

int32_t thorp_world_zone_cells(const thorp_world *w, thorp_rect area, thorp_zone_cell *out,
                               int32_t capacity, size_t size)
{
    host_list list = {(char *)out, capacity, 0, size};
    area = world_usable(w, NULL) == THORP_OK && has_zones(w) ? map_clip(&w->map, area) : (rect){0};
    for (int32_t i = 0; i < patches_over(area); i++) {
        rect patch = patch_over(area, i);
        FOR_EACH_LINKED(w, &patch_zones_relation, patch_key((cell){patch.x, patch.y}), id) {
            append_cells(&list, zone_get(w, id), rect_clipped(patch, area));
        }
    }
    return list.count;
}

static void append_lot(const world *w, host_list *list, lot l)
{
    thorp_lot shown = {
        l.maker,     l.item,   l.count, lot_material(w, &l), l.quality, l.wear / (WEAR_FULL / 1000),
        l.spoils_at, l.liquid, l.filled};
    if (l.count > 0) {
        append(list, &shown, sizeof shown);
    }
}

int32_t thorp_world_lots(const thorp_world *w, thorp_id holder, thorp_lot *out, int32_t capacity,
                         size_t size)
{
    host_list list = {(char *)out, capacity, 0, size};
    bool holds = world_usable(w, NULL) == THORP_OK && (HOLDER_KINDS >> id_kind(holder) & 1U) &&
                 entity_get(w, holder);
    for (int32_t item = 0; holds && (item = stock_next_item(w, holder, item)) != 0;) {
        lot_list some = lots_of_item(w, holder, item);
        append_lot(w, &list, (lot){.item = item, .count = lots_plain_units(w, holder, item)});
        for (int32_t i = 0; i < some.count; i++) {
            append_lot(w, &list, some.items[i]);
        }
    }
    return list.count;
}
