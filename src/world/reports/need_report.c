// Needs as scenarios, commands, conditions and summaries see them.
#include "base/json_writer.h"
#include "world/items.h"
#include "world/needs.h"

enum {
    SHOWN_SCALE = 1000
};

static bool need_compares(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const need_question *q = c->parameters;
    int32_t value = need_value_of(w, subject->id, q->need);
    if (!why) {
        return need_answers(q, value);
    }
    const char *name = rules_name(w->rules, &need_section, q->need);
    return value < 0 ? REFUSE(why, WHY_HAS_NO_NEED, name)
                     : compare_and_say(WHY_NEED, name, value, q->how, q->value, NEED_POINT, why);
}

// Past the limit a threshold is still noticed, at the next hourly review.
static void watch_value(need_def *def, int32_t value)
{
    for (int32_t i = 0; i < def->watched_count; i++) {
        if (def->watched[i] == value) {
            return;
        }
    }
    if (value >= 0 && def->watched_count < NEED_MOST_WATCHED) {
        def->watched[def->watched_count++] = value;
    }
}

static void watch_need(const rules *r, const condition *c)
{
    const need_question *q = c->parameters;
    need_def *def = rules_edit(r, &need_section, q->need);
    if (q->how != LESS_THAN && q->how != GREATER_THAN_OR_EQUAL_TO) {
        watch_value(def, q->value);
    }
    if (q->how != GREATER_THAN && q->how != LESS_THAN_OR_EQUAL_TO) {
        watch_value(def, q->value - 1);
    }
}

const condition_kind need_condition = {
    .name = "NEED",
    .shape = SHAPE(need_question,
                   KEY(need_question, need, KEY_NAME, .section = &need_section, .required = true),
                   KEY_OPERATOR(need_question, how),
                   KEY(need_question, value, KEY_NUMBER, .min = -1000, .max = 1000,
                       .scale = NEED_POINT, .required = true)),
    .holds = need_compares,
    .watch = watch_need,
};

typedef struct need_args {
    target target;
    int32_t need, value;
    amount_list needs;
} need_args;

static bool check_set_need(const world *w, const void *args, reasons *why)
{
    const need_args *set = args;
    if (!target_check(w, set->target, ON(CREATURE), why)) {
        return false;
    }
    return creature_has_need(w, creature_get(w, set->target.id), set->need) ||
           REFUSE(why, WHY_TARGET_HAS_NO_NEED, set->target.spelling,
                  rules_name(w->rules, &need_section, set->need));
}

static entity_id run_set_need(world *w, const void *args)
{
    const need_args *set = args;
    need_set(w, creature_get(w, set->target.id), set->need, set->value);
    return 0;
}

static const command_kind set_need_command = {
    .name = "set_need",
    .at_once = true,
    .shape =
        SHAPE(need_args, KEY_TARGET(need_args, target, true),
              KEY(need_args, need, KEY_NAME, .section = &need_section, .required = true),
              KEY(need_args, value, KEY_NUMBER, .max = 100, .scale = NEED_POINT, .required = true)),
    .check = check_set_need,
    .run = run_set_need,
};

static void require_needs_of_kind(reader *r, const json *object, void *out)
{
    amount_list needs = ((const need_args *)out)->needs;
    const char *named = thorp_json_text(thorp_json_get(object, "kind"));
    int32_t kind = named ? rules_find(r->rules, &kind_section, named)
                         : min_i32(1, rules_count(r->rules, &kind_section));
    const kind_def *def = rules_def(r->rules, &kind_section, kind);
    for (int32_t i = 0; r->strict && kind && i < needs.count; i++) {
        if (!name_list_has(def->needs, needs.items[i].name)) {
            diagnostics_error(r->report, thorp_json_get(object, "needs"), "bad-value",
                              "a %s has no need %s", rules_name(r->rules, &kind_section, kind),
                              rules_name(r->rules, &need_section, needs.items[i].name));
        }
    }
}

static void apply_needs(world *w, entity_id id, const void *keys)
{
    amount_list needs = ((const need_args *)keys)->needs;
    for (int32_t i = 0; i < needs.count; i++) {
        need_set(w, creature_get(w, id), needs.items[i].name, needs.items[i].value);
    }
}

static void write_need(const world *w, text *out, int32_t need, int64_t value)
{
    json_write_decimal(out, rules_name(w->rules, &need_section, need),
                       value / (NEED_POINT / SHOWN_SCALE), SHOWN_SCALE);
}

static void describe_needs(const world *w, entity_id id, text *out)
{
    const creature *c = creature_get(w, id);
    if (!c) {
        return;
    }
    json_open_object(out, "needs");
    for (int32_t need = 1; need <= rules_count(w->rules, &need_section); need++) {
        if (creature_has_need(w, c, need)) {
            write_need(w, out, need, need_value(w, c, need));
        }
    }
    json_close_object(out);
}

static void summarise_needs(const world *w, text *out)
{
    json_open_object(out, "mean_needs");
    for (int32_t need = 1; need <= rules_count(w->rules, &need_section); need++) {
        int64_t sum = 0;
        int32_t count = 0;
        FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
            const creature *c = creature_get(w, id);
            if (creature_is_townsfolk(w, c) && creature_has_need(w, c, need)) {
                sum += need_value(w, c, need);
                count++;
            }
        }
        write_need(w, out, need, sum / max_i32(count, 1));
    }
    json_close_object(out);
}

const mechanism need_report_mechanism = {
    .commands = LIST(command_kind, &set_need_command),
    .conditions = LIST(condition_kind, &need_condition),
    .creature_keys = {SHAPE_FINISHED(need_args, require_needs_of_kind,
                                     KEY(need_args, needs, KEY_AMOUNTS, .section = &need_section,
                                         .max = 100, .scale = NEED_POINT)),
                      .apply = apply_needs},
    .describe = describe_needs,
    .survey = summarise_needs,
};
