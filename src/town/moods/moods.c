// A mood is worked out hourly, and at each new memory. A low one may break.
#include "town/moods/moods.h"

#include "base/json_writer.h"
#include "mind/mind.h"
#include "world/sheet.h"

typedef struct mood_def {
    int32_t base;
    name_list breaks;
} mood_def;

typedef struct break_def {
    int32_t below, percent; // the odds in each hour
    condition_list when;
    int32_t goal, thought;
    int32_t rest_hours; // before it can have any other
} break_def;

static const section break_section = {
    .name = "breaks",
    .noun = "break",
    .shape =
        SHAPE(break_def, KEY(break_def, below, KEY_NUMBER, .min = 1, .max = 100, .required = true),
              KEY(break_def, percent, KEY_NUMBER, .max = 100, .fallback = 5),
              KEY_CONDITIONS(break_def, when),
              KEY(break_def, goal, KEY_NAME, .section = &goal_section, .required = true),
              KEY(break_def, thought, KEY_NAME, .section = &thought_section),
              KEY(break_def, rest_hours, KEY_HOURS, .max = 100000, .fallback = 24000)),
};

typedef struct mood_keys {
    const mood_def *mood;
} mood_keys;

static const section mood_section = {
    .extends = &kind_section,
    .shape = SHAPE(
        mood_keys,
        KEY(mood_keys, mood, KEY_OBJECT,
            .shape = SHAPE(mood_def,
                           KEY(mood_def, base, KEY_NUMBER, .min = 1, .max = 100, .fallback = 50),
                           KEY(mood_def, breaks, KEY_NAMES, .section = &break_section)))),
};

// The value is kept, so that a thought's conditions may ask about it.
typedef struct mood {
    int32_t value;
    int32_t review;
    int32_t steady_until;
} mood;

static const timer review_timer;

static const table mood_table = {
    .name = "mood",
    .on = ON(SHEET),
    .size = sizeof(mood),
    .fields = FIELDS(FIELD(mood, value, FIELD_NUMBER, .max = 100),
                     FIELD(mood, review, FIELD_TIMER, .timer = &review_timer),
                     FIELD(mood, steady_until, FIELD_TICK)),
};

static const mood_def *mood_def_of(const world *w, const creature *c)
{
    return c ? ((const mood_keys *)rules_def(w->rules, &mood_section, c->kind))->mood : NULL;
}

bool creature_has_moods(const world *w, const creature *c)
{
    return mood_def_of(w, c) != NULL;
}

static int32_t mood_of(const world *w, const creature *c)
{
    const mood *kept = sheet_part(w, &mood_table, c->id);
    return kept && kept->value ? kept->value : mood_def_of(w, c)->base;
}

void mood_refresh(world *w, const creature *c)
{
    mood *kept = sheet_edit(w, &mood_table, c);
    if (kept) {
        kept->value = clamp_i32((int64_t)mood_def_of(w, c)->base + thoughts_total(w, c), 1, 100);
    }
}

static void risk_a_break(world *w, creature *c, mood *kept)
{
    name_list breaks = mood_def_of(w, c)->breaks;
    dice d = world_dice(w, c->id, "break");
    for (int32_t i = 0; i < breaks.count; i++) {
        const break_def *def = rules_def(w->rules, &break_section, breaks.items[i]);
        if (kept->value < def->below && dice_below(&d, 100) < def->percent &&
            conditions_hold(w, &c->head, def->when, NULL)) {
            kept->steady_until = tick_after(w, def->rest_hours);
            world_emit(w,
                       (thorp_event){.type = "mental_break",
                                     .name = rules_name(w->rules, &break_section, breaks.items[i]),
                                     .subject = c->id,
                                     .at = entity_position(w, c->id),
                                     .amount = kept->value});
            order_renew(w, c,
                        (order){def->goal, PRIORITY_NEED_NORMAL, tick_after(w, ticks_per_hour(w)),
                                .interrupts = true});
            thought_remember(w, c, def->thought);
            return;
        }
    }
}

static void await_review(world *w, const creature *c)
{
    const sheet *page = creature_has_moods(w, c) ? sheet_for(w, c) : NULL;
    if (page) {
        timer_start(w, &review_timer, page->id,
                    ticks_per_hour(w) - clock_time_of(w, c->id) % ticks_per_hour(w));
    }
}

static void review(world *w, entity_id id)
{
    creature *c = sheet_creature(w, id);
    mood *kept = part_of(w, &mood_table, id);
    if (!creature_has_moods(w, c)) {
        return;
    }
    await_review(w, c);
    mood_refresh(w, c);
    if (kept->steady_until <= w->tick && mind_of(w, c)->priority <= PRIORITY_NEED_NORMAL) {
        risk_a_break(w, c, kept);
    }
}

static const timer review_timer = {.wake = review};

static void hear_created(world *w, const notice *n)
{
    await_review(w, creature_get(w, n->subject));
}

static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        await_review(w, creature_get(w, id));
    }
}

static bool restore_moods(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_SHEET, id) {
        const creature *c = sheet_creature(w, id);
        if (!w->content_changed && creature_has_moods(w, c) &&
            !((const mood *)part_of(w, &mood_table, id))->review) {
            text_format(problem, "the mood of creature %lld will never be looked at again",
                        (long long)c->id);
            return false;
        }
    }
    return true;
}

typedef struct mood_question {
    int32_t how, value;
} mood_question;

static bool mood_compares(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const mood_question *q = c->parameters;
    const creature *who = creature_get(w, subject->id);
    if (!creature_has_moods(w, who)) {
        return REFUSE(why, WHY_HAS_NO_MOOD);
    }
    return compare_and_say(WHY_MOOD, NULL, mood_of(w, who), q->how, q->value, 1, why);
}

static const condition_kind mood_condition = {
    .name = "MOOD",
    .shape = SHAPE(mood_question, KEY_OPERATOR(mood_question, how),
                   KEY(mood_question, value, KEY_NUMBER, .max = 100, .required = true)),
    .holds = mood_compares,
};

static void describe_mood(const world *w, entity_id id, text *out)
{
    const creature *c = creature_get(w, id);
    if (creature_has_moods(w, c)) {
        json_write_integer(out, "mood", mood_of(w, c));
        thoughts_write(w, c, out);
    }
}

static void present_mood(const world *w, thorp_entity *out)
{
    const creature *c = creature_get(w, out->id);
    out->mood = creature_has_moods(w, c) ? mood_of(w, c) : 0;
}

const mechanism mood_mechanism = {
    .sections = LIST(section, &break_section, &mood_section),
    .tables = LIST(table, &mood_table),
    .conditions = LIST(condition_kind, &mood_condition),
    .listeners =
        LISTENERS({&topic_created, hear_created}, {&topic_content_changed, hear_content_changed}),
    .restore = restore_moods,
    .describe = describe_mood,
    .present = present_mood,
};
