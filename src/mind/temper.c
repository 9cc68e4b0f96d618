// Schedules, and what the mind adds to kinds, life stages and job types.
#include "mind/goal.h"
#include "world/board.h"
#include "world/items.h"

const char *const category_words[] = {"ANY",       "NOURISHMENT", "WORK",          "SLEEP",
                                      "FREE_TIME", "SCARED",      "MILITARY_DUTY", NULL};

// -1 unless it is "0" to "23", with or without a leading zero.
static int32_t hour_spelt(const char *spelling)
{
    int32_t hour = 0;
    int32_t digits = 0;
    for (; digits < 2 && spelling[digits] >= '0' && spelling[digits] <= '9'; digits++) {
        hour = hour * 10 + spelling[digits] - '0';
    }
    return digits > 0 && !spelling[digits] && hour < HOURS_PER_DAY ? hour : -1;
}

static void read_hours(reader *r, const json *value, void *out)
{
    int32_t *hours = out;
    uint32_t written = 0;
    if (!reader_expect(r, value, THORP_JSON_OBJECT, value->key,
                       "an object such as {\"0\": [\"SLEEP\"]}")) {
        return;
    }
    for (const json *entry = value->items; entry < value->items + value->count; entry++) {
        int32_t hour = hour_spelt(entry->key);
        json place = json_key_place(entry);
        if (hour >= 0 && !(written >> hour & 1U)) {
            written |= 1U << hour;
            key_read(r, &(key){.name = entry->key, .type = KEY_WORDS, .words = category_words},
                     entry, &hours[hour]);
        } else if (!key_is_foreign(entry->key)) {
            diagnostics_error(r->report, &place, "bad-value", "\"%s\" %s", entry->key,
                              hour < 0 ? "is not an hour; they run from \"0\" to \"23\""
                                       : "is an hour that is already listed");
        }
    }
    for (int32_t hour = 1; hour < HOURS_PER_DAY; hour++) {
        hours[hour] = written >> hour & 1U ? hours[hour] : hours[0];
    }
}

const section schedule_section = {
    .name = "schedules",
    .noun = "schedule",
    .telltales = WORDS("hourlyCategories"),
    .shape = SHAPE(schedule_def, KEY_AS("hourlyCategories", schedule_def, hours, KEY_CUSTOM,
                                        .read = read_hours, .required = true)),
};

bool goal_is_for_kind(const rules *r, const goal_def *goal, int32_t kind)
{
    const temper_def *temper = rules_def(r, &kind_temper_section, kind);
    return (goal->kinds.count ? name_list_has(goal->kinds, kind) : kind == 1) &&
           (goal->creature_categories == 0 || (goal->creature_categories >> temper->category & 1));
}

static name_list list_goals(reader *r, int32_t kind, bool urgent_only)
{
    int32_t total = rules_count(r->rules, &goal_section);
    int32_t *items = arena_alloc(r->arena, (size_t)total, sizeof *items);
    int32_t count = 0;
    for (int32_t i = 1; items && i <= total; i++) {
        const goal_def *goal = rules_def(r->rules, &goal_section, i);
        bool listed = false;
        for (int32_t s = 0; s < goal->selectors.count; s++) {
            listed |= !urgent_only || goal->selectors.items[s].interrupts;
        }
        if (listed && goal_is_for_kind(r->rules, goal, kind)) {
            items[count++] = i;
        }
    }
    return (name_list){items, count};
}

static void link_kinds(reader *r)
{
    for (int32_t kind = rules_count(r->rules, &kind_section); kind > 0; kind--) {
        temper_def *temper = rules_edit(r->rules, &kind_temper_section, kind);
        temper->goals = list_goals(r, kind, false);
        temper->urgent_goals = list_goals(r, kind, true);
    }
}

#define KEYS_TEMPER                                                                                \
    KEY(temper_def, schedule, KEY_NAME, .section = &schedule_section),                             \
        KEY(temper_def, fallback_goal, KEY_NAME, .section = &goal_section),                        \
        KEY(temper_def, load_goal, KEY_NAME, .section = &goal_section)

const section kind_temper_section = {
    .extends = &kind_section,
    .link = link_kinds,
    .shape = SHAPE(temper_def, KEYS_TEMPER,
                   KEY(temper_def, downed_goal, KEY_NAME, .section = &goal_section),
                   KEY(temper_def, drafted_goal, KEY_NAME, .section = &goal_section),
                   KEY(temper_def, category, KEY_WORD, .words = creature_category_words)),
};

const section stage_temper_section = {.extends = &stage_section,
                                      .shape = SHAPE(temper_def, KEYS_TEMPER)};

const section job_goal_section = {
    .extends = &job_section,
    .shape = SHAPE(job_goal_def, KEY(job_goal_def, goal, KEY_NAME, .section = &goal_section)),
};

temper_def temper_of(const world *w, const creature *c)
{
    temper_def temper = *(const temper_def *)rules_def(w->rules, &kind_temper_section, c->kind);
    const temper_def *stage = rules_def(w->rules, &stage_temper_section, c->stage);
    temper.schedule = stage->schedule ? stage->schedule : temper.schedule;
    temper.fallback_goal = stage->fallback_goal ? stage->fallback_goal : temper.fallback_goal;
    temper.load_goal = stage->load_goal ? stage->load_goal : temper.load_goal;
    return temper;
}
