// Marks for the player's tools: ghosts, cells, rings, routes, the selection and badges.
#include "picture/scene.h"

#include <stdio.h>

static const uint32_t tone_colours[] = {[MARK_PLAIN] = 0xfff6dc,
                                        [MARK_GOOD] = 0xb8f5a0,
                                        [MARK_BAD] = 0xe8402c,
                                        [MARK_ORDERED] = 0xffb840};
static const uint32_t ink = 0x2a2016;
static const uint32_t gold = 0xffdc6a;

void picture_mark_ghost(picture *p, int32_t type, thorp_rect area, int32_t rotation, bool fits)
{
    LIST_ADD(p->marks, (mark){.kind = MARKS_GHOST,
                              .area = area,
                              .tone = fits ? MARK_GOOD : MARK_BAD,
                              .number = type,
                              .rotation = rotation & 3});
}

void picture_mark_structure(picture *p, int32_t type, int32_t item, thorp_cell at)
{
    LIST_ADD(
        p->marks,
        (mark){.kind = MARKS_STRUCTURE, .area = {at.x, at.y, 1, 1}, .number = type, .item = item});
}

void picture_mark_patch(picture *p, thorp_cell at, uint32_t colour, int edges)
{
    LIST_ADD(
        p->marks,
        (mark){.kind = MARKS_PATCH, .area = {at.x, at.y, 1, 1}, .number = edges, .colour = colour});
}

void picture_mark_sign(picture *p, thorp_cell at, const char *section, const char *name)
{
    mark sign = {.kind = MARKS_SIGN, .area = {at.x, at.y, 1, 1}};
    snprintf(sign.section, sizeof sign.section, "%s", section);
    snprintf(sign.name, sizeof sign.name, "%s", name);
    LIST_ADD(p->marks, sign);
}

void picture_mark_cells(picture *p, thorp_rect area, mark_tone tone)
{
    LIST_ADD(p->marks, (mark){.kind = MARKS_CELLS, .area = area, .tone = tone});
}

void picture_mark_radius(picture *p, thorp_rect area, int32_t radius)
{
    LIST_ADD(p->marks, (mark){.kind = MARKS_RADIUS, .area = area, .number = radius});
}

void picture_mark_route(picture *p, const thorp_cell *cells, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        thorp_cell next = cells[i + 1 < count ? i + 1 : i];
        thorp_rect step = {cells[i].x, cells[i].y, next.x - cells[i].x,
                           row_of(next.y) - row_of(cells[i].y)};
        LIST_ADD(p->marks, (mark){.kind = MARKS_STEP, .area = step, .number = i + 1 == count});
    }
}

void picture_mark_entity(picture *p, thorp_id id, bool hovered)
{
    LIST_ADD(p->marks, (mark){.kind = MARKS_ENTITY, .id = id, .number = hovered});
}

void picture_mark_badge(picture *p, thorp_id id, const char *section, const char *name)
{
    mark badge = {.kind = MARKS_BADGE, .id = id};
    snprintf(badge.section, sizeof badge.section, "%s", section);
    snprintf(badge.name, sizeof badge.name, "%s", name);
    LIST_ADD(p->marks, badge);
}

static double stroke_of(const picture *p)
{
    return bounded(p->scale / 14, 1.5, 5);
}

static SDL_Rect pixels_of(const picture *p, thorp_rect area)
{
    SDL_Point first = scene_point(p, area.x, area.y);
    SDL_Point last = scene_point(p, (double)area.x + area.width, (double)area.y + area.height);
    return (SDL_Rect){first.x, first.y, greater(last.x - first.x, 1), greater(last.y - first.y, 1)};
}

static void draw_cells(picture *p, thorp_rect area, mark_tone tone)
{
    SDL_Rect box = pixels_of(p, area);
    uint32_t colour = tone_colours[tone];
    bool faint = tone == MARK_ORDERED;
    image_fill(&p->canvas, box, pixel_of(colour, 0.24));
    if (tone == MARK_BAD) {
        image_hatch(&p->canvas, box, within((int)p->scale / 2, 6, 32), pixel_of(colour, 0.6));
    }
    image_outline(&p->canvas, box, faint ? 1 : (int)stroke_of(p),
                  pixel_of(colour, faint ? 0.5 : 0.9));
}

