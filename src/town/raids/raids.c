#include "town/raids/raids.h"

#include "base/json_writer.h"
#include "town/combat/combat.h"
#include "world/equipment.h"
#include "world/items.h"

enum {
    MOST_RAIDERS = 1000,
    SPREAD = 3, // cells round the place of arrival
};

// Saved, so the numbers never change.
enum {
    RAID_QUIET,
    RAID_COMING,
    RAID_RAIDING,
    RAID_RETREATING,
};

static const char *const stage_words[] = {"quiet", "coming", "raiding", "retreating", NULL};

typedef struct raid_def {
    int32_t turned_on_by;
    amount_list kinds; // their shares
    name_list equipped;
    int32_t faction;
    condition_list when; // asked of the town
    span every_hours;
    int32_t warning_hours, stay_hours;
    int32_t least, most, per_person; // the last in thousandths
    int32_t loss_percent;
} raid_def;

static void check_raid(reader *r, const json *object, void *out)
{
    const raid_def *def = out;
    if (def->kinds.count == 0 || def->least > def->most) {
        diagnostics_error(r->report, object, "bad-value",
                          def->kinds.count ? "\"least\" must not be above \"most\""
                                           : "a raid needs at least one of \"kinds\"");
    }
}

static const section raid_section = {
    .name = "raids",
    .noun = "raid",
    .shape = SHAPE_FINISHED(
        raid_def, check_raid,
        KEY_AS("switch", raid_def, turned_on_by, KEY_NAME, .section = &switch_section),
        KEY(raid_def, kinds, KEY_AMOUNTS, .section = &kind_section, .min = 1, .max = 1000,
            .required = true),
        KEY(raid_def, equipped, KEY_NAMES, .section = &item_section),
        KEY(raid_def, faction, KEY_NUMBER, .max = 255), KEY_CONDITIONS(raid_def, when),
        KEY(raid_def, every_hours, KEY_SPAN, .in_hours = true, .max = 100000),
        KEY(raid_def, warning_hours, KEY_HOURS, .max = 10000, .fallback = 2000),
        KEY(raid_def, stay_hours, KEY_HOURS, .max = 10000, .fallback = 12000),
        KEY(raid_def, least, KEY_NUMBER, .min = 1, .max = MOST_RAIDERS, .fallback = 1),
        KEY(raid_def, most, KEY_NUMBER, .min = 1, .max = MOST_RAIDERS, .fallback = 100),
        KEY(raid_def, per_person, KEY_NUMBER, .max = 100, .scale = 1000),
        KEY(raid_def, loss_percent, KEY_NUMBER, .min = 1, .max = 100, .fallback = 50)),
};

typedef struct raid {
    int32_t stage;
    int32_t due; // when the stage ends; 0 until a quiet one has been timed
    cell at;
    int32_t size, lost;
    int32_t count; // that have come
} raid;

static const table raid_table = {
    .name = "raids",
    .on = ON(TOWN),
    .keyed_by = &raid_section,
    .size = sizeof(raid),
    .fields = FIELDS(FIELD(raid, stage, FIELD_NUMBER, .max = RAID_RETREATING),
                     FIELD(raid, due, FIELD_TICK), FIELD(raid, at, FIELD_CELL),
                     FIELD(raid, size, FIELD_NUMBER, .max = MOST_RAIDERS),
                     FIELD(raid, lost, FIELD_NUMBER, .max = MOST_RAIDERS),
                     FIELD(raid, count, FIELD_NUMBER, .max = NUMBER_LIMIT)),
};

// From a raid to the sheets of its raiders.
static const relation band_relation = {.name = "raiders"};

typedef struct raider {
    int32_t raid;
    int32_t came_with; // the raid's `count`: stragglers of an earlier one keep retreating
    bool fallen;
} raider;

static const table raider_table = {
    .name = "raider",
    .on = ON(SHEET),
    .size = sizeof(raider),
    .fields = FIELDS(
        FIELD(raider, raid, FIELD_NAME, .section = &raid_section, .relation = &band_relation),
        FIELD(raider, came_with, FIELD_NUMBER, .max = NUMBER_LIMIT),
        FIELD(raider, fallen, FIELD_BOOL)),
};

static const raid_def *raid_def_of(const world *w, int32_t name)
{
    return rules_def(w->rules, &raid_section, name);
}

