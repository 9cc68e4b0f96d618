#include "world/building.h"

#include "base/json_writer.h"
#include "world/claims.h"
#include "world/creature.h"
#include "world/items.h"
#include "world/layers.h"

const topic topic_building_changed = {"building changed"};
const channel building_channel = {.name = "buildings", .keyed_by = &building_section};

static void finish_building_def(reader *r, const json *object, void *out)
{
    building_def *def = out;
    def->size = def->size.x ? def->size : (cell){1, 1};
    def->largest = def->largest.x ? def->largest : def->size;
    def->door &= !def->walkable;
    if (def->largest.x < def->size.x || def->largest.y < def->size.y) {
        diagnostics_error(r->report, thorp_json_get(object, "largest"), "bad-value",
                          "\"largest\" is smaller than \"size\"");
    }
}

bool storage_accepts(const rules *r, const storage_def *storage, int32_t item)
{
    name_list tags = ((const item_def *)rules_def(r, &item_section, item))->tags;
    for (int32_t i = 0; i < storage->accepts.count; i++) {
        if (storage->accepts.items[i] == item || name_list_has(tags, storage->accepts.items[i])) {
            return true;
        }
    }
    return storage->accepts.count == 0;
}

static storage_def *shared_storage(const rules *r, int32_t type)
{
    storage_def *storage = ((building_def *)rules_edit(r, &building_section, type))->storage;
    return storage && storage->shared ? storage : NULL;
}

static uint64_t storage_hash(const rules *r, int32_t item)
{
    uint64_t hash = (uint64_t)((const item_def *)rules_def(r, &item_section, item))->weight;
    for (int32_t type = rules_count(r, &building_section); type > 0; type--) {
        const storage_def *storage = shared_storage(r, type);
        hash = hash_mix(hash, storage && storage_accepts(r, storage, item));
    }
    return hash;
}

// Items that are stored alike share their listings of room, so more items cost a store nothing.
static void group_items_by_storage(reader *r)
{
    int32_t items = item_count(r->rules);
    uint64_t *hashes = arena_alloc(r->arena, (size_t)items + 1, sizeof *hashes);
    int32_t *firsts = arena_alloc(r->arena, (size_t)items, sizeof *firsts);
    int32_t groups = 0;
    for (int32_t item = 1; hashes && firsts && item <= items; item++) {
        hashes[item] = storage_hash(r->rules, item);
        int32_t first = 1;
        while (hashes[first] != hashes[item]) {
            first++;
        }
        ((item_def *)rules_edit(r->rules, &item_section, item))->stored_like = first;
        if (first == item) {
            firsts[groups++] = item;
        }
    }
    for (int32_t type = rules_count(r->rules, &building_section); type > 0; type--) {
        if (shared_storage(r->rules, type)) {
            shared_storage(r->rules, type)->listed_under = (name_list){firsts, groups};
        }
    }
}

const section building_section = {
    .name = "buildings",
    .noun = "building",
    .link = group_items_by_storage,
    .shape = SHAPE_FINISHED(
        building_def, finish_building_def,
        KEY(building_def, size, KEY_CELL, .min = 1, .max = BUILDING_LONGEST_SIDE),
        KEY(building_def, largest, KEY_CELL, .min = 1, .max = BUILDING_LONGEST_SIDE),
        KEY(building_def, walkable, KEY_BOOL),
        KEY(building_def, walk_cost, KEY_NUMBER, .min = 1, .max = THORP_NAV_MAX_COST),
        KEY(building_def, door, KEY_BOOL, .fallback = true),
        KEY(building_def, shelters, KEY_BOOL, .fallback = true),
        KEY(building_def, on, KEY_NAMES, .section = &terrain_section),
        KEY(building_def, beside, KEY_NAMES, .section = &terrain_section),
        KEY(building_def, storage, KEY_OBJECT,
            .shape =
                SHAPE(storage_def,
                      KEY(storage_def, capacity, KEY_NUMBER, .max = NUMBER_LIMIT, .required = true),
                      KEY(storage_def, accepts, KEY_NAMES, .section = &item_section),
                      KEY(storage_def, shared, KEY_BOOL))),
        KEY(building_def, residents, KEY_NUMBER, .max = 1000)),
};

