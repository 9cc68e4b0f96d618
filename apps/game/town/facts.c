// What the world says, kept for a moment so that no frame has to ask for everything.
#include "support/system.h"
#include "town/hud.h"

// In seconds.
static const double usual_patience = 0.25;
static const double chronicle_patience = 1;
// A job's explanation asks everyone who could take it, so in a city it is asked for more seldom.
static const double patience_per_second_spent = 30;
static const double survey_patience_per_second_spent = 2000;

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

const thorp_json *hud_survey(town_ui *t)
{
    thorp_bytes text;
    if (take_turn(t, &t->survey,
                  chronicle_patience + t->survey.cost * survey_patience_per_second_spent)) {
        double start = seconds_now();
        t->survey.json = parsed(thorp_world_survey(t->world, &text, NULL), &text);
        t->survey.cost = seconds_now() - start;
    }
    return t->survey.json;
}

int64_t hud_usable(town_ui *t, const char *goods)
{
    int32_t item = thorp_rules_find(t->rules, "items", goods);
    int64_t held = item ? thorp_world_stock(t->world, 0, item) : 0;
    int64_t unusable = member_number(thorp_json_get(hud_chronicle(t), "unusable"), goods);
    return SDL_max(held - unusable, 0);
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

int64_t hud_members(town_ui *t, int32_t profession)
{
    const thorp_json *overview = hud_overview(t);
    const thorp_json *members = thorp_json_get(overview, "professions");
    const thorp_json *counts = thorp_json_get(overview, "head_counts");
    const char *name = thorp_rules_name(t->rules, "professions", profession);
    int64_t result = member_number(members, name);
    if (play_speed(t->def.play) != PLAY_PAUSED) {
        return result;
    }
    int32_t pool = content_pool(t->rules);
    int64_t spare = member_number(members, thorp_rules_name(t->rules, "professions", pool));
    // The dismissed join the pool, and then the others draw on it.
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < thorp_json_count(counts); i++) {
            const thorp_json *count = thorp_json_at(counts, i);
            int64_t lack =
                thorp_json_scaled(count, 1, 0) - member_number(members, thorp_json_key(count));
            int64_t change = pass == 0 ? SDL_min(lack, 0) : SDL_clamp(lack, 0, spare);
            spare -= change;
            result += same_text(thorp_json_key(count), name) ? change : 0;
        }
    }
    return profession == pool ? spare : result;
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
