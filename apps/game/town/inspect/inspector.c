// The inspector: the window about whatever is chosen, and its pages for the dead, plants and piles.
#include "town/inspect/inspect.h"

enum {
    PORTRAIT = 56,
    FULLY_GROWN = 1000,
};

ui_rect inspect_head(town_ui *t, ui_rect *area, const thorp_entity *shown, const char *line)
{
    ui_rect head = ui_row(area, PORTRAIT);
    ui_rect frame = ui_cut_left(&head, PORTRAIT);
    ui_cut_left(&head, UI_PAD);
    ui_rounded(t->u, frame, 6, UI_SHADE);
    hud_portrait(t, ui_inset(frame, 2), shown->id);
    ui_rect top = ui_cut_top(&head, UI_ROW - 2);
    if (shown->id && hud_button(t->u, "locate", ui_column_right(&top, top.h), "ui/locate", NULL, 0,
                                tr("Turn the view to it"))) {
        hud_visit(t, shown->id);
    }
    if (shown->id && thorp_id_kind(shown->id) == THORP_CREATURE &&
        hud_button(t->u, "follow", ui_column_right(&top, top.h), "ui/follow", NULL,
                   t->def.camera->followed ? UI_SELECTED : 0,
                   hud_with_key(keys_title(KEY_FOLLOW), KEY_FOLLOW))) {
        hud_toggle_follow(t);
    }
    ui_label(t->u, top, line, UI_BOLD);
    return head;
}

int inspect_jobs(page *p, const thorp_json *why)
{
    static const struct {
        const char *state, *icon, *word;
        int flags;
    } states[] = {{"stalled", "ui/warning", "stuck", UI_BAD},
                  {"taken", "ui/check", "under way", UI_GOOD},
                  {"open", "ui/work", "open", 0},
                  {"waiting", "ui/clock", "waiting", 0}};
    const town_ui *t = p->t;
    const thorp_json *jobs = thorp_json_get(why, "jobs");
    int count = thorp_json_count(jobs);
    int shown = 0;
    for (int i = 0; i < count * (int)SDL_arraysize(states); i++) {
        const thorp_json *job = thorp_json_at(jobs, i % count);
        const char *goods = member_text(job, "goods");
        const thorp_json *because = thorp_json_get(job, "because");
        // The first is no news, and the second is said once for the whole building.
        bool passed_over =
            reason_has(because, "still-stocked") || reason_has(because, "nobody-works-here");
        // A doctor with nobody to treat is good news.
        const char *state =
            reason_has(because, "no-patient") ? "waiting" : member_text(job, "state");
        if (passed_over || !same_text(state, states[i / count].state)) {
            continue;
        }
        const char *title = words_for(t->rules, "jobs", member_text(job, "job"));
        if (goods) {
            const char *name = plain_lower(words_for(t->rules, "items", goods));
            bool brings = content_job_does(content_named(t->rules, "jobs", member_text(job, "job")),
                                           "deliver");
            title = brings ? trf("Bring %s", name) : words("%s (%s)", title, name);
        }
        shown++;
        bool lacks = reason_has(because, "lacks-goods") || reason_has(because, "none-to-spare");
        page_note(p, lacks ? "ui/no_input" : states[i / count].icon,
                  words("%s: %s", title, tr(states[i / count].word)),
                  plain_reason(t->world, NULL, because), states[i / count].flags);
    }
    return shown;
}

static void inspect_death(page *p, const thorp_json *why)
{
    town_ui *t = p->t;
    const char *reason = member_text(why, "reason");
    if (reason && *reason) {
        page_heading(p, tr("Why nothing helped"));
        thorp_entity was = {.name = member_text(why, "name"),
                            .female = same_text(member_text(why, "sex"), "female")};
        page_text(p, plain_reason(t->world, &was, thorp_json_get(why, "because")), 0);
    }
    page_heading(p, tr("The last doings"));
    inspect_decisions(p, why);
}

static void show_death_head(town_ui *t, ui_rect *area, const thorp_json *why)
{
    const char *cause = member_text(why, "cause");
    ui_rect rest =
        inspect_head(t, area, &(thorp_entity){0},
                     trf("Died of %s", plain_lower(words_for(t->rules, "causes", cause))));
    const char *ago =
        plain_duration(t->world, thorp_world_tick(t->world) - member_number(why, "died_at"));
    ui_label(t->u, rest,
             member_text(why, "name")
                 ? trf("%s ago, aged %d", plain_capital(ago), (int)member_number(why, "age"))
                 : trf("%s ago", plain_capital(ago)),
             UI_DIM);
}