static raid *raid_of(const world *w, int32_t name)
{
    return (raid *)part_of(w, &raid_table, TOWN_ID) + name;
}

static void enter_stage(world *w, int32_t name, int32_t stage, int64_t ticks, const char *type)
{
    raid *r = raid_of(w, name);
    r->stage = stage;
    r->due = stage == RAID_QUIET ? 0 : tick_after(w, ticks);
    world_emit(w, (thorp_event){.type = type,
                                .name = rules_name(w->rules, &raid_section, name),
                                .subject = TOWN_ID,
                                .at = r->at,
                                .amount = r->size});
}

static bool is_reached_from(void *context, entity_id id)
{
    return place_connected(context, id);
}

static bool leads_to_town(const world *w, cell from)
{
    seeker s = {w, .at = from, .region = map_region(&w->map, 0, from)};
    for (int32_t kind = rules_count(w->rules, &kind_section); kind > 0; kind--) {
        nearest_query query = {&creature_channel, kind, from, .accept = is_reached_from,
                               .context = &s};
        if (kind_def_of(w, kind)->townsfolk && index_holds_any(w, &query)) {
            return true;
        }
    }
    return false;
}

// An open cell on the edge of the surface: one from which townsfolk can be reached, if there is
// one.
static bool find_way_in(const world *w, int32_t name, cell *out)
{
    enum {
        MOST_LANDS = 16
    };
    rect inner = rect_grown(map_bounds(&w->map), -1);
    int32_t length = rect_ring_length(inner);
    dice d = world_dice(w, TOWN_ID, rules_name(w->rules, &raid_section, name));
    int32_t tried[MOST_LANDS];
    int32_t lands = 0;
    for (int32_t i = 0, start = dice_below(&d, max_i32(length, 1));
         i < length && lands < MOST_LANDS; i++) {
        cell at = rect_ring_cell(inner, (start + i) % length);
        int32_t land = map_is_open(w, at) ? map_region(&w->map, 0, at) : 0;
        if (!land || name_list_has((name_list){tried, lands}, land)) {
            continue;
        }
        bool leads = leads_to_town(w, at);
        *out = leads || lands == 0 ? at : *out;
        tried[lands++] = land;
        if (leads) {
            break;
        }
    }
    return lands > 0;
}

static int32_t usual_size(const world *w, const raid_def *def)
{
    return clamp_i32((int64_t)population_of(w) * def->per_person / 1000, def->least, def->most);
}

static int32_t pick_kind(amount_list kinds, dice *d)
{
    int32_t picked = 0;
    for (int32_t i = 0, shares = 0; i < kinds.count; i++) {
        shares += kinds.items[i].value;
        picked = dice_below(d, shares) < kinds.items[i].value ? kinds.items[i].name : picked;
    }
    return picked;
}

static void arrive(world *w, int32_t name)
{
    const raid_def *def = raid_def_of(w, name);
    raid *r = raid_of(w, name);
    // The place may have been built on since they were seen.
    if (!map_is_open(w, r->at) && !find_way_in(w, name, &r->at)) {
        enter_stage(w, name, RAID_QUIET, 0, "raid_over");
        return;
    }
    r->lost = 0;
    r->count = min_i32(r->count + 1, NUMBER_LIMIT);
    dice d = world_dice(w, TOWN_ID, "raiders");
    for (int32_t i = 0; i < r->size; i++) {
        cell at = {r->at.x + dice_between(&d, -SPREAD, SPREAD),
                   r->at.y + dice_between(&d, -SPREAD, SPREAD)};
        at = search_sees_open_cell(w, r->at, at) ? at : r->at;
        creature *c = creature_create(w, pick_kind(def->kinds, &d), at, def->faction);
        const sheet *page = c ? sheet_for(w, c) : NULL;
        if (!page) {
            return;
        }
        c->origin = r->at;
        equipment_put_on_usual(w, c);
        for (int32_t k = 0; k < def->equipped.count; k++) {
            equipment_put_on(w, c, def->equipped.items[k]);
        }
        relation_set(w, &band_relation, page->id, (uint64_t)name);
        ((raider *)part_of(w, &raider_table, page->id))->came_with = r->count;
    }
    enter_stage(w, name, RAID_RAIDING, def->stay_hours, "raid_arrived");
}

