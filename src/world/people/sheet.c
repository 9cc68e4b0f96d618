#include "world/sheet.h"

const relation sheet_relation = {"sheets", ON(CREATURE), entity_remove, SEAT_NONE};

static const table sheet_table = {
    .name = "sheet",
    .on = ON(SHEET),
    .main = true,
    .size = sizeof(sheet),
    .fields = FIELDS(FIELD(sheet, creature, FIELD_ID, .relation = &sheet_relation),
                     FIELD(sheet, downed, FIELD_BOOL), FIELD(sheet, drafted, FIELD_BOOL),
                     FIELD(sheet, profession, FIELD_NAME, .section = &profession_section),
                     FIELD(sheet, workplace, FIELD_ID), FIELD(sheet, home, FIELD_ID)),
};

sheet *sheet_for(world *w, const creature *c)
{
    sheet *page = sheet_of(w, c->id);
    if (!page && !c->leaving && (page = entity_create(w, ENTITY_SHEET, c->at)) != NULL) {
        relation_set(w, &sheet_relation, page->id, c->id);
    }
    return w->heap.failed ? NULL : page;
}

void *sheet_edit(world *w, const table *t, const creature *c)
{
    const sheet *page = sheet_for(w, c);
    return page ? part_of(w, t, page->id) : NULL;
}

creature *sheet_creature(const world *w, entity_id sheet_id)
{
    return creature_get(w, ((const sheet *)entity_as(w, ENTITY_SHEET, sheet_id))->creature);
}

bool creature_keeps_workplace(const world *w, const creature *c)
{
    const sheet *page = sheet_of(w, c->id);
    return page && c->workplace && page->workplace == c->workplace;
}

bool creature_keeps_profession(const world *w, const creature *c)
{
    const sheet *page = sheet_of(w, c->id);
    return page && c->profession &&
           (page->profession == c->profession || creature_keeps_workplace(w, c));
}

bool creature_keeps_home(const world *w, const creature *c)
{
    const sheet *page = sheet_of(w, c->id);
    return page && c->home && page->home == c->home;
}

static bool restore_sheets(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_SHEET, id) {
        const creature *c = sheet_creature(w, id);
        if (!c || link_count(w, &sheet_relation, c->id) != 1) {
            text_format(problem, "sheet %lld is not the only one of a creature", (long long)id);
            return false;
        }
    }
    return true;
}

const mechanism sheet_mechanism = {.tables = LIST(table, &sheet_table), .restore = restore_sheets};
