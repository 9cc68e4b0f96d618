#include "mind/death.h"

#include "base/json_writer.h"
#include "kernel/labels.h"
#include "mind/mind.h"
#include "reasons/telling.h"

#include <string.h>

enum {
    DEATHS_KEPT = 128
};

typedef struct death {
    ENTITY_HEAD;
    entity_id who;
    int32_t kind, cause, tick;
    decision recent[RECENT_DECISIONS];
    // Why its pressing goals could not save it, since the town that would say so passes: a reason
    // in
    // JSON, which has content by name.
    blob last_reasons;
    blob name;
    int32_t age;
    bool female;
} death;

typedef struct memorial {
    int32_t next;
    entity_id unlabelled[DEATHS_KEPT];
} memorial;

static const relation deaths_by_creature = {.name = "deaths by creature"};

static const table death_table = {
    .name = "death",
    .on = ON(DEATH),
    .main = true,
    .size = sizeof(death),
    .fields = FIELDS(
        FIELD(death, who, FIELD_ID), FIELD(death, kind, FIELD_NAME, .section = &kind_section),
        FIELD(death, cause, FIELD_NAME, .section = &cause_section), FIELD(death, tick, FIELD_TICK),
        FIELD_ARRAY(death, recent, FIELD_RECORD, .fields = decision_fields),
        FIELD(death, last_reasons, FIELD_BLOB), FIELD(death, name, FIELD_BLOB),
        FIELD(death, age, FIELD_NUMBER, .max = NUMBER_LIMIT), FIELD(death, female, FIELD_BOOL)),
};

static const table memorial_table = {
    .name = "memorial",
    .on = ON(TOWN),
    .size = sizeof(memorial),
    .fields = FIELDS(FIELD(memorial, next, FIELD_NUMBER, .max = DEATHS_KEPT - 1),
                     FIELD_ARRAY(memorial, unlabelled, FIELD_ID)),
};

static void forget_oldest(world *w, entity_id newest)
{
    memorial *m = part_of(w, &memorial_table, TOWN_ID);
    const death *oldest = entity_as(w, ENTITY_DEATH, m->unlabelled[m->next]);
    if (oldest && oldest->id != newest) {
        link_remove(w, &deaths_by_creature, oldest->who, oldest->id);
        entity_remove(w, oldest->id);
    }
    m->unlabelled[m->next] = newest;
    m->next = (m->next + 1) % DEATHS_KEPT;
}

static void remember(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    bool labelled = label_of(w, c->id) != NULL;
    thorp_nav_search *paths = labelled || creature_is_townsfolk(w, c) ? planner_paths(w) : NULL;
    death *d = paths ? entity_create(w, ENTITY_DEATH, entity_position(w, c->id)) : NULL;
    if (!d) {
        return;
    }
    d->who = c->id;
    d->kind = c->kind;
    d->cause = n->name;
    d->tick = w->tick;
    thorp_entity shown = entity_present(w, &c->head);
    d->age = shown.age;
    d->female = shown.female != 0;
    blob_set(w, &d->name, shown.name, shown.name ? strlen(shown.name) : 0);
    memcpy(d->recent, mind_of(w, c)->recent, sizeof d->recent);
    reasons why = reasons_begin(&w->heap);
    seeker s = seeker_for(w, c, paths);
    mind_say_urgent_goals(&s, &why);
    blob_set(w, &d->last_reasons, why.json.data, why.json.length);
    reasons_forget(&why);
    link_add(w, &deaths_by_creature, d->who, d->id);
    if (!labelled) {
        forget_oldest(w, d->id);
    }
}

static const death *death_of(const world *w, entity_id who)
{
    return entity_as(w, ENTITY_DEATH, link_next(w, &deaths_by_creature, who, 0));
}

bool death_is_remembered(const world *w, entity_id who)
{
    return death_of(w, who) != NULL;
}

bool death_write(const world *w, entity_id who, bool with_reasons, text *out)
{
    const death *d = death_of(w, who);
    if (!d) {
        return false;
    }
    json_write_string(out, "kind", rules_name(w->rules, &kind_section, d->kind));
    json_write_cell(out, "at", d->at);
    json_write_string(out, "cause", rules_name(w->rules, &cause_section, d->cause));
    json_write_integer(out, "died_at", d->tick);
    if (d->name.bytes) {
        json_write_string(out, "name", d->name.bytes);
        json_write_integer(out, "age", d->age);
        json_write_string(out, "sex", d->female ? "female" : "male");
    }
    if (with_reasons) {
        reason_write_kept(w->rules, d->last_reasons.bytes, out);
        mind_write_decisions(w, d->recent, out);
    }
    return true;
}

static void list_recent_deaths(const world *w, text *out)
{
    const memorial *m = part_of(w, &memorial_table, TOWN_ID);
    json_open_array(out, "recent_deaths");
    for (int32_t back = 1; back <= RECENT_DECISIONS; back++) {
        const death *d =
            entity_as(w, ENTITY_DEATH, m->unlabelled[(m->next + DEATHS_KEPT - back) % DEATHS_KEPT]);
        if (d) {
            json_write_integer(out, NULL, (int64_t)d->who);
        }
    }
    json_close_array(out);
}

static bool restore_deaths(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_DEATH, id) {
        link_add(w, &deaths_by_creature, ((const death *)entity_as(w, ENTITY_DEATH, id))->who, id);
    }
    return true;
}

const mechanism death_mechanism = {
    .tables = LIST(table, &death_table, &memorial_table),
    .listeners = LISTENERS({&topic_dying, remember}),
    .restore = restore_deaths,
    .summarise = list_recent_deaths,
};
