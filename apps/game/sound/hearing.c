// Finds the sources of sounds near the middle of the view, and places them between the ears.
#include "sound/hearing.h"

#include "support/floors.h"

#include <math.h>

// Widths of the view, in cells: up to the first all is at full volume, and at the second silent.
#define CLOSE_VIEW 30.0F
#define FAR_VIEW 260.0F
#define WIDEST_PAN 0.85F

enum {
    TERRAIN_STRIDE = 3, // one cell in nine stands for the rest
    TERRAIN_SAMPLES_FOR_FULL_VOLUME = 12,
};

static float zoom_gain(const sound_view *view)
{
    float far = logf(fmaxf(view->width, CLOSE_VIEW) / CLOSE_VIEW) / logf(FAR_VIEW / CLOSE_VIEW);
    return fmaxf(1 - far, 0);
}

placing hearing_place(const sound_view *view, thorp_cell at)
{
    float east = (float)at.x + 0.5F - view->x;
    float south = (float)(at.y - row_on_floor(0, view->floor)) + 0.5F - view->y;
    float half = fmaxf(view->width / 2, 1);
    // A little beyond the edge of the screen is still heard.
    float reach = fminf(half * 1.3F + 4, HEARING_REACH);
    float near = fmaxf(1 - (east * east + south * south) / (reach * reach), 0);
    return (placing){near * near * zoom_gain(view), WIDEST_PAN * SDL_clamp(east / half, -1, 1)};
}

static bool holds(const thorp_json *condition, const thorp_world *world)
{
    const thorp_rules *rules = thorp_world_rules(world);
    const char *name = thorp_json_key(condition);
    int32_t type = thorp_json_type(condition);
    if (type == THORP_JSON_TRUE || type == THORP_JSON_FALSE) {
        bool has = thorp_world_status(world, 0, thorp_rules_find(rules, "statuses", name));
        return has == (type == THORP_JSON_TRUE);
    }
    int32_t attribute = thorp_rules_find(rules, "attributes", name);
    float value = (float)thorp_world_attribute(world, 0, attribute);
    span bounds = recipe_bounds(condition);
    return attribute != 0 && value >= bounds.low && value <= bounds.high;
}

bool hearing_suits(const recipe *r, const thorp_world *world)
{
    for (int32_t i = 0; i < thorp_json_count(r->when); i++) {
        if (!world || !holds(thorp_json_at(r->when, i), world)) {
            return false;
        }
    }
    return true;
}

static bool comes_from_creatures(const recipe *r)
{
    return r->animations || r->professions || r->kinds;
}

bool hearing_needs_source(const recipe *r)
{
    return comes_from_creatures(r) || r->buildings || r->status || r->terrain;
}

static thorp_rect within_reach(const sound_view *view)
{
    return (thorp_rect){(int32_t)view->x - HEARING_REACH,
                        row_on_floor((int32_t)view->y, view->floor) - HEARING_REACH,
                        2 * HEARING_REACH, 2 * HEARING_REACH};
}

void hearing_survey(hearing *h, const thorp_world *world, const sound_view *view)
{
    h->world = world;
    h->view = *view;
    h->entity_count = 0;
    if (zoom_gain(view) <= 0) {
        return;
    }
    int32_t found = thorp_world_view(world, within_reach(view), h->entities, HEARING_MOST_ENTITIES,
                                     sizeof h->entities[0]);
    for (int32_t i = 0; i < SDL_min(found, HEARING_MOST_ENTITIES); i++) {
        int32_t kind = thorp_id_kind(h->entities[i].id);
        if (kind == THORP_CREATURE || kind == THORP_BUILDING) {
            h->entities[h->entity_count++] = h->entities[i];
        }
    }
}

static bool lists(const hearing *h, const thorp_json *names, const char *section, int32_t index)
{
    return !names ||
           recipe_allows(names, thorp_rules_name(thorp_world_rules(h->world), section, index));
}

static bool is_source(const hearing *h, const recipe *r, const thorp_entity *e)
{
    if (thorp_id_kind(e->id) == THORP_CREATURE) {
        return comes_from_creatures(r) && recipe_allows(r->animations, e->animation) &&
               lists(h, r->professions, "professions", e->profession) &&
               lists(h, r->kinds, "kinds", e->type);
    }
    if (r->buildings) {
        return e->state == THORP_BUILT && !e->paused &&
               lists(h, r->buildings, "buildings", e->type);
    }
    return r->status && !comes_from_creatures(r);
}

// Until the end, `all` holds sums.
static void add_source(presence *p, placing source, chance *dice)
{
    if (source.gain <= 0) {
        return;
    }
    p->sources++;
    p->all.gain += source.gain;
    p->all.pan += source.gain * source.pan;
    if (chance_unit(dice) * p->all.gain <= source.gain) {
        p->one = source;
    }
}

static void add_entities(const hearing *h, const recipe *r, presence *p, chance *dice)
{
    int32_t status =
        r->status ? thorp_rules_find(thorp_world_rules(h->world), "statuses", r->status) : 0;
    for (const thorp_entity *e = h->entities; e < h->entities + h->entity_count; e++) {
        if (is_source(h, r, e) && (!r->status || thorp_world_status(h->world, e->id, status))) {
            thorp_cell middle = {e->area.x + e->area.width / 2, e->area.y + e->area.height / 2};
            add_source(p, hearing_place(&h->view, middle), dice);
        }
    }
}

// The samples keep to the map's grid, so that the sound is steady while the camera moves.
static void add_terrain(const hearing *h, const recipe *r, presence *p, chance *dice)
{
    thorp_rect area = within_reach(&h->view);
    for (int32_t y = area.y - area.y % TERRAIN_STRIDE; y < area.y + area.height;
         y += TERRAIN_STRIDE) {
        for (int32_t x = area.x - area.x % TERRAIN_STRIDE; x < area.x + area.width;
             x += TERRAIN_STRIDE) {
            thorp_cell at = {x, y};
            if (lists(h, r->terrain, "terrain", thorp_world_terrain(h->world, at))) {
                add_source(p, hearing_place(&h->view, at), dice);
            }
        }
    }
}

presence hearing_presence(const hearing *h, const recipe *r, chance *dice)
{
    presence p = {0};
    (r->terrain ? add_terrain : add_entities)(h, r, &p, dice);
    if (p.sources > 0) {
        float loudness = p.all.gain / (r->terrain ? TERRAIN_SAMPLES_FOR_FULL_VOLUME : 1);
        p.all = (placing){fminf(loudness, zoom_gain(&h->view)), p.all.pan / p.all.gain};
    }
    return p;
}