static const table building_table = {
    .name = "building",
    .on = ON(BUILDING),
    .main = true,
    .size = sizeof(building),
    .fields =
        FIELDS(FIELD(building, type, FIELD_NAME, .section = &building_section, .required = true),
               FIELD(building, width, FIELD_NUMBER, .min = 1, .max = BUILDING_LONGEST_SIDE),
               FIELD(building, height, FIELD_NUMBER, .min = 1, .max = BUILDING_LONGEST_SIDE),
               FIELD(building, turns, FIELD_NUMBER, .max = 3),
               FIELD(building, state, FIELD_NUMBER, .max = THORP_DEMOLISHING),
               FIELD(building, paused, FIELD_BOOL), FIELD(building, locked, FIELD_BOOL),
               FIELD(building, unsafe, FIELD_BOOL), FIELD(building, untouched, FIELD_BOOL),
               FIELD(building, entrance, FIELD_CELL, .derived = true)),
};

const shape placement_shape = {
    .size = sizeof(placement),
    .keys =
        (const key[]){
            KEY(placement, type, KEY_NAME, .section = &building_section, .required = true),
            KEY(placement, at, KEY_CUSTOM, .read = read_map_cell, .required = true),
            KEY(placement, rotation, KEY_NUMBER, .max = 3),
            KEY(placement, size, KEY_CELL, .min = 1, .max = BUILDING_LONGEST_SIDE),
            KEY(placement, faction, KEY_NUMBER, .max = 255),
            {0},
        },
};

static rect area_of(const world *w, const placement *p)
{
    cell size = p->size.x ? p->size : building_def_of(w, p->type)->size;
    return p->rotation % 2 ? (rect){p->at.x, p->at.y, size.y, size.x}
                           : (rect){p->at.x, p->at.y, size.x, size.y};
}

static cell entrance_of(const building_def *def, rect area, int32_t turns)
{
    cell middle = rect_middle(area);
    const cell sides[] = {{middle.x, area.y + area.height},
                          {area.x - 1, middle.y},
                          {middle.x, area.y - 1},
                          {area.x + area.width, middle.y}};
    return def->door ? sides[turns] : middle;
}

static bool ground_allows(const world *w, const building_def *def, cell at, reasons *why)
{
    int32_t terrain = map_terrain(&w->map, at);
    const building *other = building_at(w, at);
    if (other) {
        return REFUSE(why, WHY_BUILDING_IN_THE_WAY, building_name(w, other), at);
    }
    int32_t built = structure_at(w, at, TIER_UPRIGHT).type;
    int32_t ordered = structure_at(w, at, TIER_UPRIGHT_ORDER).type;
    if (built || ordered) {
        return REFUSE(why, built ? WHY_STRUCTURE_IN_THE_WAY : WHY_STRUCTURE_ORDERED,
                      structure_name(w, built ? built : ordered), at);
    }
    if (def->on.count ? !name_list_has(def->on, terrain) : !terrain_def_of(w, terrain)->buildable) {
        return REFUSE(why, WHY_WRONG_GROUND, rules_name(w->rules, &terrain_section, terrain), at);
    }
    return true;
}

static bool touches_terrain(const world *w, rect area, name_list wanted, reasons *why)
{
    for (int32_t i = 0; wanted.count > 0 && i < rect_ring_length(area); i++) {
        if (name_list_has(wanted, map_terrain(&w->map, rect_ring_cell(area, i)))) {
            return true;
        }
    }
    if (wanted.count == 0) {
        return true;
    }
    SAY(why, WHY_MUST_STAND_BESIDE);
    for (int32_t i = 0; i < wanted.count; i++) {
        SAY(why, WHY_TERRAIN, rules_name(w->rules, &terrain_section, wanted.items[i]));
    }
    SAY_END(why);
    return false;
}

