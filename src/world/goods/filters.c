#include "world/goods/filters.h"

#include "base/json_writer.h"
#include "world/building.h"
#include "world/goods/annex.h"
#include "world/items.h"

const topic topic_filter_changed = {"filter changed"};

typedef struct refusal {
    bool refused;
} refusal;

static const sparse_form refusal_form = {sizeof(refusal), 4};

static const table refusal_table = {
    .name = "store_refuses",
    .on = ON(ANNEX),
    .keyed_by = &item_section,
    .sparse = 4,
    .size = sizeof(refusal),
    .fields = FIELDS(FIELD(refusal, refused, FIELD_BOOL)),
};

typedef struct refusers {
    int32_t count;
} refusers;

static const table refusers_table = {
    .name = "refusing_stores",
    .on = ON(TOWN),
    .keyed_by = &item_section,
    .size = sizeof(refusers),
    .fields = FIELDS(FIELD(refusers, count, FIELD_NUMBER, .derived = true)),
};

static refusers *refusers_of(const world *w, int32_t item)
{
    return (refusers *)part_of(w, &refusers_table, TOWN_ID) + item;
}

bool filter_is_in_use(const world *w, int32_t item)
{
    return refusers_of(w, item)->count > 0;
}

static bool lists(const sparse *refused, int32_t item)
{
    return refused && ((const refusal *)sparse_get(refused, refusal_form, item))->refused;
}

bool filter_refuses(const world *w, entity_id holder, int32_t item)
{
    return filter_is_in_use(w, item) && lists(annex_part(w, &refusal_table, holder), item) &&
           building_is_a_store(w, building_get(w, holder));
}

typedef struct filter_args {
    target target;
    name_list takes, refuses;
} filter_args;

static bool check_filter(const world *w, const void *args, reasons *why)
{
    const filter_args *filter = args;
    if (!check_building_target(w, args, why)) {
        return false;
    }
    const building *b = building_get(w, filter->target.id);
    const storage_def *storage = building_def_of(w, b->type)->storage;
    if (!storage || !storage->shared || storage->capacity == 0) {
        return REFUSE(why, WHY_HAS_NO_FILTER, building_name(w, b));
    }
    for (int32_t i = 0; i < filter->takes.count; i++) {
        name_list members = item_def_of(w, filter->takes.items[i])->members;
        bool suits = false;
        for (int32_t k = 0; k < members.count; k++) {
            suits |= storage_accepts(w->rules, storage, members.items[k]);
        }
        if (!suits) {
            return REFUSE(why, WHY_NEVER_TAKES, building_name(w, b),
                          item_name(w, filter->takes.items[i]));
        }
    }
    return b->state != THORP_SITE || REFUSE(why, WHY_UNDER_WORKS);
}

static bool names_item(const world *w, name_list goods, int32_t item)
{
    bool named = false;
    for (int32_t i = 0; i < goods.count; i++) {
        named |= item_matches(w, item, goods.items[i]);
    }
    return named;
}

static void set_refused(world *w, entity_id store, int32_t item, bool refused)
{
    sparse *list = annex_edit(w, &refusal_table, store);
    refusal *row = list ? sparse_edit(&w->heap, list, refusal_form, item) : NULL;
    if (!row) {
        return;
    }
    row->refused = refused;
    if (!refused) {
        sparse_remove(&w->heap, list, refusal_form, item);
    }
    refusers_of(w, item)->count += refused ? 1 : -1;
    world_announce(w, &topic_filter_changed, (notice){.subject = store, .name = item});
}

static entity_id run_filter(world *w, const void *args)
{
    const filter_args *filter = args;
    const building *b = building_get(w, filter->target.id);
    for (int32_t item = 1; item <= item_count(w->rules); item++) {
        bool was = filter_refuses(w, b->id, item);
        bool is = (was || names_item(w, filter->refuses, item)) &&
                  !names_item(w, filter->takes, item) &&
                  storage_accepts(w->rules, building_def_of(w, b->type)->storage, item);
        if (is != was) {
            set_refused(w, b->id, item, is);
        }
    }
    return 0;
}

static const command_kind filter_command = {
    .name = "set_filter",
    .shape = SHAPE(filter_args, KEY_TARGET(filter_args, target, true),
                   KEY(filter_args, refuses, KEY_NAMES, .section = &item_section),
                   KEY(filter_args, takes, KEY_NAMES, .section = &item_section)),
    .check = check_filter,
    .run = run_filter,
};

static void describe_filter(const world *w, entity_id id, text *out)
{
    const sparse *refused = building_get(w, id) ? annex_part(w, &refusal_table, id) : NULL;
    if (!refused || refused->count == 0) {
        return;
    }
    json_open_array(out, "refuses");
    for (int32_t item = 0; (item = sparse_next(refused, item)) > 0;) {
        if (filter_refuses(w, id, item)) {
            json_write_string(out, NULL, item_name(w, item));
        }
    }
    json_close_array(out);
}

static void count_refusals(world *w, entity_id annex, int32_t sign)
{
    const sparse *refused = part_of(w, &refusal_table, annex);
    for (int32_t item = 0; (item = sparse_next(refused, item)) > 0;) {
        refusers_of(w, item)->count += lists(refused, item) ? sign : 0;
    }
}

static void hear_removing(world *w, const notice *n)
{
    if (id_kind(n->subject) == ENTITY_ANNEX) {
        count_refusals(w, n->subject, -1);
    }
}

static bool restore_filters(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_ANNEX, id) {
        count_refusals(w, id, 1);
    }
    return true;
}

const mechanism filter_mechanism = {
    .tables = LIST(table, &refusal_table, &refusers_table),
    .commands = LIST(command_kind, &filter_command),
    .listeners = LISTENERS({&topic_removing, hear_removing}),
    .restore = restore_filters,
    .describe = describe_filter,
};
