// The window that lists every citizen and building, to search and sort.
#include "town/windows.h"

enum {
    ROW = 28,
    COLUMNS = 4,
};

// In hundredths of a row. The first three sort as census_order does.
static const int column_shares[COLUMNS] = {33, 12, 25, 30};

static ui_rect column_of(ui_rect row, int column)
{
    int whole = row.w;
    for (int i = 0; i < column; i++) {
        ui_cut_left(&row, whole * column_shares[i] / 100);
    }
    return ui_cut_left(&row, whole * column_shares[column] / 100 - UI_GAP);
}

static const char *detail_of(const town_ui *t, const thorp_entity *shown)
{
    if (thorp_id_kind(shown->id) == THORP_CREATURE) {
        return hud_doing(t, thorp_rules_name(t->rules, "goals", shown->goal));
    }
    const thorp_json *def = hud_building_def(t, shown->type);
    float fullness = member_is_true(thorp_json_get(def, "storage"), "shared")
                         ? census_fullness(t->world, shown)
                         : -1;
    return fullness >= 0
               ? trf("%d%% full", (int)(fullness * 100))
               : words_for_index(t->rules, "professions", content_profession(t->rules, def));
}

static void show_row(town_ui *t, ui_rect row, const thorp_entity *shown)
{
    bool lives = thorp_id_kind(shown->id) == THORP_CREATURE;
    int number = lives ? shown->age : shown->workers + shown->residents;
    if (ui_button(t->u, words("visit.%llu", (unsigned long long)shown->id), row, NULL, NULL,
                  UI_FLAT)) {
        hud_visit(t, shown->id);
    }
    ui_rect name = column_of(row, 0);
    hud_portrait(t, ui_column(&name, name.h), shown->id);
    ui_label(t->u, name, hud_name_of(t, shown->id), shown->id == t->selected ? UI_BOLD : 0);
    ui_label(t->u, column_of(row, 1), lives || number ? words("%d", number) : "", UI_CENTRE);
    ui_label(t->u, column_of(row, 2), hud_standing_of(t, shown), UI_SMALL);
    ui_label(t->u, column_of(row, 3), detail_of(t, shown), UI_SMALL | UI_DIM);
}

static void show_headings(town_ui *t, ui_rect row)
{
    static const char *const headings[2][COLUMNS] = {{"Name", "Age", "Trade", "Doing"},
                                                     {"Building", "People", "State", "Use"}};
    for (int i = 0; i < COLUMNS; i++) {
        const char *text = tr(headings[t->lists_buildings][i]);
        if (i > CENSUS_BY_TRADE) {
            ui_label(t->u, column_of(row, i), text, UI_SMALL | UI_DIM);
        } else if (hud_button(t->u, words("sort.%d", i), column_of(row, i), NULL, text,
                              UI_SMALL | ((int)t->list.order == i ? UI_SELECTED : 0),
                              tr("Sort by this"))) {
            t->list.order = (census_order)i;
        }
    }
}

void window_lists(town_ui *t, ui_rect area)
{
    const census_list *list = &t->census.done.listed;
    const char *const tabs[] = {tr("People"), tr("Buildings")};
    ui_rect top = ui_row(&area, UI_ROW);
    int tab = t->lists_buildings;
    if (ui_tabs(t->u, "kind", ui_column(&top, 220), tabs, 2, &tab)) {
        t->lists_buildings = tab != 0;
        t->list.search[0] = '\0';
    }
    ui_label(t->u, ui_column_right(&top, 60), plain_number(list->count), UI_DIM | UI_RIGHT);
    ui_field(t->u, "search", top, t->list.search, sizeof t->list.search, tr("Search"));
    ui_rect head = ui_row(&area, PAGE_LINE);
    ui_cut_left(&head, 4);
    ui_cut_right(&head, UI_PAD);
    show_headings(t, head);
    if (!list->count) {
        window_empty(t, area, "ui/search",
                     t->census.phase ? tr("Counting…") : tr("None are found."));
        return;
    }
    page p = page_begin(t, words("rows.%d", tab), area, &t->window_height);
    window_rows(&p, list, ROW, show_row);
    page_end(&p);
}
