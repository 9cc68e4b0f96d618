// Reading and combining conditions. The kinds live with the state that they ask about.
#include "world/conditions.h"

#include "world/creature.h"

const char *const relative_words[] = {"self", "home", "workplace", "inside", "town", NULL};

const char *const comparison_words[] = {
    "EQUAL_TO", "GREATER_THAN", "LESS_THAN", "GREATER_THAN_OR_EQUAL_TO", "LESS_THAN_OR_EQUAL_TO",
    NULL,
};

entity *entity_relative(const world *w, const entity *from, int32_t which)
{
    if (which == RELATIVE_SELF || which == RELATIVE_TOWN) {
        return entity_get(w, which == RELATIVE_SELF ? from->id : TOWN_ID);
    }
    if (id_kind(from->id) != ENTITY_CREATURE) {
        return NULL;
    }
    // Not looked up again, so that a question can be put to a changed copy.
    const creature *c = (const creature *)from;
    return entity_get(w, which == RELATIVE_HOME     ? c->home
                         : which == RELATIVE_INSIDE ? c->inside
                                                    : c->workplace);
}

static bool condition_holds(const world *w, const entity *from, const condition *c, reasons *why)
{
    if (c->of == RELATIVE_SELF) {
        return c->kind->holds(w, from, c, why);
    }
    const entity *subject = entity_relative(w, from, c->of);
    if (!subject) {
        return REFUSE(why, c->of == RELATIVE_INSIDE ? WHY_OUTDOORS : WHY_HAS_NO_PLACE,
                      relative_words[c->of]);
    }
    SAY(why, (reason_code)(WHY_IN_HOME + c->of - RELATIVE_HOME));
    bool holds = c->kind->holds(w, subject, c, why);
    SAY_END(why);
    return holds;
}

bool conditions_hold(const world *w, const entity *subject, condition_list all, reasons *why)
{
    for (int32_t i = 0; i < all.count; i++) {
        if (!condition_holds(w, subject, &all.items[i], NULL)) {
            return why && condition_holds(w, subject, &all.items[i], why);
        }
    }
    return true;
}

void conditions_watch(const rules *r, condition_list all)
{
    for (int32_t i = 0; i < all.count; i++) {
        if (all.items[i].kind->watch) {
            all.items[i].kind->watch(r, &all.items[i]);
        }
    }
}

// Looks for a member whose answer is `decisive`. That one is the reason; without one, all are.
static bool any_answers(const world *w, const entity *subject, const condition *group,
                        bool decisive, reasons *why)
{
    const condition_list *members = group->parameters;
    for (int32_t i = 0; i < members->count; i++) {
        if (condition_holds(w, subject, &members->items[i], NULL) == decisive) {
            return !why || condition_holds(w, subject, &members->items[i], why) == decisive;
        }
    }
    SAY(why, WHY_ALL_OF);
    for (int32_t i = 0; why && i < members->count; i++) {
        condition_holds(w, subject, &members->items[i], why);
    }
    SAY_END(why);
    return false;
}

static bool any_holds(const world *w, const entity *subject, const condition *c, reasons *why)
{
    return any_answers(w, subject, c, true, why);
}

static bool one_fails(const world *w, const entity *subject, const condition *c, reasons *why)
{
    return any_answers(w, subject, c, false, why);
}

static bool all_hold(const world *w, const entity *subject, const condition *c, reasons *why)
{
    return !one_fails(w, subject, c, why);
}

static void watch_members(const rules *r, const condition *group)
{
    conditions_watch(r, *(const condition_list *)group->parameters);
}

#define GROUP_KIND(word, test)                                                                     \
    {                                                                                              \
        .name = (word), .holds = (test), .watch = watch_members,                                   \
        .shape =                                                                                   \
            SHAPE(condition_list,                                                                  \
                  {.name = (word), .type = KEY_CUSTOM, .read = read_conditions, .required = true}) \
    }

static const condition_kind group_kinds[] = {
    GROUP_KIND("not", one_fails),
    GROUP_KIND("any", any_holds),
    GROUP_KIND("all", all_hold),
};

