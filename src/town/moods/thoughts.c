// Thoughts. A memory comes of something that happened, and lasts for some hours. Any other thought
// counts while its conditions hold.
#include "town/moods/moods.h"

#include "base/json_writer.h"
#include "town/combat/combat.h"
#include "world/board.h"
#include "world/items.h"
#include "world/needs.h"

#include <string.h>

enum {
    MOST_STACKS = 100
};

enum {
    WHOM_SUBJECT,
    WHOM_OTHER,
    WHOM_WITNESSES,
};

static const char *const whom_words[] = {"subject", "other", "witnesses", NULL};

typedef struct trigger_def {
    const char *type, *name;
    int32_t whom, radius;
    name_list kinds; // of the subject
} trigger_def;

typedef struct thought_def {
    int32_t mood, hours, stacks;
    condition_list when;
    const trigger_def *event;
    name_list goals, jobs, items;
} thought_def;

static void check_thought(reader *r, const json *object, void *out)
{
    const thought_def *def = out;
    if (!def->hours && (def->event || def->goals.count || def->jobs.count || def->items.count ||
                        !def->when.count)) {
        diagnostics_error(
            r->report, object, "missing-key",
            "a thought needs \"hours\", for which it is remembered, unless it has \"when\" alone");
    } else if (def->event && event_depends_on_host(def->event->type)) {
        diagnostics_error(r->report, thorp_json_get(object, "event"), "bad-value",
                          "\"%s\" events depend on the host, so no thought can come of them",
                          def->event->type);
    }
}

const section thought_section = {
    .name = "thoughts",
    .noun = "thought",
    .shape = SHAPE_FINISHED(
        thought_def, check_thought,
        KEY(thought_def, mood, KEY_NUMBER, .min = -100, .max = 100, .required = true),
        KEY(thought_def, hours, KEY_HOURS, .max = 100000),
        KEY(thought_def, stacks, KEY_NUMBER, .min = 1, .max = MOST_STACKS, .fallback = 1),
        KEY_CONDITIONS(thought_def, when),
        KEY(thought_def, event, KEY_OBJECT,
            .shape = SHAPE(trigger_def, KEY(trigger_def, type, KEY_TEXT, .required = true),
                           KEY(trigger_def, name, KEY_TEXT),
                           KEY(trigger_def, whom, KEY_WORD, .words = whom_words),
                           KEY(trigger_def, radius, KEY_NUMBER, .min = 1, .max = FARTHEST_SIGHT,
                               .fallback = 8),
                           KEY(trigger_def, kinds, KEY_NAMES, .section = &kind_section))),
        KEY(thought_def, goals, KEY_NAMES, .section = &goal_section),
        KEY(thought_def, jobs, KEY_NAMES, .section = &job_section),
        KEY(thought_def, items, KEY_NAMES, .section = &item_section)),
};

typedef struct memory {
    int32_t until;
    int32_t stacks;
} memory;

static const table memory_table = {
    .name = "memories",
    .on = ON(SHEET),
    .keyed_by = &thought_section,
    .size = sizeof(memory),
    .fields = FIELDS(FIELD(memory, until, FIELD_TICK),
                     FIELD(memory, stacks, FIELD_NUMBER, .max = MOST_STACKS)),
};

static const thought_def *thought_def_of(const world *w, int32_t thought)
{
    return rules_def(w->rules, &thought_section, thought);
}

static int32_t thought_count(const world *w)
{
    return rules_count(w->rules, &thought_section);
}

static int32_t stacks_of(const world *w, const creature *c, const memory *all, int32_t thought)
{
    const thought_def *def = thought_def_of(w, thought);
    if (!def->hours) {
        return conditions_hold(w, &c->head, def->when, NULL);
    }
    return all && all[thought].until > w->tick ? min_i32(all[thought].stacks, def->stacks) : 0;
}

int32_t thoughts_total(const world *w, const creature *c)
{
    const memory *all = sheet_part(w, &memory_table, c->id);
    int32_t total = 0;
    for (int32_t thought = thought_count(w); thought > 0; thought--) {
        total += stacks_of(w, c, all, thought) * thought_def_of(w, thought)->mood;
    }
    return total;
}

void thought_remember(world *w, const creature *c, int32_t thought)
{
    const thought_def *def = thought_def_of(w, thought);
    memory *all = def->hours && creature_has_moods(w, c) ? sheet_edit(w, &memory_table, c) : NULL;
    if (all) {
        all[thought] = (memory){tick_after(w, def->hours),
                                min_i32(stacks_of(w, c, all, thought) + 1, def->stacks)};
        mood_refresh(w, c);
    }
}

void thoughts_write(const world *w, const creature *c, text *out)
{
    const memory *all = sheet_part(w, &memory_table, c->id);
    json_open_array(out, "thoughts");
    for (int32_t thought = 1; thought <= thought_count(w); thought++) {
        int32_t stacks = stacks_of(w, c, all, thought);
        if (stacks > 0) {
            json_open_object(out, NULL);
            json_write_string(out, "thought", rules_name(w->rules, &thought_section, thought));
            json_write_integer(out, "mood", (int64_t)stacks * thought_def_of(w, thought)->mood);
            if (thought_def_of(w, thought)->hours) {
                json_write_integer(out, "until", all[thought].until);
            }
            json_close_object(out);
        }
    }
    json_close_array(out);
}

