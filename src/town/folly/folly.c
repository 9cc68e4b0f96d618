// Counting and reporting follies, and the oracle's judgements of walks.
#include "town/folly/folly.h"

#include "base/json_writer.h"
#include "mind/mind.h"
#include "world/search/oracle.h"

static const char *const kind_names[FOLLY_KINDS] = {
    "detour", "light_load", "idling", "back_and_forth", "danger", "foreseeable_death"};

static const section folly_section = {
    .name = "follies",
    .noun = "folly detector",
    .single = true,
    .shape =
        SHAPE(folly_def,
              KEY(folly_def, detour_percent, KEY_NUMBER, .min = 100, .max = 10000, .fallback = 125),
              KEY(folly_def, near, KEY_NUMBER, .min = 1, .max = 256, .fallback = 8),
              KEY(folly_def, light_percent, KEY_NUMBER, .max = 100, .fallback = 25),
              KEY(folly_def, memory_hours, KEY_HOURS, .max = 10000, .fallback = 12000),
              KEY(folly_def, danger_hours, KEY_HOURS, .max = 10000, .fallback = 1000),
              KEY(folly_def, counts_errands, KEY_BOOL)),
};

typedef struct folly_counts {
    int64_t of[FOLLY_KINDS];
    int64_t errands, long_errands;
} folly_counts;

const folly_def *folly_def_of(const world *w)
{
    return rules_def(w->rules, &folly_section, 1);
}

// To bring the path tables up to date here would show later wake-ups an edit sooner.
bool folly_seeker(world *w, const creature *c, seeker *out)
{
    if (!oracle_watches(w, c) || w->map.edited || !planner_seeker(w, c, out)) {
        return false;
    }
    out->is_judged = false;
    return true;
}

void folly_report(world *w, folly_kind kind, const creature *c, entity_id other, reasons *why)
{
    ((folly_counts *)world_cache(w, &folly_mechanism))->of[kind]++;
    world_emit_explained(w,
                         (thorp_event){.type = "folly",
                                       .name = kind_names[kind],
                                       .subject = c->id,
                                       .other = other,
                                       .at = entity_position(w, c->id)},
                         why);
}

static void hear_judged(world *w, const notice *n)
{
    folly_counts *counts = world_cache(w, &folly_mechanism);
    const folly_def *def = folly_def_of(w);
    bool is_long = (int64_t)n->name * 100 > (int64_t)n->amount * def->detour_percent;
    counts->errands++;
    counts->long_errands += is_long;
    if (is_long && n->name - n->amount > def->near * STRAIGHT_STEP) {
        reasons why = reasons_begin(&w->heap);
        SAY(&why, WHY_FOLLY_DETOUR, n->name / STRAIGHT_STEP, ((cell){n->area.x, n->area.y}),
            n->amount / STRAIGHT_STEP);
        folly_report(w, FOLLY_DETOUR, creature_get(w, n->subject), n->other, &why);
    }
}

static void summarise_follies(const world *w, text *out)
{
    const folly_counts *counts = world_cache(w, &folly_mechanism);
    int64_t total = 0;
    if (!w->watching) {
        return;
    }
    json_open_object(out, "follies");
    for (int32_t kind = 0; kind < FOLLY_KINDS; kind++) {
        json_write_integer(out, kind_names[kind], counts->of[kind]);
        total += counts->of[kind];
    }
    json_write_integer(out, "total", total);
    json_close_object(out);
    if (!folly_def_of(w)->counts_errands) {
        return;
    }
    json_open_object(out, "errands");
    json_write_integer(out, "judged", counts->errands);
    json_write_integer(out, "long", counts->long_errands);
    json_close_object(out);
}

const mechanism folly_mechanism = {
    .sections = LIST(section, &folly_section),
    .listeners = LISTENERS({&topic_judged, hear_judged}),
    .cache_size = sizeof(folly_counts),
    .summarise = summarise_follies,
};
