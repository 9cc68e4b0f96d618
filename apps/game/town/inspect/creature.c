// A creature in the inspector: what it is doing, its needs, its family and its well-being.
#include "town/inspect/inspect.h"

enum {
    TAB_WHY,
    TAB_LIFE,
    TAB_MOOD,
    TAB_PAST,
    TAB_WORK, // these two only for content that has skills, priorities or bodies
    TAB_BODY,
    TAB_COUNT,
};

enum {
    FULL_NEED = 100000,
    LOW_NEED = 25000,
    MIDDLING_NEED = 50000,
    NEED_ROW = 22,
    HEIGHT_BESIDE_NEEDS = 325, // the rest of the head, and a few lines of the page
};

// A job is told by what it serves.
static const char *say_claim(const town_ui *t, const thorp_json *claim)
{
    const char *on = member_text(claim, "on");
    thorp_id target = hud_id(t, thorp_json_get(claim, "target"));
    if (!hud_entity(t, target).id || target == t->selected) {
        return NULL;
    }
    const char *name = hud_name_of(t, target);
    const char *place = hud_entity(t, target).name ? name : trf("the %s", plain_lower(name));
    const char *goods =
        words("%d %s", (int)member_number(claim, "amount"),
              plain_lower(words_for(t->rules, "items", member_text(claim, "goods"))));
    if (same_text(on, "goods")) {
        return trf("%s from %s", goods, place);
    }
    if (same_text(on, "room")) {
        return trf("%s to %s", goods, place);
    }
    if (!same_text(on, "job")) {
        return trf("at %s", place);
    }
    thorp_rect spot = hud_entity(t, target).area;
    thorp_id served = thorp_world_building_at(t->world, (thorp_cell){spot.x, spot.y});
    return served && served != hud_entity(t, t->selected).workplace
               ? words("%s (%s)", plain_lower(name), plain_lower(hud_name_of(t, served)))
               : plain_lower(name);
}

static const char *say_action(const town_ui *t, const thorp_json *why)
{
    const thorp_json *claims = thorp_json_get(why, "claims");
    const char *said = content_title(t->rules, "action", member_text(why, "action"));
    const char *joint = *said ? " · " : "";
    for (int i = 0; i < thorp_json_count(claims); i++) {
        const char *claim = say_claim(t, thorp_json_at(claims, i));
        if (claim) {
            said = words("%s%s%s", said, joint, claim);
            joint = ", ";
        }
    }
    return said;
}

static void show_doing(town_ui *t, ui_rect *area, const thorp_json *why)
{
    ui_rect card = ui_row(area, 62);
    ui_rounded(t->u, card, 6, (UI_GOLD & ~0xffU) | 0x50U);
    card = ui_inset(card, 4);
    hud_icon(t->u, ui_inset(ui_column(&card, 36), 3), "ui/goal");
    ui_label(t->u, ui_cut_top(&card, UI_LINE), hud_doing(t, member_text(why, "goal")), UI_BOLD);
    const char *action = say_action(t, why);
    if (ui_paragraph_height(t->u, card.w, action, UI_SMALL) <= card.h + 2) {
        ui_paragraph(t->u, card, action, UI_SMALL);
    } else {
        ui_label(t->u, card, action, UI_SMALL);
    }
}

// Where many needs would leave no room for the page, they scroll with it.
static bool needs_stay_in_sight(const town_ui *t, thorp_id id)
{
    int count = 0;
    for (int32_t need = 1; need <= thorp_rules_count(t->rules, "needs"); need++) {
        count += thorp_world_need(t->world, id, need) >= 0;
    }
    return (count + 1) / 2 * NEED_ROW + HEIGHT_BESIDE_NEEDS <= t->room.h;
}

