// Nomads: a band asks at the town's hall to settle, and the player accepts or refuses it.
#include "base/json_writer.h"
#include "town/lives/lives.h"
#include "world/clock.h"

enum {
    LARGEST_BAND = 200,
    ARRIVAL_TRIES = 16,
};

typedef struct nomad_def {
    int32_t turned_on_by, kind;
    name_list halls;
    condition_list when; // asked of the town
    span every_hours;
    int32_t stay_hours;
    span percent, size;
    span adult_ages, child_ages, children;
    int32_t distance;
    const life_effects *each;
    const life_effects *town;
} nomad_def;

static const section nomad_section;

static void check_nomads(reader *r)
{
    const nomad_def *def = rules_def(r->rules, &nomad_section, 1);
    const section_data *data = rules_data(r->rules, &nomad_section);
    if (data->written && !life_def_of(r->rules, def->kind)) {
        diagnostics_error(r->report, data->sources[1], "bad-value",
                          "nomads need a \"kind\" that has a \"life\"");
    }
}

#define KEY_YEARS(member)                                                                          \
    KEY(nomad_def, member, KEY_SPAN, .max = OLDEST_YEARS, .scale = YEAR_OF_AGE)

static const section nomad_section = {
    .name = "nomads",
    .noun = "nomads",
    .single = true,
    .link = check_nomads,
    .shape = SHAPE(
        nomad_def, KEY_AS("switch", nomad_def, turned_on_by, KEY_NAME, .section = &switch_section),
        KEY(nomad_def, kind, KEY_NAME, .section = &kind_section),
        KEY(nomad_def, halls, KEY_NAMES, .section = &building_section),
        KEY_CONDITIONS(nomad_def, when),
        KEY(nomad_def, every_hours, KEY_SPAN, .in_hours = true, .max = 10000),
        KEY(nomad_def, stay_hours, KEY_HOURS, .max = 10000, .fallback = 48000),
        KEY(nomad_def, percent, KEY_SPAN, .max = 100),
        KEY(nomad_def, size, KEY_SPAN, .min = 1, .max = LARGEST_BAND), KEY_YEARS(adult_ages),
        KEY_YEARS(child_ages), KEY(nomad_def, children, KEY_SPAN, .max = 10),
        KEY(nomad_def, distance, KEY_NUMBER, .max = 1000, .fallback = 40),
        KEY_EFFECTS(nomad_def, each),
        KEY(nomad_def, town, KEY_OBJECT,
            .shape = SHAPE(life_effects, KEYS_MARK_EFFECTS(life_effects, marks)))),
};

typedef struct band {
    entity_id hall;   // may be gone
    int32_t waiting;  // how many; 0 while no band waits
    int32_t turns_at; // the band leaves, or the next one is due; 0 until the hall's first hour
    int64_t accepted, refused;
} band;

static const table band_table = {
    .name = "nomads",
    .on = ON(TOWN),
    .size = sizeof(band),
    .fields = FIELDS(
        FIELD(band, hall, FIELD_ID), FIELD(band, waiting, FIELD_NUMBER, .max = LARGEST_BAND),
        FIELD(band, turns_at, FIELD_TICK), FIELD_TOTAL(band, accepted), FIELD_TOTAL(band, refused)),
};

static const nomad_def *nomad_def_of(const world *w)
{
    return rules_def(w->rules, &nomad_section, 1);
}

static band *band_of(const world *w)
{
    return part_of(w, &band_table, TOWN_ID);
}

static bool is_open_hall(void *context, entity_id id)
{
    return building_works(building_get(context, id));
}

// The working one nearest to a random cell, so that a city's halls take turns.
static const building *find_hall(world *w, dice *d)
{
    name_list halls = nomad_def_of(w)->halls;
    rect bounds = map_bounds(&w->map);
    nearest_query query = {.channel = &building_channel,
                           .from = rect_cell(bounds, dice_below(d, rect_area(bounds))),
                           .accept = is_open_hall,
                           .context = w};
    listing found;
    for (int32_t i = 0; i < halls.count; i++) {
        query.key = halls.items[i];
        if (index_nearest(w, &query, &found, 1) > 0) {
            return building_get(w, found.id);
        }
    }
    return NULL;
}

static void tell(world *w, const char *type)
{
    const band *b = band_of(w);
    const building *hall = building_get(w, b->hall);
    char digits[16];
    text count = text_in(digits, sizeof digits);
    text_format(&count, "%d", b->waiting);
    world_emit(w, (thorp_event){.type = type,
                                .detail = world_event_text(w, digits),
                                .subject = b->hall,
                                .at = hall ? hall->entrance : (cell){0, 0}});
}

static void await_next_band(world *w)
{
    span hours = nomad_def_of(w)->every_hours;
    dice d = world_dice(w, TOWN_ID, "next nomads");
    band_of(w)->waiting = 0;
    band_of(w)->hall = 0;
    band_of(w)->turns_at = tick_after(w, 1 + dice_between(&d, hours.low, hours.high));
}

