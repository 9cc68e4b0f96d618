#include "world/doors.h"

#include "base/json_writer.h"
#include "world/items.h"
#include "world/walk.h"

enum {
    REFUGE_REACH = 2 * BUILDING_LONGEST_SIDE
};

const section movement_section = {.name = "movement_classes",
                                  .noun = "movement class",
                                  .most = MOVEMENT_CLASSES - 1,
                                  .shape = &empty_shape};

typedef struct door_def {
    name_list admits; // if any, a new one is locked
} door_def;

static void require_walkable(reader *r, const json *object, void *out)
{
    if (((door_def *)out)->admits.count &&
        thorp_json_type(thorp_json_get(object, "walkable")) != THORP_JSON_TRUE) {
        diagnostics_error(r->report, thorp_json_get(object, "admits"), "bad-value",
                          "only a \"walkable\" building can be a door that \"admits\" some");
    }
}

static const section door_section = {
    .extends = &building_section,
    .shape = SHAPE_FINISHED(door_def, require_walkable,
                            KEY(door_def, admits, KEY_NAMES, .section = &movement_section)),
};

static const section kind_movement_section = {
    .extends = &kind_section,
    .shape = SHAPE(int32_t, {.name = "movement", .type = KEY_NAME, .section = &movement_section}),
};

typedef struct access_row {
    bool admitted;
} access_row;

static const table access_table = {
    .name = "access",
    .on = ON(BUILDING),
    .keyed_by = &movement_section,
    .size = sizeof(access_row),
    .fields = FIELDS(FIELD(access_row, admitted, FIELD_BOOL)),
};

static int32_t class_count(const world *w)
{
    return rules_count(w->rules, &movement_section);
}

uint8_t door_bars_at(const world *w, cell at)
{
    const building *b = building_at(w, at);
    if (!b || !b->locked || b->state == THORP_SITE) {
        return 0;
    }
    const access_row *rows = part_of(w, &access_table, b->id);
    uint32_t bars = 1;
    for (int32_t movement = class_count(w); movement > 0; movement--) {
        bars |= rows[movement].admitted ? 0 : 1U << movement;
    }
    return (uint8_t)bars;
}

static bool can_stand(const world *w, const creature *c, cell at)
{
    return map_cost(&w->map, at) != 0 && !map_is_barred(&w->map, c->movement, at);
}

// Whoever stands in a door that refuses them is put out of it, if possible the way that they came.
static void clear_doorway(world *w, creature *c)
{
    if (!c || c->leaving || !map_is_barred(&w->map, c->movement, entity_position(w, c->id))) {
        return;
    }
    walk_stop(w, c);
    cell refuge = cell_toward(c->at, c->facing + DIRECTION_COUNT / 2);
    for (int32_t radius = 0; radius < REFUGE_REACH && !can_stand(w, c, refuge); radius++) {
        rect inner = rect_grown(rect_of(c->at), radius);
        for (int32_t i = 0; i < rect_ring_length(inner) && !can_stand(w, c, refuge); i++) {
            refuge = rect_ring_cell(inner, i);
        }
    }
    walk_teleport(w, c, can_stand(w, c, refuge) ? refuge : c->at);
}

// Set while someone is being put out, since that is itself heard as a displacement.
typedef struct door_cache {
    bool clearing;
} door_cache;

static void hear_moved(world *w, const notice *n)
{
    door_cache *cache = w->map.bars ? world_cache(w, &door_mechanism) : NULL;
    if (cache && !cache->clearing) {
        cache->clearing = true;
        clear_doorway(w, creature_get(w, n->subject));
        cache->clearing = false;
    }
}

static void hear_map_changed(world *w, const notice *n)
{
    id_list inside = {0};
    if (w->map.bars) {
        creatures_within(w, n->area, &inside);
    }
    for (int32_t i = 0; i < inside.count; i++) {
        hear_moved(w, &(notice){.subject = inside.items[i]});
    }
    heap_free(&w->heap, inside.items);
}

static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    for (int32_t floor = 0; floor < w->map.floors; floor++) {
        hear_map_changed(w, &(notice){.area = map_floor_bounds(&w->map, floor)});
    }
}

static void set_lock(world *w, building *b, bool locked, name_list admits)
{
    access_row *rows = part_of(w, &access_table, b->id);
    for (int32_t movement = class_count(w); movement > 0; movement--) {
        rows[movement].admitted = name_list_has(admits, movement);
    }
    b->locked = locked;
    map_refresh(w, building_area(b));
}

