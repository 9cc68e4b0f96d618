// What can be laid over the map: traffic, commutes, warmth and follies.
#include "town/page.h"

#include <thorp/layers.h>

enum {
    WIDTH = 380,
    MOST_CELLS = 40000, // in view; beyond it they would be specks
    MOST_COMMUTES = 200,
    MOST_COMMUTERS = 4000, // that are looked at
    LONGEST_COMMUTE = 256,
    SHADES = 5,
    MILD_DEGREES = 10,
    WARM = 0xff7a1a,
    COLD = 0x2f7fff,
    BUSY = 0xff2a10,
};

void hud_forget_overlays(town_ui *t)
{
    SDL_free(t->overlays.steps);
    t->overlays = (hud_overlays){.is_open = t->overlays.is_open, .shown = t->overlays.shown};
}

void hud_note_folly(town_ui *t, const thorp_event *event)
{
    hud_overlays *o = &t->overlays;
    o->follies[o->folly_count++ % HUD_MOST_FOLLIES] = event->at;
    o->last_fool = event->subject;
    SDL_strlcpy(o->last_folly, event->because ? event->because : "", sizeof o->last_folly);
}

// Patches are faint, and add up.
static void tint(town_ui *t, thorp_cell at, uint32_t colour, int shade)
{
    for (int i = 0; i < shade; i++) {
        picture_mark_patch(t->def.picture, at, colour, 0);
    }
}

static thorp_cell cell_of(thorp_rect area, int index)
{
    return (thorp_cell){area.x + index % area.width, area.y + index / area.width};
}

static uint32_t *steps_at(const town_ui *t, thorp_cell at)
{
    bool is_on_map = at.x >= 0 && at.x < t->now.width && at.y >= 0 &&
                     floor_of(at.y) == t->overlays.floor && row_of(at.y) < t->now.height;
    return is_on_map ? &t->overlays.steps[row_of(at.y) * t->now.width + at.x] : NULL;
}

static void count_walkers(town_ui *t)
{
    hud_overlays *o = &t->overlays;
    int32_t count = thorp_world_poses(t->world, NULL, 0, sizeof(thorp_pose));
    thorp_pose *poses = SDL_calloc((size_t)count, sizeof *poses);
    thorp_world_poses(t->world, poses, poses ? count : 0, sizeof *poses);
    for (int32_t i = 0; poses && i < count; i++) {
        bool walks = poses[i].at.x != poses[i].next.x || poses[i].at.y != poses[i].next.y;
        uint32_t *steps = walks ? steps_at(t, poses[i].at) : NULL;
        if (steps && census_is_townsperson(t->rules, &(thorp_entity){.type = poses[i].type})) {
            ++*steps;
            o->most_steps = SDL_max(o->most_steps, *steps);
        }
    }
    SDL_free(poses);
}

static const char *show_traffic(town_ui *t, thorp_rect view)
{
    hud_overlays *o = &t->overlays;
    if (!o->steps || o->floor != t->def.camera->floor) {
        hud_forget_overlays(t);
        o->floor = t->def.camera->floor;
        o->steps = SDL_calloc((size_t)t->now.width * (size_t)t->now.height, sizeof *o->steps);
    }
    if (o->steps && o->tick != thorp_world_tick(t->world)) {
        o->tick = thorp_world_tick(t->world);
        count_walkers(t);
    }
    for (int i = 0; o->steps && i < view.width * view.height; i++) {
        const uint32_t *steps = steps_at(t, cell_of(view, i));
        if (steps && *steps) {
            tint(t, cell_of(view, i), BUSY,
                 (int)SDL_ceil(SHADES * SDL_sqrt((double)*steps / o->most_steps)));
        }
    }
    return tr("Where people have walked since you chose this. Lay roads on the deepest red.");
}

static void draw_commute(town_ui *t, thorp_cell from, thorp_cell to, int length)
{
    thorp_cell cells[LONGEST_COMMUTE + 1];
    int count = SDL_clamp(length, 1, LONGEST_COMMUTE);
    for (int i = 0; i <= count; i++) {
        cells[i] = (thorp_cell){from.x + (to.x - from.x) * i / count,
                                from.y + (to.y - from.y) * i / count};
    }
    picture_mark_route(t->def.picture, cells, count + 1);
}

