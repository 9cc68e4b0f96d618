#include "kernel/command.h"

#include "kernel/labels.h"

void read_target(reader *r, const json *value, void *out)
{
    const world *w = r->context;
    target *t = out;
    int64_t number = thorp_json_scaled(value, 1, 0);
    t->spelling = value->text;
    if (value->type == THORP_JSON_STRING) {
        t->id = label_target(w, value->text);
        if (!label_exists(w, value->text)) {
            suggestion nearest = {.wrong = value->text};
            labels_suggest(w, &nearest);
            diagnostics_unknown(r->report, value, "unknown-name", "id", &nearest);
        }
    } else if (number > 0 && number < (int64_t)GENERATION_LIMIT << 32 &&
               thorp_json_scaled(value, 1000, 0) == number * 1000) {
        t->id = (entity_id)number;
    } else {
        diagnostics_error(r->report, value, "bad-value",
                          "expected the id of an entity: its name in quotes, or its number");
    }
}

const shape target_shape = {
    .size = sizeof(target),
    .keys =
        (const key[]){{.name = "target", .type = KEY_CUSTOM, .read = read_target, .required = true},
                      {0}},
};

bool target_check(const world *w, target t, uint32_t kinds, reasons *why)
{
    if (!entity_get(w, t.id)) {
        return REFUSE(why, t.id ? WHY_ID_GONE : WHY_ID_NOT_MADE, t.spelling);
    }
    if (kinds >> id_kind(t.id) & 1U) {
        return true;
    }
    SAY(why, WHY_WRONG_TARGET, t.spelling, entity_noun(id_kind(t.id)));
    for (uint32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        if (kinds >> kind & 1U) {
            SAY(why, WHY_ENTITY, entity_noun((entity_kind)kind));
        }
    }
    SAY_END(why);
    return false;
}
