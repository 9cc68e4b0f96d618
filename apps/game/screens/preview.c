// A small map of the land that the new-town dialog would give.
#include "screens/state.h"

#include <stdlib.h>
#include <string.h>

// Long enough that typing a seed does not make a world for every letter.
static const double settling_seconds = 0.25;

typedef struct preview {
    founding wanted;
    double wanted_at;
    bool is_made;
    thorp_rules *rules;
    thorp_world *world;
    thorp_json *chronicle;
    picture *picture;
    camera camera;
} preview;

void preview_destroy(preview *p)
{
    if (p) {
        picture_destroy(p->picture);
        thorp_json_destroy(p->chronicle);
        thorp_world_destroy(p->world);
        thorp_rules_destroy(p->rules);
        free(p);
    }
}

static void make_world(preview *p)
{
    thorp_world_destroy(p->world);
    thorp_json_destroy(p->chronicle);
    p->world = NULL;
    p->chronicle = NULL;
    p->is_made = true;
    picture_forget_world(p->picture);
    if (founding_make_world(&p->wanted, p->rules, &p->world, NULL) == THORP_OK) {
        // One patient frame finishes the minimap. The menu's own town is then drawn over it.
        camera_init(&p->camera, p->world, 16, 16);
        picture_draw(p->picture,
                     &(picture_frame){.world = p->world, .camera = &p->camera, .patient = true});
        camera_init(&p->camera, p->world, 640, 480);
        thorp_bytes text;
        if (thorp_world_chronicle(p->world, &text, NULL) == THORP_OK) {
            (void)thorp_json_take(&text, &p->chronicle, NULL);
        }
    }
}

const thorp_json *preview_achievements(const preview *p)
{
    return p && p->is_made ? thorp_json_get(p->chronicle, "achievements") : NULL;
}

// The dialog may have closed since it asked for this.
static void paint(SDL_Renderer *renderer, SDL_Rect pixels, void *data)
{
    (void)renderer;
    const preview *p = (*(screens **)data)->preview;
    if (p && p->world) {
        picture_draw_minimap(p->picture, p->world, &p->camera, pixels);
    }
}

static preview *create(const app *a)
{
    preview *p = calloc(1, sizeof *p);
    if (p) {
        p->wanted = a->screens->founding;
        p->wanted_at = -settling_seconds;
        p->rules = content_rules(&a->content, NULL);
        p->picture = picture_create(a->display.renderer, a->art);
    }
    return p;
}

void preview_show(app *a, ui_rect area)
{
    screens *s = a->screens;
    area.h = area.w;
    ui_fill(a->ui, area, UI_WOOD);
    preview *p = s->preview = s->preview ? s->preview : create(a);
    if (!p || !p->rules || !p->picture) {
        return;
    }
    if (strcmp(p->wanted.seed, s->founding.seed) != 0 ||
        memcmp(p->wanted.picks, s->founding.picks, sizeof p->wanted.picks) != 0) {
        bool is_typed = strcmp(p->wanted.seed, s->founding.seed) != 0;
        p->wanted = s->founding;
        p->wanted_at = is_typed ? a->seconds : -settling_seconds;
        p->is_made = false;
    }
    if (!p->is_made && a->seconds >= p->wanted_at + settling_seconds) {
        make_world(p);
    }
    ui_custom(a->ui, ui_inset(area, 2), paint, &s, sizeof s);
}
