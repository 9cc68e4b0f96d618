// Reading actions, and the helpers that several of them share.
#include "mind/action.h"

#include "world/building.h"
#include "world/items.h"

static const action_kind *find_primitive(const reader *r, suggestion *nearest)
{
    const catalog *c = r->rules->context;
    for (int32_t i = 0; i < c->host_actions.count; i++) {
        if (same_word(c->host_actions.items[i]->name, nearest->wrong)) {
            return c->host_actions.items[i];
        }
        suggestion_offer(nearest, c->host_actions.items[i]->name);
    }
    return CATALOG_FIND(c, actions, nearest);
}

const shape *const action_common_shape =
    SHAPE(action, {.name = "do", .type = KEY_IGNORED}, {.name = "name", .type = KEY_IGNORED},
          {.name = "description", .type = KEY_IGNORED},
          KEY(action, animation, KEY_NAME, .section = &animation_section),
          KEY(action, tool, KEY_NAME, .section = &item_section));

static const shape any_keys = {.size = 1, .keys = (const key[]){{0}}, .open = true};

static void read_parameters(reader *r, const action_kind *kind, const json *object, action *out)
{
    const shape *own = kind->shape ? kind->shape : &any_keys;
    void *parameters = arena_alloc(r->arena, 1, own->size);
    if (parameters && shape_read_parts(r, (const shape *[]){action_common_shape, own},
                                       (void *[]){out, parameters}, 2, object)) {
        out->kind = kind;
        out->parameters = parameters;
        out->source = object;
    }
}

void action_read(reader *r, const json *object, action *out)
{
    if (!reader_expect(r, object, THORP_JSON_OBJECT, object->key, "an object")) {
        return;
    }
    const json *primitive = thorp_json_get(object, "do");
    if (!json_is(primitive, THORP_JSON_STRING)) {
        diagnostics_error(r->report, primitive ? primitive : object, "missing-key",
                          "an action needs \"do\" with the name of a primitive, such as \"wait\"");
        return;
    }
    suggestion nearest = {.wrong = primitive->text};
    const action_kind *kind = find_primitive(r, &nearest);
    if (kind) {
        read_parameters(r, kind, object, out);
    } else {
        diagnostics_unknown(r->report, primitive, "unknown-action", "action", &nearest);
    }
}

void action_find(reader *r, const char *name, const json *where, action *out)
{
    int32_t preset = rules_find(r->rules, &action_section, name);
    if (preset) {
        *out = *(const action *)rules_def(r->rules, &action_section, preset);
        return;
    }
    suggestion nearest = {.wrong = name};
    const action_kind *kind = find_primitive(r, &nearest);
    json *nothing = kind ? arena_alloc(r->arena, 1, sizeof *nothing) : NULL;
    if (nothing) {
        *nothing = (json){THORP_JSON_OBJECT, .file = where->file, .line = where->line,
                          .column = where->column};
        read_parameters(r, kind, nothing, out);
    } else if (!kind) {
        for (int32_t i = 1; i <= rules_count(r->rules, &action_section); i++) {
            suggestion_offer(&nearest, rules_name(r->rules, &action_section, i));
        }
        diagnostics_unknown(r->report, where, "unknown-action", "action", &nearest);
    }
}

static void read_preset(reader *r, const json *object, void *out)
{
    action_read(r, object, out);
}

const section action_section = {
    .name = "actions",
    .noun = "action",
    .unknown_code = "unknown-action",
    .shape = &(const shape){.size = sizeof(action),
                            .keys = (const key[]){{0}},
                            .finish = read_preset,
                            .open = true},
};

const claim *action_claim_in_reach(const world *w, const creature *c, int32_t slot, int32_t type)
{
    const claim *held = claim_in(w, c, slot);
    return held && held->type == type && place_in_reach(w, c, held->target) ? held : NULL;
}

void action_face(creature *c, cell toward)
{
    c->facing = cell_equal(c->at, toward) ? c->facing : cell_direction(c->at, toward);
}

void action_enter(world *w, creature *c, entity_id id)
{
    const building *b = building_get(w, id);
    const building_def *def = b ? building_def_of(w, b->type) : NULL;
    if (def && (b->state == THORP_BUILT || b->untouched) && !b->unsafe &&
        (def->door || def->walkable)) {
        creature_set_inside(w, c, id);
    }
}
