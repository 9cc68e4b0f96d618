#include "sim/program_sections.h"

#include "town/plants/plants.h"
#include "world/board.h"
#include "world/building.h"
#include "world/items.h"
#include "world/needs.h"

#define KEY_REMARK                                                                                 \
    {                                                                                              \
        .name = "description", .type = KEY_IGNORED                                                 \
    }

// Members of the summary, or of its date.
static const char *const figure_words[] = {"population",    "adults",      "children", "students",
                                           "households",    "homeless",    "year",     "month",
                                           "house_seekers", "free_houses", NULL};

enum {
    LARGEST_AMOUNT = 1000000
};

typedef struct plan_condition {
    int32_t goods, buildings, figure, at_least, below;
    bool per_head;
} plan_condition;

static const key plan_condition_keys[] = {
    KEY_REMARK,
    KEY(plan_condition, goods, KEY_NAME, .section = &item_section),
    KEY(plan_condition, buildings, KEY_NAME, .section = &building_section),
    KEY(plan_condition, figure, KEY_WORD, .words = figure_words),
    KEY(plan_condition, at_least, KEY_NUMBER, .scale = 1000),
    KEY(plan_condition, below, KEY_NUMBER, .scale = 1000, .fallback = -1),
    KEY(plan_condition, per_head, KEY_BOOL),
    {0}};

static const shape plan_condition_shape = {.size = sizeof(plan_condition),
                                           .keys = plan_condition_keys};

typedef struct plan_entry {
    int32_t subject;
    int32_t from, of, one_per, each, plus, least, most;
    any_list when;
    name_list others, near, near_terrain, near_buildings;
    cell size;
    int32_t radius, enough, away, at_once;
    const json *commands;
} plan_entry;

#define KEYS_WHEN                                                                                  \
    KEY_REMARK, KEY(plan_entry, from, KEY_NUMBER),                                                 \
        KEY(plan_entry, when, KEY_LIST, .shape = &plan_condition_shape)
#define KEYS_AMOUNT(name, named_in)                                                                \
    KEY_AS(name, plan_entry, subject, KEY_NAME, .section = &(named_in), .required = true),         \
        KEYS_HOW_MANY
#define KEYS_HOW_MANY                                                                              \
    KEYS_WHEN, KEY(plan_entry, of, KEY_WORD, .words = figure_words),                               \
        KEY(plan_entry, one_per, KEY_NUMBER), KEY(plan_entry, each, KEY_NUMBER),                   \
        KEY(plan_entry, plus, KEY_NUMBER), KEY(plan_entry, least, KEY_NUMBER),                     \
        KEY(plan_entry, most, KEY_NUMBER, .fallback = LARGEST_AMOUNT)
#define KEY_ENTRIES(member, ...)                                                                   \
    KEY(steward_plan, member, KEY_LIST, .shape = SHAPE(plan_entry, __VA_ARGS__))

typedef struct steward_plan {
    int32_t hours, most_sites, reach, street_spacing, street_reach;
    any_list buildings, staff, limits, work, clear, paving, sell, buy, bills, works;
    const plan_entry *nomads;
} steward_plan;

const section steward_section = {
    .name = "steward",
    .noun = "steward",
    .single = true,
    .forgiving_code = "steward-name",
    .shape = SHAPE(
        steward_plan, KEY(steward_plan, hours, KEY_NUMBER, .fallback = 3),
        KEY(steward_plan, most_sites, KEY_NUMBER, .fallback = 3),
        KEY(steward_plan, reach, KEY_NUMBER, .fallback = 60),
        KEY(steward_plan, street_spacing, KEY_NUMBER), KEY(steward_plan, street_reach, KEY_NUMBER),
        KEY_ENTRIES(buildings, KEYS_AMOUNT("type", building_section),
                    KEY_AS("or", plan_entry, others, KEY_NAMES, .section = &building_section),
                    KEY(plan_entry, size, KEY_CELL, .min = 1, .max = LARGEST_AMOUNT),
                    KEY(plan_entry, near, KEY_NAMES, .section = &plant_section),
                    KEY(plan_entry, near_terrain, KEY_NAMES, .section = &terrain_section),
                    KEY(plan_entry, near_buildings, KEY_NAMES, .section = &building_section),
                    KEY(plan_entry, radius, KEY_NUMBER, .fallback = 20),
                    KEY(plan_entry, enough, KEY_NUMBER, .fallback = LARGEST_AMOUNT),
                    KEY(plan_entry, away, KEY_NUMBER),
                    KEY(plan_entry, at_once, KEY_NUMBER, .fallback = 1)),
        KEY_ENTRIES(staff, KEYS_AMOUNT("profession", profession_section)),
        KEY_ENTRIES(limits, KEYS_AMOUNT("goods", item_section)),
        KEY_ENTRIES(work, KEYS_WHEN,
                    KEY_AS("type", plan_entry, subject, KEY_NAME, .section = &building_section,
                           .required = true),
                    KEY_AS("jobs", plan_entry, others, KEY_NAMES, .section = &job_section,
                           .required = true),
                    KEY_AS("rotates_in", plan_entry, at_once, KEY_NUMBER, .min = -1, .max = 23,
                           .fallback = -1)),
        KEY_ENTRIES(clear, KEYS_AMOUNT("plant", plant_section)),
        KEY_ENTRIES(paving, KEYS_AMOUNT("job", job_section)),
        KEY_ENTRIES(bills, KEYS_AMOUNT("job", job_section)),
        KEY_ENTRIES(works, KEYS_HOW_MANY, KEY(plan_entry, commands, KEY_JSON, .required = true),
                    KEY_AS("step", plan_entry, size, KEY_CELL, .min = -THORP_NAV_MAX_SIDE,
                           .max = THORP_NAV_MAX_SIDE),
                    KEY(plan_entry, at_once, KEY_NUMBER, .fallback = 1)),
        KEY_ENTRIES(sell, KEYS_AMOUNT("goods", item_section)),
        KEY_ENTRIES(buy, KEYS_AMOUNT("goods", item_section)),
        KEY(steward_plan, nomads, KEY_OBJECT, .shape = SHAPE(plan_entry, KEYS_WHEN))),
};

