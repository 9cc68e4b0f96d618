// Buttons, toggles, tabs, sliders, steppers and bars.
#include "ui/state.h"

#include <stdio.h>
#include <string.h>

enum {
    RADIUS = 4,
    TEXT_FLAGS = UI_BOLD | UI_SMALL | UI_TITLE | UI_HUGE | UI_CENTRE | UI_RIGHT,
};

typedef struct look {
    ui_colour edge, face, lit, text;
} look;

static const look on_parchment = {0x8d6a3aff, 0xe2c993ff, 0xf0dba8ff, UI_INK};
static const look on_wood = {0x24160bff, 0x6f4b2bff, 0x8a6038ff, UI_CREAM};
static const look selected = {0x6d4a14ff, 0xe5b552ff, 0xf0c566ff, 0x2e1f10ff};
static const look primary = {0x2c4519ff, 0x527d33ff, 0x64933fff, 0xfff8e4ff};
static const look grave = {0x5e1d10ff, 0xa3402aff, 0xba4f36ff, 0xfff8e4ff};
static const look off_parchment = {0xc2ab7dff, 0xe6d6b0ff, 0xe6d6b0ff, 0x9a8662ff};
static const look off_wood = {0x2f1e10ff, 0x553a23ff, 0x553a23ff, 0x9c8566ff};

bool ui_hovered(const ui *u, ui_rect area)
{
    const scope *s = &u->scopes[u->depth];
    return s->layer == u->pointed && SDL_PointInRect(&u->mouse.at, &area) &&
           SDL_PointInRect(&u->mouse.at, &s->clip);
}

static bool grab(ui *u, const char *id, ui_rect area)
{
    uint64_t own = ui_id(u, id);
    if (ui_hovered(u, area)) {
        u->mouse.on_map = false;
        u->held = u->mouse.pressed ? own : u->held;
    }
    return u->held == own;
}

bool ui_held(ui *u, const char *id, ui_rect area)
{
    ui_list(u, id, area, NULL);
    return grab(u, id, area);
}

static bool click(ui *u, const char *id, ui_rect area)
{
    bool clicked = grab(u, id, area) && u->mouse.released && ui_hovered(u, area);
    if (clicked && u->def.clicked) {
        u->def.clicked(u->def.context);
    }
    return clicked;
}

static const look *look_for(const ui *u, int flags)
{
    if (flags & UI_SELECTED) {
        return &selected;
    }
    if (flags & UI_DISABLED) {
        return ui_is_on_dark(u) ? &off_wood : &off_parchment;
    }
    if (flags & (UI_PRIMARY | UI_BAD) && !(flags & UI_FLAT)) {
        return flags & UI_BAD ? &grave : &primary;
    }
    return ui_is_on_dark(u) ? &on_wood : &on_parchment;
}

static void draw_face(ui *u, ui_rect area, int flags, bool hovered, bool sunk)
{
    const look *l = look_for(u, flags);
    if (flags & UI_FLAT) {
        if (flags & UI_SELECTED) {
            ui_rounded(u, area, RADIUS, l->face);
            ui_fill(u, (ui_rect){area.x, area.y + 2, 3, area.h - 4}, l->edge);
        } else if (hovered) {
            ui_rounded(u, area, RADIUS, ui_is_on_dark(u) ? 0xffe2a830 : 0x8a5a2030);
        }
        return;
    }
    // The lip is below a raised button and above a sunk one, so that shape tells them apart too.
    ui_rect top = ui_inset(area, 1);
    ui_rounded(u, area, RADIUS, l->edge);
    if (!(flags & UI_DISABLED)) {
        (sunk ? ui_cut_top : ui_cut_bottom)(&top, 1);
    }
    ui_rounded(u, top, RADIUS - 1, hovered ? l->lit : l->face);
    if (!sunk && !(flags & UI_DISABLED)) {
        ui_fill(u, (ui_rect){top.x + 2, top.y, top.w - 4, 1}, 0xffffff40);
    }
}

static void draw_icon(ui *u, ui_rect area, const char *icon, int flags, ui_colour colour)
{
    if (ui_icon_faded(u, area, icon, flags & UI_DISABLED ? 110 : SDL_ALPHA_OPAQUE)) {
        return;
    }
    const char *slash = strrchr(icon, '/'), *name = slash ? slash + 1 : icon;
    char letter[5] = {(char)SDL_toupper((unsigned char)*name)};
    for (size_t i = 1; i < 4 && *name && (name[i] & 0xc0) == 0x80; i++) {
        letter[i] = name[i];
    }
    ui_label_in(u, ui_inset(area, -2), letter, UI_BOLD | UI_CENTRE, colour);
}

