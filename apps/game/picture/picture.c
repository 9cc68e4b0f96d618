// Composing a frame, and finding what it showed at a point.
#include "picture/scene.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SPRITE_CELLS = 150000,   // with more on screen, the overview is shown instead
    MOST_CANVAS_PIXELS = 4500000, // a larger screen is drawn coarser and stretched
    TALLEST_CELLS = 6,            // how far anything may rise above where it stands
    PICKING_SLACK = 3,            // pixels by which a click may miss a creature
    SOLID_ALPHA = 100,            // shadows are fainter
};

static const pixel rim_of_map = 0xff6b4f30;
static const double sprite_seconds = 0.004;   // a frame's time for drawing SVGs
static const double painting_seconds = 0.004; // and for the ground

picture *picture_create(SDL_Renderer *renderer, art *a)
{
    picture *p = a ? calloc(1, sizeof *p) : NULL;
    if (p) {
        p->renderer = renderer;
        p->art = a;
        p->sprites = art_sprites(a);
    }
    return p;
}

void picture_forget_world(picture *p)
{
    for (int i = 0; i < p->tiles.count; i++) {
        image_free(&p->tiles.items[i].image);
    }
    p->tiles.count = p->seen.count = p->figures.count = 0;
    cast_free(&p->cast);
    overview_free(&p->overview);
    p->sky.known = false;
    p->scale = 0;
}

void picture_destroy(picture *p)
{
    if (!p) {
        return;
    }
    picture_forget_world(p);
    SDL_DestroyTexture(p->texture);
    image_free(&p->canvas);
    image_free(&p->light);
    image_free(&p->light_rows);
    free(p->seen.items);
    free(p->built.items);
    free(p->figures.items);
    free(p->lamps.items);
    free(p->marks.items);
    free(p->tiles.items);
    free(p);
}

// A zoom passes through scales for which there are no sprites. It keeps the canvas at one scale
// for as long as that can be stretched well, and at rest the canvas is the screen.
static double canvas_scale(const picture *p, const camera *c)
{
    double coarser = fmax(sqrt((double)c->width * c->height / MOST_CANVAS_PIXELS), 1);
    double wanted = c->scale / coarser;
    if (c->scale == c->goal_scale || wanted < LOWEST_RUNG) {
        return rung_below(wanted);
    }
    if (p->scale >= LOWEST_RUNG && wanted > p->scale * 0.78 && wanted < p->scale * 1.7) {
        return p->scale;
    }
    double lower = c->goal_scale < c->scale ? fmax(wanted / 1.3, c->goal_scale / coarser) : wanted;
    return rung_below(fmax(lower, LOWEST_RUNG));
}

static bool frame_canvas(picture *p, const camera *c)
{
    p->scale = canvas_scale(p, c);
    p->screen = (SDL_Point){c->width, c->height};
    int width = greater(nearest(c->width * p->scale / c->scale), 1);
    int height = greater(nearest(c->height * p->scale / c->scale), 1);
    p->corner =
        (SDL_Point){nearest(c->x * p->scale) - width / 2, nearest(c->y * p->scale) - height / 2};
    return image_resize(&p->canvas, width, height);
}

static void look_around(picture *p)
{
    thorp_rect area = scene_area(p, scene_cells(p, 2));
    area.height += TALLEST_CELLS;
    int count = thorp_world_view(p->world, area, p->seen.items, p->seen.room, sizeof(thorp_entity));
    if (count > p->seen.room) {
        p->seen.items = list_grown(p->seen.items, &p->seen.room, count, sizeof(thorp_entity));
        thorp_world_view(p->world, area, p->seen.items, p->seen.room, sizeof(thorp_entity));
    }
    p->seen.count = lesser(count, p->seen.room);
    memset(p->occupied, 0, sizeof p->occupied);
    for (int i = 0; i < p->seen.count; i++) {
        scene_flatten(p, &p->seen.items[i]);
        thorp_id inside = p->seen.items[i].inside;
        if (inside) {
            p->occupied[scramble(inside, 0) % OCCUPIED_SLOTS] = inside;
        }
    }
}

static void show_each(picture *p, int32_t kind, void (*show)(picture *, const thorp_entity *))
{
    for (int i = 0; i < p->seen.count; i++) {
        if (thorp_id_kind(p->seen.items[i].id) == kind) {
            show(p, &p->seen.items[i]);
        }
    }
}

static void fill_around_map(picture *p)
{
    SDL_Point first = scene_point(p, 0, 0);
    SDL_Point last = scene_point(p, p->town.width, p->town.height);
    int width = p->canvas.width;
    int height = p->canvas.height;
    image_fill(&p->canvas, (SDL_Rect){0, 0, width, first.y}, backdrop);
    image_fill(&p->canvas, (SDL_Rect){0, last.y, width, height - last.y}, backdrop);
    image_fill(&p->canvas, (SDL_Rect){0, 0, first.x, height}, backdrop);
    image_fill(&p->canvas, (SDL_Rect){last.x, 0, width - last.x, height}, backdrop);
    int rim = within(nearest(p->scale / 4), 3, 12);
    image_outline(&p->canvas,
                  (SDL_Rect){first.x - rim, first.y - rim, last.x - first.x + 2 * rim,
                             last.y - first.y + 2 * rim},
                  rim, rim_of_map);
}

