// Light: the sun's colour, the shadows of clouds, and lamps. It is worked out on a coarse grid
// and spread smoothly over the canvas.
#include "picture/scene.h"

typedef struct rgb {
    double red, green, blue;
} rgb;

static const rgb moonlight = {0.34, 0.42, 0.60};
static const rgb dusk = {0.96, 0.79, 0.68};
static const rgb cavern = {0.90, 0.87, 0.88};
static const rgb noon = {1, 1, 1};
static const rgb overcast = {0.83, 0.86, 0.93};
static const rgb cloud_shade = {0.89, 0.91, 0.95};
static const rgb lamplight = {1, 0.80, 0.48};

static rgb mix(rgb from, rgb to, double share)
{
    return (rgb){lerp(from.red, to.red, share), lerp(from.green, to.green, share),
                 lerp(from.blue, to.blue, share)};
}

static pixel pixel_from(rgb light, rgb filter)
{
    return 0xff000000 | (pixel)(light.red * filter.red * 255) << 16 |
           (pixel)(light.green * filter.green * 255) << 8 | (pixel)(light.blue * filter.blue * 255);
}

static void fill_with_daylight(picture *p, int step)
{
    double day = p->sky.light;
    double grey = fmax(p->sky.rain, p->sky.snowfall * 0.5) * day;
    rgb sun = day < 0.55 ? mix(moonlight, dusk, day / 0.55) : mix(dusk, noon, (day - 0.55) / 0.45);
    sun = p->floor > 0 ? cavern : sun;
    pixel clear = pixel_from(sun, mix(noon, overcast, grey));
    pixel shaded = pixel_from(sun, mix(cloud_shade, overcast, grey));
    double clouds = p->floor > 0 ? 0 : day * ramp(p->scale, LOWEST_RUNG, FINE_SCALE);
    for (int y = 0; y < p->light.height; y++) {
        for (int x = 0; x < p->light.width; x++) {
            double map_x = (p->corner.x + x * step) / p->scale - p->clock * 0.35;
            double map_y = (p->corner.y + y * step) / p->scale - p->clock * 0.12;
            double cover =
                clouds > 0 ? clouds * ramp(noise(map_x / 21, map_y / 14, 12), 0.6, 0.8) : 0;
            image_row(&p->light, y)[x] = pixel_mixed(clear, shaded, (uint32_t)(cover * 256));
        }
    }
}

static pixel brighter(pixel light, pixel lamp_colour, uint32_t share)
{
    pixel mixed = pixel_mixed(light, lamp_colour, share);
    pixel result = 0xff000000;
    for (int shift = 0; shift < 24; shift += 8) {
        // A lamp may take a little of the blue away, which makes it look warm on snow.
        uint32_t floor = (light >> shift & 0xff) * 7 / 8;
        result |= SDL_max(mixed >> shift & 0xff, floor) << shift;
    }
    return result;
}

static void add_lamp(picture *p, const lamp *l, int step)
{
    pixel colour = pixel_from(lamplight, noon);
    double strength = l->strength * ramp(p->sky.light, 1.25, 0.3);
    double x = (l->at.x * p->scale - p->corner.x) / step;
    double y = (l->at.y * p->scale - p->corner.y) / step;
    double reach = l->reach * p->scale / step;
    int right = lesser(p->light.width - 1, round_down(x + reach));
    int bottom = lesser(p->light.height - 1, round_down(y + reach));
    for (int row = greater(0, round_down(y - reach)); row <= bottom; row++) {
        for (int i = greater(0, round_down(x - reach)); i <= right; i++) {
            double near = 1 - ((i - x) * (i - x) + 1.5 * (row - y) * (row - y)) / (reach * reach);
            pixel *light = &image_row(&p->light, row)[i];
            if (near > 0) {
                *light = brighter(*light, colour,
                                  (uint32_t)(bounded(near * near * strength, 0, 1) * 256));
            }
        }
    }
}

static void widen(const picture *p, int row, int step, pixel *out)
{
    const pixel *from = image_row(&p->light, row);
    for (int i = 0; i < p->light.width - 1; i++) {
        for (uint32_t share = 0, stride = 256 / (uint32_t)step; share < 256; share += stride) {
            *out++ = from[i] == from[i + 1] ? from[i] : pixel_mixed(from[i], from[i + 1], share);
        }
    }
}

void light_canvas(picture *p)
{
    int step = p->lamps.count > 0 && p->scale < 40 ? 8 : 16;
    if (!image_resize(&p->light, p->canvas.width / step + 2, p->canvas.height / step + 2) ||
        !image_resize(&p->light_rows, p->light.width * step, 2)) {
        return;
    }
    fill_with_daylight(p, step);
    for (int i = 0; i < p->lamps.count; i++) {
        add_lamp(p, &p->lamps.items[i], step);
    }
    widen(p, 0, step, image_row(&p->light_rows, 0));
    for (int y = 0; y < p->canvas.height; y++) {
        int upper = y / step;
        pixel *lower_row = image_row(&p->light_rows, (upper + 1) % 2);
        if (y % step == 0) {
            widen(p, upper + 1, step, lower_row);
        }
        image_light_row(image_row(&p->canvas, y), image_row(&p->light_rows, upper % 2), lower_row,
                        (uint32_t)(y % step * 256 / step), p->canvas.width);
    }
}
