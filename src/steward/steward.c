// The steward's turn: stock limits, head counts, and then at most one new building.
#include "turn.h"

#include "thorp/host.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    USUAL_HOURS = 3
};

static const char mark[] = "thorp.steward";

thorp_result thorp_steward_appoint(thorp_world *world, bool appointed, thorp_error *error)
{
    if (appointed == thorp_steward_is_appointed(world)) {
        return THORP_OK;
    }
    return thorp_world_set_chunk(world, mark, "1", appointed ? 1 : 0, error);
}

bool thorp_steward_is_appointed(const thorp_world *world)
{
    size_t size = 0;
    return thorp_world_chunk(world, mark, &size) != NULL;
}

static int64_t ticks_between_turns(const thorp_world *world)
{
    thorp_town town;
    thorp_world_town(world, &town, sizeof town);
    const thorp_json *plan = thorp_rules_json(thorp_world_rules(world), "steward", 1);
    int64_t ticks = steward_number(plan, "hours", USUAL_HOURS) * town.ticks_per_hour;
    return ticks > 0 ? ticks : 1;
}

int64_t thorp_steward_next_turn(const thorp_world *world)
{
    int64_t interval = ticks_between_turns(world);
    return (thorp_world_tick(world) / interval + 1) * interval;
}

void steward_send(turn *t, const char *command)
{
    if (t->result == THORP_OK) {
        thorp_result result = t->courier(t->context, command, t->error);
        t->result = result == THORP_ERROR_REFUSED ? THORP_OK : result;
    }
}

void *steward_allocate(turn *t, size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    if (!block) {
        t->result = THORP_ERROR_MEMORY;
    }
    if (!block && t->error) {
        *t->error = (thorp_error){THORP_ERROR_MEMORY, "The steward ran out of memory."};
    }
    return block;
}

// A number of the town that one command sets.
typedef struct dial {
    const char *shown_in; // a member of the summary
    const char *section;
    const char *command, *name_key, *value_key;
} dial;

static const dial limit_dial = {"limits", "items", "set_limit", "goods", "limit"};
static const dial staff_dial = {"head_counts", "professions", "set_head_count", "profession",
                                "count"};

static void set_dial(turn *t, const dial *d, int32_t index, int64_t value)
{
    const char *name = thorp_rules_name(t->rules, d->section, index);
    const thorp_json *shown = thorp_json_get(thorp_json_get(t->summary, d->shown_in), name);
    if (thorp_json_scaled(shown, 1, -1) == value) {
        return;
    }
    char quoted[STEWARD_NAME_SIZE];
    char command[STEWARD_COMMAND_SIZE];
    thorp_json_quote(name, quoted, sizeof quoted);
    snprintf(command, sizeof command, "{\"do\":\"%s\",\"%s\":%s,\"%s\":%" PRId64 "}", d->command,
             d->name_key, quoted, d->value_key, value);
    if (thorp_world_preview(t->world, command, NULL) == THORP_OK) {
        steward_send(t, command);
    }
}

static void set_limits(turn *t)
{
    const thorp_json *limits = thorp_json_get(t->plan, "limits");
    for (int32_t i = 0; i < thorp_json_count(limits); i++) {
        const thorp_json *entry = thorp_json_at(limits, i);
        int32_t goods = steward_name(t->rules, "items", entry, "goods");
        if (goods) {
            set_dial(t, &limit_dial, goods, steward_wanted(entry, t->population));
        }
    }
}

// The places in workplaces, sites included; INT64_MAX for a profession that needs none.
static int64_t count_places(const turn *t, int32_t profession)
{
    int64_t places = INT64_MAX;
    const thorp_json *built = thorp_json_get(t->summary, "building_counts");
    for (int32_t type = 1; type <= thorp_rules_count(t->rules, "buildings"); type++) {
        const thorp_json *def = thorp_rules_json(t->rules, "buildings", type);
        const thorp_json *workplace = thorp_json_get(def, "workplace");
        if (steward_name(t->rules, "professions", workplace, "profession") == profession) {
            int64_t count = steward_number(built, thorp_rules_name(t->rules, "buildings", type), 0);
            places = places == INT64_MAX ? 0 : places;
            places += count * steward_number(workplace, "workers", 1);
        }
    }
    return places;
}

// When there are too few people, the later professions go short.
static void set_head_counts(turn *t)
{
    const thorp_json *staff = thorp_json_get(t->plan, "staff");
    int64_t left = t->population;
    for (int32_t i = 0; i < thorp_json_count(staff); i++) {
        const thorp_json *entry = thorp_json_at(staff, i);
        int32_t profession = steward_name(t->rules, "professions", entry, "profession");
        if (!profession) {
            continue;
        }
        int64_t count = steward_wanted(entry, t->population);
        int64_t places = count_places(t, profession);
        count = count < places ? count : places;
        count = count < left ? count : left;
        left -= count;
        set_dial(t, &staff_dial, profession, count);
    }
}

thorp_result thorp_steward_play(const thorp_world *world, thorp_steward_courier courier,
                                void *context, thorp_error *error)
{
    if (thorp_world_tick(world) % ticks_between_turns(world) != 0) {
        return THORP_OK;
    }
    turn t = {world, thorp_world_rules(world), .courier = courier, .context = context,
              .error = error};
    thorp_bytes text = {0};
    thorp_json *summary = NULL;
    t.result = thorp_world_summary(world, &text, error);
    if (t.result == THORP_OK) {
        t.result = thorp_json_parse(NULL, "summary", text.data, text.size, &summary, error);
    }
    t.plan = thorp_rules_json(t.rules, "steward", 1);
    t.summary = summary;
    t.population = steward_number(summary, "population", 0);
    if (t.population > 0) {
        set_limits(&t);
        set_head_counts(&t);
        steward_build(&t);
    }
    thorp_json_destroy(summary);
    thorp_bytes_free(&text);
    return t.result;
}