// A menu, a clearing tool, a notice, an event's look, a step of the guide, or a choice for a new
// town.
typedef struct screen_part {
    const char *name, *text, *with, *icon, *names, *points_at;
    name_list members;
    int32_t makes, need, below;
    bool flag;
    bool digging, zones, structures, fighting; // the tools that a menu holds
    const json *unread;
} screen_part;

typedef struct screens {
    name_list top_bar;
    int32_t thermometer;
    any_list menus, clearing, notices, guide, sizes, difficulties, scenarios;
    const json *unread;
} screens;

static void read_texts(reader *r, const json *value, void *out)
{
    (void)out;
    json list = json_as_list(value);
    for (int32_t i = 0; i < list.count; i++) {
        reader_expect(r, &list.items[i], THORP_JSON_STRING, value->key, "text, or a list of texts");
    }
}

static void read_syllables(reader *r, const json *value, void *out)
{
    for (int32_t i = 0; reader_expect(r, value, THORP_JSON_ARRAY, value->key, "a list of lists") &&
                        i < value->count;
         i++) {
        read_texts(r, &value->items[i], out);
    }
}

static void read_threshold(reader *r, const json *value, void *out)
{
    (void)out;
    if (value->type != THORP_JSON_STRING) {
        reader_expect(r, value, THORP_JSON_NUMBER, value->key, "a number or a figure");
    }
}

// Its keys are checked like those of "new_town".
static void read_town(reader *r, const json *value, void *out)
{
    (void)out;
    reader_expect(r, value, THORP_JSON_OBJECT, value->key, "an object");
}

static void read_event_looks(reader *r, const json *value, void *out)
{
    (void)out;
    const shape *look =
        SHAPE(screen_part, KEY(screen_part, icon, KEY_TEXT), KEY(screen_part, names, KEY_TEXT),
              KEY_AS("grave", screen_part, flag, KEY_BOOL),
              KEY_AS("disaster", screen_part, flag, KEY_BOOL));
    for (int32_t i = 0;
         reader_expect(r, value, THORP_JSON_OBJECT, value->key, "an object") && i < value->count;
         i++) {
        if (!json_absent(&value->items[i]) && !key_is_foreign(value->items[i].key)) {
            shape_read(r, look, &value->items[i], &(screen_part){0});
        }
    }
}

#define KEY_PARTS(member, ...)                                                                     \
    KEY(screens, member, KEY_LIST,                                                                 \
        .shape = SHAPE(screen_part, KEY_REMARK,                                                    \
                       KEY(screen_part, name, KEY_TEXT, .required = true), __VA_ARGS__))
#define KEYS_CHOICE                                                                                \
    KEY_AS("usual", screen_part, flag, KEY_BOOL),                                                  \
        KEY_AS("town", screen_part, unread, KEY_CUSTOM, .read = read_town)

const section interface_section = {
    .name = "interface",
    .noun = "interface",
    .single = true,
    .forgiving_code = "interface-name",
    .shape = SHAPE(
        screens, KEY(screens, top_bar, KEY_NAMES, .section = &item_section),
        KEY(screens, thermometer, KEY_NAME, .section = &attribute_section),
        KEY_AS("seasons", screens, unread, KEY_CUSTOM, .read = read_texts),
        KEY_PARTS(
            menus,
            KEY_AS("buildings", screen_part, members, KEY_NAMES, .section = &building_section),
            KEY(screen_part, makes, KEY_NAME, .section = &item_section),
            KEY(screen_part, with, KEY_TEXT), KEY_AS("paving", screen_part, flag, KEY_BOOL),
            KEY(screen_part, digging, KEY_BOOL), KEY(screen_part, zones, KEY_BOOL),
            KEY(screen_part, structures, KEY_BOOL), KEY(screen_part, fighting, KEY_BOOL)),
        KEY_PARTS(clearing,
                  KEY_AS("plants", screen_part, members, KEY_NAMES, .section = &plant_section)),
        KEY_PARTS(notices, KEY(screen_part, icon, KEY_TEXT),
                  KEY_AS("goods", screen_part, makes, KEY_NAME, .section = &item_section),
                  KEY(screen_part, need, KEY_NAME, .section = &need_section),
                  KEY(screen_part, below, KEY_NUMBER, .max = 100)),
        KEY_AS("events", screens, unread, KEY_CUSTOM, .read = read_event_looks),
        KEY_PARTS(guide, KEY(screen_part, text, KEY_TEXT), KEY(screen_part, points_at, KEY_TEXT),
                  KEY_AS("until", screen_part, unread, KEY_CUSTOM, .read = read_texts),
                  KEY_AS("reaches", screen_part, unread, KEY_CUSTOM, .read = read_threshold)),
        KEY_PARTS(sizes, KEYS_CHOICE), KEY_PARTS(difficulties, KEYS_CHOICE),
        KEY_PARTS(scenarios, KEYS_CHOICE),
        KEY_AS("town_names", screens, unread, KEY_CUSTOM, .read = read_syllables)),
};