bool placement_fits(const world *w, const placement *p, reasons *why)
{
    const building_def *def = building_def_of(w, p->type);
    if (def->is_furniture) {
        return REFUSE(why, WHY_IS_FURNITURE, rules_name(w->rules, &building_section, p->type));
    }
    if (p->size.x && (p->size.x < def->size.x || p->size.y < def->size.y ||
                      p->size.x > def->largest.x || p->size.y > def->largest.y)) {
        return REFUSE(why, WHY_WRONG_SIZE, def->size, def->largest);
    }
    rect area = area_of(w, p);
    if (rect_area(map_clip(&w->map, area)) != rect_area(area) ||
        !map_contains(&w->map, entrance_of(def, area, p->rotation))) {
        return REFUSE(why, WHY_OFF_THE_MAP, ((cell){area.x, area.y}), area.width, area.height);
    }
    for (int32_t i = 0; i < rect_area(area); i++) {
        if (!ground_allows(w, def, rect_cell(area, i), why)) {
            return false;
        }
    }
    return touches_terrain(w, area, def->beside, why);
}

bool placement_keeps_doors_open(const world *w, const placement *p, reasons *why)
{
    const building_def *def = building_def_of(w, p->type);
    rect area = area_of(w, p);
    cell entrance = entrance_of(def, area, p->rotation);
    int32_t ordered = structure_at(w, entrance, TIER_UPRIGHT_ORDER).type;
    if (def->door &&
        (!map_is_open(w, entrance) || structure_def_of(w, ordered)->layer == LAYER_WALL)) {
        return REFUSE(why, WHY_ENTRANCE_BLOCKED, entrance);
    }
    for (int32_t i = 0; !def->walkable && i < rect_ring_length(area); i++) {
        const building *other = building_at(w, rect_ring_cell(area, i));
        if (other && rect_contains(area, other->entrance)) {
            return REFUSE(why, WHY_BLOCKS_AN_ENTRANCE, building_name(w, other), other->at);
        }
    }
    return true;
}

static void mark_ground(world *w, const building *b, bool present)
{
    rect area = building_area(b);
    for (int32_t i = 0; i < rect_area(area); i++) {
        int32_t **plot = map_plot_at(&w->map, rect_cell(area, i));
        *plot = *plot ? *plot : heap_alloc(&w->heap, (size_t)PLOT_SIDE * PLOT_SIDE, sizeof **plot);
        if (*plot) {
            (*plot)[map_place_in_plot(rect_cell(area, i))] = present ? id_slot(b->id) + 1 : 0;
        }
    }
    index_put(w, &building_channel, b->type, b->id, b->entrance, present);
    map_refresh(w, area);
}

building *building_create(world *w, const placement *p, int32_t state)
{
    building *b = entity_create(w, ENTITY_BUILDING, p->at);
    if (!b) {
        return NULL;
    }
    rect area = area_of(w, p);
    b->faction = p->faction;
    b->type = p->type;
    b->width = area.width;
    b->height = area.height;
    b->turns = p->rotation;
    b->state = state;
    b->entrance = entrance_of(building_def_of(w, p->type), area, p->rotation);
    mark_ground(w, b, true);
    entity_announce(w, b->id);
    world_announce(w, &topic_building_changed, (notice){.subject = b->id});
    return b;
}

void building_set_state(world *w, building *b, int32_t state)
{
    b->state = state;
    claims_cut(w, b->id);
    map_refresh(w, building_area(b));
    world_announce(w, &topic_building_changed, (notice){.subject = b->id});
}

void building_turn_out(world *w, building *b)
{
    claims_cut(w, b->id);
    FOR_EACH_LINKED(w, &occupants_relation, b->id, id) {
        creature_set_inside(w, creature_get(w, id), 0);
        world_announce(w, &topic_claim_lost, (notice){.subject = id, .other = b->id});
    }
    world_announce(w, &topic_building_changed, (notice){.subject = b->id});
}

static void clear_ground(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    if (b) {
        mark_ground(w, b, false);
    }
}

