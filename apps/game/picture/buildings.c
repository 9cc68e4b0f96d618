// Buildings, from the first stakes to smoke and lit windows.
#include "picture/scene.h"

enum {
    FRAMED = 400, // progress at which the walls begin to rise
    MOST_CHIMNEYS = 4,
};

const drawing *building_view(const building_look *look, int32_t facing)
{
    const drawing *d = look->views[(facing + THORP_SOUTH) / 2 % 4];
    return d ? d : look->views[0];
}

static double fitting_scale(const picture *p, const drawing *d, thorp_rect area)
{
    return area.width * p->scale / d->width;
}

figure building_figure(picture *p, const drawing *d, pose how, thorp_rect area)
{
    how.scale = fitting_scale(p, d, area);
    bool drawn = how.part == PART_BODY || how.part == PART_WHOLE || drawing_has(d, how.part);
    figure f = {.at = scene_point(p, area.x, area.y + area.height),
                .depth = area.y + area.height - 0.3};
    f.at.x -= nearest(d->left * how.scale);
    f.at.y -= nearest((d->top + d->height) * how.scale);
    f.sprite = scene_sprite(p, drawn ? d : NULL, &how, f.at);
    return f;
}

typedef struct showing {
    picture *p;
    const thorp_entity *e;
    const building_look *look;
    const drawing *d;
    pose how;
} showing;

static figure part_figure(const showing *s, part which)
{
    pose how = s->how;
    how.part = which;
    figure f = building_figure(s->p, s->d, how, s->e->area);
    f.id = s->e->id;
    // Creatures go about on these.
    f.depth = s->look->walkable || s->look->shows_goods ? s->e->area.y : f.depth;
    return f;
}

// Where one of the drawing's points is on the map.
static bool point_on_map(const showing *s, part kind, int index, spot *out)
{
    pose how = s->how;
    SDL_FPoint point;
    how.scale = s->e->area.width / s->d->width;
    if (!drawing_point(s->d, &how, kind, index, &point)) {
        return false;
    }
    *out = (spot){s->e->area.x + (double)point.x - s->d->left * how.scale,
                  s->e->area.y + s->e->area.height + (double)point.y -
                      (s->d->top + s->d->height) * how.scale};
    return true;
}

static void show_scaffold(const showing *s)
{
    thorp_rect area = s->e->area;
    for (int x = 0; x < area.width && s->p->scale >= FINE_SCALE; x++) {
        pose how = scene_pose(s->p, scramble(s->e->id, (uint64_t)x));
        figure f = scene_figure(s->p, s->p->cast.effects[EFFECT_SCAFFOLD], &how,
                                (spot){area.x + x + 0.5, area.y + area.height - 0.05});
        f.id = s->e->id;
        scene_stand(s->p, f);
    }
}

static void show_site(const showing *s)
{
    picture *p = s->p;
    const thorp_entity *e = s->e;
    if (drawing_has(s->d, PART_FOOTING)) {
        scene_lay(p, part_figure(s, PART_FOOTING));
    } else {
        show_cells(p, e, p->cast.effects[EFFECT_SITE], (blending){0});
    }
    if (e->progress == 0) {
        return;
    }
    scene_stand(p, part_figure(s, PART_FRAME));
    int first = drawing_has(s->d, PART_FRAME) ? FRAMED : 0;
    if (e->progress > first) {
        figure walls = part_figure(s, PART_BODY);
        walls.how.from_row = walls.sprite->image.height * (1000 - e->progress) / (1000 - first);
        scene_stand(p, walls);
        show_scaffold(s);
    }
}

// Only south walls are seen, so on the other sides a gate shows the way in.
static void show_entrance(const showing *s)
{
    picture *p = s->p;
    spot at = {s->e->entrance.x + 0.5, s->e->entrance.y + 0.5};
    pose how = s->how;
    pose_add(&how, p->cast.words.sides[s->e->facing / 2 % 4]);
    // A road needs no path trodden across it.
    if (scene_terrain(p, s->e->entrance.x, s->e->entrance.y) == p->cast.lowest_terrain) {
        scene_lay(p, scene_figure(p, p->cast.effects[EFFECT_DOORSTEP], &how, at));
    }
    if (s->e->facing != THORP_SOUTH) {
        scene_stand(p, scene_figure(p, p->cast.effects[EFFECT_GATE], &how, at));
    }
}

