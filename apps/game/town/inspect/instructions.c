// What the player tells one building: which goods it takes, and where its workers harvest and
// plant.
#include "town/inspect/inspect.h"

enum {
    COLUMNS = 2,
    TOGGLE_ROW = PAGE_LINE + 2,
};

static bool is_storable(const thorp_rules *rules, const char *goods, int32_t item)
{
    return (!goods ||
            content_goods_include(rules, goods, thorp_rules_name(rules, "items", item))) &&
           !member_is_true(thorp_rules_resolved(rules, "items", item), "liquid");
}

static void show_toggle(page *p, ui_rect area, thorp_id store, const char *goods, bool takes,
                        int flags)
{
    town_ui *t = p->t;
    const char *key = words("%llu.takes.%s", (unsigned long long)store, goods);
    bool on = hud_wished(t, key, takes);
    if (ui_visible(p->u, area) &&
        ui_toggle(p->u, words("takes.%s", goods), area, words_for(t->rules, "items", goods), &on,
                  flags | hud_editable(t))) {
        hud_wish_for(t, key, on,
                     words("{\"do\":\"set_filter\",\"target\":%llu,\"%s\":%s}",
                           (unsigned long long)store, on ? "takes" : "refuses",
                           words_quoted(goods)));
    }
}

// One entry of what its type accepts, without the items that an earlier entry has.
static void show_group(page *p, thorp_id store, const thorp_json *accepts, int index,
                       const thorp_json *refuses)
{
    const thorp_rules *rules = p->t->rules;
    const char *goods = listed_text(accepts, index);
    bool is_tag = goods && content_is_tag(rules, thorp_rules_find(rules, "items", goods));
    ui_rect head = is_tag ? page_row(p, TOGGLE_ROW) : (ui_rect){0};
    ui_rect row = {0};
    bool takes_any = false;
    for (int32_t item = 1, shown = 0; item <= thorp_rules_count(rules, "items"); item++) {
        const char *name = thorp_rules_name(rules, "items", item);
        bool is_due = is_storable(rules, goods, item);
        takes_any |= is_due && !listed_has(refuses, name);
        for (int earlier = 0; is_due && earlier < index; earlier++) {
            is_due = !is_storable(rules, listed_text(accepts, earlier), item);
        }
        if (is_due) {
            row = shown % COLUMNS ? row : page_row(p, TOGGLE_ROW);
            ui_rect area = ui_share(row, shown++ % COLUMNS, COLUMNS);
            ui_cut_left(&area, is_tag ? UI_PAD : 0);
            show_toggle(p, area, store, name, !listed_has(refuses, name), UI_SMALL);
        }
    }
    if (is_tag) {
        show_toggle(p, head, store, goods, takes_any, UI_BOLD);
    }
}

static const thorp_json *storage_of(const town_ui *t, const thorp_entity *building)
{
    return thorp_json_get(hud_building_def(t, building->type), "storage");
}

bool inspect_has_filter(const town_ui *t, const thorp_entity *building)
{
    return building->state == THORP_BUILT && member_is_true(storage_of(t, building), "shared") &&
           member_number(storage_of(t, building), "capacity");
}

void inspect_filter(page *p, const thorp_entity *building, const thorp_json *why)
{
    const thorp_json *accepts = thorp_json_get(storage_of(p->t, building), "accepts");
    page_text(p,
              tr("The rest is carried to other stores that have room, and can be used meanwhile."),
              UI_SMALL | UI_DIM);
    for (int i = 0; i < SDL_max(listed_count(accepts), 1); i++) {
        show_group(p, building->id, accepts, i, thorp_json_get(why, "refuses"));
    }
}

void inspect_work_area(page *p, const thorp_entity *building, const thorp_json *why)
{
    town_ui *t = p->t;
    if (!content_tends_plants(t->rules, hud_building_def(t, building->type))) {
        return;
    }
    bool is_kept = thorp_json_get(why, "allowed_area") != NULL;
    bool is_marking = t->in_hand.kind == TOOL_WORK_AREA;
    page_heading(p, tr("Where they work"));
    page_text(p,
              is_kept ? tr("Only in the blue area, as far as the circle reaches.")
                      : tr("Anywhere within the circle."),
              UI_SMALL | UI_DIM);
    ui_rect row = ui_row(&p->rest, UI_ROW);
    if (ui_button(p->u, "work_area", ui_share(row, 0, 2), "ui/area", tr("Mark an area"),
                  UI_SMALL | hud_editable(t) | (is_marking ? UI_SELECTED : 0))) {
        hud_take_tool(t, (tool){.kind = is_marking ? TOOL_NONE : TOOL_WORK_AREA});
    }
    if (ui_button(p->u, "anywhere", ui_share(row, 1, 2), "ui/unzone", tr("Anywhere"),
                  UI_SMALL | (is_kept ? hud_editable(t) : UI_DISABLED))) {
        hud_send_to(t, "allow", building->id, "");
    }
}
