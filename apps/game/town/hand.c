// The pointer on the map: choosing things, and previewing and using the tool in hand.
#include "town/page.h"

enum {
    STRIP_WIDTH = 470,
    STRIP_HEIGHT = 52,
};

static const double refusal_seconds = 4;

typedef struct preview {
    tool_sketch sketch;
    bool fits[TOOL_MOST_PIECES];
    int fitting;
    const char *first_refusal;
    const char *note; // what the player would get
} preview;

static int32_t look_at(town_ui *t, thorp_rect area)
{
    int32_t count = thorp_world_view(t->world, area, t->sights, HUD_MOST_SIGHTS, sizeof *t->sights);
    return SDL_min(count, HUD_MOST_SIGHTS);
}

static const char *catchment_note(const town_ui *t, const thorp_json *catchment, thorp_rect reach)
{
    int64_t cells = 0;
    for (int32_t i = 0; i < reach.width * reach.height; i++) {
        thorp_cell at = {reach.x + i % reach.width, reach.y + i / reach.width};
        cells +=
            listed_has(thorp_json_get(catchment, "terrain"),
                       thorp_rules_name(t->rules, "terrain", thorp_world_terrain(t->world, at)));
    }
    int64_t full = member_number(catchment, "full_cells");
    return trf("About %d%% of a full yield here",
               (int)SDL_min(100, cells * 100 / SDL_max(full, 1)));
}

// What the land around a workplace offers it.
static const char *reach_note(town_ui *t, const thorp_json *def, thorp_rect area, int32_t radius)
{
    thorp_cell middle = {area.x + area.width / 2, area.y + area.height / 2};
    thorp_rect reach = {middle.x - radius, middle.y - radius, 2 * radius + 1, 2 * radius + 1};
    if (thorp_json_get(def, "catchment")) {
        return catchment_note(t, thorp_json_get(def, "catchment"), reach);
    }
    const thorp_json *job = content_job(t->rules, def, 0);
    bool hunts = thorp_json_get(job, "prey") != NULL;
    const thorp_json *sought = thorp_json_get(job, hunts ? "prey" : "plants");
    const char *section = hunts ? "kinds" : "plants";
    int found = 0;
    for (int32_t i = sought ? look_at(t, reach) : 0; i > 0; i--) {
        const thorp_entity *seen = &t->sights[i - 1];
        int32_t dx = seen->area.x - middle.x;
        int32_t dy = seen->area.y - middle.y;
        found += thorp_id_kind(seen->id) == (hunts ? THORP_CREATURE : THORP_PLANT) &&
                 dx * dx + dy * dy <= radius * radius &&
                 listed_has(sought, thorp_rules_name(t->rules, section, seen->type));
    }
    return !sought ? NULL
                   : trf(hunts ? "Animals in reach: %d" : "Useful plants in reach: %d", found);
}

static void preview_building(town_ui *t, preview *p)
{
    const thorp_json *def = hud_building_def(t, t->in_hand.type);
    thorp_rect area = p->sketch.extent;
    int32_t radius = content_radius(t->rules, def);
    for (int i = 0; i < p->sketch.count; i++) {
        picture_mark_ghost(t->def.picture, t->in_hand.type, p->sketch.pieces[i].area,
                           t->in_hand.rotation, p->fits[i]);
    }
    if (p->sketch.count > 1) {
        p->note = trf("%d pieces", p->fitting);
    } else if (radius) {
        picture_mark_radius(t->def.picture, area, radius);
        p->note = reach_note(t, def, area, radius);
    } else if (tool_is_dragged(t->rules, t->in_hand) && area.width * area.height > 1) {
        p->note = words("%d × %d", area.width, area.height);
    }
}

static void preview_paving(town_ui *t, stroke drag, preview *p)
{
    const thorp_json *job = thorp_rules_resolved(t->rules, "jobs", t->in_hand.type);
    int32_t lays = thorp_rules_find(t->rules, "terrain", member_text(job, "lays"));
    int cells = 0;
    for (int n = 0; n < p->sketch.count; n++) {
        thorp_rect leg = p->sketch.pieces[n].area;
        for (int32_t i = 0; i < leg.width * leg.height; i++) {
            tool_piece one = {{leg.x + i % leg.width, leg.y + i / leg.width, 1, 1}, 0};
            const char *command = tool_command(t->world, t->in_hand, drag, one);
            bool fits = thorp_world_preview(t->world, command, NULL) == THORP_OK;
            bool done = thorp_world_terrain(t->world, (thorp_cell){one.area.x, one.area.y}) == lays;
            picture_mark_cells(t->def.picture, one.area,
                               fits   ? MARK_GOOD
                               : done ? MARK_PLAIN
                                      : MARK_BAD);
            cells += fits;
        }
    }
    const char *material = member_text(job, "material");
    p->note = cells == 1 ? tr("1 cell") : trf("%d cells", cells);
    if (material) {
        p->note = words("%s: %d %s", p->note, cells * (int)member_number(job, "units"),
                        plain_lower(words_for(t->rules, "items", material)));
    }
}