static bool check_place(const world *w, const void *args, reasons *why)
{
    return placement_fits(w, args, why);
}

static entity_id run_place(world *w, const void *args)
{
    const building *b = building_create(w, args, THORP_BUILT);
    return b ? b->id : 0;
}

const command_kind place_command = {
    .name = "place",
    .shape = &placement_shape,
    .extra_keys_of = ENTITY_BUILDING,
    .only_edits = true,
    .check = check_place,
    .run = run_place,
};

bool check_building_target(const world *w, const void *args, reasons *why)
{
    return target_check(w, *(const target *)args, ON(BUILDING), why);
}

static entity_id set_paused(world *w, const target *t, bool paused)
{
    building_get(w, t->id)->paused = paused;
    world_announce(w, &topic_building_changed, (notice){.subject = t->id});
    return 0;
}

static entity_id run_pause(world *w, const void *args)
{
    return set_paused(w, args, true);
}

static entity_id run_resume(world *w, const void *args)
{
    return set_paused(w, args, false);
}

static const command_kind pause_command = {
    .name = "pause", .shape = &target_shape, .check = check_building_target, .run = run_pause};
static const command_kind resume_command = {
    .name = "resume", .shape = &target_shape, .check = check_building_target, .run = run_resume};

static bool restore_building(world *w, building *b)
{
    rect area = building_area(b);
    b->entrance = entrance_of(building_def_of(w, b->type), area, b->turns);
    if (rect_area(map_clip(&w->map, area)) != rect_area(area)) {
        return false;
    }
    // Newer content may have given it a door where the map ends.
    b->entrance = map_contains(&w->map, b->entrance) ? b->entrance : rect_middle(area);
    for (int32_t i = 0; i < rect_area(area); i++) {
        if (building_at(w, rect_cell(area, i))) {
            return false;
        }
    }
    mark_ground(w, b, true);
    return true;
}

static bool restore_buildings(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        if (!restore_building(w, building_get(w, id))) {
            text_format(problem, "building %lld overlaps another or leaves the map", (long long)id);
            return false;
        }
    }
    return true;
}

static void describe_building(const world *w, entity_id id, text *out)
{
    const building *b = building_get(w, id);
    if (b) {
        json_write_string(out, "type", building_name(w, b));
        json_write_cell(out, "at", b->at);
        json_write_string(out, "state", b->state == THORP_SITE ? "site" : "built");
        json_write_bool(out, "demolishing", b->state == THORP_DEMOLISHING);
        json_write_bool(out, "paused", b->paused);
        json_write_cell(out, "entrance", b->entrance);
        json_write_integer(out, "residents", link_count(w, &residents_relation, id));
        json_write_integer(out, "workers", link_count(w, &workers_relation, id));
    }
}

static void present_building(const world *w, thorp_entity *out)
{
    const building *b = building_get(w, out->id);
    if (b) {
        out->type = b->type;
        out->area = building_area(b);
        out->facing = (THORP_SOUTH + 2 * b->turns) % DIRECTION_COUNT;
        out->entrance = b->entrance;
        out->state = b->state;
        out->paused = b->paused;
        out->residents = link_count(w, &residents_relation, b->id);
        out->workers = link_count(w, &workers_relation, b->id);
    }
}

static void summarise_buildings(const world *w, text *out)
{
    json_open_object(out, "building_counts");
    for (int32_t type = 1; type <= rules_count(w->rules, &building_section); type++) {
        json_write_integer(out, rules_name(w->rules, &building_section, type),
                           index_count(w, &building_channel, type));
    }
    json_close_object(out);
}

const mechanism building_mechanism = {
    .sections = LIST(section, &building_section),
    .tables = LIST(table, &building_table),
    .channels = LIST(channel, &building_channel),
    .commands = LIST(command_kind, &place_command, &pause_command, &resume_command),
    .listeners = LISTENERS({&topic_removing, clear_ground}),
    .restore = restore_buildings,
    .describe = describe_building,
    .present = present_building,
    .summarise = summarise_buildings,
};
