// The build menu: a shelf of cards, one for each tool, and a sheet about the one that is pointed
// at.
#include "town/page.h"

enum {
    CARD_WIDTH = 112,
    CARD_HEIGHT = 118,
    PICTURE_HEIGHT = 60,
    FRAME = 8,
    SHEET_WIDTH = 350,
    MOST_PRODUCTS = 8,
};

// By tool_kind.
static const struct order_kind {
    const char *name, *title, *about;
} order_kinds[] = {
    [TOOL_CLEAR] = {"clear", "Clear everything",
                    "Drag over land, and labourers take away all that grows or lies there."},
    [TOOL_DEMOLISH] = {"demolish", "Demolish",
                       "Click or drag over buildings, and builders take them down."},
    [TOOL_CANCEL] =
        {"cancel", "Cancel orders",
         "Drag over sites, planned roads, marked plants and demolitions to call them off."},
    [TOOL_PRIORITISE] = {"prioritise", "Prioritise",
                         "Drag over work that should come first. With Shift it goes back in line."},
    [TOOL_PAUSE] = {"pause", "Pause work",
                    "Click or drag over buildings to stop work there. With Shift it goes on."},
    [TOOL_STOCKPILE] = {"stockpile", "Stockpile zone",
                        "Drag over open ground, and goods are brought there. Click the zone "
                        "afterwards to choose which. A drag from within a zone adds to it."},
    [TOOL_AREA] = {"area", "Allowed area",
                   "Drag out an area, and then keep someone to it under Work in their window."},
    [TOOL_WORK_AREA] = {"area", "Area to work in", "Drag out where they are to harvest and plant."},
    [TOOL_UNZONE] = {"unzone", "Remove zones", "Drag over the cells that are to be in no zone."},
    [TOOL_LIFT_FLOORS] = {"lift_floors", "Take up floors",
                          "Drag over floors that were laid. Their materials are recovered."},
    [TOOL_DRAFT] = {"draft", "Draft",
                    "Click or drag over adults. They leave their work, and wait for your orders."},
    [TOOL_ATTACK] = {"attack", "Attack", "Click a foe, and all who are drafted attack it."},
    [TOOL_MARCH] = {"march", "March", "Click or drag where all who are drafted are to stand."},
    [TOOL_UNDRAFT] = {"undraft", "Stand down",
                      "Click or drag over the drafted to send them back to their lives."},
};

static const char *section_of_tool(tool which)
{
    static const char *const sections[] = {[TOOL_BUILD] = "buildings",
                                           [TOOL_DIG] = "jobs",
                                           [TOOL_STRUCTURE] = "structures",
                                           [TOOL_GROW] = "plants",
                                           [TOOL_PAVE] = "jobs"};
    return which.kind && which.kind <= TOOL_PAVE ? sections[which.kind] : "menu";
}

static tool order_at(const thorp_rules *rules, int index)
{
    int clearings = listed_count(content_setting(rules, "interface", "clearing"));
    if (index < clearings) {
        return (tool){TOOL_CLEAR, index + 1, 0};
    }
    int kind = TOOL_CLEAR + index - clearings;
    return (tool){kind <= TOOL_PAUSE ? (tool_kind)kind : TOOL_NONE, 0, 0};
}

// These two count `index` down past the tools that they have, and give the one at 0.
static tool defined_tool(const thorp_rules *rules, tool_kind kind, int *index)
{
    const char *section = section_of_tool((tool){.kind = kind});
    for (int32_t type = 1; type <= thorp_rules_count(rules, section); type++) {
        const thorp_json *def = thorp_rules_resolved(rules, section, type);
        bool is_one = kind == TOOL_GROW
                          ? member_text(def, "sown_by") != NULL
                          : kind == TOOL_STRUCTURE ||
                                content_job_does(def, kind == TOOL_DIG ? "dig" : "pave");
        if (is_one && (*index)-- == 0) {
            return (tool){kind, type, 0};
        }
    }
    return (tool){0};
}