static void preview_clearing(town_ui *t, preview *p)
{
    const thorp_json *only = thorp_json_get(tool_clearing(t->rules, t->in_hand), "plants");
    int found = 0;
    for (int32_t i = look_at(t, p->sketch.extent); i > 0; i--) {
        const thorp_entity *seen = &t->sights[i - 1];
        if (thorp_id_kind(seen->id) == THORP_PLANT &&
            (!only || listed_has(only, thorp_rules_name(t->rules, "plants", seen->type)))) {
            picture_mark_cells(t->def.picture, seen->area, MARK_GOOD);
            found++;
        }
    }
    p->note = t->pressing ? trf("To be cleared: %d", found) : NULL;
}

static void preview_orders(town_ui *t, preview *p)
{
    int buildings = 0;
    for (int i = 0; i < p->sketch.count; i++) {
        const tool_piece *piece = &p->sketch.pieces[i];
        if (piece->target) {
            bool destroys = t->in_hand.kind == TOOL_DEMOLISH || t->in_hand.kind == TOOL_CANCEL;
            picture_mark_cells(t->def.picture, piece->area, destroys ? MARK_BAD : MARK_GOOD);
            p->note =
                ++buildings > 1 ? trf("%d buildings", buildings) : hud_name_of(t, piece->target);
        }
    }
}

static void preview_structures(town_ui *t, stroke drag, preview *p)
{
    thorp_rect area = p->sketch.extent;
    const char *material = tool_material(t->rules, t->in_hand);
    int32_t item = thorp_rules_find(t->rules, "items", material);
    bool is_filled = tool_builds_layer(t->rules, t->in_hand, "floor");
    int cells = is_filled ? area.width * area.height : 0;
    for (int32_t i = 0; !is_filled && i < area.width * area.height; i++) {
        int32_t x = i % area.width;
        int32_t y = i / area.width;
        tool_piece one = {{area.x + x, area.y + y, 1, 1}, 0};
        if (x > 0 && y > 0 && x < area.width - 1 && y < area.height - 1) {
            continue;
        }
        bool fits = thorp_world_preview(t->world, tool_command(t->world, t->in_hand, drag, one),
                                        NULL) == THORP_OK;
        if (fits) {
            picture_mark_structure(t->def.picture, t->in_hand.type, item,
                                   (thorp_cell){one.area.x, one.area.y});
        }
        picture_mark_cells(t->def.picture, one.area, fits ? MARK_GOOD : MARK_BAD);
        cells += fits;
    }
    if (is_filled) {
        picture_mark_cells(t->def.picture, area, p->fitting ? MARK_GOOD : MARK_BAD);
    }
    int64_t units =
        cells *
        member_number(thorp_rules_resolved(t->rules, "structures", t->in_hand.type), "units");
    p->note =
        !material
            ? NULL
            : trf("%s (%s in town)",
                  words("%s × %s", plain_number(units), words_for(t->rules, "items", material)),
                  plain_number(thorp_world_stock(t->world, 0, item)));
}

static void preview_squad(town_ui *t, stroke drag, preview *p)
{
    tool_kind kind = t->in_hand.kind;
    bool picks = kind == TOOL_DRAFT || kind == TOOL_UNDRAFT;
    if (kind != TOOL_ATTACK) {
        picture_mark_cells(t->def.picture, p->sketch.extent, MARK_PLAIN);
    }
    for (int i = 0; i < p->sketch.count; i++) {
        picture_mark_entity(t->def.picture, p->sketch.pieces[i].target, true);
    }
    if (!picks && !p->sketch.count) {
        p->first_refusal = tr("Nobody is drafted. Use Draft first.");
    } else if (kind == TOOL_ATTACK && !drag.on) {
        p->first_refusal = tr("Point at a foe.");
    } else if (kind == TOOL_ATTACK) {
        picture_mark_entity(t->def.picture, drag.on, false);
        p->note = trf("%d against %s", p->fitting, hud_name_of(t, drag.on));
    } else if (p->fitting) {
        p->note = p->fitting > 1 ? trf("%d people", p->fitting)
                                 : hud_name_of(t, p->sketch.pieces[0].target);
    }
}