static void retreat(world *w, int32_t name)
{
    enter_stage(w, name, RAID_RETREATING, raid_def_of(w, name)->stay_hours, "raid_retreats");
    FOR_EACH_LINKED(w, &band_relation, (uint64_t)name, id) {
        creature *c = sheet_creature(w, id);
        if (c && !creature_is_downed(w, c)) {
            mind_interrupt(w, c);
        }
    }
}

static void review_quiet(world *w, int32_t name)
{
    const raid_def *def = raid_def_of(w, name);
    raid *r = raid_of(w, name);
    if (!def->every_hours.high || !switch_is_on(w, def->turned_on_by)) {
        return;
    }
    if (!r->due) {
        dice d = world_dice(w, TOWN_ID, rules_name(w->rules, &raid_section, name));
        r->due = tick_after(
            w, max_i32(dice_between(&d, def->every_hours.low, def->every_hours.high), 1));
    } else if (r->due <= w->tick && population_of(w) > 0 &&
               conditions_hold(w, entity_get(w, TOWN_ID), def->when, NULL) && planner_paths(w) &&
               find_way_in(w, name, &r->at)) {
        r->size = usual_size(w, def);
        enter_stage(w, name, RAID_COMING, def->warning_hours, "raid_coming");
    }
}

static bool has_lost_heart(const world *w, int32_t name)
{
    const raid *r = raid_of(w, name);
    return r->stage == RAID_RAIDING &&
           r->lost * 100 >= r->size * raid_def_of(w, name)->loss_percent;
}

static void review(world *w, int32_t name)
{
    const raid *r = raid_of(w, name);
    bool is_due = r->due <= w->tick;
    if (r->stage == RAID_QUIET) {
        review_quiet(w, name);
    } else if (r->stage == RAID_COMING) {
        if (is_due && planner_paths(w)) {
            arrive(w, name);
        }
    } else if (link_count(w, &band_relation, (uint64_t)name) == 0 ||
               (r->stage == RAID_RETREATING && is_due)) {
        enter_stage(w, name, RAID_QUIET, 0, "raid_over");
    } else if (r->stage == RAID_RAIDING && (is_due || has_lost_heart(w, name))) {
        retreat(w, name);
    }
}

static void review_all(world *w, entity_id town)
{
    (void)town;
    for (int32_t name = 1; name <= rules_count(w->rules, &raid_section); name++) {
        review(w, name);
    }
}

static void hear_hour(world *w, const notice *n)
{
    (void)n;
    review_all(w, TOWN_ID);
}

typedef struct muster {
    int32_t due;
} muster;

static const timer muster_timer = {.wake = review_all};

static const table muster_table = {
    .name = "raid_review",
    .on = ON(TOWN),
    .size = sizeof(muster),
    .fields = FIELDS(FIELD(muster, due, FIELD_TIMER, .timer = &muster_timer)),
};

// The band takes it in on the next tick, when the blow that did it is over.
static void count_loss(world *w, const notice *n)
{
    raider *member =
        id_kind(n->subject) == ENTITY_CREATURE ? sheet_part(w, &raider_table, n->subject) : NULL;
    const creature *c = member && member->raid ? creature_get(w, n->subject) : NULL;
    if (!c || !(c->leaving || (creature_is_downed(w, c) && !member->fallen))) {
        return;
    }
    raid *r = raid_of(w, member->raid);
    if (!member->fallen && member->came_with == r->count && r->stage == RAID_RAIDING) {
        r->lost = min_i32(r->lost + 1, MOST_RAIDERS);
    }
    member->fallen = true;
    timer_start(w, &muster_timer, TOWN_ID, 1);
}

typedef struct raid_args {
    int32_t raid, count;
    cell at;
    bool has_place;
} raid_args;

static void note_place(reader *r, const json *object, void *out)
{
    (void)r;
    ((raid_args *)out)->has_place = !json_absent(thorp_json_get(object, "at"));
}

static bool check_start(const world *w, const void *args, reasons *why)
{
    const raid_args *start = args;
    if (raid_of(w, start->raid)->stage == RAID_RAIDING) {
        return REFUSE(why, WHY_RAID_STAGE, rules_name(w->rules, &raid_section, start->raid),
                      stage_words[RAID_RAIDING]);
    }
    return start->has_place ? creature_check_standing_room(w, start->at, why)
                            : find_way_in(w, start->raid, &(cell){0}) || REFUSE(why, WHY_NO_WAY_IN);
}

