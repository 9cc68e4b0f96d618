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

bool target_check(const world *w, target t, uint32_t kinds, text *why)
{
    if (!entity_get(w, t.id)) {
        text_format(why, "\"%s\" %s", t.spelling, t.id ? "is gone" : "does not exist yet");
        return false;
    }
    if (kinds >> id_kind(t.id) & 1U) {
        return true;
    }
    text_format(why, "\"%s\" is a %s, not", t.spelling, entity_noun(id_kind(t.id)));
    const char *joint = "";
    for (uint32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        if (kinds >> kind & 1U) {
            text_format(why, "%s a %s", joint, entity_noun((entity_kind)kind));
            joint = " or";
        }
    }
    return false;
}