static void draw_patch(picture *p, const mark *m)
{
    SDL_Rect box = pixels_of(p, m->area);
    int line = (int)stroke_of(p);
    const SDL_Rect edges[] = {{box.x, box.y, box.w, line},
                              {box.x + box.w - line, box.y, line, box.h},
                              {box.x, box.y + box.h - line, box.w, line},
                              {box.x, box.y, line, box.h}};
    image_fill(&p->canvas, box, pixel_of(m->colour, 0.2));
    for (int side = 0; side < 4; side++) {
        if (m->number >> side & 1) {
            image_fill(&p->canvas, edges[side], pixel_of(m->colour, 0.85));
        }
    }
}

static void draw_sign(picture *p, const mark *m)
{
    const drawing *icon = art_find(p->art, m->section, m->name, NULL);
    if (icon && p->scale >= FINE_SCALE) {
        pose how = {.scale = 0.9 * p->scale / fmax(icon->width, icon->height)};
        scene_lay(p, scene_figure(p, icon, &how, (spot){m->area.x + 0.5, m->area.y + 0.95}));
    }
}

static void draw_structure(picture *p, const mark *m)
{
    const thorp_json *def = thorp_rules_resolved(p->cast.rules, "structures", m->number);
    if (def && m->item >= 0 && m->item <= p->cast.item_count) {
        figure f = structure_figure(p, &(thorp_structure){.at = scene_cell(p, m->area.x, m->area.y),
                                                          .type = m->number,
                                                          .item = m->item});
        f.how.fade = 70;
        scene_lay(p, f);
    }
}

static void draw_ring(picture *p, spot at, double across, double down, pixel colour)
{
    double x = at.x * p->scale - p->corner.x;
    double y = at.y * p->scale - p->corner.y;
    image_ring(&p->canvas, x, y, across, down, stroke_of(p) + 2,
               pixel_of(ink, (colour >> 24) / 640.0));
    image_ring(&p->canvas, x, y, across, down, stroke_of(p), colour);
}

// Signs keep a readable size whatever the zoom.
static double sign_scale(const picture *p)
{
    double unit = p->canvas.height / 720.0;
    return nearest(bounded(p->scale * 0.9, 20 * unit, 40 * unit)) / (double)CELL_UNITS;
}

static void draw_arrow(picture *p, thorp_cell entrance, int32_t facing)
{
    pose how = {.scale = fmax(p->scale, 14) / CELL_UNITS};
    pose_add(&how, p->cast.words.sides[facing / 2 % 4]);
    scene_lay(p, scene_figure(p, p->cast.effects[EFFECT_ARROW], &how,
                              (spot){entrance.x + 0.5, entrance.y + 0.5}));
}

static void draw_ghost(picture *p, const mark *m)
{
    thorp_rect a = m->area;
    if (m->number < 1 || m->number > thorp_rules_count(p->cast.rules, "buildings")) {
        return;
    }
    const building_look *look = &p->cast.buildings[m->number];
    thorp_entity e = {.type = m->number, .area = a, .facing = (THORP_SOUTH + 2 * m->rotation) % 8};
    const drawing *d = building_view(look, e.facing);
    blending faint = {.fade = m->tone == MARK_GOOD ? 56 : 130};
    if (look->plot && p->scale >= LOWEST_RUNG) {
        show_cells(p, &e, look->plot, faint);
    } else if (d) {
        pose how = scene_pose(p, 0);
        how.part = PART_WHOLE;
        figure f = building_figure(p, d, how, a);
        f.how = faint;
        scene_lay(p, f);
    }
    draw_cells(p, a, m->tone);
    thorp_cell middle = {a.x + a.width / 2, a.y + a.height / 2};
    const thorp_cell entrances[] = {{middle.x, a.y + a.height},
                                    {a.x - 1, middle.y},
                                    {middle.x, a.y - 1},
                                    {a.x + a.width, middle.y}};
    if (look->has_door) {
        draw_arrow(p, entrances[m->rotation], e.facing);
    }
}