static void show_windows(const showing *s)
{
    picture *p = s->p;
    thorp_rect area = s->e->area;
    double dusk = 0.45 + 0.3 * chance(s->e->id, 1);
    double glow = ramp(p->sky.light, dusk, dusk - 0.15);
    if (glow == 0 || !drawing_has(s->d, PART_LIT)) {
        return;
    }
    figure panes = part_figure(s, PART_LIT);
    panes.how = (blending){.fade = nearest(256 * (1 - glow)), .glows = true};
    scene_stand(p, panes);
    double flicker = 0.9 + 0.1 * noise(p->clock * 3, 0, s->e->id);
    LIST_ADD(p->lamps, (lamp){{area.x + area.width / 2.0, area.y + area.height - 0.1},
                              1.6 + area.width * 0.5,
                              0.75 * glow * flicker});
}

static void show_turning(const showing *s)
{
    pose how = s->how;
    how.scale = fitting_scale(s->p, s->d, s->e->area);
    SDL_FPoint pivot;
    if (drawing_point(s->d, &how, PART_TURNING, 0, &pivot)) {
        figure f = part_figure(s, PART_TURNING);
        f.pivot = pivot;
        f.radians = s->e->workers > 0 ? s->p->clock * 0.8 + chance(s->e->id, 0) * 6 : 0;
        scene_stand(s->p, f);
    }
}

static void show_signs_of_life(const showing *s)
{
    picture *p = s->p;
    const thorp_entity *e = s->e;
    bool occupied = p->occupied[scramble(e->id, 0) % OCCUPIED_SLOTS] == e->id;
    if (occupied || e->residents > 0) {
        show_windows(s);
    }
    show_turning(s);
    spot at;
    bool smokes = occupied || thorp_world_status(p->world, e->id, p->cast.smoking);
    for (int i = 0; smokes && i < MOST_CHIMNEYS && point_on_map(s, PART_SMOKE, i, &at); i++) {
        show_smoke(p, at, scramble(e->id, (uint64_t)i), false);
    }
    for (int i = 0; i < e->graves && point_on_map(s, PART_GRAVE, i, &at); i++) {
        pose how = scene_pose(p, scramble(e->id, (uint64_t)i));
        figure stone = scene_figure(p, p->cast.effects[EFFECT_GRAVE], &how, at);
        stone.depth = e->area.y + e->area.height - 0.29;
        scene_stand(p, stone);
    }
}

static void show_whole(const showing *s)
{
    scene_lay(s->p, part_figure(s, PART_GROUND));
    if (s->look->has_door) {
        show_entrance(s);
    }
    scene_stand(s->p, part_figure(s, PART_BODY));
    if (s->e->state == THORP_DEMOLISHING) {
        show_scaffold(s);
    } else {
        show_signs_of_life(s);
    }
}

void show_building(picture *p, const thorp_entity *e)
{
    const building_look *look = &p->cast.buildings[e->type];
    showing s = {p, e, look, building_view(look, e->facing), scene_pose(p, e->id)};
    if (!s.d) {
        return;
    }
    if (look->is_furniture) {
        // Its structure is what is seen.
    } else if (look->plot && e->state == THORP_SITE) {
        show_cells(p, e, look->plot, (blending){.fade = 190 - e->progress / 10});
        show_cells(p, e, p->cast.effects[EFFECT_SITE], (blending){0});
    } else if (look->plot) {
        show_cells(p, e, look->plot, (blending){0});
    } else if (e->state == THORP_SITE) {
        show_site(&s);
    } else {
        show_whole(&s);
    }
    if (e->job) {
        show_farming(p, e);
    }
    if (look->shows_goods || (e->state == THORP_SITE && e->progress < FRAMED)) {
        show_stored_goods(p, e);
    }
    if (thorp_world_status(p->world, e->id, p->cast.burning)) {
        show_fire(p, e);
    }
}
