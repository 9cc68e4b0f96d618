// The town's interface as a whole: one frame of it, its keys, and what is chosen or open.
#include "town/windows.h"

static void forget_facts(town_ui *t)
{
    hud_fact *const facts[] = {&t->overview, &t->chronicle, &t->survey,
                               &t->why,      &t->counted,   &t->deal.fact};
    for (size_t i = 0; i < SDL_arraysize(facts); i++) {
        hud_fact_forget(facts[i]);
    }
    for (int i = 0; i < HUD_MOST_ASIDES; i++) {
        hud_fact_forget(&t->asides[i].fact);
    }
    census_free(&t->census);
    hud_forget_future(t);
    hud_forget_overlays(t);
}

// Ids outlive a world, so the selection stays. Whatever holds content's numbers goes.
static bool meet_world(town_ui *t)
{
    t->world = play_world(t->def.play);
    t->rules = play_rules(t->def.play);
    thorp_world_town(t->world, &t->now, sizeof t->now);
    if (t->census.figure_count && t->generation == play_generation(t->def.play)) {
        return true;
    }
    forget_facts(t);
    t->generation = play_generation(t->def.play);
    t->in_hand = (tool){0};
    t->shelf = HUD_NO_SHELF;
    t->deal = (hud_deal){.fact.stale = true};
    t->statistic = t->schedule = 0;
    t->merchant_post = 0;
    t->stocked_shelves = hud_find_stocked_shelves(t->rules);
    t->knows_merchants = false;
    SDL_zeroa(t->wishes);
    SDL_zeroa(t->news);
    SDL_zeroa(t->prizes);
    SDL_zero(t->spoiled);
    if (!census_init(&t->census, t->rules)) {
        census_free(&t->census);
    }
    return t->census.figure_count > 0;
}

town_ui *town_ui_create(const town_ui_def *def)
{
    town_ui *t = SDL_calloc(1, sizeof *t);
    if (!t) {
        return NULL;
    }
    t->def = *def;
    t->u = def->ui;
    t->guide_open = def->guided;
    if (!meet_world(t)) {
        town_ui_destroy(t);
        return NULL;
    }
    return t;
}

void town_ui_destroy(town_ui *t)
{
    if (t) {
        forget_facts(t);
        SDL_free(t);
    }
}

void hud_select(town_ui *t, thorp_id id)
{
    t->has_place = false;
    if (id == t->selected) {
        return;
    }
    hud_sound(t, id ? "open" : "close");
    if (t->def.camera->followed) {
        camera_follow(t->def.camera, thorp_id_kind(id) == THORP_CREATURE ? id : 0);
    }
    t->in_hand = t->in_hand.kind == TOOL_WORK_AREA ? (tool){0} : t->in_hand;
    t->selected = id;
    t->store_tab = 0;
    t->why.stale = true;
    t->deeds.inspections += thorp_id_kind(id) == THORP_CREATURE;
}

void hud_select_place(town_ui *t, thorp_cell at)
{
    hud_select(t, 0);
    t->has_place = true;
    t->place = at;
}

bool hud_inspects(const town_ui *t)
{
    return t->selected || t->has_place;
}

void hud_look_at(town_ui *t, thorp_rect area)
{
    // An open window hides the middle of the screen, and leaves the left of it free.
    camera *view = t->def.camera;
    double aside = t->window ? view->width / 2.0 - ui_scale(t->u) * HUD_SIDE_WIDTH / 2.0 : 0;
    camera_look_at(view, area.x + area.width / 2.0 + aside / view->scale,
                   row_of(area.y) + area.height / 2.0);
    camera_set_floor(view, floor_of(area.y));
}

void hud_visit(town_ui *t, thorp_id id)
{
    thorp_entity found = hud_entity(t, id);
    if (found.id && t->def.camera->followed != id) {
        hud_look_at(t, found.area);
    }
    hud_select(t, id);
}

void hud_take_tool(town_ui *t, tool chosen)
{
    if (play_is_read_only(t->def.play)) {
        return;
    }
    t->in_hand = chosen;
    t->pressing = false;
    t->shelf = HUD_NO_SHELF;
    if (chosen.kind != TOOL_NONE) {
        t->window = WINDOW_NONE;
        hud_select(t, chosen.kind == TOOL_WORK_AREA ? t->selected : 0);
    }
}

void hud_toggle_window(town_ui *t, hud_window window)
{
    t->window = t->window == window ? WINDOW_NONE : window;
    t->shelf = HUD_NO_SHELF;
    t->in_hand = (tool){0};
    hud_sound(t, t->window ? "open" : "close");
}