static void draw_step(picture *p, const mark *m)
{
    double size = stroke_of(p) * 1.7;
    spot at = {m->area.x + 0.5, m->area.y + 0.6};
    if (m->number) {
        draw_ring(p, at, fmax(p->scale * 0.32, 5), fmax(p->scale * 0.22, 3.5), pixel_of(gold, 1));
        return;
    }
    int dots = p->scale >= 20 ? 2 : 1;
    for (int i = 0; i < dots; i++) {
        double along = (i + fraction(p->clock)) / dots;
        double x = (at.x + m->area.width * along) * p->scale - p->corner.x;
        double y = (at.y + m->area.height * along) * p->scale - p->corner.y;
        image_line(&p->canvas, x, y, x, y, size + 2, pixel_of(ink, 0.5));
        image_line(&p->canvas, x, y, x, y, size, pixel_of(gold, 1));
    }
}

static void draw_corners(picture *p, thorp_rect area, pixel colour)
{
    SDL_Rect box = pixels_of(p, area);
    double arm = fmin(fmin(box.w, box.h) * 0.3, fmax(p->scale * 0.8, 8));
    for (int i = 0; i < 8; i++) {
        double x = i & 1 ? box.x + box.w : box.x;
        double y = i & 2 ? box.y + box.h : box.y;
        double width = stroke_of(p) + (i < 4 ? 2.5 : 0.5);
        pixel paint = i < 4 ? pixel_of(ink, (colour >> 24) / 640.0) : colour;
        image_line(&p->canvas, x, y, x + (i & 1 ? -arm : arm), y, width, paint);
        image_line(&p->canvas, x, y, x, y + (i & 2 ? -arm : arm), width, paint);
    }
}

// The place over an entity's head, or over the building that it is in.
static spot place_above(const picture *p, const thorp_entity *e)
{
    thorp_entity around;
    if (e->inside && scene_entity(p, e->inside, &around)) {
        e = &around;
    }
    spot at = scene_spot(p, e);
    at.y = thorp_id_kind(e->id) == THORP_BUILDING ? e->area.y + e->area.height * 0.25 : at.y - 0.95;
    return at;
}

static void draw_badge(picture *p, const mark *m, const thorp_entity *e, int before)
{
    pose how = {.scale = sign_scale(p)};
    spot at = place_above(p, e);
    at.x += before * how.scale * CELL_UNITS / p->scale;
    scene_lay(p, scene_figure(p, p->cast.effects[EFFECT_BADGE], &how, at));
    const drawing *icon = art_find_or_invent(p->art, m->section, m->name, (SDL_Point){3, 2});
    if (icon) {
        at.y -= how.scale * 10 / p->scale;
        how.scale *= 22 / fmax(icon->width, icon->height);
        scene_lay(p, scene_figure(p, icon, &how, at));
    }
}

static pixel selection_colour(const mark *m)
{
    return m->number ? pixel_of(0xffffff, 0.6) : pixel_of(gold, 1);
}

static bool has_body(const thorp_entity *e)
{
    return thorp_id_kind(e->id) == THORP_CREATURE && e->health && !e->inside;
}

// The drafted also bear a shield, so that sides are not told by colour alone.
static void draw_side(picture *p, const thorp_entity *e)
{
    draw_ring(p, scene_spot(p, e), fmax(p->scale * 0.3, 5), fmax(p->scale * 0.16, 3),
              pixel_of(e->drafted ? 0x6ab0ff : tone_colours[MARK_BAD], 0.9));
}

static void draw_health(picture *p, const thorp_entity *e)
{
    spot at = place_above(p, e);
    SDL_Point middle = scene_point(p, at.x, at.y + (e->downed ? 0.45 : 0));
    int width = within(nearest(p->scale * 0.7), 10, 48);
    SDL_Rect bar = {middle.x - width / 2, middle.y, width, greater(width / 8, 2)};
    image_fill(&p->canvas, (SDL_Rect){bar.x - 1, bar.y - 1, bar.w + 2, bar.h + 2},
               pixel_of(ink, 0.85));
    bar.w = greater(width * e->health / 1000, 1);
    image_fill(&p->canvas, bar, pixel_of(e->health < 500 ? tone_colours[MARK_BAD] : 0x8fd06a, 1));
    const drawing *shield = e->drafted ? art_find(p->art, "ui", "draft", NULL) : NULL;
    if (shield) {
        pose how = {.scale = width * 0.5 / fmax(shield->width, shield->height)};
        scene_lay(p,
                  scene_figure(p, shield, &how, (spot){at.x - width * 0.7 / p->scale, at.y + 0.2}));
    }
}

