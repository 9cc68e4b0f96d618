// Traits: lifelong leanings, drawn at birth, that conditions can ask about.
#include "base/json_writer.h"
#include "town/lives/lives.h"
#include "world/items.h"

enum {
    PERCENT = 1000
};

typedef struct trait_def {
    int32_t percent; // of births, in thousandths
    name_list excludes;
    int32_t lifespan_percent, commute_percent;
} trait_def;

#define KEY_SCALING(member)                                                                        \
    KEY(trait_def, member, KEY_NUMBER, .min = 1, .max = 1000, .fallback = 100)

static const section trait_section = {
    .name = "traits",
    .noun = "trait",
    .most = 64,
    .shape = SHAPE(trait_def, KEY(trait_def, percent, KEY_NUMBER, .max = 100, .scale = PERCENT),
                   KEY(trait_def, excludes, KEY_NAMES, .section = &trait_section),
                   KEY_SCALING(lifespan_percent), KEY_SCALING(commute_percent)),
};

typedef struct trait_row {
    bool has;
} trait_row;

static const table trait_table = {
    .name = "traits",
    .on = ON(CREATURE),
    .keyed_by = &trait_section,
    .size = sizeof(trait_row),
    .fields = FIELDS(FIELD(trait_row, has, FIELD_BOOL)),
};

static trait_row *traits_of(const world *w, entity_id id)
{
    return part_of(w, &trait_table, id);
}

static const trait_def *trait_def_of(const world *w, int32_t trait)
{
    return rules_def(w->rules, &trait_section, trait);
}

static bool is_excluded(const world *w, const trait_row *rows, int32_t trait)
{
    for (int32_t other = 1; other < trait; other++) {
        if (rows[other].has && (name_list_has(trait_def_of(w, trait)->excludes, other) ||
                                name_list_has(trait_def_of(w, other)->excludes, trait))) {
            return true;
        }
    }
    return false;
}

void traits_draw(world *w, const creature *c)
{
    trait_row *rows = traits_of(w, c->id);
    dice d = world_dice(w, c->id, "traits");
    for (int32_t trait = 1; trait <= rules_count(w->rules, &trait_section); trait++) {
        rows[trait].has = dice_below(&d, 100 * PERCENT) < trait_def_of(w, trait)->percent &&
                          !is_excluded(w, rows, trait);
    }
}

static int32_t product_of(const world *w, const creature *c, bool of_lifespan)
{
    const trait_row *rows = traits_of(w, c->id);
    int32_t percent = 100;
    for (int32_t trait = rules_count(w->rules, &trait_section); trait > 0; trait--) {
        if (rows[trait].has) {
            const trait_def *def = trait_def_of(w, trait);
            int32_t factor = of_lifespan ? def->lifespan_percent : def->commute_percent;
            percent = clamp_i32(percent * factor / 100, 1, 1000);
        }
    }
    return percent;
}

int32_t traits_lifespan_percent(const world *w, const creature *c)
{
    return product_of(w, c, true);
}

void traits_prefetch(const world *w, entity_id id)
{
    PREFETCH(traits_of(w, id));
}

int32_t traits_commute_percent(const world *w, const creature *c)
{
    return product_of(w, c, false);
}

static void apply_traits(world *w, entity_id id, const void *keys)
{
    const name_list *traits = keys;
    for (int32_t i = 0; i < traits->count; i++) {
        traits_of(w, id)[traits->items[i]].has = true;
    }
    if (traits->count > 0) {
        world_announce(w, &topic_circumstances_changed, (notice){.subject = id});
    }
}

static bool has_trait(const world *w, const entity *subject, const condition *c, reasons *why)
{
    int32_t trait = *(const int32_t *)c->parameters;
    bool has = table_attaches(&trait_table, subject->id) && traits_of(w, subject->id)[trait].has;
    SAY(why, has ? WHY_HAS_TRAIT : WHY_LACKS_TRAIT, rules_name(w->rules, &trait_section, trait));
    return has;
}

static const condition_kind trait_condition = {
    .name = "TRAIT",
    .shape = SHAPE(
        int32_t, {.name = "trait", .type = KEY_NAME, .section = &trait_section, .required = true}),
    .holds = has_trait,
};

static void describe_traits(const world *w, entity_id id, text *out)
{
    if (!creature_get(w, id)) {
        return;
    }
    json_open_array(out, "traits");
    for (int32_t trait = 1; trait <= rules_count(w->rules, &trait_section); trait++) {
        if (traits_of(w, id)[trait].has) {
            json_write_string(out, NULL, rules_name(w->rules, &trait_section, trait));
        }
    }
    json_close_array(out);
}

const mechanism trait_mechanism = {
    .sections = LIST(section, &trait_section),
    .tables = LIST(table, &trait_table),
    .conditions = LIST(condition_kind, &trait_condition),
    .creature_keys = {SHAPE(name_list,
                            {.name = "traits", .type = KEY_NAMES, .section = &trait_section}),
                      .apply = apply_traits},
    .describe = describe_traits,
};
