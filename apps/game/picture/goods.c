// Goods that lie in the open: piles, open stores, and what has been brought to a site.
#include "picture/scene.h"

enum {
    SITE_HEAP_WEIGHT = 300, // of a full heap, where no capacity says otherwise
};

figure item_figure(picture *p, int32_t item, double size, SDL_Point middle)
{
    const drawing *d = p->cast.items[item].icon;
    pose how = {.scale = d ? size * p->scale / fmax(d->width, d->height) : 0};
    figure f = {.sprite = sprites_get(p->sprites, d, &how), .at = middle};
    if (d) {
        f.at.x -= nearest((d->left + d->width / 2) * how.scale);
        f.at.y -= nearest((d->top + d->height / 2) * how.scale);
    }
    return f;
}

// Goods with no heap of their own are shown by their icon on a crate.
static void show_heap(picture *p, thorp_id owner, int32_t item, double fullness, spot at)
{
    const drawing *heap = p->cast.items[item].heap;
    const drawing *crate = p->cast.effects[EFFECT_CRATE];
    pose how = scene_pose(p, scramble_cell((int)at.x, (int)at.y, 11));
    pose_add(&how, p->cast.words.amounts[within(round_down(fullness * 3), 0, 2)]);
    figure f = scene_figure(p, heap ? heap : crate, &how, at);
    f.id = owner;
    scene_stand(p, f);
    if (!heap) {
        SDL_FPoint top = {0};
        if (crate) {
            drawing_point(crate, &how, PART_LOAD, 0, &top);
        }
        figure icon =
            item_figure(p, item, 0.5, (SDL_Point){f.at.x + (int)top.x, f.at.y + (int)top.y});
        icon.depth = f.depth;
        icon.id = owner;
        scene_stand(p, icon);
    }
}

static double weight_held(const picture *p, thorp_id holder, int32_t item)
{
    return (double)thorp_world_stock(p->world, holder, item) * (double)p->cast.items[item].weight;
}

void show_pile(picture *p, const thorp_entity *e)
{
    if (e->load) {
        show_heap(p, e->id, e->load, weight_held(p, e->id, e->load) / SITE_HEAP_WEIGHT,
                  (spot){e->area.x + 0.5, e->area.y + 0.45});
    }
}

// Each kind of goods has its run of cells: in a store from the back, on a site along the front.
void show_stored_goods(picture *p, const thorp_entity *e)
{
    bool site = e->state == THORP_SITE;
    thorp_rect area = e->area;
    int cells = site ? area.width : area.width * area.height;
    int64_t capacity = p->cast.buildings[e->type].capacity;
    double per_cell = site || capacity == 0 ? SITE_HEAP_WEIGHT : (double)capacity / cells;
    int kinds_left = 0;
    for (int32_t item = 1; item <= p->cast.item_count; item++) {
        kinds_left += weight_held(p, e->id, item) > 0;
    }
    for (int32_t item = 1, used = 0; item <= p->cast.item_count && kinds_left > 0; item++) {
        double heaps = weight_held(p, e->id, item) / per_cell;
        kinds_left -= heaps > 0;
        int limit = lesser(greater(cells - kinds_left, used + 1), cells);
        for (int i = 0; i < heaps && used < limit; i++, used++) {
            int row = site ? area.height - 1 : used / area.width;
            spot at = {area.x + 0.15 + (used % area.width + 0.5) * (1 - 0.3 / area.width),
                       area.y + 0.2 + (row + 0.6) * (1 - 0.3 / area.height)};
            show_heap(p, e->id, item, heaps - i, at);
        }
    }
}