static void inspect_plant(page *p, const thorp_entity *plant, const thorp_json *why)
{
    town_ui *t = p->t;
    const thorp_json *def = thorp_rules_resolved(t->rules, "plants", plant->type);
    page_text(p, content_about(t->rules, "plants", member_text(def, "name")), UI_DIM);
    if (thorp_json_scaled(listed_at(thorp_json_get(def, "grows_hours"), 1), 1000, 0) > 0) {
        page_gauge(p, NULL, tr("Growth"), (float)plant->progress / FULLY_GROWN,
                   words("%d%%", plant->progress / 10));
    }
    if (thorp_json_get(def, "yields")) {
        page_heading(p, tr("Yields"));
        page_goods(p, thorp_json_get(def, "yields"));
    }
    page_row(p, UI_GAP);
    bool marked = inspect_jobs(p, why) > 0;
    if (ui_button(p->u, "clear", page_row(p, UI_ROW), marked ? "ui/cancel" : "ui/clear",
                  marked ? tr("Leave it standing") : tr("Clear it away"), hud_editable(t))) {
        hud_send_to(t, marked ? "cancel" : "clear", plant->id, "");
    }
}

static void inspect_pile(page *p, const thorp_entity *pile, const thorp_json *why)
{
    page_goods(p, thorp_json_get(why, "stock"));
    inspect_lots(p, pile->id);
    page_row(p, UI_GAP);
    inspect_jobs(p, why);
    if (ui_button(p->u, "prioritise", page_row(p, UI_ROW), "ui/prioritise", tr("Fetch it first"),
                  hud_editable(p->t))) {
        hud_send_to(p->t, "prioritise", pile->id, "");
    }
    inspect_place(p, (thorp_cell){pile->area.x, pile->area.y});
}

static void show_head(town_ui *t, ui_rect *area, const thorp_entity *shown, const thorp_json *why)
{
    int32_t kind = thorp_id_kind(shown->id);
    if (!shown->id) {
        show_death_head(t, area, why);
    } else if (kind == THORP_CREATURE) {
        inspect_creature_head(t, area, shown, why);
    } else if (kind == THORP_BUILDING) {
        inspect_building_head(t, area, shown, why);
    } else {
        inspect_head(t, area, shown,
                     kind == THORP_PILE              ? tr("Lying on the ground")
                     : shown->progress < FULLY_GROWN ? tr("Growing")
                                                     : tr("Ready to be taken"));
    }
}

static void show_page(page *p, const thorp_entity *shown, const thorp_json *why)
{
    switch (shown->id ? thorp_id_kind(shown->id) : 0) {
    case THORP_CREATURE:
        inspect_creature(p, shown, why);
        break;
    case THORP_BUILDING:
        inspect_building(p, shown, why);
        break;
    case THORP_PLANT:
        inspect_plant(p, shown, why);
        break;
    case THORP_PILE:
        inspect_pile(p, shown, why);
        break;
    default:
        inspect_death(p, why);
    }
}

// It stops short of the minimap, or else covers it whole.
static ui_rect inspector_area(const town_ui *t, bool is_tall)
{
    ui_rect room = t->room;
    ui_rect whole = ui_cut_right(&room, HUD_INSPECTOR_WIDTH);
    int wanted = t->inspector_head + t->inspector_height;
    whole.h = !is_tall && wanted < whole.h - HUD_MINIMAP_HEIGHT ? wanted : whole.h;
    return whole;
}

static void show_place(town_ui *t, const char *name)
{
    ui_rect whole = inspector_area(t, false);
    ui_rect area = ui_window(t->u, "inspector", name, whole, &t->has_place);
    t->inspector_head = whole.h - area.h;
    page p = page_begin(t, "place", area, &t->inspector_height);
    inspect_place(&p, t->place);
    page_end(&p);
    ui_close(t->u);
}

void hud_inspector(town_ui *t)
{
    const char *place = t->has_place ? hud_place_name(t, t->place) : NULL;
    t->has_place = place != NULL;
    if (place) {
        show_place(t, place);
    }
    if (!t->selected) {
        return;
    }
    thorp_entity shown = hud_entity(t, t->selected);
    t->why.stale |= !shown.id && member_is_true(t->why.json, "alive");
    const thorp_json *why = hud_explanation(t, &t->why, t->selected);
    if (!shown.id && !member_text(why, "cause")) {
        t->selected = 0;
        return;
    }
    bool lives = shown.id && thorp_id_kind(shown.id) == THORP_CREATURE;
    ui_rect whole = inspector_area(t, lives);
    bool open = true;
    thorp_id id = t->selected;
    ui_rect area = ui_window(t->u, "inspector", hud_name_of(t, id), whole, &open);
    show_head(t, &area, &shown, why);
    t->inspector_head = whole.h - area.h;
    page p = page_begin(
        t, words("page.%d.%d", thorp_id_kind(id), lives ? t->inspector_tab : t->store_tab), area,
        &t->inspector_height);
    show_page(&p, &shown, why);
    page_end(&p);
    ui_close(t->u);
    if (!open) {
        hud_select(t, 0);
    }
}