static void draw_content(ui *u, ui_rect area, const char *icon, const char *text, int flags)
{
    ui_colour colour = look_for(u, flags)->text;
    int style = (flags & TEXT_FLAGS) | (flags & UI_PRIMARY ? UI_BOLD : 0);
    int margin = area.h >= UI_ROW ? 4 : 2;
    ui_rect inner = ui_inset(area, margin);
    if (icon && text && flags & UI_STACKED) {
        ui_label_in(u, ui_cut_bottom(&inner, 15), text, style | UI_SMALL | UI_CENTRE, colour);
        text = NULL;
    }
    if (icon && !text) {
        draw_icon(u, inner, icon, flags, colour);
        return;
    }
    bool from_left = flags & UI_FLAT && !(flags & UI_CENTRE);
    if (from_left) {
        ui_cut_left(&inner, 4);
    }
    if (icon) {
        int side = SDL_min(inner.h, 40);
        int spare = inner.w - side - UI_GAP - ui_text_width(u, text, style);
        ui_cut_left(&inner, from_left ? 0 : spare / 2);
        draw_icon(u, ui_column(&inner, side), icon, flags, colour);
        style &= ~UI_CENTRE;
    } else if (!from_left) {
        style |= UI_CENTRE;
    }
    if (flags & UI_FLAT && flags & (UI_DIM | UI_GOOD | UI_BAD) && !(flags & UI_SELECTED)) {
        ui_label(u, inner, text, style | (flags & (UI_DIM | UI_GOOD | UI_BAD)));
    } else {
        ui_label_in(u, inner, text, style, colour);
    }
}

bool ui_button(ui *u, const char *id, ui_rect area, const char *icon, const char *text, int flags)
{
    if (!ui_visible(u, area)) {
        return false;
    }
    bool enabled = !(flags & UI_DISABLED);
    bool clicked = enabled && click(u, id, area);
    bool held = enabled && u->held == ui_id(u, id);
    bool hovered = enabled && ui_hovered(u, area) && (held || !u->held);
    if (enabled) {
        ui_list(u, id, area, text);
    }
    draw_face(u, area, flags, hovered, (held && hovered) || flags & UI_SELECTED);
    area.y += held && hovered;
    draw_content(u, area, icon, text, flags);
    return clicked;
}

bool ui_toggle(ui *u, const char *id, ui_rect area, const char *text, bool *on, int flags)
{
    bool enabled = !(flags & UI_DISABLED);
    bool changed = enabled && click(u, id, area);
    *on ^= changed;
    if (enabled) {
        ui_list(u, id, area, *on ? "on" : "off");
    }
    bool hovered = enabled && ui_hovered(u, area);
    ui_rect box = ui_centred(ui_column(&area, 20), 18, 18);
    ui_rounded(u, box, RADIUS, enabled ? on_parchment.edge : off_parchment.edge);
    ui_rounded(u, ui_inset(box, 1), RADIUS - 1, hovered ? 0xffffffff : 0xfbf3dcff);
    if (*on) {
        ui_label_in(u, box, "✔", UI_BOLD | UI_CENTRE, enabled ? primary.edge : off_parchment.text);
    }
    ui_label(u, area, text, flags);
    return changed;
}

bool ui_tabs(ui *u, const char *id, ui_rect area, const char *const *texts, int count, int *chosen)
{
    int before = *chosen;
    for (int i = 0; i < count; i++) {
        char name[128];
        snprintf(name, sizeof name, "%s.%d", id, i);
        if (ui_button(u, name, ui_share(area, i, count), NULL, texts[i],
                      i == before ? UI_SELECTED | UI_BOLD : 0)) {
            *chosen = i;
        }
    }
    return *chosen != before;
}

bool ui_slider(ui *u, const char *id, ui_rect area, int *value, int least, int most)
{
    enum {
        KNOB = 16
    };
    int before = *value;
    ui_rect track = ui_centred(area, SDL_max(1, area.w - KNOB), 6);
    int64_t range = SDL_max(1, (int64_t)most - least);
    bool held = ui_held(u, id, area);
    if (held) {
        int along = SDL_clamp(u->mouse.at.x - track.x, 0, track.w);
        int64_t chosen = least + (along * range + track.w / 2) / track.w;
        *value = (int)SDL_min(most, chosen);
    }
    int filled = (int)(((int64_t)SDL_clamp(*value, least, most) - least) * track.w / range);
    ui_rounded(u, track, 3, ui_is_on_dark(u) ? on_wood.edge : 0xc2a875ff);
    ui_rounded(u, (ui_rect){track.x, track.y, filled, track.h}, 3, UI_AMBER);
    ui_rect knob = ui_centred((ui_rect){track.x + filled, track.y, 0, track.h}, KNOB, KNOB);
    ui_rounded(u, knob, KNOB / 2, selected.edge);
    ui_rounded(u, ui_inset(knob, 2), KNOB / 2, held || ui_hovered(u, area) ? UI_CREAM : UI_GOLD);
    return *value != before;
}

