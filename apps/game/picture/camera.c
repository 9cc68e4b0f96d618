// The camera eases towards a goal, which panning, following and touring move.
#include "picture/camera.h"

#include "picture/numbers.h"
#include "picture/places.h"

enum {
    SIGHT_REACH = 40, // cells from the last sight, in which the tour looks for the next
    SIGHT_CHOICES = 256,
};

static const double notch_ratio = 1.26;
static const double seconds_per_sight = 11;

static double whole_map_scale(const camera *c)
{
    double fit = 0.96 * fmin((double)c->width / c->map_width, (double)c->height / c->map_height);
    return rung_below(fmin(fit, 20));
}

static double nearest_scale(const camera *c)
{
    return rung_below(bounded(c->height / 3.5, 64, HIGHEST_RUNG));
}

static double town_scale(const camera *c)
{
    return rung_near(bounded(c->height / 36.0, 16, 64));
}

// The edge of the map may come a third of the way into the screen, to get clear of windows.
static double kept_on_map(double at, int cells, int pixels, double scale)
{
    double margin = pixels / scale / 6;
    double slack = fmin(cells / 2.0 - margin, (cells - pixels / scale * 0.96) * 2);
    return bounded(at, cells / 2.0 - fmax(slack, 0), cells / 2.0 + fmax(slack, 0));
}

static void keep_on_map(camera *c)
{
    if (!c->followed) {
        c->goal_x = kept_on_map(c->goal_x, c->map_width, c->width, c->scale);
        c->goal_y = kept_on_map(c->goal_y, c->map_height, c->height, c->scale);
    }
}

static void want_scale(camera *c, double scale)
{
    double least = whole_map_scale(c);
    c->wanted_scale = bounded(scale, least, nearest_scale(c));
    c->goal_scale = c->wanted_scale == least ? least : fmax(rung_near(c->wanted_scale), least);
}

static void measure(camera *c, const thorp_world *world, int width, int height)
{
    thorp_town town;
    thorp_world_town(world, &town, sizeof town);
    c->width = greater(width, 1);
    c->height = greater(height, 1);
    c->map_width = greater(town.width, 1);
    c->map_height = greater(town.height, 1);
    c->floors = greater(town.floors, 1);
    c->floor = lesser(c->floor, c->floors - 1);
}

void camera_init(camera *c, const thorp_world *world, int width, int height)
{
    *c = (camera){0};
    measure(c, world, width, height);
    thorp_id first = thorp_world_next(world, THORP_BUILDING, 0);
    thorp_entity e;
    if (thorp_world_entity(world, first ? first : thorp_world_next(world, THORP_CREATURE, 0), &e,
                           sizeof e)) {
        camera_look_at(c, e.area.x + e.area.width, row_of(e.area.y) + e.area.height);
        c->floor = floor_of(e.area.y);
    } else {
        camera_look_at(c, c->map_width / 2.0, c->map_height / 2.0);
    }
    want_scale(c, town_scale(c));
    c->scale = c->goal_scale;
    camera_arrive(c);
}

static void change_scale(camera *c, double scale)
{
    double shift = c->followed ? 0 : 1 / c->scale - 1 / scale;
    c->x += c->anchor_x * shift;
    c->y += c->anchor_y * shift;
    c->goal_x += c->anchor_x * shift;
    c->goal_y += c->anchor_y * shift;
    c->scale = scale;
}

void camera_arrive(camera *c)
{
    change_scale(c, c->goal_scale);
    keep_on_map(c);
    c->x = c->goal_x;
    c->y = c->goal_y;
}

// The camera moves with the entity, and only the gap between them is eased.
static void keep_up(camera *c, const thorp_world *world, double between)
{
    thorp_entity e;
    if (!thorp_world_entity(world, c->followed, &e, sizeof e)) {
        c->followed = 0;
        return;
    }
    spot at = spot_of(&e, between * pace_of(thorp_world_rules(world), e.type));
    c->floor = floor_of(e.area.y);
    if (hypot(at.x - c->goal_x, at.y - c->goal_y) < 0.5) {
        c->x += at.x - c->goal_x;
        c->y += at.y - c->goal_y;
    }
    c->goal_x = at.x;
    c->goal_y = at.y;
}

// One of the buildings near the last sight, or at times the next in the whole town.
static thorp_id next_sight(const camera *c, const thorp_world *world)
{
    thorp_entity near[SIGHT_CHOICES];
    thorp_rect area = {(int)c->x - SIGHT_REACH, row_on_floor((int)c->y, c->floor) - SIGHT_REACH,
                       2 * SIGHT_REACH, 2 * SIGHT_REACH};
    int count = thorp_world_view(world, area, near, SIGHT_CHOICES, sizeof *near);
    thorp_id best = 0;
    for (int i = 0; i < lesser(count, SIGHT_CHOICES); i++) {
        thorp_id id = near[i].id;
        uint64_t turn = (uint64_t)c->sights_seen;
        if (thorp_id_kind(id) == THORP_BUILDING && id != c->sight &&
            (!best || scramble(id, turn) > scramble(best, turn))) {
            best = id;
        }
    }
    best = best ? best : thorp_world_next(world, THORP_BUILDING, c->sight);
    best = best ? best : thorp_world_next(world, THORP_BUILDING, 0);
    return best ? best : thorp_world_next(world, THORP_CREATURE, 0);
}