static void befall(world *w, entity_id id, int32_t thought)
{
    const creature *c = creature_get(w, id);
    if (creature_has_moods(w, c) &&
        conditions_hold(w, &c->head, thought_def_of(w, thought)->when, NULL)) {
        thought_remember(w, c, thought);
    }
}

static void hear_goal_ended(world *w, const notice *n)
{
    for (int32_t thought = thought_count(w); n->amount == GOAL_DONE && thought > 0; thought--) {
        if (name_list_has(thought_def_of(w, thought)->goals, n->name)) {
            befall(w, n->subject, thought);
        }
    }
}

static void hear_worked(world *w, const notice *n)
{
    for (int32_t thought = thought_count(w); thought > 0; thought--) {
        if (name_list_has(thought_def_of(w, thought)->jobs, n->name)) {
            befall(w, n->subject, thought);
        }
    }
}

static void hear_consumed(world *w, const notice *n)
{
    for (int32_t thought = thought_count(w); thought > 0; thought--) {
        name_list items = thought_def_of(w, thought)->items;
        for (int32_t i = 0; i < items.count; i++) {
            if (item_matches(w, n->name, items.items[i])) {
                befall(w, n->subject, thought);
                break;
            }
        }
    }
}

static bool is_triggered(const world *w, const trigger_def *trigger, const thorp_event *event)
{
    if (!trigger || strcmp(trigger->type, event->type) != 0) {
        return false;
    }
    const creature *subject = creature_get(w, event->subject);
    return (!trigger->name || (event->name && strcmp(trigger->name, event->name) == 0)) &&
           (!trigger->kinds.count || (subject && name_list_has(trigger->kinds, subject->kind)));
}

static void tell_witnesses(world *w, const thorp_event *event, int32_t thought)
{
    id_list near = {0};
    creatures_within(w, rect_grown(rect_of(event->at), thought_def_of(w, thought)->event->radius),
                     &near);
    for (int32_t i = 0; i < near.count; i++) {
        if (near.items[i] != event->subject &&
            sight_is_clear(w, entity_position(w, near.items[i]), event->at)) {
            befall(w, near.items[i], thought);
        }
    }
    heap_free(&w->heap, near.items);
}

static void hear_event(world *w, const notice *n)
{
    (void)n;
    thorp_event event = w->events.items[w->events.count - 1];
    for (int32_t thought = thought_count(w); thought > 0; thought--) {
        const trigger_def *trigger = thought_def_of(w, thought)->event;
        if (!is_triggered(w, trigger, &event)) {
            continue;
        }
        if (trigger->whom != WHOM_WITNESSES) {
            befall(w, trigger->whom == WHOM_SUBJECT ? event.subject : event.other, thought);
        } else if (map_contains(&w->map, event.at)) {
            tell_witnesses(w, &event, thought);
        }
    }
}

static outcome think(world *w, creature *c, const action *a, const plan *p)
{
    (void)p;
    befall(w, c->id, *(const int32_t *)a->parameters);
    return ACTION_PASS;
}

static const action_kind remember_action = {
    .name = "remember",
    .instant = true,
    .shape =
        SHAPE(int32_t,
              {.name = "thought", .type = KEY_NAME, .section = &thought_section, .required = true}),
    .start = think,
};

typedef struct thought_args {
    target target;
    int32_t thought;
} thought_args;

static bool check_add_thought(const world *w, const void *args, reasons *why)
{
    const thought_args *given = args;
    if (!target_check(w, given->target, ON(CREATURE), why)) {
        return false;
    }
    const creature *c = creature_get(w, given->target.id);
    if (!creature_has_moods(w, c)) {
        return REFUSE(why, WHY_HAS_NO_MOODS, rules_name(w->rules, &kind_section, c->kind));
    }
    return thought_def_of(w, given->thought)->hours ||
           REFUSE(why, WHY_NOT_A_MEMORY, rules_name(w->rules, &thought_section, given->thought));
}

static entity_id run_add_thought(world *w, const void *args)
{
    const thought_args *given = args;
    thought_remember(w, creature_get(w, given->target.id), given->thought);
    return 0;
}

static const command_kind add_thought_command = {
    .name = "add_thought",
    .shape =
        SHAPE(thought_args, KEY_TARGET(thought_args, target, true),
              KEY(thought_args, thought, KEY_NAME, .section = &thought_section, .required = true)),
    .check = check_add_thought,
    .run = run_add_thought,
};

const mechanism thought_mechanism = {
    .sections = LIST(section, &thought_section),
    .tables = LIST(table, &memory_table),
    .commands = LIST(command_kind, &add_thought_command),
    .actions = LIST(action_kind, &remember_action),
    .listeners = LISTENERS({&topic_goal_ended, hear_goal_ended}, {&topic_worked, hear_worked},
                           {&topic_consumed, hear_consumed}, {&topic_emitted, hear_event}),
};
