#include "town/plants/plants.h"

#include "base/json_writer.h"
#include "world/building.h"
#include "world/items.h"
#include "world/layers.h"

#define KEY_DURATION(member) KEY(plant_def, member, KEY_SPAN, .in_hours = true, .max = 50000)

const section plant_section = {
    .name = "plants",
    .noun = "plant",
    .shape = SHAPE(plant_def, KEY(plant_def, on, KEY_NAMES, .section = &terrain_section),
                   KEY(plant_def, yields, KEY_CUSTOM, .read = read_item_amounts),
                   KEY_DURATION(grows_hours), KEY_DURATION(regrows_hours),
                   KEY_DURATION(lives_hours), KEY_DURATION(seeds_hours),
                   KEY(plant_def, seeds_within, KEY_NUMBER, .min = 1, .max = 32, .fallback = 4),
                   KEY(plant_def, crowd, KEY_NUMBER, .min = 1, .max = 10000, .fallback = 8),
                   KEY_CONDITIONS(plant_def, when)),
};

const channel plant_channel = {.name = "plants", .keyed_by = &plant_section};
const channel ripe_channel = {.name = "ripe plants", .keyed_by = &plant_section};

const topic topic_plant_ripened = {"plant ripened"};

static void list_plant(world *w, const plant *p)
{
    index_put(w, &plant_channel, p->type, p->id, p->at, !p->leaving);
    index_put(w, &ripe_channel, p->type, p->id, p->at, !p->leaving && !p->ripens);
}

static void ripen(world *w, entity_id id)
{
    list_plant(w, plant_get(w, id));
    world_announce(w, &topic_plant_ripened, (notice){.subject = id});
}

static void scatter_seed(world *w, entity_id id);
static const timer ripe_timer = {.wake = ripen};
static const timer seed_timer = {.wake = scatter_seed};
static const timer death_timer = {.wake = entity_remove};

static const table plant_table = {
    .name = "plant",
    .on = ON(PLANT),
    .main = true,
    .size = sizeof(plant),
    .fields = FIELDS(FIELD(plant, type, FIELD_NAME, .section = &plant_section, .required = true),
                     FIELD(plant, sown, FIELD_TICK),
                     FIELD(plant, ripens, FIELD_TIMER, .timer = &ripe_timer),
                     FIELD(plant, seeds, FIELD_TIMER, .timer = &seed_timer),
                     FIELD(plant, dies, FIELD_TIMER, .timer = &death_timer)),
};

static void count_one(void *context, entity_id id)
{
    (void)id;
    ++*(int32_t *)context;
}

int32_t plants_within(const world *w, int32_t type, rect area)
{
    int32_t count = 0;
    for (int32_t each = type ? type : rules_count(w->rules, &plant_section);
         each >= max_i32(type, 1); each--) {
        index_visit(w, &plant_channel, each, area, count_one, &count);
    }
    return count;
}

static bool soil_suits(const world *w, int32_t type, cell at)
{
    name_list on = plant_def_of(w, type)->on;
    int32_t terrain = map_terrain(&w->map, at);
    return map_contains(&w->map, at) &&
           (on.count ? name_list_has(on, terrain) : terrain_def_of(w, terrain)->buildable);
}

bool plant_can_stand(const world *w, int32_t type, cell at, reasons *why)
{
    for (tier which = TIER_FLOOR; layers_in_use(w) && which < TIERS_BUILT; which++) {
        int32_t built = structure_at(w, at, which).type;
        if (built) {
            return REFUSE(why, WHY_STRUCTURE_IN_THE_WAY, structure_name(w, built), at);
        }
    }
    reason_code obstacle = !soil_suits(w, type, at)           ? WHY_WRONG_SOIL
                           : building_at(w, at)               ? WHY_BUILT_OVER
                           : plants_within(w, 0, rect_of(at)) ? WHY_GROWN_OVER
                                                              : WHY_NONE;
    return !obstacle || REFUSE(why, obstacle);
}

bool plant_has_room(const world *w, int32_t type, cell at)
{
    const plant_def *def = plant_def_of(w, type);
    return plant_can_stand(w, type, at, NULL) &&
           plants_within(w, type, rect_grown(rect_of(at), def->seeds_within)) < def->crowd;
}

plant *plant_create(world *w, int32_t type, cell at, int32_t age)
{
    plant *p = entity_create(w, ENTITY_PLANT, at);
    if (!p) {
        return NULL;
    }
    const plant_def *def = plant_def_of(w, type);
    dice d = world_dice(w, p->id, "growth");
    int64_t growing = dice_between(&d, def->grows_hours.low, def->grows_hours.high);
    int64_t life = dice_between(&d, def->lives_hours.low, def->lives_hours.high);
    int64_t lived = (life ? life : 4 * growing) * age / 1000;
    p->type = type;
    p->sown = w->tick;
    if (growing > lived) {
        timer_start(w, &ripe_timer, p->id, growing - lived);
    }
    if (life) {
        timer_start(w, &death_timer, p->id, life - lived);
    }
    if (def->seeds_hours.high) {
        timer_start(w, &seed_timer, p->id,
                    (growing > lived ? growing - lived : 0) +
                        dice_below(&d, def->seeds_hours.high));
    }
    list_plant(w, p);
    entity_announce(w, p->id);
    return p;
}