static void show_needs(town_ui *t, ui_rect *area, thorp_id id)
{
    ui_rect row = {0};
    int shown = 0;
    for (int32_t need = 1; need <= thorp_rules_count(t->rules, "needs"); need++) {
        int32_t value = thorp_world_need(t->world, id, need);
        if (value < 0) {
            continue;
        }
        const char *name = thorp_rules_name(t->rules, "needs", need);
        row = shown % 2 ? row : ui_cut_top(area, NEED_ROW);
        ui_rect cell = ui_share(row, shown++ % 2, 2);
        ui_tip(t->u, cell, hud_tip_about(t, "needs", name));
        cell.h -= 2;
        hud_lead_icon(t->u, &cell, words("needs/%s", name));
        ui_colour colour = value < LOW_NEED ? UI_RED : value < MIDDLING_NEED ? UI_AMBER : UI_GREEN;
        ui_bar(t->u, cell, (float)value / FULL_NEED, colour,
               words("%s %d%s", words_for(t->rules, "needs", name), (value + 500) / 1000,
                     value < LOW_NEED ? " !" : ""));
    }
    ui_cut_top(area, shown ? UI_GAP : 0);
}

// Its traits and statuses in a line, and what they mean in a tip.
static void show_marks(town_ui *t, ui_rect area, const thorp_json *why)
{
    static const char *const sections[] = {"traits", "statuses"};
    const char *line = "";
    const char *tip = "";
    for (size_t n = 0; n < SDL_arraysize(sections); n++) {
        const thorp_json *names = thorp_json_get(why, sections[n]);
        for (int i = 0; i < thorp_json_count(names); i++) {
            const char *name = listed_text(names, i);
            const char *title = words_for(t->rules, sections[n], name);
            line = *line ? words("%s, %s", line, plain_lower(title)) : title;
            tip = words("%s%s%s", tip, *tip ? "\n" : "", hud_tip_about(t, sections[n], name));
        }
    }
    ui_label(t->u, area, line, UI_SMALL | UI_DIM);
    if (*tip) {
        ui_tip(t->u, area, tip);
    }
}

void inspect_creature_head(town_ui *t, ui_rect *area, const thorp_entity *who,
                           const thorp_json *why)
{
    const char *standing = hud_standing_of(t, who);
    standing = *standing ? standing : words_for_index(t->rules, "kinds", who->type);
    show_marks(
        t,
        inspect_head(t, area, who, who->name ? trf("%s, aged %d", standing, who->age) : standing),
        why);
    inspect_fighter_head(t, area, who);
    show_doing(t, area, why);
    if (needs_stay_in_sight(t, who->id)) {
        show_needs(t, area, who->id);
    }
    const char *const tabs[] = {tr("Why"),  tr("Life"), tr("Mood"),
                                tr("Past"), tr("Work"), tr("Body")};
    bool works = thorp_json_get(why, "skills") || thorp_json_get(why, "work_priorities");
    int count = who->health ? TAB_COUNT : works ? TAB_BODY : TAB_WORK;
    if (who->name) {
        t->inspector_tab = t->inspector_tab < count ? t->inspector_tab : TAB_WHY;
        ui_tabs(t->u, "tab", ui_row(area, UI_ROW - 2), tabs, count, &t->inspector_tab);
    }
}

static void show_family(page *p, const thorp_entity *who, const thorp_json *why)
{
    town_ui *t = p->t;
    const thorp_json *family = thorp_json_get(why, "family");
    const thorp_json *wards = thorp_json_get(family, "wards");
    thorp_id partner = hud_id(t, thorp_json_get(family, "partner"));
    thorp_id mother = hud_id(t, thorp_json_get(family, "mother"));
    thorp_id father = hud_id(t, thorp_json_get(family, "father"));
    thorp_id guardian = hud_id(t, thorp_json_get(family, "guardian"));
    page_heading(p, tr("Family"));
    int top = p->rest.y;
    page_link(p, hud_entity(t, partner).female ? tr("Wife") : tr("Husband"), partner);
    page_link(p, tr("Mother"), mother);
    page_link(p, tr("Father"), father);
    page_link(p, tr("Guardian"), guardian != mother && guardian != father ? guardian : 0);
    const thorp_json *children = thorp_json_get(why, "children");
    for (int i = 0; i < thorp_json_count(children); i++) {
        thorp_id child = hud_id(t, thorp_json_at(children, i));
        page_link(p, hud_entity(t, child).female ? tr("Daughter") : tr("Son"), child);
    }
    for (int i = 0; i < thorp_json_count(wards); i++) {
        if (!listed_has(children, listed_text(wards, i))) {
            page_link(p, tr("In care"), hud_id(t, thorp_json_at(wards, i)));
        }
    }
    page_text(p, p->rest.y == top ? tr("No kin are known.") : NULL, UI_DIM);
    const char *prospects =
        plain_reason(t->world, who, thorp_json_get(why, "family_prospects_because"));
    if (member_is_true(family, "expecting")) {
        page_note(p, "ui/birth", tr("Expecting a child"), NULL, 0);
    } else if (*prospects) {
        page_note(p, partner ? "ui/birth" : "ui/married",
                  partner ? tr("Will there be a child?") : tr("Will there be a wedding?"),
                  prospects, 0);
    }
}

