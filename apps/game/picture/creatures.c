// Creatures: the words that describe one to its drawing, its load, and its portrait.
#include "picture/scene.h"

enum {
    FACE_SCALE = 64,     // from which blinking can be seen
    PERSONAL_SCALE = 16, // below this, a crowd shares a few looks
};

// What does not change from frame to frame.
static pose likeness_of(const picture *p, const thorp_entity *e)
{
    const cast *c = &p->cast;
    pose how = scene_pose(p, e->id);
    how.variety = (uint32_t)(scramble(e->id, 1) % 30030);
    pose_add(&how, c->stages[e->stage]);
    pose_add(&how, c->professions[e->profession]);
    pose_add(&how, e->female ? c->words.female : 0);
    pose_add(&how, e->age >= c->old_age ? c->words.old : 0);
    return how;
}

// Work is always seen from the side, and turned towards the middle of the cell if no side is given.
static void turn(const picture *p, const thorp_entity *e, spot at, pose *how)
{
    const vocabulary *words = &p->cast.words;
    bool along = e->facing == THORP_NORTH || e->facing == THORP_SOUTH;
    bool side = !along || (e->animation && !is_walking(e));
    how->mirrored = along ? side && fraction(at.x) > 0.5 : e->facing > THORP_SOUTH;
    pose_add(how, side ? words->side : e->facing == THORP_NORTH ? words->back : words->front);
}

static pose pose_of(const picture *p, const thorp_entity *e, spot at)
{
    const cast *c = &p->cast;
    pose how = p->scale < FINE_SCALE ? scene_pose(p, e->id) : likeness_of(p, e);
    how.variety %= p->scale < PERSONAL_SCALE ? 4 : UINT32_MAX;
    if (p->scale < FINE_SCALE) {
        pose_add(&how, c->words.front);
        return how;
    }
    turn(p, e, at, &how);
    pose_add(&how, is_walking(e) ? c->words.walking : e->animation ? c->words.busy : 0);
    pose_add(&how, word_of("animation", e->animation));
    pose_add(&how, e->tool ? c->words.tool : 0);
    pose_add(&how, c->items[e->tool].as_tool);
    pose_add(&how, e->load && (is_walking(e) || !e->animation) ? c->words.laden : 0);
    bool blinks = p->scale >= FACE_SCALE && fraction(p->clock / 4 + chance(e->id, 3)) > 0.965;
    pose_add(&how, blinks ? c->words.blink : 0);
    how.phase =
        is_walking(e) || e->animation ? scene_phase(p, is_walking(e) ? 1.9 : 0.9, e->id) : 0;
    return how;
}

// NULL if it is in no building.
static const building_look *look_around_it(const picture *p, const thorp_entity *e)
{
    thorp_entity building;
    return e->inside && thorp_world_entity(p->world, e->inside, &building, sizeof building)
               ? &p->cast.buildings[building.type]
               : NULL;
}

void show_creature(picture *p, const thorp_entity *e)
{
    const drawing *d = p->cast.kinds[e->type].drawing;
    const building_look *around = look_around_it(p, e);
    if (!d || (around && !around->walkable)) {
        return;
    }
    spot at = scene_spot(p, e);
    pose how = pose_of(p, e, at);
    if (around && around->is_furniture) {
        // Squarely in the bed or on the chair, with the head at its pillow end.
        at = (spot){e->area.x + 0.5, e->area.y + 0.62 + 0.15 * (chance(e->id, 2) - 0.5)};
        how.mirrored = false;
    }
    figure body = scene_figure(p, d, &how, at);
    body.id = e->id;
    scene_stand(p, body);
    SDL_FPoint hands;
    if (e->load && drawing_point(d, &how, PART_LOAD, 0, &hands)) {
        SDL_Point middle = {body.at.x + nearest(hands.x), body.at.y + nearest(hands.y)};
        figure load = item_figure(p, e->load, 0.4, middle);
        load.depth = body.depth - (e->facing == THORP_NORTH ? 0.001 : 0);
        load.id = e->id;
        scene_stand(p, load);
    }
    // A walker carries a little light, or the night would hide the whole town's life.
    if (e->profession && p->sky.light < 0.5 && p->scale >= FINE_SCALE) {
        LIST_ADD(p->lamps, (lamp){{at.x, at.y - 0.3}, 1.3, 0.45});
    }
}

static void draw_face(picture *p, const thorp_entity *e, SDL_Rect box)
{
    const drawing *d = p->cast.kinds[e->type].drawing;
    if (!d) {
        return;
    }
    double frame[4] = {d->left, d->top, d->width, d->height};
    slice_numbers(svg_attribute(d->root, "data-portrait"), frame, 4);
    pose how = likeness_of(p, e);
    pose_add(&how, p->cast.words.front);
    pose_add(&how, p->cast.words.portrait);
    SDL_FRect seen = {(float)frame[0], (float)frame[1], (float)fmax(frame[2], 1),
                      (float)fmax(frame[3], 1)};
    sprites_present(p->sprites, p->renderer, d, how, seen, box, 255);
}

void picture_draw_portrait(picture *p, const thorp_world *world, thorp_id id, SDL_Rect box)
{
    thorp_entity e;
    if (!scene_prepare(p, world) || !thorp_world_entity(world, id, &e, sizeof e)) {
        return;
    }
    int32_t kind = thorp_id_kind(id);
    const char *section = kind == THORP_BUILDING ? "buildings"
                          : kind == THORP_PLANT  ? "plants"
                          : kind == THORP_PILE   ? "items"
                                                 : "jobs";
    if (kind == THORP_CREATURE) {
        draw_face(p, &e, box);
    } else {
        art_draw(p->art, section,
                 thorp_rules_name(p->cast.rules, section, kind == THORP_PILE ? e.load : e.type),
                 box, 255);
    }
}