// Digging and structures show wherever content has them; zones and fighting only if a menu asks.
static tool flagged_tool(const thorp_rules *rules, int shelf, int *index)
{
    static const struct {
        const char *flag;
        tool_kind kind;
    } kinds[] = {{"digging", TOOL_DIG},
                 {"zones", TOOL_STOCKPILE},
                 {"zones", TOOL_GROW},
                 {"zones", TOOL_AREA},
                 {"zones", TOOL_UNZONE},
                 {"structures", TOOL_STRUCTURE},
                 {"structures", TOOL_LIFT_FLOORS},
                 {"paving", TOOL_PAVE},
                 {"fighting", TOOL_DRAFT},
                 {"fighting", TOOL_ATTACK},
                 {"fighting", TOOL_MARCH},
                 {"fighting", TOOL_UNDRAFT}};
    bool is_asked = shelf < content_menu_count(rules) - 1;
    tool found = {0};
    for (size_t i = 0; i < SDL_arraysize(kinds) && !found.kind; i++) {
        if (shelf != content_menu_with(rules, kinds[i].flag)) {
            continue;
        }
        if (kinds[i].kind <= TOOL_PAVE) {
            found = defined_tool(rules, kinds[i].kind, index);
        } else if (is_asked && (*index)-- == 0) {
            found.kind = kinds[i].kind;
        }
    }
    return found;
}

// Those tools come first, then what the menu lists, in its order, then whatever else belongs there.
tool hud_shelf_tool(const thorp_rules *rules, int shelf, int index)
{
    if (shelf == content_menu_count(rules)) {
        return order_at(rules, index);
    }
    tool flagged = flagged_tool(rules, shelf, &index);
    if (flagged.kind) {
        return flagged;
    }
    const thorp_json *listed =
        thorp_json_get(listed_at(content_setting(rules, "interface", "menus"), shelf), "buildings");
    for (int i = 0; i < listed_count(listed); i++) {
        int32_t type = thorp_rules_find(rules, "buildings", listed_text(listed, i));
        if (type && index-- == 0) {
            return (tool){TOOL_BUILD, type, 0};
        }
    }
    for (int32_t type = 1; type <= thorp_rules_count(rules, "buildings"); type++) {
        if (!listed_has(listed, thorp_rules_name(rules, "buildings", type)) &&
            content_menu_of_building(rules, type) == shelf && !content_is_furniture(rules, type) &&
            index-- == 0) {
            return (tool){TOOL_BUILD, type, 0};
        }
    }
    return (tool){0};
}

uint64_t hud_find_stocked_shelves(const thorp_rules *rules)
{
    uint64_t stocked = 0;
    for (int shelf = 0; shelf <= content_menu_count(rules); shelf++) {
        stocked |= (uint64_t)(hud_shelf_tool(rules, shelf, 0).kind != TOOL_NONE) << shelf;
    }
    return stocked;
}

bool hud_shelf_is_stocked(const town_ui *t, int shelf)
{
    return t->stocked_shelves >> shelf & 1U;
}

static const char *name_of_tool(const thorp_rules *rules, tool which)
{
    if (which.kind && which.kind <= TOOL_PAVE) {
        return thorp_rules_name(rules, section_of_tool(which), which.type);
    }
    const char *name = member_text(tool_clearing(rules, which), "name");
    return name ? name : order_kinds[which.kind].name;
}

const char *hud_tool_key(const thorp_rules *rules, tool which)
{
    return words("%s.%s", section_of_tool(which), name_of_tool(rules, which));
}

const char *hud_tool_icon(const thorp_rules *rules, tool which)
{
    return words("%s/%s", which.kind > TOOL_PAVE ? "ui" : section_of_tool(which),
                 name_of_tool(rules, which));
}

const char *hud_tool_title(const thorp_rules *rules, tool which)
{
    if (which.kind <= TOOL_PAVE) {
        return words_for_index(rules, section_of_tool(which), which.type);
    }
    return which.type ? content_title(rules, "menu", name_of_tool(rules, which))
                      : tr(order_kinds[which.kind].title);
}

typedef struct price {
    const char *item;
    int64_t units;
} price;

// `item` is NULL past the last.
static price price_at(const thorp_rules *rules, tool which, int index)
{
    const thorp_json *def = thorp_rules_resolved(rules, section_of_tool(which), which.type);
    if (which.kind == TOOL_PAVE) {
        return (price){index ? NULL : member_text(def, "material"), member_number(def, "units")};
    }
    if (which.kind == TOOL_STRUCTURE) {
        return (price){index ? NULL : tool_material(rules, which), member_number(def, "units")};
    }
    if (which.kind == TOOL_GROW) {
        const thorp_json *sowing = content_named(rules, "jobs", member_text(def, "sown_by"));
        return (price){index ? NULL : member_text(sowing, "seed"), 1};
    }
    const thorp_json *amount = thorp_json_at(thorp_json_get(def, "cost"), index);
    return (price){thorp_json_key(amount), thorp_json_scaled(amount, 1, 0)};
}