static void preview_work_area(town_ui *t, preview *p)
{
    thorp_entity place = hud_entity(t, t->selected);
    thorp_rect area = p->sketch.extent;
    int32_t radius = content_radius(t->rules, hud_building_def(t, place.type));
    thorp_cell middle = {place.area.x + place.area.width / 2, place.area.y + place.area.height / 2};
    int64_t dx = SDL_clamp(middle.x, area.x, area.x + area.width - 1) - middle.x;
    int64_t dy = SDL_clamp(middle.y, area.y, area.y + area.height - 1) - middle.y;
    if (dx * dx + dy * dy > (int64_t)radius * radius) {
        p->fits[0] = false;
        p->fitting = 0;
        p->first_refusal = tr("They work only within the circle.");
    }
}

static void make_preview(town_ui *t, stroke drag, preview *p)
{
    tool_sketch_out(t->world, t->in_hand, drag, &p->sketch);
    for (int i = 0; i < p->sketch.count; i++) {
        const char *command = tool_command(t->world, t->in_hand, drag, p->sketch.pieces[i]);
        p->fits[i] = thorp_world_preview(t->world, command, NULL) == THORP_OK;
        if (!p->fits[i] && !p->first_refusal) {
            p->first_refusal = plain_refusal(t->world, command);
        }
        p->fitting += p->fits[i];
    }
    if (t->in_hand.kind == TOOL_WORK_AREA) {
        preview_work_area(t, p);
    }
    if (t->in_hand.kind == TOOL_BUILD) {
        preview_building(t, p);
    } else if (t->in_hand.kind == TOOL_PAVE) {
        preview_paving(t, drag, p);
    } else if (t->in_hand.kind == TOOL_STRUCTURE) {
        preview_structures(t, drag, p);
    } else if (t->in_hand.kind >= TOOL_DRAFT) {
        preview_squad(t, drag, p);
    } else if (t->in_hand.kind < TOOL_CLEAR || t->in_hand.kind > TOOL_PAUSE) {
        thorp_rect area = p->sketch.extent;
        picture_mark_cells(t->def.picture, area, p->fitting ? MARK_GOOD : MARK_BAD);
        p->note = t->pressing ? words("%d × %d", area.width, area.height) : NULL;
    } else {
        picture_mark_cells(t->def.picture, p->sketch.extent, MARK_PLAIN);
        (t->in_hand.kind == TOOL_CLEAR ? preview_clearing : preview_orders)(t, p);
    }
}

// Beside the pointer. It belongs to no panel, which would keep the pointer from the map.
static void show_bubble(town_ui *t, const char *icon, const char *text)
{
    SDL_Point at = ui_mouse(t->u)->at;
    int width = ui_text_width(t->u, text, 0) + 2 * UI_GAP + 4 + (icon ? PAGE_ICON + UI_GAP : 0);
    width = SDL_min(width, t->room.w);
    ui_rect area = {SDL_min(at.x + 18, t->room.x + t->room.w - width),
                    SDL_min(at.y + 22, t->room.y + t->room.h - UI_ROW), width, UI_ROW - 2};
    ui_rounded(t->u, area, 6, (UI_INK & ~0xffU) | 0xe0U);
    area = ui_centred(area, width - 2 * UI_GAP, PAGE_ICON);
    hud_lead_icon(t->u, &area, icon);
    ui_label_in(t->u, area, text, 0, UI_CREAM);
}

