// Stock limits, and the yield of a bout of work.
#include "town/production/production.h"

#include "base/json_writer.h"
#include "world/needs.h"
#include "world/stock.h"
#include "world/usable.h"

typedef struct yield_def {
    amount_list outputs;
    modifier_list yield_modifiers;
} yield_def;

static const section yield_section;

static void note_what_jobs_make(reader *r)
{
    for (int32_t type = rules_count(r->rules, &job_section); type > 0; type--) {
        job_def *def = rules_edit(r->rules, &job_section, type);
        if (def->does && def->does->yields_each_bout) {
            def->makes = ((const yield_def *)rules_def(r->rules, &yield_section, type))->outputs;
        }
    }
}

static const section yield_section = {
    .link = note_what_jobs_make,
    .extends = &job_section,
    .shape = SHAPE(yield_def, KEY(yield_def, outputs, KEY_CUSTOM, .read = read_item_amounts),
                   KEY_MODIFIERS(yield_def, yield_modifiers)),
};

typedef struct production_def {
    amount_list limits, limits_per_head; // added together, until the player sets a limit
    modifier_list yield_modifiers;       // of every job
} production_def;

#define KEY_LIMITS(member)                                                                         \
    KEY(production_def, member, KEY_AMOUNTS, .section = &item_section, .min = 1,                   \
        .max = NUMBER_LIMIT)

static const section production_section = {
    .name = "production",
    .noun = "production",
    .single = true,
    .shape = SHAPE(production_def, KEY_LIMITS(limits), KEY_LIMITS(limits_per_head),
                   KEY_MODIFIERS(production_def, yield_modifiers)),
};

enum {
    NO_LIMIT = -1,
    LIVING_RADIUS = 128, // cells
};

typedef struct limit_row {
    bool set;
    int32_t units;
} limit_row;

#define LIMIT_FIELDS                                                                               \
    FIELDS(FIELD(limit_row, set, FIELD_BOOL),                                                      \
           FIELD(limit_row, units, FIELD_NUMBER, .min = NO_LIMIT, .max = NUMBER_LIMIT))

// The limits of single factions, which take the place of the town's.
typedef struct faction_limits {
    sparse limits;
    char room[SPARSE_BYTES(sizeof(limit_row), 1)];
} faction_limits;

static const sparse_form faction_form = {sizeof(limit_row), 1};

static const table faction_limit_table = {
    .name = "faction_limits",
    .on = ON(TOWN),
    .keyed_by = &item_section,
    .size = sizeof(faction_limits),
    .fields = FIELDS({"factions", FIELD_RECORD, .size = sizeof(limit_row), .count = FACTION_COUNT,
                      .sparse = 1, .fields = LIMIT_FIELDS}),
};

static const table limit_table = {
    .name = "limits",
    .on = ON(TOWN),
    .keyed_by = &item_section,
    .size = sizeof(limit_row),
    .fields = LIMIT_FIELDS,
};

amount_list production_outputs(const world *w, int32_t job_type)
{
    return ((const yield_def *)rules_def(w->rules, &yield_section, job_type))->outputs;
}

static sparse *limits_by_faction(const world *w, int32_t goods)
{
    return &((faction_limits *)part_of(w, &faction_limit_table, TOWN_ID))[goods].limits;
}

static int32_t limit_of(const world *w, int32_t goods, int32_t faction)
{
    const sparse *apart = limits_by_faction(w, goods);
    const limit_row *own = apart->count ? sparse_get(apart, faction_form, faction) : NULL;
    if (own && own->set) {
        return own->units;
    }
    const limit_row *limits = part_of(w, &limit_table, TOWN_ID);
    if (limits[goods].set) {
        return limits[goods].units;
    }
    const production_def *def = rules_def(w->rules, &production_section, 1);
    int64_t base = amount_list_get(def->limits, goods);
    int64_t per_head = amount_list_get(def->limits_per_head, goods);
    return base || per_head ? clamp_i32(base + per_head * population_of(w), 0, NUMBER_LIMIT)
                            : NO_LIMIT;
}

// As its workers can reach them.
static int64_t goods_at_hand(const world *w, const job *j, int32_t item, int32_t goods,
                             int32_t limit)
{
    const creature *first = creature_get(w, link_next(w, &workers_relation, j->workplace, 0));
    seeker s = {w, .faction = j->faction, .movement = first ? first->movement : 0};
    s = seeker_beside(&s, j->id);
    // However much is stored a day's march away, nobody stops growing the food that they live on.
    search nearby = {&supply_channel, goods, .radius = LIVING_RADIUS};
    return limit > 0 && item_saves_life(w, item) && !search_finds_any(&s, &nearby)
               ? 0
               : usable_by(&s, goods);
}

// The item or tag whose limit the town has reached, or 0.
static int32_t limit_reached(const world *w, const job *j, int32_t item)
{
    name_list tags = item_def_of(w, item)->tags;
    for (int32_t i = 0; i <= tags.count; i++) {
        int32_t goods = i == 0 ? item : tags.items[i - 1];
        int32_t limit = limit_of(w, goods, j->faction);
        int64_t lacking = limit - usable_coming(w, goods);
        if (limit != NO_LIMIT && ledger_of(w)[goods].held >= lacking &&
            goods_at_hand(w, j, item, goods, limit) >= lacking) {
            return goods;
        }
    }
    return 0;
}

