// Mods' art: which file wins, what a broken one does, and the marks within a drawing.
#include "files/scratch.h"
#include "game/easel.h"
#include "picture/library.h"
#include "picture/numbers.h"

#define SVG(body) "<svg viewBox='0 0 8 8'>" body "</svg>"
#define SQUARE(attributes) "<path d='M0 0h8v8H0z' " attributes "/>"
#define RED SVG(SQUARE("fill='#ff0000'"))

static uint32_t icon_colour(const easel *e, const char *name)
{
    SDL_SetRenderDrawColor(e->renderer, 0, 0, 0, 255);
    SDL_RenderClear(e->renderer);
    art_draw(e->art, "items", name, (SDL_Rect){0, 0, 32, 32}, 255);
    return easel_pixel(e, 16, 18);
}

static easel open_with_mod(const char *folder)
{
    easel e = easel_open(town_open(NULL, "{}"));
    easel_load_art(&e, folder);
    return e;
}

TEST(a_mod_replaces_a_file_and_a_change_is_noticed)
{
    easel e = open_with_mod("my möd");
    uint32_t stock = icon_colour(&e, "log");
    assert_false(art_refresh(e.art));
    put_file("my möd/art/items/log.SVG", RED);
    assert_true(art_refresh(e.art));
    assert_int_equal(icon_colour(&e, "log"), 0xff0000);
    put_file("my möd/art/look.jsonc", "{\"same_as\": {\"items/plank\": \"items/log\"}}");
    assert_true(art_refresh(e.art));
    assert_int_equal(icon_colour(&e, "plank"), 0xff0000);
    assert_true(art_has(e.art, "kinds", "bystander"));
    remove("my möd/art/items/log.SVG");
    assert_true(art_refresh(e.art));
    assert_int_equal(icon_colour(&e, "log"), stock);
    assert_null(art_take_problem(e.art));
    easel_close(&e);
}

TEST(a_broken_file_is_named_and_gives_way)
{
    static const char *const broken[][2] = {
        {"", "not an SVG"},
        {"<html></html>", "not an SVG"},
        {"<svg><path d='M0 0'/></svg>", "no viewBox"},
        {"<svg viewBox='0 0 8 8'><g><path d='M0", "ends before"},
        {SVG("\n</g>"), "line 2, column 3: mismatched tag"},
    };
    easel e = open_with_mod("mod");
    uint32_t stock = icon_colour(&e, "log");
    for (size_t i = 0; i < SDL_arraysize(broken); i++) {
        put_file("mod/art/items/log.svg", broken[i][0]);
        easel_load_art(&e, "mod");
        assert_int_equal(icon_colour(&e, "log"), stock);
        const char *problem = art_take_problem(e.art);
        assert_contains(problem, "mod/art/items/log.svg");
        assert_contains(problem, broken[i][1]);
    }
    put_file("mod/art/look.jsonc", "{\n oops");
    assert_true(art_refresh(e.art));
    const char *mistake = art_take_problem(e.art);
    assert_contains(mistake, "look.jsonc:2");
    assert_false(art_has(e.art, "items", "../items/log"));
    assert_int_not_equal(icon_colour(&e, "../items/log"), 0);
    easel_close(&e);
}

static pixel middle_of(const void *bytes, size_t size, pose how, const char *words)
{
    thorp_error problem;
    drawing *d = drawing_parse(bytes, size, &problem);
    assert_non_null(d);
    slice rest = {words, words + strlen(words)};
    for (slice name; slice_next(&rest, " ", &name);) {
        pose_add(&how, word_in(name));
    }
    image im = {0};
    how.scale = 1;
    assert_true(drawing_render(d, &how, &im));
    pixel middle = image_row(&im, im.height / 2)[im.width / 2];
    image_free(&im);
    drawing_destroy(d);
    return middle;
}

static pixel posed(const char *svg, pose how, const char *words)
{
    return middle_of(svg, strlen(svg), how, words);
}

TEST(files_read_alike_however_an_editor_saved_them)
{
    const char *saved = "\xef\xbb\xbf<?xml version='1.0'?>\r\n<!DOCTYPE svg>\r\n<!-- <g> -->\r\n"
                        "<svg\r\n width = \"8px\" height='8' id='a>b'><title>Bj\xc3\xb6rk</title>"
                        "<g class='layer snow' style='opacity:1;display:none'>" SQUARE(
                            "fill='#ff0000'") "</g></svg>";
    assert_int_equal(posed(saved, (pose){0}, "snow"), 0xffff0000);
    assert_int_equal(posed(saved, (pose){0}, ""), 0);
    const char *const others[] = {
        "\n<?xml version='1.0' encoding='windows-1252'?>" SVG(
            "<title>Bj\xf6rk&nbsp;</title>" SQUARE("fill='#ff0000'")) "\n\x1a",
        "<!DOCTYPE svg [<!ENTITY red '#ff0000'>]>" SVG(SQUARE("id='&quot;>' fill='&red;'")),
        SVG("<style><![CDATA[.a{fill:#ff0000}]]></style>" SQUARE("class='a'")),
    };
    for (size_t i = 0; i < SDL_arraysize(others); i++) {
        assert_int_equal(posed(others[i], (pose){0}, ""), 0xffff0000);
    }
    for (size_t big = 0; big < 2; big++) {
        uint8_t wide[2 * sizeof RED] = {big ? 0xfe : 0xff, big ? 0xff : 0xfe};
        for (size_t i = 0; i < strlen(RED); i++) {
            wide[2 + 2 * i + big] = (uint8_t)RED[i];
        }
        assert_int_equal(middle_of(wide, sizeof wide, (pose){0}, ""), 0xffff0000);
    }
}

