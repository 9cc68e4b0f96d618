// A creature's pages for content that has bodies, skills and moods, and its orders for a fight.
#include "town/inspect/inspect.h"

enum {
    FULL_HEALTH = 1000,
    LAST_PRIORITY = 4,
    MOST_AREAS = 16,
    BEST_SKILL_SHOWN = 20,
};

void inspect_fighter_head(town_ui *t, ui_rect *area, const thorp_entity *who)
{
    if (!who->health) {
        return;
    }
    ui_rect row = ui_row(area, UI_ROW - 2);
    ui_rect half = ui_share(row, 1, 2);
    ui_bar(t->u, ui_inset(ui_share(row, 0, 2), 3), (float)who->health / FULL_HEALTH,
           who->health * 2 < FULL_HEALTH ? UI_RED : UI_GREEN,
           who->downed ? trf("Down, %d%%", who->health / 10) : trf("Body %d%%", who->health / 10));
    if (!census_is_townsperson(t->rules, who)) {
        if (hud_button(
                t->u, "attack", half, "ui/attack", tr("Attack"), UI_SMALL | hud_editable(t),
                tr("All who are drafted attack it. If nobody is, you pick whom to draft."))) {
            if (!hud_order_squad(t, TOOL_ATTACK, who->id)) {
                hud_take_tool(t, (tool){.kind = TOOL_DRAFT});
            }
        }
    } else if (hud_button(t->u, "draft", half, who->drafted ? "ui/undraft" : "ui/draft",
                          who->drafted ? tr("Stand down") : tr("Draft"),
                          UI_SMALL | hud_editable(t) | (who->drafted ? UI_SELECTED : 0),
                          tr("While drafted and chosen, a right-click sends them to a place or "
                             "against a foe."))) {
        hud_send_to(t, who->drafted ? "undraft" : "draft", who->id, "");
    }
}

void inspect_wounds(page *p, const thorp_entity *who, const thorp_json *why)
{
    const thorp_rules *rules = p->t->rules;
    const thorp_json *wounds = thorp_json_get(why, "wounds");
    page_link(p, tr("Fighting"), who->fighting);
    page_link(p, tr("Carried by"), who->carried_by);
    page_heading(p, tr("Wounds"));
    page_text(p, thorp_json_count(wounds) ? NULL : tr("Unhurt."), UI_DIM);
    for (int i = 0; i < thorp_json_count(wounds); i++) {
        const thorp_json *wound = thorp_json_at(wounds, i);
        bool bleeds = member_is_true(wound, "bleeding");
        const char *name = words_for(rules, "wounds", member_text(wound, "wound"));
        const char *part = words_for(rules, "body_parts", member_text(wound, "part"));
        page_note(p, "ui/wound", *part ? words("%s, %s", name, plain_lower(part)) : name,
                  trf("%d harm, %s", (int)member_number(wound, "damage"),
                      bleeds                            ? tr("bleeding")
                      : member_is_true(wound, "tended") ? tr("tended")
                                                        : tr("not tended")),
                  bleeds ? UI_BAD : 0);
    }
}

void inspect_thoughts(page *p, const thorp_entity *who, const thorp_json *why)
{
    const thorp_json *thoughts = thorp_json_get(why, "thoughts");
    if (!who->mood) {
        return;
    }
    page_heading(p, tr("Thoughts"));
    page_gauge(p, NULL, tr("Mood"), (float)who->mood / 100, plain_number(who->mood));
    for (int i = 0; i < thorp_json_count(thoughts); i++) {
        const thorp_json *thought = thorp_json_at(thoughts, i);
        int points = (int)member_number(thought, "mood");
        page_figure(p, points < 0 ? "ui/down" : "ui/up",
                    words_for(p->t->rules, "thoughts", member_text(thought, "thought")),
                    words("%+d", points));
    }
    page_text(p, thorp_json_count(thoughts) ? NULL : tr("Nothing is on their mind."), UI_DIM);
}

