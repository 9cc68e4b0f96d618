#include "world/goods/annex.h"

typedef struct annex {
    ENTITY_HEAD;
    entity_id owner;
} annex;

const relation annex_relation = {"annexes", ON(CREATURE) | ON(BUILDING) | ON(PILE), entity_remove,
                                 SEAT_NONE};

static const table annex_table = {
    .name = "annex",
    .on = ON(ANNEX),
    .main = true,
    .size = sizeof(annex),
    .fields = FIELDS(FIELD(annex, owner, FIELD_ID, .relation = &annex_relation)),
};

void *annex_edit(world *w, const table *t, entity_id owner)
{
    const entity *e = entity_get(w, owner);
    if (!e || e->leaving) {
        return NULL;
    }
    const annex *added = annex_of(w, owner) ? NULL : entity_create(w, ENTITY_ANNEX, (cell){0, 0});
    if (added) {
        relation_set(w, &annex_relation, added->id, owner);
    }
    return annex_part(w, t, owner);
}

entity_id annex_owner(const world *w, entity_id id)
{
    return ((const annex *)entity_get(w, id))->owner;
}

static bool restore_annexes(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_ANNEX, id) {
        if (annex_of(w, annex_owner(w, id)) != id) {
            text_format(problem, "annex %lld has no owner, or shares one", (long long)id);
            return false;
        }
    }
    return true;
}

const mechanism annex_mechanism = {.tables = LIST(table, &annex_table), .restore = restore_annexes};
