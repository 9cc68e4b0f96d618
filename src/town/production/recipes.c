// Recipes: what a job that crafts takes, and which of that gives the outputs their properties.
#include "town/production/production.h"

#include "town/staffing/staffing.h"

static const section recipe_section;

static bool has_a_material(const rules *r, int32_t goods)
{
    name_list members = ((const item_def *)rules_def(r, &item_section, goods))->members;
    bool has = false;
    for (int32_t i = 0; i < members.count; i++) {
        const item_def *def = rules_def(r, &item_section, members.items[i]);
        has |= def->material || item_keeps(def, KEEPS_MATERIAL);
    }
    return has;
}

static void require_input(reader *r, const recipe_def *recipe, const json *named, int32_t goods)
{
    if (goods && !amount_list_get(recipe->inputs, goods)) {
        diagnostics_error(r->report, named, "bad-value", "\"%s\" is not one of the \"inputs\"",
                          rules_name(r->rules, &item_section, goods));
    }
}

static void finish_recipe(reader *r, const json *object, void *out)
{
    recipe_def *recipe = out;
    require_input(r, recipe, thorp_json_get(object, "made_of"), recipe->made_of);
    require_input(r, recipe, thorp_json_get(object, "vessel"), recipe->vessel);
    require_input(r, recipe, thorp_json_get(object, "chooses"),
                  recipe->chooses ? recipe->chooses->goods : 0);
}

static void check_vessel(reader *r, int32_t type, const recipe_def *recipe)
{
    amount_list outputs = ((const job_def *)rules_def(r->rules, &job_section, type))->makes;
    int64_t room = (int64_t)amount_list_get(recipe->inputs, recipe->vessel) *
                   ((const item_def *)rules_def(r->rules, &item_section, recipe->vessel))->holds;
    int32_t liquids = 0;
    for (int32_t i = 0; i < outputs.count; i++) {
        if (((const item_def *)rules_def(r->rules, &item_section, outputs.items[i].name))->liquid) {
            liquids += outputs.items[i].value <= room ? 1 : 2;
        }
    }
    if (liquids != 1) {
        diagnostics_error(r->report, rules_data(r->rules, &job_section)->sources[type], "bad-value",
                          "a job with a \"vessel\" must have one liquid among its \"outputs\", and "
                          "no more of it than the vessels hold");
    }
}

// A workplace's jobs share their inputs, so none of them can be choosy.
static void check_workplace(reader *r, name_list jobs, const json *where)
{
    for (int32_t i = 0; i < jobs.count; i++) {
        const recipe_def *recipe = rules_def(r->rules, &recipe_section, jobs.items[i]);
        if (recipe->chooses || recipe->vessel) {
            diagnostics_error(r->report, where, "bad-value",
                              "the job \"%s\" has \"%s\", so list it under \"bills\"",
                              rules_name(r->rules, &job_section, jobs.items[i]),
                              recipe->chooses ? "chooses" : "vessel");
        }
    }
}

static void link_recipes(reader *r)
{
    for (int32_t type = 1; type <= rules_count(r->rules, &job_section); type++) {
        recipe_def *recipe = rules_edit(r->rules, &recipe_section, type);
        if (recipe->vessel) {
            recipe->made_of = recipe->vessel;
            check_vessel(r, type, recipe);
        }
        for (int32_t i = 0; !recipe->made_of && i < recipe->inputs.count; i++) {
            int32_t goods = recipe->inputs.items[i].name;
            recipe->made_of = has_a_material(r->rules, goods) ? goods : 0;
        }
    }
    for (int32_t type = 1; type <= rules_count(r->rules, &building_section); type++) {
        const workplace_def *def = workplace_def_of(&(world){.rules = r->rules}, type);
        const json *where = rules_data(r->rules, &building_section)->sources[type];
        check_workplace(r, def ? def->jobs : (name_list){0}, where);
        check_workplace(r, def ? def->choices : (name_list){0}, where);
    }
}

static const section recipe_section = {
    .extends = &job_section,
    .link = link_recipes,
    .shape = SHAPE_FINISHED(
        recipe_def, finish_recipe,
        KEY(recipe_def, inputs, KEY_AMOUNTS, .section = &item_section, .min = 1, .max = 10000),
        KEY(recipe_def, batches, KEY_NUMBER, .min = 1, .max = MOST_BATCHES, .fallback = 8),
        KEY(recipe_def, unattended_hours, KEY_HOURS, .max = 50000),
        KEY(recipe_def, chooses, KEY_OBJECT, .shape = &lot_filter_shape),
        KEY(recipe_def, made_of, KEY_NAME, .section = &item_section),
        KEY(recipe_def, vessel, KEY_CUSTOM, .read = read_item)),
};

const recipe_def *recipe_def_of(const world *w, int32_t job_type)
{
    return rules_def(w->rules, &recipe_section, job_type);
}

const mechanism recipe_mechanism = {.sections = LIST(section, &recipe_section)};