static int64_t held(const town_ui *t, const char *item)
{
    return thorp_world_stock(t->world, 0, thorp_rules_find(t->rules, "items", item));
}

static void show_prices(town_ui *t, ui_rect row, tool which)
{
    enum {
        BESIDE_TEXT = 22
    };
    price each;
    int width = 0;
    for (int i = 0; (each = price_at(t->rules, which, i)).item; i++) {
        width += BESIDE_TEXT + ui_text_width(t->u, plain_number(each.units), UI_SMALL);
    }
    if (!width && which.kind <= TOOL_PAVE) {
        ui_label(t->u, row, tr("Labour only"), UI_SMALL | UI_DIM | UI_CENTRE);
    }
    ui_cut_left(&row, SDL_max(row.w - width, 0) / 2);
    for (int i = 0; (each = price_at(t->rules, which, i)).item && row.w > BESIDE_TEXT; i++) {
        bool lacking = held(t, each.item) < each.units;
        ui_rect badge = hud_badge(t->u, &row, words("items/%s", each.item),
                                  plain_number(each.units), UI_SMALL | (lacking ? UI_BAD : 0));
        if (lacking) {
            hud_icon(t->u, (ui_rect){badge.x + 6, badge.y + 7, 12, 12}, "ui/warning");
        }
    }
}

static const char *lock_of(town_ui *t, tool which)
{
    return hud_lock(t, section_of_tool(which), name_of_tool(t->rules, which));
}

static bool show_card(town_ui *t, ui_rect card, tool which)
{
    const char *key = hud_tool_key(t->rules, which);
    bool clicked = ui_button(t->u, key, card, NULL, NULL, 0);
    ui_rect area = ui_inset(card, 3);
    ui_rect frame = ui_inset(ui_cut_top(&area, PICTURE_HEIGHT), which.kind == TOOL_BUILD ? 1 : 8);
    hud_icon(t->u, frame, hud_tool_icon(t->rules, which));
    if (which.kind <= TOOL_PAVE) {
        show_prices(t, ui_cut_bottom(&area, 20), which);
    }
    const char *title = hud_tool_title(t->rules, which);
    int flags = UI_SMALL | UI_BOLD | UI_CENTRE;
    int height = ui_paragraph_height(t->u, area.w, title, flags);
    if (height <= area.h + 4) {
        ui_paragraph(t->u, ui_centred(area, area.w, height), title, flags);
    } else {
        ui_label(t->u, area, title, flags);
    }
    bool locked = lock_of(t, which) != NULL;
    if (locked) {
        ui_rounded(t->u, card, 5, 0xcfc6b4b0U);
        hud_icon(t->u, (ui_rect){card.x + card.w - 30, card.y + 4, 26, 26}, "ui/lock");
    }
    if (hud_guide_points_at(t, key)) {
        hud_guide_mark(t, card);
    }
    if (clicked && locked) {
        hud_sound(t, "refuse");
    } else if (clicked) {
        hud_take_tool(t, which);
    }
    return ui_hovered(t->u, card);
}

static void describe_building(page *p, const thorp_json *def)
{
    const thorp_rules *rules = p->t->rules;
    thorp_cell least = member_cell(def, "size");
    thorp_cell most = member_cell(def, "largest");
    const char *size = words("%d × %d", least.x, least.y);
    bool fixed = least.x == most.x && least.y == most.y;
    page_figure(p, "ui/select", tr("Size"),
                fixed ? size : trf("%s to %d × %d", size, most.x, most.y));
    const char *profession = thorp_rules_name(rules, "professions", content_profession(rules, def));
    if (profession) {
        page_figure(p, words("professions/%s", profession),
                    words_for(rules, "professions", profession),
                    trf("up to %d", content_workers(def)));
    }
    if (member_number(def, "residents")) {
        page_figure(p, "ui/home", tr("Residents"),
                    trf("up to %d", (int)member_number(def, "residents")));
    }
    const char *products[MOST_PRODUCTS];
    const char *made = "";
    int count = content_products(rules, def, products, MOST_PRODUCTS);
    for (int i = 0; i < count; i++) {
        made = words("%s%s%s", made, i ? ", " : "",
                     plain_lower(words_for(rules, "items", products[i])));
    }
    if (count) {
        ui_rect row = page_row(p, PAGE_LINE);
        hud_lead_icon(p->u, &row, words("items/%s", products[0]));
        ui_label(p->u, row, trf("Makes %s", made), 0);
    }
}

