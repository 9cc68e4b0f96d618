// The guided start: the steps that the content lists, each waiting for the player to do something.
#include "town/page.h"

static const thorp_json *steps_of(const town_ui *t)
{
    return content_setting(t->rules, "interface", "guide");
}

static int64_t count_workers(town_ui *t)
{
    const thorp_json *professions = thorp_json_get(hud_overview(t), "professions");
    int64_t workers = 0;
    for (int i = 0; i < thorp_json_count(professions); i++) {
        workers += thorp_json_scaled(thorp_json_at(professions, i), 1, 0);
    }
    return workers;
}

static int64_t figure_at(town_ui *t, const char *path)
{
    const struct {
        const char *path;
        int64_t value;
    } own[] = {
        {"game.speed", play_speed(t->def.play)}, {"game.couples", (count_workers(t) + 1) / 2},
        {"game.clearings", t->deeds.clearings},  {"game.pavings", t->deeds.pavings},
        {"game.diggings", t->deeds.diggings},    {"game.zones", t->deeds.zones},
        {"game.bills", t->deeds.bills},          {"game.structures", t->deeds.structures},
        {"game.floor", t->def.camera->floor},    {"game.inspections", t->deeds.inspections}};
    for (size_t i = 0; i < SDL_arraysize(own); i++) {
        if (same_text(path, own[i].path)) {
            return own[i].value;
        }
    }
    return path ? thorp_json_scaled(member_at_path(hud_overview(t), path), 1, 0) : 0;
}

static int64_t progress_of(town_ui *t, const thorp_json *step)
{
    const thorp_json *paths = thorp_json_get(step, "until");
    int64_t sum = 0;
    for (int i = 0; i < listed_count(paths); i++) {
        sum += figure_at(t, listed_text(paths, i));
    }
    return sum;
}

static int64_t aim_of(town_ui *t, const thorp_json *step)
{
    const thorp_json *aim = thorp_json_get(step, "reaches");
    return thorp_json_type(aim) == THORP_JSON_STRING ? figure_at(t, thorp_json_text(aim))
                                                     : thorp_json_scaled(aim, 1, 1);
}

static const char *pointer_of(const town_ui *t)
{
    return t->guide_open ? member_text(listed_at(steps_of(t), t->guide_step), "points_at") : NULL;
}

bool hud_guide_points_at(const town_ui *t, const char *key)
{
    return same_text(pointer_of(t), key);
}

bool hud_guide_points_into(const town_ui *t, const char *section)
{
    const char *key = pointer_of(t);
    size_t length = SDL_strlen(section);
    return key && SDL_strncmp(key, section, length) == 0 && key[length] == '.';
}

void hud_guide_mark(town_ui *t, ui_rect widget)
{
    int side = SDL_min(widget.h / 2, 22) + (int)(3 * SDL_sin(ui_time(t->u) * 5));
    for (int ring = -2; ring < 2; ring++) {
        ui_outline(t->u, ui_inset(widget, ring), ring == 1 ? UI_RED : 0xffe680ffU);
    }
    hud_icon(t->u, ui_centred((ui_rect){widget.x + 7, widget.y + 7, 0, 0}, side, side), "ui/star");
}

static void show_buttons(town_ui *t, ui_rect row, const thorp_json *step)
{
    bool last = t->guide_step + 1 >= listed_count(steps_of(t));
    bool waits = thorp_json_get(step, "until") != NULL;
    if (ui_button(t->u, "next", ui_column_right(&row, 76), NULL,
                  last    ? tr("Finish")
                  : waits ? tr("Skip")
                          : tr("Next"),
                  UI_SMALL | (waits ? 0 : UI_PRIMARY))) {
        t->guide_open = !last;
        t->guide_step = last ? 0 : t->guide_step + 1;
    }
    // A speed is chosen, and not counted up to.
    if (aim_of(t, step) > 1 && !listed_has(thorp_json_get(step, "until"), "game.speed")) {
        int64_t done = progress_of(t, step);
        ui_bar(t->u, ui_inset(row, 4), (float)done / (float)aim_of(t, step), UI_GREEN,
               trf("%d of %d", (int)done, (int)aim_of(t, step)));
    }
}

// The first step from the present one that is not done, or NULL.
static const thorp_json *advance(town_ui *t)
{
    int before = t->guide_step;
    const thorp_json *step = listed_at(steps_of(t), t->guide_step);
    while (t->guide_open && thorp_json_get(step, "until") &&
           progress_of(t, step) >= aim_of(t, step)) {
        step = listed_at(steps_of(t), ++t->guide_step);
    }
    if (t->guide_step != before) {
        hud_sound(t, "open");
    }
    return step;
}

void hud_guide(town_ui *t, ui_rect *column)
{
    const thorp_json *step = advance(t);
    t->guide_open &= step && !hud_editable(t);
    t->guide_step = step ? t->guide_step : 0;
    if (!t->guide_open) {
        return;
    }
    const char *name = member_text(step, "name");
    const char *text = content_phrase(t->rules, "about.guide", name);
    text = text ? text : member_text(step, "text") ? tr(member_text(step, "text")) : "";
    int text_height = ui_paragraph_height(t->u, column->w - 2 * UI_PAD, text, 0);
    ui_rect area = ui_row(column, text_height + 2 * (PAGE_LINE + UI_GAP + UI_PAD));
    ui_panel(t->u, "guide", area, UI_ON_PARCHMENT);
    area = ui_inset(area, UI_PAD);
    ui_rect head = ui_row(&area, PAGE_LINE);
    t->guide_open = !hud_button(t->u, "close", ui_column_right(&head, head.h), "ui/close", NULL, 0,
                                tr("Put the guide away. Its button below brings it back."));
    ui_label(t->u, ui_cut_right(&head, 44),
             words("%d/%d", t->guide_step + 1, listed_count(steps_of(t))),
             UI_SMALL | UI_DIM | UI_RIGHT);
    hud_lead_icon(t->u, &head, "ui/guide");
    ui_label(t->u, head, content_title(t->rules, "guide", name), UI_BOLD);
    ui_paragraph(t->u, area, text, 0);
    show_buttons(t, ui_cut_bottom(&area, PAGE_LINE), step);
    ui_close(t->u);
}
