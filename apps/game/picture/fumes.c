// Smoke and fire. Every puff and spark is worked out from the clock, so none has to be kept.
#include "picture/scene.h"

enum {
    PUFFS = 9,
    PUFF_SIZES = 10,
    MOST_FLAMES = 11,
};

static const double puff_seconds = 5;

void show_smoke(picture *p, spot from, uint64_t salt, bool dark)
{
    for (int i = 0; i < PUFFS && p->scale >= (dark ? 0 : FINE_SCALE); i++) {
        double time = p->clock / puff_seconds + (double)i / PUFFS + chance(salt, 0);
        uint64_t puff = scramble(scramble(salt, (uint64_t)i), (uint64_t)time);
        double age = fraction(time);
        double size = lerp(0.3, 1.15, floor(age * PUFF_SIZES) / PUFF_SIZES) * (dark ? 2.4 : 1);
        double rise = (dark ? 4.6 : 2.3) * age;
        pose how = scene_pose(p, salt);
        how.scale *= size;
        how.variety = (uint32_t)(puff % 2);
        pose_add(&how, dark ? p->cast.words.dark : 0);
        spot at = {from.x + rise * age * 0.45 + (chance(puff, 1) - 0.5) * age * 0.6, from.y - rise};
        figure f = scene_figure(p, p->cast.effects[EFFECT_SMOKE], &how, at);
        f.how.fade = nearest(256 * (1 - ramp(age, 0, 0.06) * ramp(age, 1, 0.15)));
        f.depth = airborne + from.y;
        scene_stand(p, f);
    }
}

static void show_flame(picture *p, spot at, double depth, double size, uint64_t salt, int fade)
{
    pose how = {.scale = p->scale / CELL_UNITS * size,
                .phase = scene_phase(p, 1.6, salt),
                .mirrored = salt % 2};
    figure f = scene_figure(p, p->cast.effects[EFFECT_FIRE], &how, at);
    f.depth = depth;
    f.how = (blending){.fade = fade, .glows = true};
    scene_stand(p, f);
}

void show_fire(picture *p, const thorp_entity *e)
{
    thorp_rect area = e->area;
    double front = area.y + area.height;
    int flames = lesser(1 + area.width * area.height / 3, MOST_FLAMES);
    for (int i = 0; i < flames; i++) {
        uint64_t salt = scramble(e->id, (uint64_t)i);
        spot at = {area.x + area.width * (0.14 + 0.72 * fraction(i * 0.618 + chance(e->id, 0))),
                   area.y + area.height * (0.2 + 0.75 * i / flames)};
        show_flame(p, at, front, 0.7 + 0.25 * (double)(scramble(salt, 1) % 3), salt, 0);
        double age = fraction(p->clock * 0.6 + chance(salt, 2));
        spot spark = {at.x + age * (chance(salt, 3) * 1.6 - 0.4) + 0.1 * sin(age * 9),
                      at.y - 1 - age * 2.6};
        show_flame(p, spark, 2 * airborne, 0.09, salt, nearest(age * age * 256));
        if (i < 1 + flames / 5) {
            show_smoke(p, (spot){at.x, at.y - 0.9}, salt, true);
        }
    }
    LIST_ADD(p->lamps, (lamp){{area.x + area.width / 2.0, area.y + area.height * 0.6},
                              4 + area.width,
                              1.1 + 0.35 * noise(p->clock * 7, 0, e->id)});
}
