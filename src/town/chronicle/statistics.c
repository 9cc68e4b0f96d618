// Measures of the town, each read from a running total, and their history. When the history is
// full, the sample that matters least for its age makes room.
#include "town/chronicle/chronicle.h"

#include "base/json_writer.h"
#include "world/building.h"
#include "world/clock.h"
#include "world/creature.h"
#include "world/stock.h"

#include <string.h>

enum {
    SAMPLES_KEPT = 120
};

typedef enum measure_kind {
    MEASURE_POPULATION,
    MEASURE_BIRTHS,
    MEASURE_DEATHS,
    MEASURE_STOCK,
    MEASURE_MADE,
    MEASURE_CONSUMED,
    MEASURE_CREATURES,
    MEASURE_BUILDINGS,
    MEASURE_ATTRIBUTE,
    MEASURE_YEARS,
} measure_kind;

static const char *const measure_words[] = {"population", "births",   "deaths",    "stock",
                                            "made",       "consumed", "creatures", "buildings",
                                            "attribute",  "years",    NULL};

typedef struct measure {
    int32_t measure;
    int32_t goods, kind, attribute;
    name_list causes, buildings; // empty for all
    int32_t how, value;          // in a condition
    bool per_person;             // likewise: `value` is for each
} measure;

static void check_measure(reader *r, const json *object, void *out)
{
    const measure *m = out;
    bool of_goods = m->measure >= MEASURE_STOCK && m->measure <= MEASURE_CONSUMED;
    const char *missing = of_goods && !m->goods                              ? "goods"
                          : m->measure == MEASURE_CREATURES && !m->kind      ? "kind"
                          : m->measure == MEASURE_ATTRIBUTE && !m->attribute ? "attribute"
                                                                             : NULL;
    if (missing) {
        diagnostics_error(r->report, object, "missing-key", "the measure \"%s\" needs \"%s\"",
                          measure_words[m->measure], missing);
    }
}

#define KEYS_MEASURE                                                                               \
    KEY(measure, measure, KEY_WORD, .words = measure_words, .required = true),                     \
        KEY(measure, goods, KEY_NAME, .section = &item_section),                                   \
        KEY(measure, kind, KEY_NAME, .section = &kind_section),                                    \
        KEY(measure, attribute, KEY_NAME, .section = &attribute_section),                          \
        KEY(measure, causes, KEY_NAMES, .section = &cause_section),                                \
        KEY(measure, buildings, KEY_NAMES, .section = &building_section)

static const section statistic_section = {.name = "statistics",
                                          .noun = "statistic",
                                          .most = 100,
                                          .shape =
                                              SHAPE_FINISHED(measure, check_measure, KEYS_MEASURE)};

typedef struct chronicle_def {
    int32_t sample_hours;
} chronicle_def;

static const section chronicle_section = {
    .name = "chronicle",
    .noun = "chronicle",
    .single = true,
    .shape = SHAPE(chronicle_def, KEY(chronicle_def, sample_hours, KEY_HOURS, .min = 1,
                                      .max = 10000, .fallback = 24000)),
};

typedef struct timeline {
    int32_t count;
    int32_t ticks[SAMPLES_KEPT];
} timeline;

typedef struct series {
    int32_t known; // how many of the latest samples it has; fewer if content added it later
    int32_t values[SAMPLES_KEPT];
} series;

// Of a type: how many are finished. Of a building: 1 if it is counted there.
typedef struct standing {
    int32_t count;
} standing;

static const table timeline_table = {
    .name = "timeline",
    .on = ON(TOWN),
    .size = sizeof(timeline),
    .fields = FIELDS(FIELD(timeline, count, FIELD_NUMBER, .max = SAMPLES_KEPT),
                     FIELD_ARRAY(timeline, ticks, FIELD_TICK)),
};