static void fill_sheet(page *p, tool which)
{
    const town_ui *t = p->t;
    const char *about =
        content_about(t->rules, section_of_tool(which), name_of_tool(t->rules, which));
    page_heading(p, hud_tool_title(t->rules, which));
    const char *lock = lock_of(p->t, which);
    if (lock) {
        page_note(p, "ui/lock", tr("Locked"), lock, UI_BOLD | UI_BAD);
    }
    page_text(p, about || which.kind <= TOOL_PAVE ? about : tr(order_kinds[which.kind].about), 0);
    page_row(p, UI_GAP);
    if (which.kind == TOOL_BUILD) {
        describe_building(p, hud_building_def(t, which.type));
    }
    price each;
    for (int i = 0; (each = price_at(t->rules, which, i)).item; i++) {
        const char *units = plain_number(each.units);
        page_figure(
            p, words("items/%s", each.item),
            trf(held(t, each.item) < each.units ? "%s (only %s in town)" : "%s (%s in town)",
                words_for(t->rules, "items", each.item), plain_number(held(t, each.item))),
            which.kind != TOOL_BUILD ? trf("%s a cell", units) : units);
    }
}

static void show_sheet(town_ui *t, ui_rect card, int bottom, tool which)
{
    // It is laid out once off the screen, to learn its height.
    ui_rect nowhere = {-2 * SHEET_WIDTH, 0, SHEET_WIDTH, UI_WINDOW_EXTRA};
    ui_panel(t->u, "sheet.trial", nowhere, UI_ON_NOTHING);
    page trial = page_fixed(t, ui_inset(nowhere, UI_PAD));
    fill_sheet(&trial, which);
    ui_close(t->u);
    int height = trial.rest.y - trial.top + 2 * UI_PAD;
    ui_rect area = {SDL_min(card.x - FRAME, t->room.x + t->room.w - SHEET_WIDTH),
                    SDL_max(bottom - UI_GAP - height, 0), SHEET_WIDTH, height};
    if (SDL_HasIntersection(&area, &card)) {
        // On a low screen it steps aside, or it would take the pointer from the card.
        bool fits_right = card.x + card.w + SHEET_WIDTH <= t->room.x + t->room.w;
        area.x = fits_right ? card.x + card.w : card.x - SHEET_WIDTH;
    }
    ui_panel(t->u, "sheet", area, UI_ON_PARCHMENT);
    page sheet = page_fixed(t, ui_inset(area, UI_PAD));
    fill_sheet(&sheet, which);
    ui_close(t->u);
}

void hud_shelf(town_ui *t)
{
    int count = 0;
    while (t->shelf != HUD_NO_SHELF && hud_shelf_tool(t->rules, t->shelf, count).kind) {
        count++;
    }
    if (!count) {
        return;
    }
    int room = t->room.w - (hud_inspects(t) ? HUD_INSPECTOR_WIDTH : HUD_MINIMAP_WIDTH) - 2 * FRAME;
    int columns = SDL_clamp(room / (CARD_WIDTH + UI_GAP), 1, count);
    int height = (count + columns - 1) / columns * (CARD_HEIGHT + UI_GAP) - UI_GAP;
    int shown = SDL_min(height, 2 * CARD_HEIGHT + UI_GAP);
    int scroll_bar = shown < height ? UI_PAD + UI_GAP : 0;
    ui_rect area = {t->room.x, t->room.y + t->room.h - shown - 2 * FRAME,
                    columns * (CARD_WIDTH + UI_GAP) - UI_GAP + 2 * FRAME + scroll_bar,
                    shown + 2 * FRAME};
    ui_panel(t->u, "shelf", area, UI_ON_PARCHMENT);
    ui_rect cards = ui_scroll_begin(t->u, "cards", ui_inset(area, FRAME), height);
    tool pointed = {0};
    ui_rect pointed_card = {0};
    for (int i = 0, shelf = t->shelf; i < count; i++) {
        ui_rect card = {cards.x + i % columns * (CARD_WIDTH + UI_GAP),
                        cards.y + i / columns * (CARD_HEIGHT + UI_GAP), CARD_WIDTH, CARD_HEIGHT};
        tool which = ui_visible(t->u, card) ? hud_shelf_tool(t->rules, shelf, i) : (tool){0};
        if (which.kind && show_card(t, card, which)) {
            pointed = which;
            pointed_card = card;
        }
    }
    ui_scroll_end(t->u);
    ui_close(t->u);
    if (pointed.kind) {
        show_sheet(t, pointed_card, area.y, pointed);
    }
}