void hud_toggle_follow(town_ui *t)
{
    bool can = thorp_id_kind(t->selected) == THORP_CREATURE && hud_entity(t, t->selected).id;
    camera_follow(t->def.camera, can && !t->def.camera->followed ? t->selected : 0);
}

static tool first_paving(const thorp_rules *rules)
{
    tool found = {TOOL_BUILD, 0, 0};
    for (int i = 0; found.kind && found.kind != TOOL_PAVE; i++) {
        found = hud_shelf_tool(rules, content_menu_with(rules, "paving"), i);
    }
    return found;
}

// Steps through the menus that hold anything, and then closes them.
static void open_next_shelf(town_ui *t)
{
    int shelf = t->shelf + 1;
    int last = content_menu_count(t->rules);
    while (shelf <= last && !hud_shelf_is_stocked(t, shelf)) {
        shelf++;
    }
    hud_take_tool(t, (tool){0});
    t->shelf = shelf > last || play_is_read_only(t->def.play) ? HUD_NO_SHELF : shelf;
}

static void obey_keys(town_ui *t)
{
    if (ui_action(t->u, KEY_BUILD)) {
        open_next_shelf(t);
    }
    if (ui_action(t->u, KEY_ROAD)) {
        hud_take_tool(t, first_paving(t->rules));
    }
    if (ui_action(t->u, KEY_CLEAR)) {
        hud_take_tool(t, (tool){.kind = TOOL_CLEAR});
    }
    if (ui_action(t->u, KEY_DEMOLISH)) {
        hud_take_tool(t, (tool){.kind = TOOL_DEMOLISH});
    }
    if (ui_action(t->u, KEY_FOLLOW)) {
        hud_toggle_follow(t);
    }
    if (ui_action(t->u, KEY_TOUR)) {
        camera_tour(t->def.camera, !t->def.camera->touring);
    }
    t->minimap_hidden ^= ui_action(t->u, KEY_MAP);
    for (hud_window window = WINDOW_NONE + 1; window < WINDOW_COUNT; window++) {
        key_action key = hud_windows[window].key;
        if (key != KEY_ACTION_COUNT && ui_action(t->u, key)) {
            hud_toggle_window(t, window);
        }
    }
}

bool town_ui_frame(town_ui *t)
{
    if (!meet_world(t)) {
        return false;
    }
    t->room = ui_screen(t->u);
    ui_cut_top(&t->room, TOWN_TOP_HEIGHT);
    ui_cut_bottom(&t->room, TOWN_BOTTOM_HEIGHT);
    t->room = ui_inset(t->room, HUD_MARGIN);
    hud_take_answers(t);
    obey_keys(t);
    hud_count_on(t);
    hud_tend_future(t);

    ui_rect side = {t->room.x, t->room.y, HUD_SIDE_WIDTH, t->room.h};
    bool wants_menu = hud_top_bar(t);
    hud_guide(t, &side);
    hud_notices(t, side);
    hud_aims(t);
    hud_minimap(t);
    hud_show_overlays(t);
    hud_floor_selector(t);
    hud_ticker(t);
    hud_bottom_bar(t);
    hud_shelf(t);
    hud_tool_strip(t);
    hud_hand(t);
    hud_show_window(t);
    hud_inspector(t);
    hud_marks(t);
    return wants_menu;
}

town_ending town_ui_ending(town_ui *t)
{
    const char *kind =
        meet_world(t) ? member_text(thorp_json_get(hud_chronicle(t), "ending"), "kind") : NULL;
    return !kind ? ENDING_NONE : same_text(kind, "victory") ? ENDING_VICTORY : ENDING_EXTINCTION;
}

bool town_ui_wants_story(town_ui *t)
{
    bool wants = t->wants_story;
    t->wants_story = false;
    return wants;
}

void town_ui_story(town_ui *t, ui_rect area, const char *name)
{
    if (meet_world(t)) {
        hud_story(t, area, name);
    }
}

bool town_ui_close_top(town_ui *t)
{
    bool inspector_on_top = same_text(ui_top_window(t->u), "inspector");
    if (t->in_hand.kind != TOOL_NONE || t->shelf != HUD_NO_SHELF) {
        hud_take_tool(t, (tool){0});
    } else if (t->window && !(hud_inspects(t) && inspector_on_top)) {
        hud_toggle_window(t, t->window);
    } else if (hud_inspects(t)) {
        hud_select(t, 0);
    } else if (t->def.camera->touring) {
        camera_tour(t->def.camera, false);
    } else {
        return false;
    }
    return true;
}