static entity_id run_start(world *w, const void *args)
{
    const raid_args *start = args;
    raid *r = raid_of(w, start->raid);
    r->at = start->at;
    r->size = start->count ? start->count : usual_size(w, raid_def_of(w, start->raid));
    if (start->has_place || find_way_in(w, start->raid, &r->at)) {
        arrive(w, start->raid);
    }
    return 0;
}

static const command_kind start_command = {
    .name = "start_raid",
    .shape =
        SHAPE_FINISHED(raid_args, note_place,
                       KEY(raid_args, raid, KEY_NAME, .section = &raid_section, .required = true),
                       KEY(raid_args, count, KEY_NUMBER, .min = 1, .max = MOST_RAIDERS),
                       KEY(raid_args, at, KEY_CUSTOM, .read = read_map_cell)),
    .check = check_start,
    .run = run_start,
};

typedef struct raid_question {
    int32_t raid, stages;
} raid_question;

static bool is_at_stage(const world *w, const entity *subject, const condition *c, reasons *why)
{
    (void)subject;
    const raid_question *q = c->parameters;
    int32_t stage = raid_of(w, q->raid)->stage;
    SAY(why, WHY_RAID_STAGE, rules_name(w->rules, &raid_section, q->raid), stage_words[stage]);
    return (q->stages >> stage & 1) != 0;
}

static const condition_kind raid_condition = {
    .name = "RAID",
    .shape = SHAPE(
        raid_question,
        KEY(raid_question, raid, KEY_NAME, .section = &raid_section, .required = true),
        KEY(raid_question, stages, KEY_WORDS, .words = stage_words, .fallback = 1 << RAID_RAIDING)),
    .impersonal = true,
    .holds = is_at_stage,
};

static bool is_retreating(const world *w, const entity *subject, const condition *c, reasons *why)
{
    (void)c;
    const raider *member = sheet_part(w, &raider_table, subject->id);
    const raid *r = member && member->raid ? raid_of(w, member->raid) : NULL;
    bool retreats =
        r && (r->stage != RAID_RAIDING || member->came_with != r->count || member->fallen);
    SAY(why, retreats ? WHY_RETREATING : WHY_NOT_RETREATING);
    return retreats;
}

static const condition_kind retreating_condition = {
    .name = "RETREATING", .shape = &empty_shape, .holds = is_retreating};

static outcome leave(world *w, creature *c, const action *a, const plan *p)
{
    (void)a;
    (void)p;
    world_emit(w, (thorp_event){.type = "left_map",
                                .name = rules_name(w->rules, &kind_section, c->kind),
                                .subject = c->id,
                                .at = entity_position(w, c->id)});
    entity_remove(w, c->id);
    return ACTION_PASS;
}

static const action_kind leave_action = {
    .name = "leave_map", .instant = true, .shape = &empty_shape, .start = leave};

static void summarise_raids(const world *w, text *out)
{
    int32_t count = rules_count(w->rules, &raid_section);
    if (count == 0) {
        return;
    }
    json_open_object(out, "raids");
    for (int32_t name = 1; name <= count; name++) {
        const raid *r = raid_of(w, name);
        json_open_object(out, rules_name(w->rules, &raid_section, name));
        json_write_string(out, "stage", stage_words[r->stage]);
        json_write_integer(out, "count", r->count);
        json_write_integer(out, "raiders", link_count(w, &band_relation, (uint64_t)name));
        if (r->stage != RAID_QUIET) {
            json_write_cell(out, "at", r->at);
            json_write_integer(out, "size", r->size);
        }
        json_close_object(out);
    }
    json_close_object(out);
}

const mechanism raid_mechanism = {
    .sections = LIST(section, &raid_section),
    .tables = LIST(table, &raid_table, &raider_table, &muster_table),
    .commands = LIST(command_kind, &start_command),
    .conditions = LIST(condition_kind, &raid_condition, &retreating_condition),
    .actions = LIST(action_kind, &leave_action),
    .listeners = LISTENERS({&topic_hour, hear_hour}, {&topic_body_changed, count_loss},
                           {&topic_removing, count_loss}),
    .summarise = summarise_raids,
};