static void use_tool(town_ui *t, stroke drag, const preview *p)
{
    for (int i = 0; i < p->sketch.count; i++) {
        if (p->fits[i]) {
            hud_send(t, tool_command(t->world, t->in_hand, drag, p->sketch.pieces[i]));
        }
    }
    if (p->fitting) {
        hud_sound(t, t->in_hand.kind == TOOL_DEMOLISH ? "demolish" : "place");
        t->deeds.clearings += t->in_hand.kind == TOOL_CLEAR;
        t->deeds.pavings += t->in_hand.kind == TOOL_PAVE;
        t->deeds.diggings += t->in_hand.kind == TOOL_DIG;
        t->deeds.zones += t->in_hand.kind == TOOL_STOCKPILE || t->in_hand.kind == TOOL_GROW;
        t->deeds.structures += t->in_hand.kind == TOOL_STRUCTURE;
        t->in_hand = t->in_hand.kind == TOOL_WORK_AREA ? (tool){0} : t->in_hand;
    } else if (p->first_refusal) {
        hud_sound(t, "refuse");
    }
}

// A foe will not hold still, so one near the pointer will do.
static thorp_id creature_under(town_ui *t, const ui_pointer *mouse, thorp_cell at, bool seeks_foe)
{
    thorp_id id = picture_pick(t->def.picture, mouse->pixel);
    thorp_entity picked = hud_entity(t, thorp_id_kind(id) == THORP_CREATURE ? id : 0);
    if (!seeks_foe || (picked.id && !census_is_townsperson(t->rules, &picked))) {
        return picked.id;
    }
    thorp_id foe = 0;
    int32_t least = INT32_MAX;
    for (int32_t i = look_at(t, (thorp_rect){at.x - 1, at.y - 1, 3, 3}) - 1; i >= 0; i--) {
        const thorp_entity *seen = &t->sights[i];
        int32_t away = SDL_abs(seen->area.x - at.x) + SDL_abs(seen->area.y - at.y);
        if (seen->hostile && away < least) {
            least = away;
            foe = seen->id;
        }
    }
    return foe;
}

// With someone drafted chosen, the right button sends them to a place or against a foe.
static bool send_chosen(town_ui *t, const ui_pointer *mouse, thorp_cell at)
{
    if (!hud_entity(t, t->selected).drafted) {
        return false;
    }
    stroke click = {.on = creature_under(t, mouse, at, true)};
    hud_send(t, tool_squad_command(click.on ? TOOL_ATTACK : TOOL_MARCH, click,
                                   (tool_piece){{at.x, at.y, 1, 1}, t->selected}));
    hud_sound(t, "place");
    return true;
}

static void wield(town_ui *t, const ui_pointer *mouse, thorp_cell at)
{
    stroke drag = {t->pressing ? t->pressed_cell : at, at, mouse->shift, t->selected};
    if (t->in_hand.kind >= TOOL_DRAFT) {
        drag.on = creature_under(t, mouse, at, t->in_hand.kind == TOOL_ATTACK);
    }
    preview p = {0};
    make_preview(t, drag, &p);
    if (!p.fitting && p.first_refusal) {
        show_bubble(t, "ui/cross", p.first_refusal);
    } else if (p.note) {
        show_bubble(t, NULL, p.note);
    }
    if (t->pressing && mouse->released) {
        use_tool(t, drag, &p);
    }
}

static void point(town_ui *t, const ui_pointer *mouse, thorp_cell at)
{
    thorp_id id = picture_pick(t->def.picture, mouse->pixel);
    thorp_entity shown = hud_entity(t, id);
    if (shown.id && !mouse->dragging_map && thorp_id_kind(id) != THORP_PLANT) {
        const char *name = hud_name_of(t, id);
        const char *goal = thorp_rules_name(t->rules, "goals", shown.goal);
        picture_mark_entity(t->def.picture, id, true);
        show_bubble(t, NULL, goal ? words("%s: %s", name, plain_lower(hud_doing(t, goal))) : name);
    }
    const char *place = shown.id || mouse->dragging_map ? NULL : hud_place_name(t, at);
    if (place) {
        show_bubble(t, NULL, place);
    }
    // A walker would be gone by the time that the button is let go.
    if (mouse->pressed) {
        t->shelf = HUD_NO_SHELF;
        hud_select(t, shown.id);
    }
    if (mouse->pressed && place) {
        hud_select_place(t, at);
    }
}