static void scatter_seed(world *w, entity_id id)
{
    const plant *p = plant_get(w, id);
    const plant_def *def = plant_def_of(w, p->type);
    dice d = world_dice(w, id, "seed");
    cell at = p->at;
    at.x += dice_between(&d, -def->seeds_within, def->seeds_within);
    at.y += dice_between(&d, -def->seeds_within, def->seeds_within);
    if (def->seeds_hours.high) {
        timer_start(w, &seed_timer, id,
                    dice_between(&d, def->seeds_hours.low, def->seeds_hours.high));
    }
    if (plant_has_room(w, p->type, at)) {
        plant_create(w, p->type, at, 0);
    }
}

void plant_pick(world *w, plant *p)
{
    span regrowth = plant_def_of(w, p->type)->regrows_hours;
    if (regrowth.high == 0) {
        entity_remove(w, p->id);
        return;
    }
    dice d = world_dice(w, p->id, "regrowth");
    p->sown = w->tick;
    timer_start(w, &ripe_timer, p->id, dice_between(&d, regrowth.low, regrowth.high));
    list_plant(w, p);
}

static void unlist_leaving(world *w, const notice *n)
{
    const plant *p = plant_get(w, n->subject);
    if (p) {
        list_plant(w, p);
    }
}

static void uproot_misplaced(world *w, const notice *n)
{
    id_list plants = {0};
    index_collect(w, &plant_channel, n->area, &plants);
    for (int32_t i = 0; i < plants.count; i++) {
        const plant *p = plant_get(w, plants.items[i]);
        if (p && !soil_suits(w, p->type, p->at)) {
            entity_remove(w, p->id);
        }
    }
    heap_free(&w->heap, plants.items);
}

// A site has its ground cleared by hand; a building that is placed whole just takes it.
static void uproot_under_building(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    if (b && b->state == THORP_BUILT) {
        plants_clear(w, building_area(b), 0, 0);
    }
}

typedef struct plant_args {
    int32_t type, percent, age;
    rect rect;
} plant_args;

static entity_id run_plant(world *w, const void *args)
{
    const plant_args *sow = args;
    dice d = world_dice(
        w, map_offset(&w->map, (cell){sow->rect.x, sow->rect.y}) << 10 | (uint64_t)sow->type,
        "plant");
    entity_id made = 0;
    for (int32_t i = 0; i < rect_area(sow->rect) && !w->heap.failed; i++) {
        cell at = rect_cell(sow->rect, i);
        if (dice_below(&d, 100 * 1000) < sow->percent && plant_can_stand(w, sow->type, at, NULL)) {
            const plant *p =
                plant_create(w, sow->type, at, sow->age < 0 ? dice_below(&d, 1000) : sow->age);
            made = p ? p->id : 0;
        }
    }
    return made;
}

static const command_kind plant_command = {
    .name = "plant",
    .shape = SHAPE(
        plant_args, KEY(plant_args, type, KEY_NAME, .section = &plant_section, .required = true),
        KEYS_MAP_RECT(plant_args, rect, true),
        KEY(plant_args, percent, KEY_NUMBER, .max = 100, .scale = 1000, .fallback = 100 * 1000),
        KEY(plant_args, age, KEY_NUMBER, .max = 1, .scale = 1000, .fallback = -1)),
    .run = run_plant,
};

static int32_t growth_of(const world *w, const plant *p)
{
    return p->ripens
               ? clamp_i32((int64_t)(w->tick - p->sown) * 1000 / max_i32(p->ripens - p->sown, 1), 0,
                           999)
               : 1000;
}

static void describe_plant(const world *w, entity_id id, text *out)
{
    const plant *p = plant_get(w, id);
    if (p) {
        json_write_string(out, "type", rules_name(w->rules, &plant_section, p->type));
        json_write_cell(out, "at", p->at);
        json_write_decimal(out, "growth", growth_of(w, p), 1000);
    }
}

static void present_plant(const world *w, thorp_entity *out)
{
    const plant *p = plant_get(w, out->id);
    if (p) {
        out->type = p->type;
        out->progress = growth_of(w, p);
    }
}

static void summarise_plants(const world *w, text *out)
{
    json_open_object(out, "plant_counts");
    for (int32_t type = 1; type <= rules_count(w->rules, &plant_section); type++) {
        json_write_integer(out, rules_name(w->rules, &plant_section, type),
                           index_count(w, &plant_channel, type));
    }
    json_close_object(out);
}

static bool restore_plants(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_PLANT, id) {
        list_plant(w, plant_get(w, id));
    }
    return true;
}

const mechanism plant_mechanism = {
    .sections = LIST(section, &plant_section),
    .tables = LIST(table, &plant_table),
    .channels = LIST(channel, &plant_channel, &ripe_channel),
    .commands = LIST(command_kind, &plant_command),
    .listeners =
        LISTENERS({&topic_removing, unlist_leaving}, {&topic_map_changed, uproot_misplaced},
                  {&topic_created, uproot_under_building}),
    .restore = restore_plants,
    .describe = describe_plant,
    .present = present_plant,
    .summarise = summarise_plants,
};
