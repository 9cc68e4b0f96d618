// The overview: the whole map as dots of colour, for the minimap and the farthest zoom.
// It is swept block by block, a little in each frame, so its cost does not grow with the map.
#include "picture/scene.h"

#include <stdlib.h>

enum {
    LONGEST_OVERVIEW = 2048,
    BLOCK_SIDE = 32, // pixels; it halves evenly through all the levels
    BLOCKS_PER_FRAME = 2,
    COLOUR_STEP = 16, // of 255
};

static pixel stepped_toward(pixel from, pixel to)
{
    pixel colour = 0xff000000;
    for (int shift = 0; shift < 24; shift += 8) {
        int now = (int)(from >> shift & 0xff);
        int goal = (int)(to >> shift & 0xff);
        colour |= (pixel)within(goal, now - COLOUR_STEP, now + COLOUR_STEP) << shift;
    }
    return colour;
}

// A drawing's mean colour. It changes a little with each sweep, or the seasons would lie in bands.
static pixel colour_of(picture *p, const drawing *d)
{
    if (!d) {
        return 0;
    }
    swatch *known = &p->overview.palette[d->serial % PALETTE_SLOTS];
    if (known->of == d && known->sweep == p->overview.sweeps) {
        return known->colour;
    }
    pose how = scene_pose(p, 0);
    pose_add(&how, p->cast.words.ripe);
    how.part = PART_WHOLE;
    how.variety = 0;
    how.scale = 16 / fmax(d->width, d->height);
    // Ice would make lakes look like land.
    how.word_count = drawing_colour(d, "data-deep") ? 1 : how.word_count;
    pixel mean = image_mean(&sprites_get(p->sprites, d, &how)->image);
    bool eases = known->of == d && known->colour && mean && !p->thorough;
    *known = (swatch){d, eases ? stepped_toward(known->colour, mean) : mean, p->overview.sweeps};
    return known->colour;
}

static pixel terrain_colour(picture *p, int x, int y)
{
    thorp_cell at = {lesser(x, p->town.width - 1), lesser(y, p->town.height - 1)};
    const terrain_look *look = &p->cast.terrain[scene_terrain(p, at.x, at.y)];
    pixel colour = colour_of(p, look->texture);
    colour = colour ? colour : colour_of(p, look->detail);
    colour = colour ? colour : colour_of(p, p->cast.terrain[look->over].texture);
    return (look->deep ? pixel_mixed(colour, look->deep, 150) : colour) | 0xff000000;
}

static void dot_entity(picture *p, const thorp_entity *e, SDL_Rect block)
{
    overview *o = &p->overview;
    int32_t kind = thorp_id_kind(e->id);
    SDL_Rect dot = {e->area.x / o->step, e->area.y / o->step, greater(e->area.width / o->step, 1),
                    greater(e->area.height / o->step, 1)};
    pixel colour = 0;
    if (kind == THORP_BUILDING) {
        const building_look *look = &p->cast.buildings[e->type];
        // Roofs are brightened, or a town would be mud among its trees.
        colour = pixel_mixed(colour_of(p, look->views[0]), 0xffffb070, look->plot ? 0 : 110);
        colour = thorp_world_status(p->world, e->id, p->cast.burning)
                     ? 0xffff2a10
                     : pixel_scaled(colour, e->state == THORP_SITE ? 128 : 256);
    } else if (kind == THORP_PLANT) {
        const drawing *d = p->cast.plants[e->type].drawing;
        double size = d ? bounded(d->width * d->height / 4000, 0.3, 1) : 0;
        colour = pixel_scaled(pixel_mixed(colour_of(p, d), 0xff142410, 50), (uint32_t)(size * 170));
    } else if (kind == THORP_CREATURE && e->profession && !e->inside) {
        colour = pixel_of(0xfff3d6, 0.9 / o->step);
    }
    if (SDL_IntersectRect(&dot, &block, &dot)) {
        image_fill(&o->levels[0], dot, colour);
    }
}

static void dot_structures(picture *p, thorp_rect area)
{
    overview *o = &p->overview;
    int count = structures_find(p, area);
    for (int i = 0; i < count; i++) {
        const thorp_structure *s = &p->built.items[i];
        if (s->state != THORP_SITE) {
            image_fill(&o->levels[0],
                       (SDL_Rect){s->at.x / o->step, row_of(s->at.y) / o->step, 1, 1},
                       colour_of(p, p->cast.structures[s->type]));
        }
    }
}

static void halve(overview *o, SDL_Rect block)
{
    for (int level = 1; level < OVERVIEW_LEVELS; level++) {
        for (int y = block.y >> level; y < (block.y + block.h) >> level; y++) {
            const pixel *upper = image_row(&o->levels[level - 1], 2 * y);
            const pixel *lower = image_row(&o->levels[level - 1], 2 * y + 1);
            for (int x = block.x >> level; x < (block.x + block.w) >> level; x++) {
                image_row(&o->levels[level], y)[x] =
                    pixel_mixed(pixel_mixed(upper[2 * x], upper[2 * x + 1], 128),
                                pixel_mixed(lower[2 * x], lower[2 * x + 1], 128), 128);
            }
        }
    }
}

static void paint_land(picture *p, SDL_Rect block, int stride)
{
    overview *o = &p->overview;
    for (int y = block.y; y < block.y + block.h; y += stride) {
        for (int x = block.x; x < block.x + block.w; x += stride) {
            pixel colour = terrain_colour(p, x * o->step, y * o->step);
            for (int i = 0; i < stride * stride; i++) {
                image_row(&o->levels[0], y + i / stride)[x + i % stride] = colour;
            }
        }
    }
}

