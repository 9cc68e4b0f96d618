// The typed queries of the public API.
#include "kernel/border.h"
#include "town/orders/orders.h"
#include "town/plants/plants.h"
#include "world/building.h"
#include "world/clock.h"
#include "world/needs.h"
#include "world/pile.h"
#include "world/stock.h"
#include "world/walk.h"

static bool is_usable(const world *w)
{
    return world_usable(w, NULL) == THORP_OK;
}

static bool is_defined(const world *w, const section *s, int32_t index)
{
    return is_usable(w) && index > 0 && index <= rules_count(w->rules, s);
}

static bool is_public_kind(int32_t kind)
{
    return kind >= THORP_CREATURE && kind <= THORP_PLANT;
}

void thorp_world_town(const thorp_world *w, thorp_town *out, size_t size)
{
    thorp_town town = {0};
    if (is_usable(w)) {
        date today = clock_date(w);
        town = (thorp_town){w->map.width,      w->map.height,   today.year,        today.month,
                            today.day,         today.hour,      ticks_per_hour(w), ticks_per_day(w),
                            ticks_per_year(w), population_of(w)};
    }
    hand_out(out, size, &town, sizeof town);
}

bool thorp_world_entity(const thorp_world *w, thorp_id id, thorp_entity *out, size_t size)
{
    const entity *e = is_usable(w) && is_public_kind(thorp_id_kind(id)) ? entity_get(w, id) : NULL;
    thorp_entity shown = e ? entity_present(w, e) : (thorp_entity){0};
    hand_out(out, size, &shown, sizeof shown);
    return e != NULL;
}

thorp_id thorp_world_next(const thorp_world *w, int32_t kind, thorp_id after)
{
    return is_usable(w) && is_public_kind(kind) ? entity_next(w, (entity_kind)kind, after) : 0;
}

typedef struct view {
    const world *w;
    rect area;
    char *out;
    size_t size;
    int32_t count, capacity;
} view;

static void add_seen(void *context, entity_id id)
{
    view *v = context;
    if (v->count++ < v->capacity) {
        thorp_entity shown = entity_present(v->w, entity_get(v->w, id));
        hand_out(v->out + (size_t)(v->count - 1) * v->size, v->size, &shown, sizeof shown);
    }
}

static void add_if_seen(void *context, entity_id id)
{
    view *v = context;
    const building *b = building_get(v->w, id);
    if (rect_overlaps(v->area, b ? building_area(b) : rect_of(entity_position(v->w, id)))) {
        add_seen(v, id);
    }
}

// `margin` is how far an entity can be from where it is listed.
static void view_channel(view *v, const channel *c, int32_t margin)
{
    for (int32_t key = 0; key <= (c->keyed_by ? rules_count(v->w->rules, c->keyed_by) : 0); key++) {
        index_visit(v->w, c, key, rect_grown(v->area, margin), add_if_seen, v);
    }
}

static view view_of(const world *w, rect area, thorp_entity *out, int32_t capacity, size_t size)
{
    return (view){.w = w,
                  .area = is_usable(w) ? rect_clipped(area, map_bounds(&w->map)) : (rect){0},
                  .out = (char *)out,
                  .size = size,
                  .capacity = out ? capacity : 0};
}

int32_t thorp_world_view(const thorp_world *w, thorp_rect area, thorp_entity *out, int32_t capacity,
                         size_t size)
{
    view v = view_of(w, area, out, capacity, size);
    if (rect_area(v.area) > 0) {
        view_channel(&v, &building_channel, BUILDING_LONGEST_SIDE);
        view_channel(&v, &plant_channel, 0);
        view_channel(&v, &pile_channel, 0);
        view_channel(&v, &creature_channel, WALK_LEG);
    }
    return v.count;
}

int32_t thorp_world_orders(const thorp_world *w, thorp_rect area, thorp_entity *out,
                           int32_t capacity, size_t size)
{
    view v = view_of(w, area, out, capacity, size);
    if (rect_area(v.area) > 0) {
        orders_visit(w, v.area, add_seen, &v);
    }
    return v.count;
}

int32_t thorp_world_route(const thorp_world *w, thorp_id id, thorp_cell *out, int32_t capacity)
{
    const creature *c = is_usable(w) ? creature_get(w, id) : NULL;
    return c ? walk_cells_ahead(w, c, out, out ? capacity : 0) : 0;
}

int32_t thorp_world_terrain(const thorp_world *w, thorp_cell at)
{
    return is_usable(w) ? map_terrain(&w->map, at) : 0;
}

thorp_id thorp_world_building_at(const thorp_world *w, thorp_cell at)
{
    const building *b = is_usable(w) ? building_at(w, at) : NULL;
    return b ? b->id : 0;
}

bool thorp_world_connected(const thorp_world *w, thorp_cell from, thorp_cell to)
{
    int32_t region = is_usable(w) && w->map.nav ? thorp_nav_region(w->map.nav, from) : 0;
    return region != 0 && region == thorp_nav_region(w->map.nav, to);
}

int64_t thorp_world_stock(const thorp_world *w, thorp_id holder, int32_t item)
{
    if (!is_defined(w, &item_section, item)) {
        return 0;
    }
    if (holder == 0) {
        return ledger_of(w)[item].held;
    }
    return (HOLDER_KINDS >> id_kind(holder) & 1U) && entity_get(w, holder)
               ? stock_of(w, holder, item)->count
               : 0;
}

int32_t thorp_world_attribute(const thorp_world *w, thorp_id id, int32_t attribute)
{
    return is_defined(w, &attribute_section, attribute)
               ? attribute_of(w, id ? id : TOWN_ID, attribute)
               : 0;
}

bool thorp_world_status(const thorp_world *w, thorp_id id, int32_t status)
{
    return is_defined(w, &status_section, status) && status_holds(w, id ? id : TOWN_ID, status);
}

int32_t thorp_world_need(const thorp_world *w, thorp_id id, int32_t need)
{
    const creature *c = is_defined(w, &need_section, need) ? creature_get(w, id) : NULL;
    return c && creature_has_need(w, c, need) ? need_value(w, c, need) / (NEED_POINT / 1000) : -1;
}