static void tour(camera *c, const thorp_world *world, double seconds)
{
    c->sight_seconds -= seconds;
    if (c->sight_seconds <= 0) {
        c->sight = next_sight(c, world);
        c->sight_seconds = seconds_per_sight;
        c->anchor_x = c->anchor_y = 0;
        want_scale(c, town_scale(c) * (1.2 + chance((uint64_t)c->sights_seen++, 0)));
    }
    thorp_entity e;
    if (thorp_world_entity(world, c->sight, &e, sizeof e)) {
        // The goal is eased too, so that each drift starts as gently as it ends.
        spot at = spot_of(&e, 0);
        c->floor = floor_of(e.area.y);
        c->goal_x = lerp(at.x, c->goal_x, exp(-0.6 * seconds));
        c->goal_y = lerp(at.y, c->goal_y, exp(-0.6 * seconds));
    }
}

void camera_update(camera *c, const thorp_world *world, int width, int height, double seconds,
                   double between)
{
    seconds = bounded(seconds, 0, 1);
    measure(c, world, width, height);
    want_scale(c, c->wanted_scale);
    if (c->followed) {
        keep_up(c, world, between);
    } else if (c->touring) {
        tour(c, world, seconds);
    }
    double left = exp(-(c->touring ? 1.5 : 14) * seconds);
    double scale = c->goal_scale * pow(c->scale / c->goal_scale, left);
    change_scale(c, fabs(scale / c->goal_scale - 1) < 0.003 ? c->goal_scale : scale);
    keep_on_map(c);
    bool close = hypot(c->x - c->goal_x, c->y - c->goal_y) * c->scale < 0.2;
    c->x = close ? c->goal_x : lerp(c->goal_x, c->x, left);
    c->y = close ? c->goal_y : lerp(c->goal_y, c->y, left);
}

void camera_look_at(camera *c, double x, double y)
{
    c->followed = 0;
    c->touring = false;
    c->goal_x = x;
    c->goal_y = y;
}

void camera_set_floor(camera *c, int floor)
{
    camera_look_at(c, c->goal_x, c->goal_y);
    c->floor = within(floor, 0, c->floors - 1);
}

void camera_pan(camera *c, double dx, double dy)
{
    if (dx != 0 || dy != 0) {
        camera_look_at(c, c->goal_x + dx / c->scale, c->goal_y + dy / c->scale);
    }
}

void camera_drag(camera *c, double dx, double dy)
{
    if (dx != 0 || dy != 0) {
        camera_look_at(c, c->x - dx / c->scale, c->y - dy / c->scale);
        keep_on_map(c);
        c->x = c->goal_x;
        c->y = c->goal_y;
    }
}

void camera_zoom(camera *c, double notches, SDL_Point at)
{
    c->touring = false;
    c->anchor_x = at.x - c->width / 2.0;
    c->anchor_y = at.y - c->height / 2.0;
    want_scale(c, c->wanted_scale * pow(notch_ratio, notches));
}

void camera_set_scale(camera *c, double scale)
{
    c->anchor_x = c->anchor_y = 0;
    want_scale(c, scale);
}

void camera_follow(camera *c, thorp_id id)
{
    c->followed = id;
    c->touring &= !id;
}

void camera_tour(camera *c, bool on)
{
    c->followed = on ? 0 : c->followed;
    c->touring = on;
    c->sight_seconds = 0;
}

// The pixel of the whole map, at the camera's scale, that is in the screen's top left corner.
static SDL_Point corner_of(const camera *c)
{
    return (SDL_Point){nearest(c->x * c->scale) - c->width / 2,
                       nearest(c->y * c->scale) - c->height / 2};
}

thorp_cell camera_cell_at(const camera *c, SDL_Point at)
{
    return (thorp_cell){
        round_down((corner_of(c).x + (at.x + 0.5)) / c->scale),
        row_on_floor(round_down((corner_of(c).y + (at.y + 0.5)) / c->scale), c->floor)};
}

SDL_Point camera_to_screen(const camera *c, double x, double y)
{
    return (SDL_Point){nearest(x * c->scale) - corner_of(c).x,
                       nearest(y * c->scale) - corner_of(c).y};
}

thorp_rect camera_view(const camera *c)
{
    thorp_cell first = camera_cell_at(c, (SDL_Point){0, 0});
    thorp_cell last = camera_cell_at(c, (SDL_Point){c->width - 1, c->height - 1});
    int left = within(first.x, 0, c->map_width);
    int top = within(first.y - row_on_floor(0, c->floor), 0, c->map_height);
    return (thorp_rect){left, row_on_floor(top, c->floor),
                        within(last.x + 1, 0, c->map_width) - left,
                        within(last.y + 1 - row_on_floor(0, c->floor), 0, c->map_height) - top};
}