static void paint_block(picture *p, SDL_Rect block)
{
    overview *o = &p->overview;
    thorp_rect area = {block.x * o->step, block.y * o->step, block.w * o->step, block.h * o->step};
    paint_land(p, block, 1);
    // Enough for a plant on every cell; what a still denser crowd loses cannot be seen from afar.
    o->seen.items =
        list_grown(o->seen.items, &o->seen.room, area.width * area.height, sizeof(thorp_entity));
    int count = thorp_world_view(p->world, scene_area(p, area), o->seen.items, o->seen.room,
                                 sizeof(thorp_entity));
    dot_structures(p, area);
    for (int i = 0; i < lesser(count, o->seen.room); i++) {
        scene_flatten(p, &o->seen.items[i]);
        dot_entity(p, &o->seen.items[i], block);
    }
    halve(o, block);
}

static int whole_blocks(int cells, int step)
{
    return (cells + step * BLOCK_SIDE - 1) / (step * BLOCK_SIDE) * BLOCK_SIDE;
}

// A large map starts as a coarse sketch of its land.
static bool begin(picture *p)
{
    overview *o = &p->overview;
    o->step = (greater(p->town.width, p->town.height) + LONGEST_OVERVIEW - 1) / LONGEST_OVERVIEW;
    SDL_Rect all = {0, 0, whole_blocks(p->town.width, o->step),
                    whole_blocks(p->town.height, o->step)};
    for (int level = 0; level < OVERVIEW_LEVELS; level++) {
        if (!image_resize(&o->levels[level], all.w >> level, all.h >> level)) {
            overview_free(o);
            return false;
        }
    }
    paint_land(p, all, all.w * all.h > 512 * 512 ? 8 : 1);
    halve(o, all);
    return true;
}

void overview_refresh(picture *p, double seconds)
{
    overview *o = &p->overview;
    if ((o->step && o->refreshed_frame == p->frames) || (!o->step && !begin(p))) {
        return;
    }
    o->refreshed_frame = p->frames;
    int across = o->levels[0].width / BLOCK_SIDE;
    int blocks = across * (o->levels[0].height / BLOCK_SIDE);
    double deadline = seconds_now() + (o->sweeps ? seconds : fmax(seconds, 0.003));
    for (int done = 0; done < blocks; done++) {
        if (done >= BLOCKS_PER_FRAME && (o->sweeps || !p->thorough) && seconds_now() > deadline) {
            break;
        }
        paint_block(p, (SDL_Rect){o->next_block % across * BLOCK_SIDE,
                                  o->next_block / across * BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE});
        o->next_block = (o->next_block + 1) % blocks;
        o->sweeps += o->next_block == 0;
    }
}

void overview_draw(const picture *p, image *to, SDL_FRect place)
{
    const overview *o = &p->overview;
    double pixels = place.w / (double)p->town.width * o->step; // to one of the first level
    int level = 0;
    while (level + 1 < OVERVIEW_LEVELS && pixels * (1 << level) < 0.7) {
        level++;
    }
    place.w = (float)(o->levels[0].width * pixels);
    place.h = (float)(o->levels[0].height * pixels);
    image_stretch(to, &o->levels[level], place);
}

void overview_free(overview *o)
{
    for (int level = 0; level < OVERVIEW_LEVELS; level++) {
        image_free(&o->levels[level]);
    }
    SDL_DestroyTexture(o->texture);
    image_free(&o->minimap);
    free(o->seen.items);
    *o = (overview){0};
}

static SDL_Rect minimap_place(const camera *c, SDL_Rect box)
{
    double scale = fmin((double)box.w / c->map_width, (double)box.h / c->map_height);
    int width = greater(nearest(c->map_width * scale), 1);
    int height = greater(nearest(c->map_height * scale), 1);
    return (SDL_Rect){box.x + (box.w - width) / 2, box.y + (box.h - height) / 2, width, height};
}

void picture_draw_minimap(picture *p, const thorp_world *world, const camera *c, SDL_Rect box)
{
    image *im = &p->overview.minimap;
    SDL_Rect place = minimap_place(c, box);
    if (!scene_prepare(p, world)) {
        return;
    }
    scene_show_floor(p, c->floor);
    overview_refresh(p, 0);
    if (!p->overview.step || !image_resize(im, place.w, place.h)) {
        return;
    }
    overview_draw(p, im, (SDL_FRect){0, 0, (float)place.w, (float)place.h});
    thorp_rect view = camera_view(c);
    double scale = (double)place.w / c->map_width;
    int line = greater(place.w / 160, 1);
    SDL_Rect frame = {nearest(view.x * scale), nearest(row_of(view.y) * scale),
                      greater(nearest(view.width * scale), 5 * line),
                      greater(nearest(view.height * scale), 4 * line)};
    image_outline(
        im, (SDL_Rect){frame.x - line, frame.y - line, frame.w + 2 * line, frame.h + 2 * line},
        line, pixel_of(0x2a2016, 0.7));
    image_outline(im, frame, line, pixel_of(0xfff6dc, 1));
    scene_present(p->renderer, &p->overview.texture, im, place);
}

thorp_cell picture_minimap_cell(const camera *c, SDL_Rect box, SDL_Point at)
{
    SDL_Rect place = minimap_place(c, box);
    return (thorp_cell){
        within(round_down((at.x - place.x + 0.5) * c->map_width / place.w), 0, c->map_width - 1),
        within(round_down((at.y - place.y + 0.5) * c->map_height / place.h), 0, c->map_height - 1)};
}