// Those that go by an entity have no cells.
static void keep_to_the_floor(picture *p)
{
    int kept = 0;
    for (int i = 0; i < p->marks.count; i++) {
        mark *m = &p->marks.items[i];
        if (m->id || floor_of(m->area.y) == p->floor) {
            m->area.y = row_of(m->area.y);
            p->marks.items[kept++] = *m;
        }
    }
    p->marks.count = kept;
}

void marks_draw_under(picture *p)
{
    keep_to_the_floor(p);
    for (int i = 0; i < p->seen.count; i++) {
        const thorp_entity *e = &p->seen.items[i];
        if (has_body(e) && !e->downed && (e->drafted || e->hostile)) {
            draw_side(p, e);
        }
    }
    for (int i = 0; i < p->marks.count; i++) {
        const mark *m = &p->marks.items[i];
        thorp_entity e;
        if (m->kind == MARKS_CELLS && m->tone == MARK_ORDERED) {
            draw_cells(p, m->area, m->tone);
        } else if (m->kind == MARKS_PATCH) {
            draw_patch(p, m);
        } else if (m->kind == MARKS_SIGN) {
            draw_sign(p, m);
        } else if (m->kind == MARKS_ENTITY && thorp_id_kind(m->id) == THORP_CREATURE &&
                   scene_entity(p, m->id, &e) && !e.inside) {
            draw_ring(p, scene_spot(p, &e), fmax(p->scale * 0.34, 6), fmax(p->scale * 0.19, 4),
                      selection_colour(m));
        }
    }
}

static void draw_selection(picture *p, const mark *m, const thorp_entity *e)
{
    int32_t kind = thorp_id_kind(e->id);
    if (kind != THORP_CREATURE) {
        draw_corners(p, e->area, selection_colour(m));
    }
    if (!m->number && kind == THORP_BUILDING && p->cast.buildings[e->type].has_door) {
        draw_arrow(p, e->entrance, e->facing);
    } else if (!m->number && kind == THORP_CREATURE) {
        pose how = {.scale = sign_scale(p)};
        scene_lay(p, scene_figure(p, p->cast.effects[EFFECT_POINTER], &how, place_above(p, e)));
    }
}

void marks_draw_over(picture *p)
{
    for (int i = 0; i < p->seen.count; i++) {
        const thorp_entity *e = &p->seen.items[i];
        if (has_body(e) && (e->health < 1000 || e->drafted || e->fighting)) {
            draw_health(p, e);
        }
    }
    for (int i = 0, badges = 0; i < p->marks.count; i++) {
        const mark *m = &p->marks.items[i];
        thorp_entity e;
        badges = i > 0 && m[-1].kind == MARKS_BADGE && m[-1].id == m->id ? badges + 1 : 0;
        if (m->kind == MARKS_CELLS && m->tone != MARK_ORDERED) {
            draw_cells(p, m->area, m->tone);
        } else if (m->kind == MARKS_GHOST) {
            draw_ghost(p, m);
        } else if (m->kind == MARKS_STRUCTURE) {
            draw_structure(p, m);
        } else if (m->kind == MARKS_RADIUS && m->number > 0) {
            draw_ring(p, (spot){m->area.x + m->area.width / 2.0, m->area.y + m->area.height / 2.0},
                      m->number * p->scale, m->number * p->scale,
                      pixel_of(tone_colours[MARK_PLAIN], 0.85));
        } else if (m->kind == MARKS_STEP) {
            draw_step(p, m);
        } else if (m->id && scene_entity(p, m->id, &e)) {
            if (m->kind == MARKS_BADGE) {
                draw_badge(p, m, &e, badges);
            } else {
                draw_selection(p, m, &e);
            }
        }
    }
}
