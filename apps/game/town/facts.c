// What the world says, kept for a moment so that no frame has to ask for everything.
#include "support/system.h"
#include "town/hud.h"

// In seconds.
static const double usual_patience = 0.25;
static const double chronicle_patience = 1;
// A job's explanation asks everyone who could take it, so in a city it is asked for more seldom.
static const double patience_per_second_spent = 30;

static thorp_json *parsed(thorp_result result, thorp_bytes *text)
{
    thorp_json *json = NULL;
    if (result == THORP_OK) {
        (void)thorp_json_take(text, &json, NULL);
    }
    return json;
}

void hud_fact_forget(hud_fact *fact)
{
    thorp_json_destroy(fact->json);
    *fact = (hud_fact){.stale = true};
}

// If it is due, it also counts as asked for from now.
static bool take_turn(const town_ui *t, hud_fact *fact, double patience)
{
    int64_t tick = thorp_world_tick(t->world);
    // While the game is paused, other players' commands can still change things.
    double wait = fact->tick == tick ? 4 * patience : patience;
    if (!fact->stale && ui_time(t->u) - fact->asked_at < wait) {
        return false;
    }
    thorp_json_destroy(fact->json);
    *fact = (hud_fact){.asked_at = ui_time(t->u), .tick = tick};
    return true;
}

const thorp_json *hud_overview(town_ui *t)
{
    thorp_bytes text;
    if (take_turn(t, &t->overview, usual_patience)) {
        t->overview.json = parsed(thorp_world_overview(t->world, &text, NULL), &text);
    }
    return t->overview.json;
}

const thorp_json *hud_chronicle(town_ui *t)
{
    thorp_bytes text;
    if (take_turn(t, &t->chronicle, chronicle_patience)) {
        t->chronicle.json = parsed(thorp_world_chronicle(t->world, &text, NULL), &text);
    }
    return t->chronicle.json;
}

thorp_json *hud_explain_once(const thorp_world *world, thorp_id id)
{
    thorp_bytes text;
    return parsed(thorp_world_explain(world, id, &text, NULL), &text);
}

const thorp_json *hud_explanation(town_ui *t, hud_fact *kept, thorp_id id)
{
    if (take_turn(t, kept, usual_patience + kept->cost * patience_per_second_spent)) {
        double start = seconds_now();
        kept->json = hud_explain_once(t->world, id);
        kept->cost = seconds_now() - start;
    }
    return kept->json;
}

const thorp_json *hud_aside(town_ui *t, thorp_id id)
{
    int place = 0;
    while (place < HUD_MOST_ASIDES && t->asides[place].id != id) {
        place++;
    }
    if (place == HUD_MOST_ASIDES) {
        place = t->next_aside;
        t->next_aside = (place + 1) % HUD_MOST_ASIDES;
        t->asides[place].id = id;
        hud_fact_forget(&t->asides[place].fact);
    }
    return hud_explanation(t, &t->asides[place].fact, id);
}

void hud_count_on(town_ui *t)
{
    census_wish wish = t->list;
    wish.kind = t->window != WINDOW_LISTS ? 0
                : t->lists_buildings      ? THORP_BUILDING
                                          : THORP_CREATURE;
    census_wish *had = &t->census.wish;
    if (wish.kind && wish.kind != had->kind) {
        t->census.done.listed.count = 0;
    }
    bool changed = wish.kind && (wish.kind != had->kind || wish.order != had->order ||
                                 !same_text(wish.search, had->search));
    *had = wish;
    if (changed || (!t->census.phase && take_turn(t, &t->counted, usual_patience))) {
        census_begin_round(&t->census);
    }
    census_step(&t->census, t->world);
}

void hud_doubt(town_ui *t)
{
    t->overview.stale = t->why.stale = t->counted.stale = t->deal.fact.stale = true;
    for (int i = 0; i < HUD_MOST_ASIDES; i++) {
        t->asides[i].fact.stale = true;
    }
}

thorp_id hud_id(const town_ui *t, const thorp_json *written)
{
    return thorp_json_type(written) == THORP_JSON_STRING
               ? thorp_world_find(t->world, thorp_json_text(written))
               : (thorp_id)thorp_json_scaled(written, 1, 0);
}

thorp_entity hud_entity(const town_ui *t, thorp_id id)
{
    thorp_entity found;
    thorp_world_entity(t->world, id, &found, sizeof found);
    return found;
}

const thorp_json *hud_building_def(const town_ui *t, int32_t type)
{
    return thorp_rules_resolved(t->rules, "buildings", type);
}