bool condition_is_personal(const condition *c)
{
    bool is_group = c->kind->watch == watch_members;
    bool personal = !is_group && !c->kind->impersonal;
    const condition_list *members = c->parameters;
    for (int32_t i = 0; is_group && i < members->count; i++) {
        personal |= condition_is_personal(&members->items[i]);
    }
    return personal && c->of != RELATIVE_TOWN && c->of != RELATIVE_WORKPLACE;
}

static const condition_kind *find_kind(reader *r, const json *object)
{
    const json *type = thorp_json_get(object, "type");
    for (int32_t i = 0; !type && i < COUNT_OF(group_kinds); i++) {
        if (thorp_json_get(object, group_kinds[i].name)) {
            return &group_kinds[i];
        }
    }
    if (object->type != THORP_JSON_OBJECT || (type && type->type != THORP_JSON_STRING)) {
        diagnostics_error(r->report, type ? type : object, "bad-value",
                          "a condition is an object whose \"type\" is a name, such as \"NEED\"");
        return NULL;
    }
    const catalog *c = r->rules->context;
    suggestion nearest = {.wrong = type ? type->text : "NEED"};
    for (int32_t i = 0; i < c->host_conditions.count; i++) {
        if (same_word(c->host_conditions.items[i]->name, nearest.wrong)) {
            if (!r->rules->finished) {
                ((rules *)r->rules)->asks_host = true;
            }
            return c->host_conditions.items[i];
        }
        suggestion_offer(&nearest, c->host_conditions.items[i]->name);
    }
    const condition_kind *kind = CATALOG_FIND(c, conditions, &nearest);
    if (!kind) {
        diagnostics_unknown(r->report, type, "unknown-condition", "condition", &nearest);
    }
    return kind;
}

const shape *const condition_common_shape =
    SHAPE(condition, {.name = "type", .type = KEY_IGNORED},
          KEY(condition, of, KEY_WORD, .words = relative_words));

static bool read_condition(reader *r, const json *object, condition *out)
{
    out->source = object;
    out->kind = find_kind(r, object);
    if (!out->kind || !out->kind->shape) {
        return out->kind != NULL;
    }
    void *parameters = arena_alloc(r->arena, 1, out->kind->shape->size);
    out->parameters = parameters;
    return parameters &&
           shape_read_parts(r, (const shape *[]){condition_common_shape, out->kind->shape},
                            (void *[]){out, parameters}, 2, object);
}

void read_conditions(reader *r, const json *value, void *out)
{
    json written = json_as_list(value);
    condition *items = arena_alloc(r->arena, (size_t)written.count, sizeof *items);
    int32_t count = 0;
    for (int32_t i = 0; items && i < written.count; i++) {
        items[count] = (condition){0};
        count += read_condition(r, &written.items[i], &items[count]);
    }
    *(condition_list *)out = (condition_list){items, count};
}

const char *const comparison_phrases[] = {"exactly", "above", "below", "at least", "at most"};

void say_comparison(reason_code what, const char *name, int64_t value, int32_t how, int64_t bound,
                    int64_t scale, reasons *why)
{
    int64_t blur = scale > 100 ? scale / 100 : 1;
    int64_t shown = value / blur * blur == bound ? value : value / blur * blur;
    reason_add(why,
               compare(value, how, bound) ? WHY_COMPARES : (reason_code)(WHY_NOT_EXACTLY + how),
               (const reason_value[]){{.number = shown, .scale = scale},
                                      {.number = bound, .scale = scale},
                                      {.text = comparison_phrases[how]}});
    SAY(why, what, name);
    SAY_END(why);
}

const shape modifier_shape = {
    .size = sizeof(modifier),
    .keys =
        (const key[]){KEY_CONDITIONS(modifier, when),
                      KEY(modifier, percent, KEY_NUMBER, .min = 1, .max = 10000, .required = true),
                      {0}},
};

int32_t modifiers_percent(const world *w, const entity *subject, modifier_list all)
{
    int32_t percent = 100;
    for (int32_t i = 0; i < all.count; i++) {
        if (conditions_hold(w, subject, all.items[i].when, NULL)) {
            percent = clamp_i32((int64_t)percent * all.items[i].percent / 100, 1, 100000);
        }
    }
    return percent;
}