TEST(marks_choose_elements_colours_and_movement)
{
    const char *when = SVG(SQUARE("data-when='a|b !c 2/3' display='none'"));
    assert_int_equal(posed(when, (pose){.variety = 4}, "b"), 0xff000000);
    assert_int_equal(posed(when, (pose){.variety = 4}, "b c"), 0);
    assert_int_equal(posed(when, (pose){.variety = 4}, ""), 0);
    assert_int_equal(posed(when, (pose){.variety = 5}, "b"), 0);
    const char *paint = SVG(
        "<g data-colour='#ff0000' data-choices='a = #00ff00; #0000ff'/>" SQUARE("fill='#FF0000'"));
    assert_int_equal(posed(paint, (pose){0}, "a"), 0xff00ff00);
    assert_int_equal(posed(paint, (pose){0}, ""), 0xff0000ff);
    const char *moving = SVG(SQUARE("data-shift='a = 0 0 20 0' data-turn='b = 180'"));
    assert_int_equal(posed(moving, (pose){0}, "a"), 0xff000000);
    assert_int_equal(posed(moving, (pose){.phase = 0.25}, "a"), 0);
    assert_int_equal(posed(moving, (pose){0}, "b"), 0);
    const char *parts = SVG(SQUARE("") "<g class='lit'>" SQUARE("fill='#ff0000'") "</g>");
    assert_int_equal(posed(parts, (pose){0}, ""), 0xff000000);
    assert_int_equal(posed(parts, (pose){.part = PART_LIT}, ""), 0xffff0000);
}

TEST(a_point_belongs_to_the_variant_around_it)
{
    const char *svg = SVG("<g data-when='1/2'><circle class='smoke' cx='1' cy='2'/></g>"
                          "<g data-when='2/2'><circle class='smoke' cx='3' cy='4'/></g>");
    thorp_error problem;
    drawing *d = drawing_parse(svg, strlen(svg), &problem);
    pose second = {.variety = 1, .scale = 2};
    SDL_FPoint at;
    assert_true(drawing_point(d, &second, PART_SMOKE, 0, &at) && at.x == 6 && at.y == 8);
    assert_false(drawing_point(d, &second, PART_SMOKE, 1, &at));
    drawing_destroy(d);
}

TEST(a_mangled_drawing_is_refused_or_drawn)
{
    const char *sound = SVG("<g data-colour='#ff0000' data-choices='a|!b = #00ff00; #0000ff'/>"
                            "<g class='ground' data-when='1/2' data-size='1 2'><!-- c -->" SQUARE(
                                "class='snow' display='none' data-turn='a = 1 2'") "</g>");
    int drawn = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        char text[512];
        size_t size = (size_t)snprintf(text, sizeof text, "%s", sound);
        for (uint64_t edit = 0; edit <= seed % 3; edit++) {
            text[scramble(seed, edit) % size] = "<>/'\"= !|;-09#"[scramble(edit, seed) % 15];
        }
        thorp_error problem = {0};
        drawing *d = drawing_parse(text, size, &problem);
        image im = {0};
        assert_true(d || problem.message[0]);
        drawn += d && drawing_render(d, &(pose){.scale = 1, .part = seed % 2 * PART_WHOLE}, &im);
        image_free(&im);
        drawing_destroy(d);
    }
    assert_in_range(drawn, 300, 2900);
}

TEST(the_cache_keeps_what_was_used_last_within_its_bound)
{
    easel e = open_with_mod(NULL);
    sprite_cache *cache = art_sprites(e.art);
    const drawing *d = art_find(e.art, "items", "log", NULL);
    cache->seconds_left = INFINITY;
    uint64_t first = sprites_get(cache, d, &(pose){.scale = 1})->key;
    uint64_t second = sprites_get(cache, d, &(pose){.scale = 2})->key;
    sprites_get(cache, d, &(pose){.scale = 1, .variety = 7, .phase = 0.5});
    size_t bound = cache->bytes - 1;
    sprites_trim(cache, bound);
    assert_true(cache->bytes <= bound && sprites_find(cache, first) &&
                !sprites_find(cache, second));
    sprites_get(cache, d, &(pose){.scale = 3});
    cache->seconds_left = 0;
    assert_true(sprites_get(cache, d, &(pose){.scale = 4})->rough);
    cache->seconds_left = 1;
    assert_false(sprites_get(cache, d, &(pose){.scale = 4})->rough);
    easel_close(&e);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_mod_replaces_a_file_and_a_change_is_noticed),
        SCRATCH_TEST(a_broken_file_is_named_and_gives_way),
        cmocka_unit_test(files_read_alike_however_an_editor_saved_them),
        cmocka_unit_test(marks_choose_elements_colours_and_movement),
        cmocka_unit_test(a_point_belongs_to_the_variant_around_it),
        cmocka_unit_test(a_mangled_drawing_is_refused_or_drawn),
        cmocka_unit_test(the_cache_keeps_what_was_used_last_within_its_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
