// The conditions about rooms, and what summaries say of them.
#include "base/json_writer.h"
#include "base/sort.h"
#include "kernel/labels.h"
#include "town/interiors/interiors.h"
#include "world/items.h"
#include "world/walk.h"

typedef struct room_question {
    name_list roles;
    bool own;
    int32_t how, value;
} room_question;

static const char *role_name(const world *w, const room *r)
{
    return r->role ? rules_name(w->rules, &role_section, r->role) : "none";
}

static const room *room_of(const world *w, const entity *subject)
{
    return subject->id == TOWN_ID ? NULL : room_at(w, entity_position(w, subject->id));
}

static bool is_in_room(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const room_question *q = c->parameters;
    const room *r = room_of(w, subject);
    if (!r) {
        return REFUSE(why, WHY_IN_NO_ROOM);
    }
    bool fits = q->roles.count == 0 || name_list_has(q->roles, r->role);
    if (fits && q->own) {
        bool owns = room_is_owned_by(w, r, subject->id);
        SAY(why, owns ? WHY_IN_OWN_ROOM : WHY_NOT_IN_OWN_ROOM);
        return owns;
    }
    SAY(why, r->role ? WHY_IN_ROOM : WHY_IN_BARE_ROOM, role_name(w, r));
    return fits;
}

static const condition_kind room_condition = {
    .name = "ROOM",
    .shape = SHAPE(room_question, KEY(room_question, roles, KEY_NAMES, .section = &role_section),
                   KEY(room_question, own, KEY_BOOL)),
    .holds = is_in_room,
};

static const shape measure_shape = {
    .size = sizeof(room_question),
    .keys = (const key[]){KEY_OPERATOR(room_question, how),
                          KEY(room_question, value, KEY_NUMBER, .min = -NUMBER_LIMIT,
                              .max = NUMBER_LIMIT, .required = true),
                          {0}},
};

static bool quality_compares(const world *w, const entity *subject, const condition *c,
                             reasons *why)
{
    const room_question *q = c->parameters;
    const room *r = room_of(w, subject);
    return r ? compare_and_say(WHY_ROOM_QUALITY, NULL, room_quality(w, r), q->how, q->value, 1, why)
             : REFUSE(why, WHY_IN_NO_ROOM);
}

static const condition_kind quality_condition = {
    .name = "ROOM_QUALITY", .shape = &measure_shape, .holds = quality_compares};

static bool warmth_compares(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const room_question *q = c->parameters;
    cell at = subject->id == TOWN_ID ? (cell){-1, 0} : entity_position(w, subject->id);
    return compare_and_say(WHY_AIR_WARMTH, NULL, warmth_at(w, at), q->how, q->value, 1, why);
}

static const condition_kind warmth_condition = {
    .name = "AIR_WARMTH", .shape = &measure_shape, .holds = warmth_compares};

static void write_room(const world *w, const room *r, const char *name, text *out)
{
    json_open_object(out, name);
    json_write_integer(out, "floor", cell_floor(r->first));
    json_write_cell(out, "at", r->first);
    json_write_integer(out, "cells", r->cells);
    json_write_string(out, "role", role_name(w, r));
    label_write(w, out, "owner", room_owner(w, r));
    json_write_integer(out, "quality", room_quality(w, r));
    json_write_integer(out, "warmth", warmth_at(w, r->first));
    json_close_object(out);
}

static void describe_room(const world *w, entity_id id, text *out)
{
    bool stands = id_kind(id) == ENTITY_CREATURE || id_kind(id) == ENTITY_BUILDING;
    const room *r = stands && rooms_of(w)->squares ? room_of(w, entity_get(w, id)) : NULL;
    if (r) {
        write_room(w, r, "room", out);
    }
}

static bool comes_first(const void *a, const void *b)
{
    return cell_is_before(*(const cell *)a, *(const cell *)b);
}

static void survey_rooms(const world *w, text *out)
{
    const room_map *m = rooms_of(w);
    if (!rooms_are_on(w)) {
        return;
    }
    VECTOR(cell) firsts = {0};
    for (int32_t i = 0; i < m->rooms.count; i++) {
        if (m->rooms.items[i].cells > 0) {
            (void)VECTOR_PUSH(out->heap, &firsts, m->rooms.items[i].first);
        }
    }
    sort_items(firsts.items, firsts.count, sizeof *firsts.items, comes_first);
    json_open_array(out, "rooms");
    for (int32_t i = 0; i < firsts.count; i++) {
        write_room(w, room_at(w, firsts.items[i]), NULL, out);
    }
    json_close_array(out);
    heap_free(out->heap, firsts.items);
}

const mechanism room_report_mechanism = {
    .conditions = LIST(condition_kind, &room_condition, &quality_condition, &warmth_condition),
    .describe = describe_room,
    .survey = survey_rooms,
};