static void show_priority(page *p, thorp_id who, const thorp_json *given, int index)
{
    town_ui *t = p->t;
    const char *work = thorp_json_key(given);
    const char *key = words("%llu.work.%s", (unsigned long long)who, work);
    int priority = hud_wished(t, key, thorp_json_scaled(given, 1, 0));
    ui_rect row = page_striped_row(p, UI_ROW - 2, index);
    ui_rect choices = ui_column_right(&row, row.w * 3 / 5);
    ui_label(p->u, row, words_for(t->rules, "work_types", work), 0);
    for (int i = 0; i <= LAST_PRIORITY; i++) {
        int choice = (i + 1) % (LAST_PRIORITY + 1);
        if (hud_button(p->u, words("work.%s.%d", work, choice),
                       ui_share(choices, i, LAST_PRIORITY + 1), choice ? NULL : "ui/cross",
                       choice ? plain_number(choice) : NULL,
                       UI_SMALL | hud_editable(t) | (choice == priority ? UI_SELECTED : 0),
                       choice ? tr("1 is done first, and 4 last") : tr("Never"))) {
            hud_wish_for(
                t, key, choice,
                words("{\"do\":\"set_work_priority\",\"target\":%llu,\"work\":%s,\"priority\":%d}",
                      (unsigned long long)who, words_quoted(work), choice));
        }
    }
}

// The areas that are offered are those on screen.
static void show_areas(page *p, thorp_id who, thorp_id kept_to)
{
    town_ui *t = p->t;
    thorp_id areas[MOST_AREAS] = {0, kept_to};
    int count = kept_to ? 2 : 1;
    int32_t cells = thorp_world_zone_cells(t->world, camera_view(t->def.camera), t->zoned,
                                           HUD_MOST_ZONED, sizeof *t->zoned);
    for (int32_t i = 0; i < SDL_min(cells, HUD_MOST_ZONED) && count < MOST_AREAS; i++) {
        int place = 0;
        areas[count] =
            t->zoned[i].purpose == THORP_AREA && !t->zoned[i].owner ? t->zoned[i].zone : 0;
        while (areas[place] != areas[count]) {
            place++;
        }
        count += place == count;
    }
    if (count > 1) {
        page_heading(p, tr("Keeps to"));
    }
    for (int i = 0; count > 1 && i < count; i++) {
        thorp_cell at = areas[i] ? member_cell(hud_aside(t, areas[i]), "at") : (thorp_cell){0};
        if (ui_button(p->u, words("area.%d", i), ui_row(&p->rest, UI_ROW - 4), NULL,
                      areas[i] ? trf("The area from %d, %d", at.x, row_of(at.y)) : tr("Anywhere"),
                      UI_SMALL | hud_editable(t) | (areas[i] == kept_to ? UI_SELECTED : 0))) {
            hud_send_to(t, "allow", who,
                        areas[i] ? words(",\"zone\":%llu", (unsigned long long)areas[i]) : "");
        }
    }
}

void inspect_work(page *p, const thorp_entity *who, const thorp_json *why)
{
    const thorp_json *priorities = thorp_json_get(why, "work_priorities");
    const thorp_json *skills = thorp_json_get(why, "skills");
    if (thorp_json_count(priorities)) {
        page_heading(p, tr("Work priorities"));
    }
    for (int i = 0; i < thorp_json_count(priorities); i++) {
        show_priority(p, who->id, thorp_json_at(priorities, i), i);
    }
    if (thorp_json_count(skills)) {
        page_heading(p, tr("Skills"));
    }
    for (int i = 0; i < thorp_json_count(skills); i++) {
        const thorp_json *skill = thorp_json_at(skills, i);
        int64_t level = thorp_json_scaled(skill, 1, 0);
        page_gauge(p, NULL, words_for(p->t->rules, "skills", thorp_json_key(skill)),
                   (float)level / BEST_SKILL_SHOWN, plain_number(level));
    }
    show_areas(p, who->id, hud_id(p->t, thorp_json_get(why, "allowed_area")));
}