// True on the press, and then again and again while it is held.
static bool repeater(ui *u, const char *id, const char *part, ui_rect area, const char *sign,
                     int flags)
{
    char name[128];
    snprintf(name, sizeof name, "%s.%s", id, part);
    ui_button(u, name, area, NULL, sign, flags | UI_BOLD);
    if (flags & UI_DISABLED || u->held != ui_id(u, name) || !u->mouse.down ||
        (!u->mouse.pressed && u->seconds < u->repeat_at)) {
        return false;
    }
    u->repeat_at = u->seconds + (u->mouse.pressed ? 0.45 : 0.08);
    return true;
}

// The value changes only at the end, since "2000" must not pass through 2, 20 and 200.
static void type_number(ui *u, const char *id, ui_rect area, int *value, int least, int most)
{
    char *text = u->typing.text, *end = NULL;
    bool dropped = ui_key(u, SDL_SCANCODE_ESCAPE);
    bool entered = ui_key(u, SDL_SCANCODE_RETURN);
    ui_field(u, id, area, text, sizeof u->typing.text, NULL);
    Sint64 number = SDL_strtoll(text, &end, 10);
    bool is_number = end > text && !*end;
    if (*text && !is_number) {
        ui_outline(u, area, UI_RED);
    }
    bool has_focus = u->focus == u->typing.id;
    u->typing.frame = u->frame;
    if (has_focus && !dropped && !entered) {
        return;
    }
    u->focus = has_focus ? 0 : u->focus;
    u->typing.id = 0;
    *value = is_number && !dropped ? (int)SDL_clamp(number, least, most) : *value;
}

static void show_number(ui *u, const char *id, ui_rect area, int value, int flags)
{
    char number[sizeof u->typing.text];
    snprintf(number, sizeof number, "%d", value);
    ui_list(u, id, area, number);
    if (!(flags & UI_DISABLED)) {
        ui_rounded(u, ui_inset(area, 2), RADIUS, ui_hovered(u, area) ? 0xffffffb0 : 0xffffff58);
        if (click(u, id, area)) {
            ui_focus(u, id);
            u->typing.id = u->focus;
            u->typing.frame = u->frame;
            SDL_strlcpy(u->typing.text, number, sizeof u->typing.text);
        }
    }
    ui_label(u, area, number, flags | UI_CENTRE);
}

bool ui_stepper(ui *u, const char *id, ui_rect area, int *value, int least, int most, int step,
                int flags)
{
    int before = *value, side = SDL_min(area.h, area.w / 3), off = flags & UI_DISABLED;
    int64_t stride = (int64_t)step * (u->mouse.shift ? 10 : 1);
    if (repeater(u, id, "less", ui_cut_left(&area, side), "−",
                 before > least ? off : UI_DISABLED)) {
        *value = (int)SDL_max(least, before - stride);
    }
    if (repeater(u, id, "more", ui_cut_right(&area, side), "+",
                 before < most ? off : UI_DISABLED)) {
        *value = (int)SDL_min(most, before + stride);
    }
    if (!off && u->typing.id == ui_id(u, id) && u->typing.frame == u->frame - 1) {
        type_number(u, id, area, value, least, most);
    } else {
        show_number(u, id, area, *value, flags);
    }
    return *value != before;
}

void ui_bar(ui *u, ui_rect area, float share, ui_colour colour, const char *text)
{
    ui_rect inner = ui_inset(area, 1), filled = inner;
    filled.w = share > 0 ? (int)SDL_ceilf(SDL_min(share, 1) * (float)inner.w) : 0;
    ui_rounded(u, area, RADIUS, 0x5a4024ff);
    ui_rounded(u, inner, RADIUS - 1, 0x7d6544ff);
    ui_rounded(u, filled, RADIUS - 1, colour);
    ui_rounded(u, ui_cut_top(&filled, filled.h / 2), RADIUS - 1, 0xffffff22);
    if (text) {
        ui_rect below = {area.x + 1, area.y + 1, area.w, area.h};
        ui_label_in(u, below, text, UI_SMALL | UI_BOLD | UI_CENTRE, 0x1a0f06c0);
        ui_label_in(u, area, text, UI_SMALL | UI_BOLD | UI_CENTRE, 0xfff8e4ff);
    }
}