static void hear_hour(world *w, const notice *n)
{
    (void)n;
    const nomad_def *def = nomad_def_of(w);
    band *b = band_of(w);
    dice d = world_dice(w, TOWN_ID, "nomads");
    if (b->waiting && (b->turns_at <= w->tick || !building_works(building_get(w, b->hall)))) {
        tell(w, "nomads_left");
        await_next_band(w);
    }
    bool is_due = !b->waiting && b->turns_at <= w->tick && switch_is_on(w, def->turned_on_by);
    const building *hall = is_due ? find_hall(w, &d) : NULL;
    if (hall && !b->turns_at) {
        await_next_band(w);
    } else if (hall && conditions_hold(w, entity_get(w, TOWN_ID), def->when, NULL)) {
        int64_t percent = dice_between(&d, def->percent.low, def->percent.high);
        b->hall = hall->id;
        b->waiting = clamp_i32(population_of(w) * percent / 100, max_i32(def->size.low, 1),
                               def->size.high ? def->size.high : LARGEST_BAND);
        b->turns_at = tick_after(w, def->stay_hours);
        tell(w, "nomads_arrived");
    }
}

static bool check_waiting(const world *w, const void *args, reasons *why)
{
    (void)args;
    const band *b = band_of(w);
    if (!b->waiting || !life_def_of(w->rules, nomad_def_of(w)->kind)) {
        return REFUSE(why, WHY_NO_NOMADS);
    }
    return true;
}

static bool check_accept(const world *w, const void *args, reasons *why)
{
    const building *hall = building_get(w, band_of(w)->hall);
    cell unused;
    if (!check_waiting(w, args, why)) {
        return false;
    }
    if (!building_works(hall) || !map_open_cell(w, hall->entrance, &unused)) {
        return REFUSE(why, WHY_HALL_CLOSED);
    }
    return true;
}

// On the surface some way out of town, from where the hall can be reached; failing that, at the
// hall.
static cell find_camp(world *w, const building *hall, dice *d)
{
    cell door = hall->entrance;
    map_open_cell(w, hall->entrance, &door);
    map_commit(w);
    rect outskirts = rect_grown(rect_of(cell_on_floor(door, 0)), nomad_def_of(w)->distance);
    for (int32_t i = 0; i < ARRIVAL_TRIES && !w->heap.failed; i++) {
        cell at = rect_ring_cell(outskirts, dice_below(d, rect_ring_length(outskirts)));
        at.x = clamp_i32(at.x, 0, w->map.width - 1);
        at.y = clamp_i32(at.y, 0, w->map.height - 1);
        if (map_is_open(w, at) && map_region(&w->map, 0, at) == map_region(&w->map, 0, door)) {
            return at;
        }
    }
    return door;
}

// The first of a family is the mother, the second the father.
static void admit_family(world *w, int32_t size, cell at, int32_t faction, dice *d)
{
    const nomad_def *def = nomad_def_of(w);
    creature *parents[PARENT_COUNT] = {0};
    for (int32_t i = 0; i < size; i++) {
        creature *c = creature_create(w, def->kind, at, faction);
        if (!c) {
            return;
        }
        bool is_parent = i < PARENT_COUNT;
        span ages = is_parent ? def->adult_ages : def->child_ages;
        int32_t age = dice_between(d, ages.low, ages.high);
        person_set_age(w, c,
                       is_parent ? max_i32(age, life_def_of(w->rules, c->kind)->adult_age) : age);
        person_set_sex(w, c, SEX_FEMALE + (is_parent && size > 1 ? i : dice_below(d, 2)),
                       parents[0]);
        traits_draw(w, c);
        person_affect(w, c, def->each);
        if (is_parent) {
            parents[i] = c;
        } else {
            person_add_parent(w, c, parents[ANCESTOR_MOTHER]);
            person_add_parent(w, c, parents[ANCESTOR_FATHER]);
        }
    }
    if (parents[ANCESTOR_FATHER]) {
        persons_pair(w, parents[ANCESTOR_MOTHER], parents[ANCESTOR_FATHER]);
    }
}

static entity_id run_accept(world *w, const void *args)
{
    (void)args;
    const nomad_def *def = nomad_def_of(w);
    band *b = band_of(w);
    const building *hall = building_get(w, b->hall);
    dice d = world_dice(w, hall->id, "nomads");
    cell camp = find_camp(w, hall, &d);
    for (int32_t left = b->waiting, size; left > 0; left -= size) {
        size =
            min_i32(left, PARENT_COUNT + dice_between(&d, def->children.low, def->children.high));
        admit_family(w, size, camp, hall->faction, &d);
    }
    if (def->town) {
        marks_apply(w, TOWN_ID, &def->town->marks);
    }
    b->accepted += b->waiting;
    tell(w, "nomads_accepted");
    await_next_band(w);
    return 0;
}

static entity_id run_refuse(world *w, const void *args)
{
    (void)args;
    band_of(w)->refused += band_of(w)->waiting;
    tell(w, "nomads_refused");
    await_next_band(w);
    return 0;
}

static const command_kind accept_command = {
    .name = "accept_nomads", .shape = &empty_shape, .check = check_accept, .run = run_accept};
static const command_kind refuse_command = {
    .name = "refuse_nomads", .shape = &empty_shape, .check = check_waiting, .run = run_refuse};

static void summarise_nomads(const world *w, text *out)
{
    const band *b = band_of(w);
    json_open_object(out, "nomads");
    json_write_integer(out, "waiting", b->waiting);
    json_write_integer(out, "leaves_at", b->waiting ? b->turns_at : 0);
    json_write_integer(out, "accepted", b->accepted);
    json_write_integer(out, "refused", b->refused);
    json_close_object(out);
}

const mechanism nomad_mechanism = {
    .sections = LIST(section, &nomad_section),
    .tables = LIST(table, &band_table),
    .commands = LIST(command_kind, &accept_command, &refuse_command),
    .listeners = LISTENERS({&topic_hour, hear_hour}),
    .summarise = summarise_nomads,
};
