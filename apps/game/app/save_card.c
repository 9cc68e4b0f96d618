#include "app/app.h"

#include "common/system.h"
#include "support/folders.h"
#include "support/json.h"
#include "support/log.h"

#include <SDL_image.h>
#include <thorp/files.h>
#include <thorp/query.h>

enum {
    LARGEST_CARD = 4096
};

static const char *card_path(const char *save_path, const char *ending)
{
    return folder_path(words("previews/%s.%s", file_base_name(save_path), ending));
}

static const char *stamp_of(const char *save_path)
{
    file_state facts = look_at_file(save_path);
    return words("%lld bytes at %lld.%09ld", (long long)facts.size, (long long)facts.written.tv_sec,
                 facts.written.tv_nsec);
}

static SDL_Surface *new_surface(int width, int height)
{
    return SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
}

// The middle of the player's view. The frame's own picture is drawn over it afterwards.
static SDL_Surface *photograph(app *a)
{
    const camera *c = &a->camera;
    picture_draw(a->picture,
                 &(picture_frame){.world = play_world(a->play), .camera = c, .paused = true});
    int times = SDL_min(c->width / CARD_WIDTH, c->height / CARD_HEIGHT) >= 4 ? 4 : 1;
    SDL_Rect middle =
        ui_centred((ui_rect){0, 0, c->width, c->height}, times * CARD_WIDTH, times * CARD_HEIGHT);
    SDL_Surface *image = new_surface(middle.w, middle.h);
    if (image) {
        SDL_RenderReadPixels(a->display.renderer, &middle, image->format->format, image->pixels,
                             image->pitch);
    }
    // By halves, since stretching looks at only four pixels for each.
    while (image && image->w > CARD_WIDTH) {
        SDL_Surface *half = new_surface(image->w / 2, image->h / 2);
        if (half) {
            SDL_SoftStretchLinear(image, NULL, half, NULL);
        }
        SDL_FreeSurface(image);
        image = half;
    }
    return image;
}

void app_write_card(app *a, const char *path)
{
    thorp_town town;
    thorp_world_town(play_world(a->play), &town, sizeof town);
    const char *facts = words("{\"save\": \"%s\", \"year\": %d, \"population\": %d}\n",
                              stamp_of(path), town.year + 1, town.population);
    const char *file = card_path(path, "json");
    // The picture knows only the world that the last frame drew.
    SDL_Surface *image = a->generation == play_generation(a->play) ? photograph(a) : NULL;
    save_card_remove(path);
    if (folder_prepare(file, NULL) || thorp_file_write(file, facts, SDL_strlen(facts), NULL) ||
        (image && IMG_SavePNG(image, card_path(path, "png")) != 0)) {
        log_line("the preview %s could not be written", file);
    }
    SDL_FreeSurface(image);
}

save_card save_card_read(const char *save_path)
{
    save_card card = {.is_read = true};
    thorp_json *facts = NULL;
    if (json_read(card_path(save_path, "json"), LARGEST_CARD, &facts, NULL) == THORP_OK &&
        same_text(member_text(facts, "save"), stamp_of(save_path))) {
        card.year = (int)member_number(facts, "year");
        card.population = (int)member_number(facts, "population");
        card.picture = IMG_Load(card_path(save_path, "png"));
    }
    thorp_json_destroy(facts);
    return card;
}

void save_card_remove(const char *save_path)
{
    remove(card_path(save_path, "json"));
    remove(card_path(save_path, "png"));
}
