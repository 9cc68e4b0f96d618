// Plants, crags, and what lives on land and water.
#include "picture/scene.h"

enum {
    SEEN_THROUGH = 165, // the fade of a tree before a building
};

static const double life_seconds = 5; // for which a ripple or a duck is there

static bool is_within_terrain(const picture *p, thorp_cell at, int32_t terrain, int reach)
{
    for (int dy = -reach; dy <= reach; dy += reach) {
        for (int dx = -reach; dx <= reach; dx += reach) {
            if (scene_terrain(p, at.x + dx, at.y + dy) != terrain) {
                return false;
            }
        }
    }
    return true;
}

static void show_upright(picture *p, const terrain_look *look, thorp_cell at, int32_t terrain)
{
    uint64_t salt = scramble_cell(at.x, at.y, 6);
    bool inner = is_within_terrain(p, at, terrain, 1);
    // The large ones within stand farther apart.
    if (chance(salt, 0) >= look->upright_share / (inner ? 3 : 1)) {
        return;
    }
    pose how = scene_pose(p, salt);
    pose_add(&how, inner ? p->cast.words.inner : 0);
    spot foot = {at.x + 0.3 + 0.4 * chance(salt, 1), at.y + 0.5 + 0.4 * chance(salt, 2)};
    scene_stand(p, scene_figure(p, look->upright, &how, foot));
}

// Each cell draws lots anew for every spell, and what it wins fades in, drifts and fades out.
static void show_life(picture *p, const terrain_look *look, thorp_cell at, int32_t terrain)
{
    uint64_t place = scramble_cell(at.x, at.y, 7);
    double time = p->clock / life_seconds + chance(place, 0);
    uint64_t salt = scramble(place, (uint64_t)time);
    if (chance(salt, 0) >= look->life_share || !is_within_terrain(p, at, terrain, 1)) {
        return;
    }
    double age = fraction(time);
    pose how = scene_pose(p, salt);
    how.variety = (uint32_t)(scramble(salt, 1) % 24);
    pose_add(&how, p->sky.light < 0.5 ? p->cast.words.dark : 0);
    how.phase = floor(age * 24) / 24;
    spot foot = {at.x + chance(salt, 2) * 0.6 + age * 0.4, at.y + chance(salt, 3)};
    figure f = scene_figure(p, look->life, &how, foot);
    f.how.fade = nearest(256 * (1 - ramp(age, 0, 0.25) * ramp(age, 1, 0.75)));
    scene_stand(p, f);
}

static void show_steps(picture *p, const terrain_look *look, thorp_cell at)
{
    pose how = scene_pose(p, 0);
    for (int way = -1; way <= 1; way += 2) {
        thorp_cell beyond = {at.x, row_on_floor(at.y, p->floor + way)};
        bool goes_on = p->cast.terrain[thorp_world_terrain(p->world, beyond)].steps != NULL;
        pose_add(&how, !goes_on ? 0 : way < 0 ? p->cast.words.up : p->cast.words.down);
    }
    scene_lay(p, scene_figure(p, look->steps, &how, (spot){at.x + 0.5, at.y + 0.5}));
}

void show_terrain_features(picture *p)
{
    thorp_rect area = scene_cells(p, 3);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            int32_t terrain = scene_terrain(p, x, y);
            const terrain_look *look = &p->cast.terrain[terrain];
            if (look->steps) {
                show_steps(p, look, (thorp_cell){x, y});
            }
            if (look->upright) {
                show_upright(p, look, (thorp_cell){x, y}, terrain);
            }
            if (look->life && p->scale >= FINE_SCALE) {
                show_life(p, look, (thorp_cell){x, y}, terrain);
            }
        }
    }
}

// Whether a building that is more than a plot lies behind the figure's crown.
static bool hides_building(const picture *p, const figure *f, thorp_cell at)
{
    int rise = round_down(-f->sprite->top / p->scale - 0.5);
    for (int y = at.y - 1; y >= at.y - rise; y--) {
        thorp_id id = thorp_world_building_at(p->world, scene_cell(p, at.x, y));
        thorp_entity behind;
        if (id && thorp_world_entity(p->world, id, &behind, sizeof behind) &&
            !p->cast.buildings[behind.type].plot) {
            return true;
        }
    }
    return false;
}

void show_plant(picture *p, const thorp_entity *e)
{
    const plant_look *look = &p->cast.plants[e->type];
    uint64_t salt = scramble_cell(e->area.x, e->area.y, 8);
    int growth = within(e->progress / 250, 0, 4);
    pose how = scene_pose(p, salt);
    pose_add(&how, growth < 4 ? p->cast.words.growth[growth] : p->cast.words.ripe);
    how.scale *= lerp(look->seedling, 1, growth / 4.0);
    spot foot = {e->area.x + 0.3 + 0.4 * chance(salt, 1),
                 e->area.y + 0.35 + 0.25 * chance(salt, 2)};
    figure f = scene_figure(p, look->drawing, &how, foot);
    f.id = e->id;
    if (p->scale >= FINE_SCALE && hides_building(p, &f, (thorp_cell){e->area.x, e->area.y})) {
        f.how.fade = SEEN_THROUGH;
    }
    scene_stand(p, f);
}