static const table series_table = {
    .name = "statistics",
    .on = ON(TOWN),
    .keyed_by = &statistic_section,
    .size = sizeof(series),
    .fields = FIELDS(FIELD(series, known, FIELD_NUMBER, .max = SAMPLES_KEPT),
                     FIELD_ARRAY(series, values, FIELD_NUMBER)),
};

static const field standing_fields[] = {FIELD(standing, count, FIELD_NUMBER, .derived = true), {0}};

static const table finished_table = {.name = "finished_buildings",
                                     .on = ON(TOWN),
                                     .keyed_by = &building_section,
                                     .size = sizeof(standing),
                                     .fields = standing_fields};
static const table counted_table = {
    .name = "counted", .on = ON(BUILDING), .size = sizeof(standing), .fields = standing_fields};

static void count_building(world *w, entity_id id)
{
    const building *b = building_get(w, id);
    if (b) {
        standing *own = part_of(w, &counted_table, id);
        standing *by_type = part_of(w, &finished_table, TOWN_ID);
        int32_t now = b->state == THORP_BUILT && !b->leaving;
        by_type[b->type].count += now - own->count;
        own->count = now;
    }
}

static int64_t finished_of(const world *w, int32_t type)
{
    return ((const standing *)part_of(w, &finished_table, TOWN_ID))[type].count;
}

static int64_t sum_over(const world *w, const section *s, name_list names,
                        int64_t (*count)(const world *w, int32_t name))
{
    int64_t sum = 0;
    for (int32_t name = rules_count(w->rules, s); name > 0; name--) {
        sum += names.count == 0 || name_list_has(names, name) ? count(w, name) : 0;
    }
    return sum;
}

int64_t ledger_total(const world *w, int32_t goods, bool consumed)
{
    name_list members = item_def_of(w, goods)->members;
    int64_t sum = 0;
    for (int32_t i = 0; i < members.count; i++) {
        const ledger_row *row = &ledger_of(w)[members.items[i]];
        sum += consumed ? row->consumed : row->made;
    }
    return sum;
}

static int64_t measure_now(const world *w, const measure *m)
{
    switch ((measure_kind)m->measure) {
    case MEASURE_POPULATION:
        return population_of(w);
    case MEASURE_BIRTHS:
        return tally_of(w)->births;
    case MEASURE_DEATHS:
        return sum_over(w, &cause_section, m->causes, deaths_by);
    case MEASURE_STOCK:
        return ledger_of(w)[m->goods].held;
    case MEASURE_MADE:
    case MEASURE_CONSUMED:
        return ledger_total(w, m->goods, m->measure == MEASURE_CONSUMED);
    case MEASURE_CREATURES:
        return index_count(w, &creature_channel, m->kind);
    case MEASURE_BUILDINGS:
        return sum_over(w, &building_section, m->buildings, finished_of);
    case MEASURE_ATTRIBUTE:
        return attribute_of(w, TOWN_ID, m->attribute);
    case MEASURE_YEARS:
        break;
    }
    return w->tick / ticks_per_year(w);
}

int64_t deaths_total(const world *w)
{
    return measure_now(w, &(measure){.measure = MEASURE_DEATHS});
}

static bool measure_compares(const world *w, const entity *subject, const condition *c,
                             reasons *why)
{
    (void)subject;
    const measure *m = c->parameters;
    int64_t now = measure_now(w, m);
    int64_t bound = (int64_t)m->value * (m->per_person ? population_of(w) : 1);
    bool holds = compare(now, m->how, bound);
    SAY(why,
        holds                ? WHY_MEASURE_MET
        : m->how == EQUAL_TO ? WHY_MEASURE_DIFFERS
                             : WHY_MEASURE_UNMET,
        measure_words[m->measure], now, bound, comparison_phrases[m->how]);
    return holds;
}

static const condition_kind measure_condition = {
    .name = "MEASURE",
    .shape = SHAPE_FINISHED(measure, check_measure, KEYS_MEASURE, KEY_OPERATOR(measure, how),
                            KEY(measure, value, KEY_NUMBER, .min = -NUMBER_LIMIT,
                                .max = NUMBER_LIMIT, .required = true),
                            KEY(measure, per_person, KEY_BOOL)),
    .holds = measure_compares,
};

