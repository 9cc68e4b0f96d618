// The stock art: there is some for everything, it fits its footprint, and SDL_image can draw it.
#include "support/town.h"
#include "thorp/files.h"

#include <SDL_image.h>

#define ART THORP_SOURCE_DIR "/content/base/art"

enum {
    CELL = 32,
    ICON_PIXELS = 20,
};

typedef struct drawn {
    int width, height;
    int solid_pixels;
    uint32_t digest;
} drawn;

// A width of 0 keeps the picture's own size.
static drawn draw(const char *section, const char *name, const char *view, int width)
{
    char path[4096];
    snprintf(path, sizeof path, ART "/%s/%s%s.svg", section, name, view);
    SDL_RWops *file = SDL_RWFromFile(path, "rb");
    SDL_Surface *surface = file ? IMG_LoadSizedSVG_RW(file, width, 0) : NULL;
    if (!surface) {
        fail_msg("%s: %s", path, SDL_GetError());
        return (drawn){0};
    }
    assert_int_equal(surface->format->format, SDL_PIXELFORMAT_RGBA32);
    const uint8_t *bytes = surface->pixels;
    size_t size = (size_t)surface->pitch * (size_t)surface->h;
    drawn d = {surface->w, surface->h, 0, SDL_crc32(0, bytes, size)};
    for (size_t alpha = 3; alpha < size; alpha += 4) {
        d.solid_pixels += bytes[alpha] > 127;
    }
    SDL_FreeSurface(surface);
    SDL_RWclose(file);
    if (d.solid_pixels * 8 < d.width * d.height) {
        fail_msg("%s is nearly empty", path);
    }
    return d;
}

static thorp_rules *stock_rules(void)
{
    thorp_rules *rules = town_rules(NULL);
    assert_int_equal(thorp_rules_finish(rules, NULL), THORP_OK);
    return rules;
}

TEST(every_definition_has_a_picture_of_its_own)
{
    static const char *const sections[] = {"buildings", "items", "needs", "professions",
                                           "achievements"};
    thorp_rules *rules = stock_rules();
    for (size_t s = 0; s < SDL_arraysize(sections); s++) {
        uint32_t digests[200];
        int32_t count = thorp_rules_count(rules, sections[s]);
        assert_in_range(count, 5, SDL_arraysize(digests));
        for (int32_t i = 0; i < count; i++) {
            const char *name = thorp_rules_name(rules, sections[s], i + 1);
            digests[i] = draw(sections[s], name, "", ICON_PIXELS).digest;
            for (int32_t earlier = 0; earlier < i; earlier++) {
                assert_int_not_equal(digests[earlier], digests[i]);
            }
        }
    }
    thorp_rules_destroy(rules);
}

static void assert_fits(const char *name, const char *view, int64_t width, int64_t height)
{
    drawn d = draw("buildings", name, view, 0);
    if (d.width != width * CELL || d.height < height * CELL) {
        fail_msg("%s%s.svg is %d x %d", name, view, d.width, d.height);
    }
}

TEST(every_building_fits_its_footprint_from_every_side)
{
    thorp_rules *rules = stock_rules();
    for (int32_t i = 1; i <= thorp_rules_count(rules, "buildings"); i++) {
        const char *name = thorp_rules_name(rules, "buildings", i);
        const thorp_json *building = thorp_rules_json(rules, "buildings", i);
        const thorp_json *size = thorp_json_get(building, "size");
        int64_t width = thorp_json_scaled(thorp_json_at(size, 0), 1, 1);
        int64_t height = thorp_json_scaled(thorp_json_at(size, 1), 1, 1);
        assert_fits(name, "", width, height);
        if (width != height || (width > 2 && !thorp_json_get(building, "largest"))) {
            assert_fits(name, ".west", height, width);
            assert_fits(name, ".north", width, height);
            assert_fits(name, ".east", height, width);
        }
    }
    thorp_rules_destroy(rules);
}

TEST(no_picture_uses_what_the_loader_drops)
{
    static const char *const dropped[] = {"<text",    "<use",    "<image",  "<clipPath", "<mask",
                                          "<pattern", "<marker", "<filter", "<symbol"};
    thorp_bytes paths;
    assert_int_equal(thorp_folder_list(ART, ".svg", &paths, NULL), THORP_OK);
    assert_true(paths.size > 1);
    for (const char *path = paths.data; *path; path += strlen(path) + 1) {
        thorp_bytes svg;
        assert_int_equal(thorp_file_read(path, THORP_MAX_CONTENT_FILE, &svg, NULL), THORP_OK);
        for (size_t i = 0; i < SDL_arraysize(dropped); i++) {
            if (strstr(svg.data, dropped[i])) {
                fail_msg("%s has %s>", path, dropped[i]);
            }
        }
        thorp_bytes_free(&svg);
    }
    thorp_bytes_free(&paths);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_definition_has_a_picture_of_its_own),
        cmocka_unit_test(every_building_fits_its_footprint_from_every_side),
        cmocka_unit_test(no_picture_uses_what_the_loader_drops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
