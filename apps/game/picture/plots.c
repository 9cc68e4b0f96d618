// What is drawn cell by cell, and so has any size: fields, fences and walls, crops and herds.
#include "picture/scene.h"

enum {
    MOST_ANIMALS = 64 // that are shown in one herd
};

static const thorp_cell steps[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

static bool goes_on(const picture *p, const thorp_entity *e, thorp_cell at)
{
    if (at.x >= e->area.x && at.x < e->area.x + e->area.width && at.y >= e->area.y &&
        at.y < e->area.y + e->area.height) {
        return true;
    }
    thorp_entity other;
    return p->cast.buildings[e->type].joins &&
           thorp_world_entity(p->world,
                              thorp_world_building_at(p->world, scene_cell(p, at.x, at.y)), &other,
                              sizeof other) &&
           other.type == e->type;
}

static thorp_rect part_in_view(const picture *p, thorp_rect area)
{
    thorp_rect view = scene_cells(p, 3);
    int left = greater(area.x, view.x);
    int top = greater(area.y, view.y);
    return (thorp_rect){left, top, lesser(area.x + area.width, view.x + view.width) - left,
                        lesser(area.y + area.height, view.y + view.height) - top};
}

// From afar the order of such small things cannot be seen, and sorting them would be most of the
// frame.
static void stand_small(picture *p, figure f)
{
    if (p->scale < FINE_SCALE || f.how.fade > 0) {
        scene_lay(p, f);
    } else {
        scene_stand(p, f);
    }
}

void show_cells(picture *p, const thorp_entity *e, const drawing *d, blending blend)
{
    thorp_rect area = part_in_view(p, e->area);
    pose plain = scene_pose(p, e->id);
    for (int y = area.y; d && y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            pose how = plain;
            how.variety = (uint32_t)(scramble_cell(x, y, 9) % 4);
            for (int side = 0; side < 4; side++) {
                bool joined = goes_on(p, e, (thorp_cell){x + steps[side].x, y + steps[side].y});
                pose_add(&how, joined ? p->cast.words.sides[side] : 0);
            }
            figure body = scene_figure(p, d, &how, (spot){x + 0.5, y + 0.5});
            how.part = PART_GROUND;
            figure ground = scene_figure(p, d, &how, (spot){x + 0.5, y + 0.5});
            ground.how = body.how = blend;
            scene_lay(p, ground);
            body.depth += y == e->area.y + e->area.height - 1 ? 0.45 : -0.45;
            body.id = e->id;
            stand_small(p, body);
        }
    }
}

static void show_plot(picture *p, const thorp_entity *e, int number)
{
    const crop_look *look = &p->cast.crops[e->job];
    const vocabulary *words = &p->cast.words;
    int side = look->plot_side;
    int across = greater(e->area.width / side, 1);
    int down = greater(e->area.height / side, 1);
    thorp_rect plot = {e->area.x + number % across * side, e->area.y + number / across * side, side,
                       side};
    // The last plot of a row or column takes in what is left over.
    plot.width = number % across == across - 1 ? e->area.x + e->area.width - plot.x : side;
    plot.height = number / across == down - 1 ? e->area.y + e->area.height - plot.y : side;
    pose how = scene_pose(p, scramble(e->id, (uint64_t)number));
    pose_add(&how, number < e->reaped    ? words->reaped
                   : e->progress >= 1000 ? words->ripe
                                         : words->growth[within(e->progress / 250, 0, 3)]);
    pose_add(&how, e->regrowing ? words->regrowing : 0);
    if (look->one_per_plot) {
        spot middle = {plot.x + plot.width / 2.0, plot.y + plot.height / 2.0 + 0.3};
        scene_stand(p, scene_figure(p, look->drawing, &how, middle));
        return;
    }
    plot = part_in_view(p, plot);
    for (int y = plot.y; y < plot.y + plot.height; y++) {
        for (int x = plot.x; x < plot.x + plot.width; x++) {
            how.variety = (uint32_t)(scramble_cell(x, y, 10) % 3);
            stand_small(p, scene_figure(p, look->drawing, &how, (spot){x + 0.5, y + 0.5}));
        }
    }
}

static spot grazing_spot(thorp_rect area, uint64_t salt, uint64_t leg)
{
    spot home = {chance(salt, 1), chance(salt, 2)};
    return (spot){
        area.x + 0.6 + (area.width - 1.2) * lerp(home.x, chance(scramble(salt, leg), 3), 0.25),
        area.y + 0.9 + (area.height - 1.3) * lerp(home.y, chance(scramble(salt, leg), 4), 0.25)};
}

// A herd is only a count to the simulation, so each animal's stroll is made up from the clock.
static void show_animal(picture *p, const thorp_entity *e, uint64_t salt)
{
    const double walking_share = 0.3;
    double time = p->clock / 14 + chance(salt, 0);
    spot from = grazing_spot(e->area, salt, (uint64_t)time);
    spot to = grazing_spot(e->area, salt, (uint64_t)time + 1);
    double along = fmin(fraction(time) / walking_share, 1);
    pose how = scene_pose(p, salt);
    how.mirrored = to.x < from.x;
    how.phase = scene_phase(p, along < 1 ? 1.3 : 0.5, salt);
    pose_add(&how, p->cast.words.side);
    pose_add(&how, along < 1 ? p->cast.words.walking : 0);
    figure f = scene_figure(p, p->cast.crops[e->job].drawing, &how,
                            (spot){lerp(from.x, to.x, along), lerp(from.y, to.y, along)});
    scene_stand(p, f);
}

void show_farming(picture *p, const thorp_entity *e)
{
    for (int i = 0; i < e->sown; i++) {
        show_plot(p, e, i);
    }
    for (int i = 0; i < lesser(e->animals, MOST_ANIMALS); i++) {
        show_animal(p, e, scramble(e->id, (uint64_t)i));
    }
}