// The one whose loss leaves the smallest gap for its age; never the first or the last.
static int32_t least_needed(const world *w, const timeline *line)
{
    int32_t best = 1;
    int64_t best_score = INT64_MAX;
    for (int32_t i = 1; i < SAMPLES_KEPT - 1; i++) {
        int64_t gap = (int64_t)line->ticks[i + 1] - line->ticks[i - 1];
        int64_t age = (int64_t)max_i32(w->tick - line->ticks[i], 0) + 1;
        if (gap * 4096 / age < best_score) {
            best = i;
            best_score = gap * 4096 / age;
        }
    }
    return best;
}

static void close_gap(int32_t values[SAMPLES_KEPT], int32_t at)
{
    memmove(values + at, values + at + 1, (size_t)(SAMPLES_KEPT - 1 - at) * sizeof *values);
}

static void thin_out(const world *w, timeline *line, series *rows)
{
    int32_t dropped = least_needed(w, line);
    close_gap(line->ticks, dropped);
    line->count--;
    for (int32_t i = rules_count(w->rules, &statistic_section); i > 0; i--) {
        close_gap(rows[i].values, dropped);
        rows[i].known -= dropped >= SAMPLES_KEPT - rows[i].known;
    }
}

static void take_sample(world *w, const notice *n)
{
    (void)n;
    const chronicle_def *def = rules_def(w->rules, &chronicle_section, 1);
    timeline *line = part_of(w, &timeline_table, TOWN_ID);
    series *rows = part_of(w, &series_table, TOWN_ID);
    if (rules_count(w->rules, &statistic_section) == 0 ||
        (line->count > 0 && w->tick - line->ticks[line->count - 1] < def->sample_hours)) {
        return;
    }
    if (line->count == SAMPLES_KEPT) {
        thin_out(w, line, rows);
    }
    for (int32_t i = rules_count(w->rules, &statistic_section); i > 0; i--) {
        int64_t value = measure_now(w, rules_def(w->rules, &statistic_section, i));
        rows[i].values[line->count] = clamp_i32(value, -NUMBER_LIMIT, NUMBER_LIMIT);
        rows[i].known = min_i32(rows[i].known, line->count) + 1;
    }
    line->ticks[line->count++] = w->tick;
}

void statistics_write(const world *w, text *out)
{
    const timeline *line = part_of(w, &timeline_table, TOWN_ID);
    const series *rows = part_of(w, &series_table, TOWN_ID);
    json_open_array(out, "sample_ticks");
    for (int32_t i = 0; i < line->count; i++) {
        json_write_integer(out, NULL, line->ticks[i]);
    }
    json_close_array(out);
    json_open_object(out, "statistics");
    for (int32_t name = 1; name <= rules_count(w->rules, &statistic_section); name++) {
        json_open_array(out, rules_name(w->rules, &statistic_section, name));
        for (int32_t i = 0; i < line->count; i++) {
            if (i < line->count - rows[name].known) {
                json_write_string(out, NULL, NULL);
            } else {
                json_write_integer(out, NULL, rows[name].values[i]);
            }
        }
        json_close_array(out);
    }
    json_close_object(out);
}

static void hear_building(world *w, const notice *n)
{
    count_building(w, n->subject);
}

static bool restore_counts(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        count_building(w, id);
    }
    return true;
}

const mechanism statistics_mechanism = {
    .sections = LIST(section, &chronicle_section, &statistic_section),
    .tables = LIST(table, &timeline_table, &series_table, &finished_table, &counted_table),
    .conditions = LIST(condition_kind, &measure_condition),
    .listeners = LISTENERS({&topic_hour, take_sample}, {&topic_building_changed, hear_building},
                           {&topic_removing, hear_building}),
    .restore = restore_counts,
};