static const char *show_commutes(town_ui *t, thorp_rect view)
{
    SDL_Rect seen = {view.x, view.y, view.width, view.height};
    int drawn = 0, longest = 0;
    thorp_id id = thorp_world_next(t->world, THORP_CREATURE, 0);
    for (int i = 0; id && i < MOST_COMMUTERS && drawn < MOST_COMMUTES; i++) {
        thorp_entity who = hud_entity(t, id);
        id = thorp_world_next(t->world, THORP_CREATURE, id);
        if (!who.home || !who.workplace) {
            continue;
        }
        thorp_cell from = hud_entity(t, who.home).entrance,
                   to = hud_entity(t, who.workplace).entrance;
        if (floor_of(from.y) == floor_of(to.y) &&
            (SDL_PointInRect(&(SDL_Point){from.x, from.y}, &seen) ||
             SDL_PointInRect(&(SDL_Point){to.x, to.y}, &seen))) {
            int length = SDL_max(SDL_abs(to.x - from.x), SDL_abs(to.y - from.y));
            draw_commute(t, from, to, length);
            longest = SDL_max(longest, length);
            drawn++;
        }
    }
    return drawn ? trf("From each home to its workplace. The longest in view is %d cells.", longest)
                 : tr("Nobody in view has both a home and a workplace.");
}

static const char *show_warmth(town_ui *t, thorp_rect view)
{
    for (int i = 0; i < view.width * view.height; i++) {
        thorp_cell at = cell_of(view, i);
        thorp_interior room;
        thorp_id id = thorp_world_building_at(t->world, at);
        const thorp_json *def = id ? hud_building_def(t, hud_entity(t, id).type) : NULL;
        const char *status = member_text(thorp_json_get(def, "upkeep"), "status");
        if (thorp_world_room_at(t->world, at, &room, sizeof room)) {
            tint(t, at, room.warmth >= MILD_DEGREES ? WARM : COLD, 2);
        } else if (status) {
            bool is_lit =
                thorp_world_status(t->world, id, thorp_rules_find(t->rules, "statuses", status));
            tint(t, at, is_lit ? WARM : COLD, 3);
            if (hud_entity(t, id).area.x == at.x && hud_entity(t, id).area.y == at.y) {
                picture_mark_badge(t->def.picture, id, "ui", is_lit ? "sun" : "cold");
            }
        }
    }
    return tr("Heated homes and mild rooms are orange, and the others blue. Fires are lit only in "
              "the cold.");
}

static const char *show_follies(town_ui *t, thorp_rect view)
{
    (void)view;
    const hud_overlays *o = &t->overlays;
    for (int i = 0; i < SDL_min(o->folly_count, HUD_MOST_FOLLIES); i++) {
        tint(t, o->follies[i], BUSY, 2);
        picture_mark_sign(t->def.picture, o->follies[i], "ui", "why");
    }
    if (!o->folly_count) {
        return tr("Watching for detours, light loads and idling. None so far.");
    }
    thorp_json *because = NULL;
    thorp_entity fool = hud_entity(t, o->last_fool);
    thorp_json_parse(NULL, "", o->last_folly, SDL_strlen(o->last_folly), &because, NULL);
    const char *text =
        trf("Follies seen: %s. The latest, by %s: %s", plain_number(o->folly_count),
            hud_name_of(t, o->last_fool), plain_reason(t->world, fool.id ? &fool : NULL, because));
    thorp_json_destroy(because);
    return text;
}

void hud_show_overlays(town_ui *t)
{
    static const char *(*const shows[OVERLAY_COUNT])(town_ui *, thorp_rect) = {
        show_traffic, show_commutes, show_warmth, show_follies};
    hud_overlays *o = &t->overlays;
    play_report_follies(t->def.play, o->is_open && o->shown == OVERLAY_FOLLIES);
    if (!o->is_open) {
        hud_forget_overlays(t);
        return;
    }
    thorp_rect view = camera_view(t->def.camera);
    const char *note = (int64_t)view.width * view.height > MOST_CELLS ? tr("Zoom in to see it.")
                                                                      : shows[o->shown](t, view);
    int height =
        ui_paragraph_height(t->u, WIDTH - 2 * UI_GAP, note, UI_SMALL) + UI_ROW + 3 * UI_GAP;
    ui_rect room = t->room;
    ui_rect area = ui_cut_right(&room, WIDTH);
    ui_cut_bottom(&area, HUD_MINIMAP_HEIGHT + UI_GAP);
    area = ui_cut_bottom(&area, height);
    ui_panel(t->u, "overlays", area, UI_ON_PARCHMENT);
    area = ui_inset(area, UI_GAP);
    const char *const names[OVERLAY_COUNT] = {tr("Traffic"), tr("Commutes"), tr("Warmth"),
                                              tr("Follies")};
    ui_tabs(t->u, "tab", ui_cut_bottom(&area, UI_ROW), names, OVERLAY_COUNT, &o->shown);
    ui_paragraph(t->u, area, note, UI_SMALL);
    ui_close(t->u);
}
