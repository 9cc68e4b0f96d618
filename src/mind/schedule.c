// The daily schedules as a town keeps them: the content's, with the hours that a player has
// changed.
#include "base/json_writer.h"
#include "kernel/command.h"
#include "mind/goal.h"

enum {
    ALL_CATEGORIES = (1 << CATEGORY_COUNT) - 1
};

typedef struct amendment {
    int32_t hours[HOURS_PER_DAY]; // a bit per category, or 0 for what the content says
} amendment;

static const table amendment_table = {
    .name = "schedules",
    .on = ON(TOWN),
    .keyed_by = &schedule_section,
    .size = sizeof(amendment),
    .fields = FIELDS(FIELD_ARRAY(amendment, hours, FIELD_NUMBER, .max = ALL_CATEGORIES)),
};

static amendment *amendment_of(const world *w, int32_t schedule)
{
    return (amendment *)part_of(w, &amendment_table, TOWN_ID) + schedule;
}

static int32_t categories_at(const world *w, int32_t schedule, int32_t hour)
{
    const schedule_def *def = rules_def(w->rules, &schedule_section, schedule);
    int32_t amended = amendment_of(w, schedule)->hours[hour];
    return amended ? amended : def->hours[hour];
}

int32_t schedule_categories(const world *w, const creature *c, int32_t hours_ahead)
{
    int32_t schedule = temper_of(w, c).schedule;
    int64_t hour = (clock_time_of(w, c->id) / ticks_per_hour(w) + hours_ahead) % HOURS_PER_DAY;
    int32_t listed = schedule ? categories_at(w, schedule, (int32_t)hour) : ALL_CATEGORIES;
    return listed >> CATEGORY_ANY & 1 ? ALL_CATEGORIES : listed | 1 << CATEGORY_ANY;
}

typedef struct schedule_args {
    int32_t schedule, from, to, categories;
} schedule_args;

static entity_id run_set_schedule(world *w, const void *args)
{
    const schedule_args *set = args;
    int32_t count = (set->to - set->from + HOURS_PER_DAY) % HOURS_PER_DAY + 1;
    for (int32_t i = 0; i < count; i++) {
        amendment_of(w, set->schedule)->hours[(set->from + i) % HOURS_PER_DAY] = set->categories;
    }
    return 0;
}

static const command_kind set_schedule_command = {
    .name = "set_schedule",
    .shape = SHAPE(
        schedule_args,
        KEY(schedule_args, schedule, KEY_NAME, .section = &schedule_section, .required = true),
        KEY(schedule_args, from, KEY_NUMBER, .max = HOURS_PER_DAY - 1, .required = true),
        KEY(schedule_args, to, KEY_NUMBER, .max = HOURS_PER_DAY - 1, .required = true),
        KEY(schedule_args, categories, KEY_WORDS, .words = category_words)),
    .run = run_set_schedule,
};

static void write_categories(text *out, int32_t categories)
{
    json_open_array(out, NULL);
    for (int32_t i = 0; i < CATEGORY_COUNT; i++) {
        if (categories >> i & 1) {
            json_write_string(out, NULL, category_words[i]);
        }
    }
    json_close_array(out);
}

static void summarise_schedules(const world *w, text *out)
{
    json_open_object(out, "schedules");
    for (int32_t i = 1; i <= rules_count(w->rules, &schedule_section); i++) {
        json_open_array(out, rules_name(w->rules, &schedule_section, i));
        for (int32_t hour = 0; hour < HOURS_PER_DAY; hour++) {
            write_categories(out, categories_at(w, i, hour));
        }
        json_close_array(out);
    }
    json_close_object(out);
}

const mechanism schedule_mechanism = {
    .tables = LIST(table, &amendment_table),
    .commands = LIST(command_kind, &set_schedule_command),
    .summarise = summarise_schedules,
};