static void show_life(page *p, const thorp_entity *who, const thorp_json *why)
{
    town_ui *t = p->t;
    show_family(p, who, why);
    page_heading(p, tr("Places"));
    page_link(p, tr("Home"), who->home);
    if (!who->home) {
        page_note(p, "ui/homeless", tr("Homeless"), NULL, UI_BAD);
    }
    page_link(p, tr("Workplace"), who->workplace);
    page_link(p, tr("School"), hud_id(t, thorp_json_get(why, "school")));
    page_link(p, tr("Inside"), who->inside);
    page_heading(p, tr("Belongings"));
    const thorp_json *equipped = thorp_json_get(why, "equipped");
    for (int i = 0; i < thorp_json_count(equipped); i++) {
        const char *item = listed_text(equipped, i);
        const char *one = content_phrase(t->rules, "one.items", item);
        page_figure(p, item ? words("items/%s", item) : "ui/cross",
                    words_for(t->rules, "equipment", thorp_json_key(thorp_json_at(equipped, i))),
                    !item ? tr("Nothing")
                    : one ? one
                          : words_for(t->rules, "items", item));
    }
    page_goods(p, thorp_json_get(why, "carrying"));
    inspect_lots(p, who->id);
}

static void show_mood(page *p, const thorp_json *why)
{
    town_ui *t = p->t;
    const thorp_json *illness = thorp_json_get(why, "illness");
    const thorp_json *wellbeing = thorp_json_get(why, "wellbeing");
    if (member_text(illness, "disease")) {
        page_note(p, "ui/sick", words_for(t->rules, "diseases", member_text(illness, "disease")),
                  member_is_true(illness, "treated") ? tr("A doctor has treated it.")
                                                     : tr("No doctor has treated it."),
                  UI_BAD);
    }
    for (int n = 0; n < thorp_json_count(wellbeing); n++) {
        const thorp_json *outlook = thorp_json_at(wellbeing, n);
        const thorp_json *factors = thorp_json_get(outlook, "factors");
        page_heading(p, trf("%s tends towards %d",
                            words_for(t->rules, "needs", thorp_json_key(outlook)),
                            (int)member_number(outlook, "tends_to")));
        for (int i = 0; i < thorp_json_count(factors); i++) {
            const thorp_json *factor = thorp_json_at(factors, i);
            int points = (int)thorp_json_scaled(factor, 1, 0);
            page_figure(p, points < 0 ? "ui/down" : "ui/up",
                        content_title(t->rules, "factor", thorp_json_key(factor)),
                        words("%+d", points));
        }
        page_text(p, thorp_json_count(factors) ? NULL : tr("Nothing raises or lowers it."), UI_DIM);
    }
}

void inspect_creature(page *p, const thorp_entity *who, const thorp_json *why)
{
    if (!needs_stay_in_sight(p->t, who->id)) {
        show_needs(p->t, &p->rest, who->id);
    }
    switch (who->name ? p->t->inspector_tab : TAB_WHY) {
    case TAB_LIFE:
        show_life(p, who, why);
        break;
    case TAB_MOOD:
        inspect_thoughts(p, who, why);
        show_mood(p, why);
        break;
    case TAB_PAST:
        inspect_decisions(p, why);
        break;
    case TAB_WORK:
        inspect_work(p, who, why);
        break;
    case TAB_BODY:
        inspect_wounds(p, who, why);
        break;
    default:
        if (who->health && !who->name) {
            inspect_wounds(p, who, why);
        }
        inspect_goals(p, who, why);
    }
}