bool production_is_wanted(const world *w, const job *j, amount_list outputs, reasons *why)
{
    int32_t reached = 0;
    for (int32_t i = 0; i < outputs.count; i++) {
        reached = limit_reached(w, j, outputs.items[i].name);
        if (!reached) {
            return true;
        }
    }
    return !reached ||
           REFUSE(why, WHY_LIMIT_REACHED, limit_of(w, reached, j->faction), item_name(w, reached));
}

int32_t production_percent(const world *w, const creature *c, int32_t job_type)
{
    const yield_def *own = rules_def(w->rules, &yield_section, job_type);
    const production_def *common = rules_def(w->rules, &production_section, 1);
    int64_t percent = modifiers_percent(w, &c->head, own->yield_modifiers);
    return clamp_i32(percent * modifiers_percent(w, &c->head, common->yield_modifiers) / 100, 0,
                     NUMBER_LIMIT);
}

int32_t production_units(dice *d, int32_t units, int64_t percent)
{
    return clamp_i32((units * percent + dice_below(d, 100)) / 100, 0, NUMBER_LIMIT);
}

void production_make(world *w, entity_id maker, entity_id holder, amount_list outputs,
                     int64_t percent)
{
    dice d = world_dice(w, maker, "yield");
    for (int32_t i = 0; i < outputs.count; i++) {
        stock_make(w, holder, outputs.items[i].name,
                   production_units(&d, outputs.items[i].value, percent));
    }
}

void production_yield(world *w, const creature *c, int32_t job_type, entity_id holder,
                      amount_list outputs)
{
    production_make(w, c->id, holder, outputs, production_percent(w, c, job_type));
}

// The walk gives up the first claim when it arrives.
bool production_plan_cell(const seeker *s, cell at, plan *out)
{
    if (!map_cost(&s->w->map, at) || seeker_region_at(s, at) != s->region ||
        cell_is_shunned(s, at)) {
        return false;
    }
    plan_claim(out, (claim){.type = CLAIM_POINT, .slot = SLOT_POINT, .at = at});
    plan_claim(out, (claim){.type = CLAIM_POINT, .slot = SLOT_TARGET, .at = at});
    return true;
}

typedef struct limit_args {
    int32_t goods, limit, faction;
    bool unlimited;
} limit_args;

static bool check_set_limit(const world *w, const void *args, reasons *why)
{
    (void)w;
    const limit_args *set = args;
    return !set->unlimited || set->limit == NO_LIMIT || REFUSE(why, WHY_LIMIT_AND_UNLIMITED);
}

static entity_id run_set_limit(world *w, const void *args)
{
    const limit_args *set = args;
    bool is_set = set->unlimited || set->limit != NO_LIMIT;
    limit_row *row = NULL;
    if (set->faction == EVERY_FACTION) {
        row = (limit_row *)part_of(w, &limit_table, TOWN_ID) + set->goods;
    } else if (is_set) {
        row = sparse_edit(&w->heap, limits_by_faction(w, set->goods), faction_form, set->faction);
    } else {
        sparse_remove(&w->heap, limits_by_faction(w, set->goods), faction_form, set->faction);
    }
    if (row) {
        *row = is_set ? (limit_row){true, set->limit} : (limit_row){0};
    }
    return 0;
}

static const command_kind set_limit_command = {
    .name = "set_limit",
    .shape = SHAPE(
        limit_args, KEY(limit_args, goods, KEY_NAME, .section = &item_section, .required = true),
        KEY(limit_args, limit, KEY_NUMBER, .max = NUMBER_LIMIT, .fallback = NO_LIMIT),
        KEY(limit_args, unlimited, KEY_BOOL),
        KEY(limit_args, faction, KEY_NUMBER, .max = FACTION_COUNT - 1, .fallback = EVERY_FACTION)),
    .check = check_set_limit,
    .run = run_set_limit,
};

static void summarise_faction_limits(const world *w, text *out)
{
    bool any = false;
    for (int32_t goods = 1; goods <= rules_count(w->rules, &item_section); goods++) {
        for (int32_t faction = -1;
             (faction = sparse_next(limits_by_faction(w, goods), faction)) >= 0; any = true) {
            if (!any) {
                json_open_array(out, "faction_limits");
            }
            json_open_object(out, NULL);
            json_write_integer(out, "faction", faction);
            json_write_string(out, "goods", item_name(w, goods));
            if (limit_of(w, goods, faction) != NO_LIMIT) {
                json_write_integer(out, "limit", limit_of(w, goods, faction));
            }
            json_close_object(out);
        }
    }
    if (any) {
        json_close_array(out);
    }
}

static void summarise_limits(const world *w, text *out)
{
    json_open_object(out, "limits");
    for (int32_t goods = 1; goods <= rules_count(w->rules, &item_section); goods++) {
        if (limit_of(w, goods, EVERY_FACTION) != NO_LIMIT) {
            json_write_integer(out, item_name(w, goods), limit_of(w, goods, EVERY_FACTION));
        }
    }
    json_close_object(out);
    summarise_faction_limits(w, out);
}

const mechanism limit_mechanism = {
    .sections = LIST(section, &yield_section, &production_section),
    .tables = LIST(table, &limit_table, &faction_limit_table),
    .commands = LIST(command_kind, &set_limit_command),
    .summarise = summarise_limits,
};
