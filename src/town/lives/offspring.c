// Whose children people are, listed by parent so that an explanation need not search for them.
#include "base/json_writer.h"
#include "kernel/labels.h"
#include "town/lives/lives.h"
#include "world/search.h"

// From a parent, who may be gone, to the living children of any age.
static const relation offspring_relation = {.name = "offspring"};

static void link_to_parent(world *w, const creature *c, int32_t side, bool linked)
{
    entity_id parent = person_of(w, c)->ancestors[side];
    if (parent) {
        (linked ? link_add : link_remove)(w, &offspring_relation, parent, c->id);
    }
}

void person_set_parent(world *w, const creature *c, int32_t side, entity_id parent)
{
    link_to_parent(w, c, side, false);
    person_of(w, c)->ancestors[side] = parent;
    link_to_parent(w, c, side, true);
}

static void forget_child(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    for (int32_t side = 0; c && side < PARENT_COUNT; side++) {
        link_to_parent(w, c, side, false);
    }
}

static bool restore_offspring(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        for (int32_t side = 0; side < PARENT_COUNT; side++) {
            link_to_parent(w, creature_get(w, id), side, true);
        }
    }
    return true;
}

static void explain_children(seeker *s, entity_id id, text *out)
{
    if (person_get(s->w, id)) {
        json_open_array(out, "children");
        FOR_EACH_LINKED(s->w, &offspring_relation, id, child) {
            label_write(s->w, out, NULL, child);
        }
        json_close_array(out);
    }
}

const mechanism offspring_mechanism = {
    .listeners = LISTENERS({&topic_removing, forget_child}),
    .restore = restore_offspring,
    .explain = explain_children,
};
