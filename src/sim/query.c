// The typed queries of the public API.
#include "kernel/border.h"
#include "mind/mind.h"
#include "town/orders/orders.h"
#include "town/plants/plants.h"
#include "world/board.h"
#include "world/building.h"
#include "world/clock.h"
#include "world/needs.h"
#include "world/pile.h"
#include "world/stock.h"
#include "world/walk.h"

#include <string.h>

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
        town =
            (thorp_town){w->map.width,      w->map.height,    today.year,        today.month,
                         today.day,         today.hour,       ticks_per_hour(w), ticks_per_day(w),
                         ticks_per_year(w), population_of(w), w->map.floors};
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
                  .area = is_usable(w) ? map_clip(&w->map, area) : (rect){0},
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

// Counts one more of a list, and writes it if there is room.
static void add_to_list(void *out, int32_t capacity, size_t size, int32_t *count, const void *value,
                        size_t value_size)
{
    if (out && *count < capacity) {
        hand_out((char *)out + (size_t)*count * size, size, value, value_size);
    }
    ++*count;
}

int32_t thorp_world_poses(const thorp_world *w, thorp_pose *out, int32_t capacity, size_t size)
{
    int32_t count = 0;
    for (thorp_id id = 0; (id = thorp_world_next(w, THORP_CREATURE, id)) != 0;) {
        const creature *c = creature_get(w, id);
        gait g = walk_gait(w, c);
        thorp_pose pose = {id,      g.at,         g.next,         g.stride,  g.facing,
                           c->kind, c->animation, c->inside != 0, c->faction};
        add_to_list(out, capacity, size, &count, &pose, sizeof pose);
    }
    return count;
}

