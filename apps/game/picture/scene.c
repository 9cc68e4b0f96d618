// Poses, figures and their order.
#include "picture/scene.h"

#include <stdlib.h>

void *list_grown(void *items, int *room, int wanted, size_t size)
{
    if (wanted <= *room || wanted > INT32_MAX / 2) {
        return items;
    }
    int more = greater(wanted + wanted / 2, 64);
    void *grown = realloc(items, (size_t)more * size);
    *room = grown ? more : *room;
    return grown ? grown : items;
}

bool scene_prepare(picture *p, const thorp_world *world)
{
    thorp_town town;
    thorp_world_town(world, &town, sizeof town);
    if (town.width == 0) {
        return false;
    }
    const thorp_rules *rules = thorp_world_rules(world);
    if (rules != p->cast.rules || art_edition(p->art) != p->cast.edition ||
        town.width != p->town.width || town.height != p->town.height) {
        picture_forget_world(p);
        if (!cast_make(&p->cast, p->art, rules)) {
            return false;
        }
    }
    p->world = world;
    p->town = town;
    if (!p->sky.known) {
        sky_follow(p, 0);
    }
    return true;
}

void scene_show_floor(picture *p, int floor)
{
    if (floor != p->floor) {
        p->floor = floor;
        p->sky.known = false;
        sky_follow(p, 0);
        overview_free(&p->overview);
    }
}

bool scene_flatten(const picture *p, thorp_entity *e)
{
    int32_t above = row_on_floor(0, p->floor);
    bool is_here = floor_of(e->area.y) == p->floor;
    e->area.y -= above;
    e->entrance.y -= thorp_id_kind(e->id) == THORP_BUILDING ? above : 0;
    e->next.y = floor_of(e->next.y) == p->floor ? e->next.y - above : e->area.y;
    return is_here;
}

bool scene_entity(const picture *p, thorp_id id, thorp_entity *out)
{
    return thorp_world_entity(p->world, id, out, sizeof *out) && scene_flatten(p, out);
}

thorp_rect scene_cells(const picture *p, int margin)
{
    int left = within(round_down(p->corner.x / p->scale) - margin, 0, p->town.width);
    int top = within(round_down(p->corner.y / p->scale) - margin, 0, p->town.height);
    int right = round_down((p->corner.x + p->canvas.width) / p->scale) + 1 + margin;
    int bottom = round_down((p->corner.y + p->canvas.height) / p->scale) + 1 + margin;
    return (thorp_rect){left, top, within(right, left, p->town.width) - left,
                        within(bottom, top, p->town.height) - top};
}

pose scene_pose(const picture *p, uint64_t salt)
{
    // Not everything turns on the same day.
    double early = chance(salt, 7);
    pose how = {.scale = p->scale / CELL_UNITS, .variety = (uint32_t)(scramble(salt, 8) % 12)};
    pose_add(&how, p->cast.words.seasons[round_down(p->sky.year * 4 + early * 0.22) % 4]);
    pose_add(&how, p->sky.snow_cover > 0.3 + 0.3 * early ? p->cast.words.snow : 0);
    return how;
}

double scene_phase(const picture *p, double rate, uint64_t salt)
{
    int steps = p->scale >= 80 ? 16 : p->scale >= 32 ? 8 : p->scale >= FINE_SCALE ? 4 : 1;
    return floor(fraction(p->clock * rate + chance(salt, 9)) * steps) / steps;
}

// The margin is for tiles, which reach beyond the canvas and have details painted on them.
const sprite *scene_sprite(picture *p, const drawing *d, const pose *how, SDL_Point at)
{
    double left = d ? at.x + (how->mirrored ? -d->left - d->width : d->left) * how->scale : 0;
    double top = d ? at.y + d->top * how->scale : 0;
    bool near = d && left < p->canvas.width + TILE_SIDE && top < p->canvas.height + TILE_SIDE &&
                left + d->width * how->scale > -TILE_SIDE &&
                top + d->height * how->scale > -TILE_SIDE;
    return sprites_get(p->sprites, near ? d : NULL, how);
}

figure scene_figure(picture *p, const drawing *d, const pose *how, spot at)
{
    figure f = {.at = scene_point(p, at.x, at.y), .depth = at.y};
    if (d && d->left >= 0 && d->top >= 0) {
        f.at.x -= nearest((d->left + d->width / 2) * (how->mirrored ? -how->scale : how->scale));
        f.at.y -= nearest((d->top + d->height) * how->scale);
    }
    f.sprite = scene_sprite(p, d, how, f.at);
    return f;
}

void scene_lay(picture *p, figure f)
{
    if (f.radians != 0) {
        image_blend_turned(&p->canvas, &f.sprite->image,
                           (SDL_Point){f.at.x + f.sprite->left, f.at.y + f.sprite->top},
                           (SDL_FPoint){(float)f.at.x + f.pivot.x, (float)f.at.y + f.pivot.y},
                           f.radians);
        return;
    }
    image_blend(&p->canvas, &f.sprite->image, f.at.x + f.sprite->left, f.at.y + f.sprite->top,
                f.how);
}

void scene_stand(picture *p, figure f)
{
    int x = f.at.x + f.sprite->left;
    int y = f.at.y + f.sprite->top;
    if (x < p->canvas.width && y < p->canvas.height && x + f.sprite->image.width > 0 &&
        y + f.sprite->image.height > 0 && f.sprite->image.width > 0) {
        f.order = p->figures.count;
        f.key = f.sprite->key;
        LIST_ADD(p->figures, f);
    }
}

// The view lists entities in no fixed order, so ties go by id lest figures flicker.
static int compare_figures(const void *left, const void *right)
{
    const figure *a = left;
    const figure *b = right;
    if (a->depth != b->depth) {
        return a->depth < b->depth ? -1 : 1;
    }
    return a->id != b->id ? (a->id < b->id ? -1 : 1) : a->order - b->order;
}

void scene_draw_figures(picture *p)
{
    if (p->figures.count > 0) {
        qsort(p->figures.items, (size_t)p->figures.count, sizeof(figure), compare_figures);
    }
    for (int i = 0; i < p->figures.count; i++) {
        scene_lay(p, p->figures.items[i]);
    }
}

void scene_present(SDL_Renderer *renderer, SDL_Texture **texture, const image *im, SDL_Rect place)
{
    int width = 0;
    int height = 0;
    if (*texture && SDL_QueryTexture(*texture, NULL, NULL, &width, &height) == 0 &&
        (width < im->width || height < im->height)) {
        SDL_DestroyTexture(*texture);
        *texture = NULL;
    }
    if (!*texture && im->width > 0) {
        *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                     greater(width, im->width), greater(height, im->height));
    }
    SDL_Rect all = {0, 0, im->width, im->height};
    if (*texture &&
        SDL_UpdateTexture(*texture, &all, im->pixels, all.w * (int)sizeof(pixel)) == 0) {
        SDL_SetTextureScaleMode(*texture, SDL_ScaleModeLinear);
        SDL_RenderCopy(renderer, *texture, &all, &place);
    }
}