static void draw_from_near(picture *p)
{
    look_around(p);
    ground_draw(p, p->patient ? (double)INFINITY : painting_seconds);
    fill_around_map(p);
    show_terrain_features(p);
    show_structures(p);
    show_each(p, THORP_BUILDING, show_building);
    marks_draw_under(p);
    show_each(p, THORP_CREATURE, show_creature);
    show_each(p, THORP_PLANT, show_plant);
    show_each(p, THORP_PILE, show_pile);
    scene_draw_figures(p);
}

static void draw_from_afar(picture *p)
{
    SDL_Point first = scene_point(p, 0, 0);
    overview_refresh(p, 0.004);
    overview_draw(p, &p->canvas,
                  (SDL_FRect){(float)first.x, (float)first.y, (float)(p->town.width * p->scale),
                              (float)(p->town.height * p->scale)});
    fill_around_map(p);
    marks_draw_under(p);
}

static void compose(picture *p)
{
    thorp_rect cells = scene_cells(p, 0);
    p->seen.count = p->figures.count = p->lamps.count = 0;
    if (p->scale >= LOWEST_RUNG && cells.width * cells.height <= MOST_SPRITE_CELLS) {
        draw_from_near(p);
    } else {
        draw_from_afar(p);
    }
    light_canvas(p);
    sky_draw_weather(p);
    marks_draw_over(p);
}

void picture_draw(picture *p, const picture_frame *frame)
{
    const camera *c = frame->camera;
    SDL_Rect screen = {0, 0, c->width, c->height};
    if (!scene_prepare(p, frame->world)) {
        SDL_SetRenderDrawColor(p->renderer, 0, 0, 0, 255);
        SDL_RenderFillRect(p->renderer, &screen);
        p->marks.count = 0;
        return;
    }
    scene_show_floor(p, c->floor);
    // Nothing could stand in for the sprites of a world's first frame.
    p->patient = frame->patient || p->scale == 0;
    p->thorough = frame->patient;
    p->between = frame->paused ? 0 : frame->between;
    p->clock += frame->paused ? 0 : bounded(frame->seconds, 0, 0.25);
    p->frames++;
    p->sky.rush = frame->paused ? 0 : p->sky.rush;
    sky_follow(p, frame->seconds);
    sprites_trim(p->sprites, SPRITE_CACHE_BYTES);
    p->sprites->seconds_left = p->patient ? INFINITY : sprite_seconds;
    p->sprites->hurried = !p->patient && c->scale != c->goal_scale;
    if (frame_canvas(p, c)) {
        compose(p);
        scene_present(p->renderer, &p->texture, &p->canvas, screen);
    }
    p->marks.count = 0;
}

static bool figure_covers(const picture *p, const figure *f, SDL_Point at, int slack)
{
    const sprite *s = f->id ? sprites_find(p->sprites, f->key) : NULL;
    if (!s) {
        return false;
    }
    int x = at.x - f->at.x - s->left;
    int y = at.y - f->at.y - s->top;
    int bottom = lesser(y + slack, s->image.height - 1);
    for (int row = greater(y - slack, greater(f->how.from_row, 0)); row <= bottom; row++) {
        for (int i = greater(x - slack, 0); i <= lesser(x + slack, s->image.width - 1); i++) {
            if (image_row(&s->image, row)[i] >> 24 > SOLID_ALPHA) {
                return true;
            }
        }
    }
    return false;
}

static thorp_id building_under(const picture *p, SDL_Point at)
{
    SDL_Point cell = {round_down((p->corner.x + at.x) / p->scale),
                      round_down((p->corner.y + at.y) / p->scale)};
    for (int i = 0; i < p->seen.count; i++) {
        thorp_rect a = p->seen.items[i].area;
        if (thorp_id_kind(p->seen.items[i].id) == THORP_BUILDING &&
            SDL_PointInRect(&cell, &(SDL_Rect){a.x, a.y, a.width, a.height})) {
            return p->seen.items[i].id;
        }
    }
    return 0;
}

// A creature can be picked through a tree or a crop, but not through a house. A building can
// be picked through a tree that has faded to show it.
thorp_id picture_pick(const picture *p, SDL_Point at)
{
    if (p->scale == 0) {
        return 0;
    }
    at = (SDL_Point){round_down((at.x + 0.5) * p->canvas.width / p->screen.x),
                     round_down((at.y + 0.5) * p->canvas.height / p->screen.y)};
    thorp_id nearest_thing = 0;
    thorp_id faint_thing = 0;
    for (int i = p->figures.count - 1; i >= 0; i--) {
        const figure *f = &p->figures.items[i];
        int32_t kind = thorp_id_kind(f->id);
        if (!figure_covers(p, f, at, kind == THORP_CREATURE ? PICKING_SLACK : 0)) {
            continue;
        }
        if (kind == THORP_CREATURE) {
            return f->id;
        }
        if (kind == THORP_PLANT && f->how.fade > 0) {
            faint_thing = faint_thing ? faint_thing : f->id;
            continue;
        }
        nearest_thing = nearest_thing ? nearest_thing : f->id;
        if (kind == THORP_BUILDING) {
            break;
        }
    }
    nearest_thing = nearest_thing ? nearest_thing : building_under(p, at);
    return nearest_thing ? nearest_thing : faint_thing;
}