size_t thorp_world_name(const thorp_world *w, thorp_id id, char *buffer, size_t capacity)
{
    thorp_entity shown;
    thorp_world_entity(w, id, &shown, sizeof shown);
    const char *name = shown.name ? shown.name : "";
    if (buffer && capacity > 0) {
        text copy = text_in(buffer, capacity);
        text_add(&copy, name);
    }
    return strlen(name);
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

size_t thorp_world_copy_terrain(const thorp_world *w, thorp_rect area, uint8_t *out,
                                size_t capacity)
{
    uint64_t cells = (uint64_t)max_i32(area.width, 0) * (uint64_t)max_i32(area.height, 0);
    if (!out || cells > capacity) {
        return cells < SIZE_MAX ? (size_t)cells : SIZE_MAX;
    }
    memset(out, 0, (size_t)cells);
    rect part = is_usable(w) ? map_clip(&w->map, area) : (rect){0};
    for (int32_t y = part.y; part.width > 0 && y < part.y + part.height; y++) {
        memcpy(out + (size_t)(y - area.y) * (size_t)area.width + (size_t)(part.x - area.x),
               w->map.terrain + map_offset(&w->map, (cell){part.x, y}), (size_t)part.width);
    }
    return (size_t)cells;
}

int32_t thorp_world_terrain_changes(const thorp_world *w, uint8_t *known, size_t known_size,
                                    thorp_cell *out, int32_t capacity)
{
    if (!is_usable(w) || !known ||
        (known_size != map_cell_count(&w->map) &&
         known_size != (size_t)rect_area(map_bounds(&w->map)))) {
        return -1;
    }
    int32_t count = 0;
    const uint8_t *terrain = w->map.terrain;
    for (size_t row = 0, width = (size_t)w->map.width; row < known_size; row += width) {
        bool differs = memcmp(terrain + row, known + row, width) != 0;
        for (size_t i = row; differs && i < row + width; i++) {
            if (terrain[i] != known[i] && count++ < capacity && out) {
                known[i] = terrain[i];
                out[count - 1] = map_cell_at(&w->map, i);
            }
        }
    }
    return count;
}

thorp_id thorp_world_building_at(const thorp_world *w, thorp_cell at)
{
    const building *b = is_usable(w) ? building_at(w, at) : NULL;
    return b ? b->id : 0;
}

bool thorp_world_connected(const thorp_world *w, thorp_cell from, thorp_cell to)
{
    int32_t region = is_usable(w) && w->map.nav ? map_region(&w->map, 0, from) : 0;
    return region != 0 && region == map_region(&w->map, 0, to);
}

bool thorp_world_line_is_open(const thorp_world *w, thorp_cell from, thorp_cell to)
{
    return is_usable(w) && map_cost(&w->map, from) && map_cost(&w->map, to) &&
           search_line_is_open(w, from, to);
}

int32_t thorp_world_random(const thorp_world *w, thorp_id id, const char *purpose, int32_t draw,
                           int32_t bound)
{
    if (!is_usable(w) || bound < 1) {
        return 0;
    }
    // Whatever the purpose, the host's numbers are unrelated to the engine's.
    dice d = {hash_word(world_dice(w, id, "host").key, purpose ? purpose : ""), (uint32_t)draw};
    return dice_below(&d, bound);
}

static bool is_holder(const world *w, entity_id id)
{
    return (HOLDER_KINDS >> id_kind(id) & 1U) && entity_get(w, id);
}

int64_t thorp_world_stock(const thorp_world *w, thorp_id holder, int32_t item)
{
    if (!is_defined(w, &item_section, item)) {
        return 0;
    }
    if (holder == 0) {
        return ledger_of(w)[item].held;
    }
    return is_holder(w, holder) ? stock_of(w, holder, item)->count : 0;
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

int32_t thorp_world_status_left(const thorp_world *w, thorp_id id, int32_t status)
{
    int32_t left =
        is_defined(w, &status_section, status) ? status_left(w, id ? id : TOWN_ID, status) : 0;
    return left == STATUS_FOREVER ? THORP_FOREVER : left;
}

int32_t thorp_world_inventory(const thorp_world *w, thorp_id holder, thorp_holding *out,
                              int32_t capacity, size_t size)
{
    int32_t count = 0;
    if (!is_usable(w) || (holder && !is_holder(w, holder))) {
        return 0;
    }
    for (int32_t item = 1; !holder && item <= item_count(w->rules); item++) {
        thorp_holding held = {.count = ledger_of(w)[item].held, .item = item};
        if (held.count) {
            add_to_list(out, capacity, size, &count, &held, sizeof held);
        }
    }
    for (int32_t item = 0; holder && (item = stock_next_item(w, holder, item)) != 0;) {
        const stock_row *row = stock_of(w, holder, item);
        thorp_holding held = {row->count, item, row->claimed, row->incoming, row->wanted};
        add_to_list(out, capacity, size, &count, &held, sizeof held);
    }
    return count;
}

int32_t thorp_world_need(const thorp_world *w, thorp_id id, int32_t need)
{
    const creature *c = is_defined(w, &need_section, need) ? creature_get(w, id) : NULL;
    return c && creature_has_need(w, c, need) ? need_value(w, c, need) / (NEED_POINT / 1000) : -1;
}

thorp_id thorp_world_job_of(const thorp_world *w, thorp_id id)
{
    const creature *c = is_usable(w) ? creature_get(w, id) : NULL;
    const claim *held = c ? claim_in(w, c, SLOT_JOB) : NULL;
    const job *j = c ? job_get(w, held ? held->target : mind_of(w, c)->job) : NULL;
    return j ? j->id : 0;
}

int32_t thorp_world_workers(const thorp_world *w, thorp_id id, thorp_id *out, int32_t capacity)
{
    const job *j = is_usable(w) ? job_get(w, id) : NULL;
    if (!j) {
        return 0;
    }
    // Haulers claim goods or room at the job's target, and not the job.
    entity_id claimed = job_def_of(w, j->type)->does->spotless ? j->target : id;
    int32_t count = 0;
    FOR_EACH_LINKED(w, &claimants_relation, claimed, worker) {
        if (thorp_world_job_of(w, worker) == id) {
            add_to_list(out, capacity, sizeof *out, &count, &worker, sizeof worker);
        }
    }
    return count;
}

bool thorp_world_job(const thorp_world *w, thorp_id id, thorp_job *out, size_t size)
{
    const job *j = is_usable(w) ? job_get(w, id) : NULL;
    thorp_job shown = {0};
    if (j) {
        shown = (thorp_job){id,
                            j->target,
                            j->workplace,
                            .at = j->at,
                            .type = j->type,
                            .goods = j->item,
                            .profession = j->profession,
                            .spots = j->spots,
                            .urgency = job_level(j)};
        shown.workers = thorp_world_workers(w, id, &shown.worker, 1);
    }
    hand_out(out, size, &shown, sizeof shown);
    return j != NULL;
}

static_assert((int)THORP_CLAIM_POINT == (int)CLAIM_POINT, "hosts know claims by the saved numbers");

bool thorp_world_slot(const thorp_world *w, thorp_id id, const char *slot, thorp_claim *out,
                      size_t size)
{
    const creature *c = is_usable(w) && slot ? creature_get(w, id) : NULL;
    const claim *held = c ? claim_in(w, c, slot_named(slot)) : NULL;
    thorp_claim shown = held ? (thorp_claim){held->target,   held->type,   held->item,
                                             held->facility, held->amount, held->at}
                             : (thorp_claim){0};
    hand_out(out, size, &shown, sizeof shown);
    return held != NULL;
}