static void hear_created(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    building *b = building_get(w, n->subject);
    const door_def *door = b ? rules_def(w->rules, &door_section, b->type) : NULL;
    if (c) {
        c->movement = *(const int32_t *)rules_def(w->rules, &kind_movement_section, c->kind);
        hear_moved(w, n);
    } else if (door && door->admits.count) {
        set_lock(w, b, true, door->admits);
    }
}

typedef struct access_args {
    target target;
    name_list admits;
    int32_t movement;
} access_args;

static bool check_lock(const world *w, const void *args, reasons *why)
{
    if (!check_building_target(w, args, why)) {
        return false;
    }
    const building *b = building_get(w, ((const access_args *)args)->target.id);
    if (!building_def_of(w, b->type)->walkable) {
        return REFUSE(why, WHY_NOT_A_DOOR, building_name(w, b));
    }
    if (class_count(w) == 0) {
        return REFUSE(why, WHY_NO_MOVEMENT_CLASSES);
    }
    return true;
}

static entity_id run_lock(world *w, const void *args)
{
    const access_args *lock = args;
    set_lock(w, building_get(w, lock->target.id), true, lock->admits);
    return 0;
}

static entity_id run_unlock(world *w, const void *args)
{
    set_lock(w, building_get(w, ((const target *)args)->id), false, (name_list){0});
    return 0;
}

static const command_kind lock_command = {
    .name = "lock",
    .shape = SHAPE(access_args, KEY_TARGET(access_args, target, true),
                   KEY(access_args, admits, KEY_NAMES, .section = &movement_section)),
    .check = check_lock,
    .run = run_lock,
};

static const command_kind unlock_command = {
    .name = "unlock", .shape = &target_shape, .check = check_lock, .run = run_unlock};

static void set_movement(world *w, creature *c, int32_t movement)
{
    c->movement = movement;
    if (walk_is_under_way(w, c)) {
        walk_teleport(w, c, entity_position(w, c->id)); // so that it plans its way again
    } else {
        hear_moved(w, &(notice){.subject = c->id});
    }
}

static bool check_set_movement(const world *w, const void *args, reasons *why)
{
    return target_check(w, ((const access_args *)args)->target, ON(CREATURE), why);
}

static entity_id run_set_movement(world *w, const void *args)
{
    const access_args *set = args;
    set_movement(w, creature_get(w, set->target.id), set->movement);
    return 0;
}

#define KEY_MOVEMENT KEY(access_args, movement, KEY_NAME, .section = &movement_section)

static const command_kind set_movement_command = {
    .name = "set_movement",
    .shape = SHAPE(access_args, KEY_TARGET(access_args, target, true), KEY_MOVEMENT),
    .check = check_set_movement,
    .run = run_set_movement,
};

static void apply_movement_key(world *w, entity_id id, const void *keys)
{
    int32_t movement = ((const access_args *)keys)->movement;
    creature *c = creature_get(w, id);
    if (movement) {
        set_movement(w, c, movement);
    }
    // Under its kind's class it may just have been put out of a door that admits it now.
    if (movement && !cell_equal(c->at, c->origin) && can_stand(w, c, c->origin)) {
        walk_teleport(w, c, c->origin);
    }
}

static void describe_access(const world *w, entity_id id, text *out)
{
    const creature *c = creature_get(w, id);
    const building *b = building_get(w, id);
    if (c && class_count(w) > 0) {
        json_write_string(out, "movement", rules_name(w->rules, &movement_section, c->movement));
    } else if (b && b->locked) {
        const access_row *rows = part_of(w, &access_table, id);
        json_open_array(out, "admits");
        for (int32_t movement = 1; movement <= class_count(w); movement++) {
            if (rows[movement].admitted) {
                json_write_string(out, NULL, rules_name(w->rules, &movement_section, movement));
            }
        }
        json_close_array(out);
    }
}

const mechanism door_mechanism = {
    .sections = LIST(section, &movement_section, &door_section, &kind_movement_section),
    .tables = LIST(table, &access_table),
    .commands = LIST(command_kind, &lock_command, &unlock_command, &set_movement_command),
    .listeners = LISTENERS({&topic_created, hear_created}, {&topic_displaced, hear_moved},
                           {&topic_map_changed, hear_map_changed},
                           {&topic_content_changed, hear_content_changed}),
    .creature_keys = {SHAPE(access_args, KEY_MOVEMENT), .apply = apply_movement_key},
    .cache_size = sizeof(door_cache),
    .describe = describe_access,
};