void hud_hand(town_ui *t)
{
    const ui_pointer *mouse = ui_mouse(t->u);
    thorp_cell at = camera_cell_at(t->def.camera, mouse->pixel);
    if (mouse->right_click && t->pressing) {
        t->pressing = false;
    } else if (mouse->right_click && mouse->on_map && !send_chosen(t, mouse, at)) {
        if (t->in_hand.kind == TOOL_NONE && t->shelf == HUD_NO_SHELF) {
            hud_select(t, 0);
        }
        hud_take_tool(t, (tool){0});
    }
    if (mouse->pressed && mouse->on_map) {
        t->pressing = true;
        t->pressed_cell = at;
    }
    if (t->in_hand.kind != TOOL_NONE && (mouse->on_map || t->pressing)) {
        wield(t, mouse, at);
    } else if (mouse->on_map) {
        point(t, mouse, at);
    }
    t->pressing &= mouse->down && !mouse->released;
}

static void show_refusal(town_ui *t, int bottom)
{
    if (!*t->refusal || ui_time(t->u) - t->refused_at > refusal_seconds) {
        return;
    }
    int width = SDL_min(ui_text_width(t->u, t->refusal, 0) + 4 * UI_PAD + PAGE_ICON, t->room.w);
    ui_rect area = {t->room.x + (t->room.w - width) / 2, bottom - 40, width, 36};
    ui_panel(t->u, "refusal", area, UI_ON_PARCHMENT);
    area = ui_centred(area, width - 2 * UI_PAD, PAGE_ICON);
    hud_lead_icon(t->u, &area, "ui/cross");
    ui_label(t->u, area, t->refusal, UI_BAD);
    ui_close(t->u);
}

static const char *tool_hint(const town_ui *t)
{
    if (!tool_is_dragged(t->rules, t->in_hand)) {
        return tr("Click to place. Right-click to stop.");
    }
    if (t->in_hand.kind == TOOL_ATTACK) {
        return tr("Click a foe. Right-click to stop.");
    }
    if (tool_digs_stairs(t->rules, t->in_hand)) {
        return tr("Click where stairs are to lead down from this floor.");
    }
    if (t->in_hand.kind == TOOL_PRIORITISE || t->in_hand.kind == TOOL_PAUSE) {
        return tr("Drag over the map. Shift undoes. Right-click to stop.");
    }
    return t->in_hand.kind == TOOL_PAVE ? tr("Drag a line. Shift bends it the other way.")
                                        : tr("Drag over the map. Right-click to stop.");
}

void hud_tool_strip(town_ui *t)
{
    int bottom = t->room.y + t->room.h;
    if (t->in_hand.kind == TOOL_NONE) {
        show_refusal(t, bottom);
        return;
    }
    int room = t->room.w - (hud_inspects(t) ? HUD_INSPECTOR_WIDTH : 0);
    ui_rect area = {t->room.x + (room - STRIP_WIDTH) / 2, bottom - STRIP_HEIGHT, STRIP_WIDTH,
                    STRIP_HEIGHT};
    show_refusal(t, area.y);
    ui_panel(t->u, "tool", area, UI_ON_PARCHMENT);
    area = ui_inset(area, 8);
    hud_icon(t->u, ui_column(&area, area.h), hud_tool_icon(t->rules, t->in_hand));
    bool drops = hud_button(t->u, "drop", ui_column_right(&area, area.h), "ui/close", NULL, 0,
                            tr("Put the tool away (Escape)"));
    if (t->in_hand.kind == TOOL_BUILD) {
        bool turns = hud_button(t->u, "rotate", ui_column_right(&area, 2 * area.h), "ui/rotate",
                                keys_label(KEY_ROTATE), UI_SMALL, keys_title(KEY_ROTATE));
        t->in_hand.rotation = (t->in_hand.rotation + (ui_action(t->u, KEY_ROTATE) || turns)) % 4;
    }
    tool other = {t->in_hand.kind, t->in_hand.type, t->in_hand.rotation + 1};
    const char *material =
        other.kind == TOOL_STRUCTURE ? tool_material(t->rules, t->in_hand) : NULL;
    if (material && !same_text(material, tool_material(t->rules, other)) &&
        (hud_button(t->u, "material", ui_column_right(&area, 2 * area.h + UI_PAD),
                    words("items/%s", material), words_for(t->rules, "items", material), UI_SMALL,
                    tr("Build it of something else")) ||
         ui_action(t->u, KEY_ROTATE))) {
        t->in_hand = other;
    }
    ui_label(t->u, ui_cut_top(&area, UI_LINE), hud_tool_title(t->rules, t->in_hand), UI_BOLD);
    ui_label(t->u, area, tool_hint(t), UI_SMALL | UI_DIM);
    ui_close(t->u);
    if (drops) {
        hud_take_tool(t, (tool){0});
    }
}
