// Time of day, season and weather as the picture shows them, and what falls from the sky.
#include "picture/scene.h"

// Dark enough for lamps to be lit.
static const double cave_light = 0.4;

static double toward(double value, double goal, double most)
{
    return value + bounded(goal - value, -most, most);
}

static sky sky_of_world(const picture *p)
{
    const cast *c = &p->cast;
    const thorp_town *t = &p->town;
    double ticks = (double)t->day * t->ticks_per_day + (double)t->hour * t->ticks_per_hour;
    sky now = {.known = true,
               .tick = thorp_world_tick(p->world),
               .year = bounded(ticks / t->ticks_per_year, 0, 0.9999),
               .light = 1,
               .rain = thorp_world_status(p->world, 0, c->rain),
               .snowfall = thorp_world_status(p->world, 0, c->snowfall)};
    if (p->floor > 0) {
        return (sky){.known = true, .tick = now.tick, .year = now.year, .light = cave_light};
    }
    if (c->daylight) {
        // Eyes adapt, so a little daylight goes a long way.
        now.light = sqrt(bounded(thorp_world_attribute(p->world, 0, c->daylight) / 100.0, 0, 1));
    }
    if (c->temperature) {
        double warmth = thorp_world_attribute(p->world, 0, c->temperature) - 2 * now.snowfall;
        now.snow_cover = bounded((3 - warmth) / 5, 0, 1);
    }
    return now;
}

void sky_follow(picture *p, double seconds)
{
    sky now = sky_of_world(p);
    sky *s = &p->sky;
    double hours = (double)(now.tick - s->tick) / p->town.ticks_per_hour;
    if (!s->known || hours < 0 || p->patient) {
        *s = now;
        return;
    }
    seconds = bounded(seconds, 1e-4, 0.25);
    s->rush = lerp(hours / seconds, s->rush, exp(-3 * seconds));
    // When days race by, the light stays steady instead of flashing. It is put right on a pause.
    double calm = p->floor > 0 ? 1 : ramp(s->rush, 8, 3);
    double most = hours > 0 || s->rush > 0.01 ? fmin(hours, seconds) : seconds;
    s->light = toward(s->light, lerp(1, now.light, calm), 0.6 * most);
    s->rain = toward(s->rain, now.rain * calm, 3 * most);
    s->snowfall = toward(s->snowfall, now.snowfall * calm, 3 * most);
    s->snow_cover = toward(s->snow_cover, now.snow_cover, 0.25 * fmax(hours, most));
    s->year = now.year;
    s->tick = now.tick;
}

// Drops keep their size and speed on the screen, and move with the map when it is panned.
static spot drop_at(const picture *p, uint64_t number, double across, double down)
{
    double width = p->canvas.width + 40;
    double height = p->canvas.height + 40;
    return (spot){fraction(chance(number, 1) + (across - p->corner.x) / width) * width - 20,
                  fraction(chance(number, 2) + (down - p->corner.y) / height) * height - 20};
}

// From afar no drops are seen.
void sky_draw_weather(picture *p)
{
    double unit = fmax(p->canvas.height / 720.0, 0.5);
    double seen = lerp(0.6, 1, p->sky.light);
    double area = (double)p->canvas.width * p->canvas.height / (unit * unit) *
                  ramp(p->scale, LOWEST_RUNG, FINE_SCALE);
    for (uint64_t i = 0; i < (uint64_t)(p->sky.rain * area / 1900); i++) {
        double near = 0.5 + 0.5 * chance(i, 3);
        double fallen = p->clock * 750 * near * unit;
        double length = 20 * near * unit;
        spot at = drop_at(p, i, fallen * 0.2, fallen);
        image_line(&p->canvas, at.x, at.y, at.x + length * 0.2, at.y + length, 1.1 * unit,
                   pixel_of(0xe4eef8, 0.42 * near * seen));
    }
    for (uint64_t i = 0; i < (uint64_t)(p->sky.snowfall * area / 1500); i++) {
        double near = 0.35 + 0.65 * chance(i, 3) * chance(i, 4);
        double fallen = p->clock * 95 * near * unit;
        spot at = drop_at(p, i, fallen * 0.3 + 12 * unit * sin(p->clock + (double)i), fallen);
        pixel white = pixel_of(0xffffff, (0.5 + 0.4 * near) * seen);
        image_line(&p->canvas, at.x, at.y, at.x, at.y, 5 * near * unit, white);
    }
}
