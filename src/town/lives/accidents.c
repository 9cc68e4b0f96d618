// Accidents: a bout of work, or a birth, may injure or kill.
#include "mind/mind.h"
#include "town/lives/lives.h"
#include "world/board.h"
#include "world/items.h"

typedef struct accident_def {
    int32_t turned_on_by;
    name_list jobs;
    bool births;
    int32_t one_in;
    modifier_list modifiers; // of the odds
    int32_t fatal_percent, cause;
    const life_effects *injury;
} accident_def;

static const section accident_section = {
    .name = "accidents",
    .noun = "accident",
    .shape =
        SHAPE(accident_def,
              KEY_AS("switch", accident_def, turned_on_by, KEY_NAME, .section = &switch_section),
              KEY(accident_def, jobs, KEY_NAMES, .section = &job_section),
              KEY(accident_def, births, KEY_BOOL),
              KEY(accident_def, one_in, KEY_NUMBER, .min = 1, .max = 10000000, .required = true),
              KEY_MODIFIERS(accident_def, modifiers),
              KEY(accident_def, fatal_percent, KEY_NUMBER, .max = 100),
              KEY(accident_def, cause, KEY_NAME, .section = &cause_section, .required = true),
              KEY_EFFECTS(accident_def, injury)),
};

// It strikes a tick later, so that nobody is removed while others are still hearing of its work.
typedef struct mishap {
    int32_t accident, strikes_at;
} mishap;

static const timer mishap_timer;

static const table mishap_table = {
    .name = "mishap",
    .on = ON(CREATURE),
    .size = sizeof(mishap),
    .fields = FIELDS(FIELD(mishap, accident, FIELD_NAME, .section = &accident_section),
                     FIELD(mishap, strikes_at, FIELD_TIMER, .timer = &mishap_timer)),
};

static void strike(world *w, entity_id id)
{
    creature *c = creature_get(w, id);
    mishap *m = part_of(w, &mishap_table, id);
    int32_t accident = m->accident;
    const accident_def *def = rules_def(w->rules, &accident_section, accident);
    m->accident = 0;
    if (!accident) {
        return;
    }
    world_emit(w, (thorp_event){.type = "accident",
                                .name = rules_name(w->rules, &accident_section, accident),
                                .subject = id,
                                .at = entity_position(w, id)});
    dice d = world_dice(w, id, "injury");
    if (dice_below(&d, 100) < def->fatal_percent) {
        creature_die(w, c, def->cause);
    } else {
        mind_interrupt(w, c);
        person_affect(w, c, def->injury);
    }
}

static const timer mishap_timer = {.wake = strike};

// A job type of 0 stands for giving birth.
static void run_risk(world *w, entity_id id, int32_t job_type)
{
    const creature *c = creature_get(w, id);
    for (int32_t accident = rules_count(w->rules, &accident_section); c && accident > 0;
         accident--) {
        const accident_def *def = rules_def(w->rules, &accident_section, accident);
        if (!(job_type ? name_list_has(def->jobs, job_type) : def->births) ||
            !switch_is_on(w, def->turned_on_by)) {
            continue;
        }
        dice d = world_dice(w, id, rules_name(w->rules, &accident_section, accident));
        if (dice_below(&d, def->one_in * 100) < modifiers_percent(w, &c->head, def->modifiers)) {
            ((mishap *)part_of(w, &mishap_table, id))->accident = accident;
            timer_start(w, &mishap_timer, id, 1);
        }
    }
}

static void hear_worked(world *w, const notice *n)
{
    run_risk(w, n->subject, n->name);
}

static void hear_born(world *w, const notice *n)
{
    run_risk(w, n->other, 0);
}

const mechanism accident_mechanism = {
    .sections = LIST(section, &accident_section),
    .tables = LIST(table, &mishap_table),
    .listeners = LISTENERS({&topic_worked, hear_worked}, {&topic_born, hear_born}),
};
