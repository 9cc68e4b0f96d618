// The toolkit by itself: windows, fields, scrolling and text.
#include "game/desk.h"

#include "ui/ui.h"

static SDL_Surface *canvas;
static SDL_Renderer *renderer;
static ui *u;
static void (*scene)(void);
static int clicks[2];
static char text[8];

static void frame(void)
{
    ui_begin(u, 1.5F, 0);
    scene();
    ui_end(u);
}

static void feed(SDL_Event event)
{
    while (!ui_feed(u, &event)) {
        frame();
    }
}

static void mouse(Uint32 type, SDL_Point at)
{
    feed((SDL_Event){.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = at.x, .y = at.y}});
}

static SDL_Point place_of(const char *name)
{
    SDL_Point at = {-1, -1};
    frame();
    listing_find(ui_listing(u), name, &at);
    return at;
}

static void drag(SDL_Point from, SDL_Point to)
{
    mouse(SDL_MOUSEBUTTONDOWN, from);
    mouse(SDL_MOUSEBUTTONUP, to);
    frame();
}

static void key(SDL_Keycode code, Uint16 modifiers)
{
    feed((SDL_Event){.key = {.type = SDL_KEYDOWN,
                             .keysym = {SDL_GetScancodeFromKey(code), code, modifiers, 0}}});
}

static void type(const char *typed)
{
    SDL_Event event = {.type = SDL_TEXTINPUT};
    SDL_strlcpy(event.text.text, typed, sizeof event.text.text);
    feed(event);
}

static void two_windows(void)
{
    for (int i = 0; i < 2; i++) {
        ui_rect area = ui_window(u, i ? "b" : "a", "", (ui_rect){10 + 110 * i, 10, 200, 120}, NULL);
        ui_cut_left(&area, i ? 0 : 110);
        clicks[i] += ui_button(u, "go", area, NULL, "Go", 0);
        ui_close(u);
    }
}

static void the_upper_window_gets_the_click_and_stays_on_screen(void **state)
{
    (void)state;
    scene = two_windows;
    SDL_Point both = place_of("a/go");
    drag(both, both);
    assert_memory_equal(clicks, ((int[]){0, 1}), sizeof clicks);
    drag((SDL_Point){30, 30}, (SDL_Point){30, 30});
    drag(both, both);
    drag(both, (SDL_Point){590, 390});
    assert_memory_equal(clicks, ((int[]){1, 1}), sizeof clicks);

    drag(place_of("a/title"), (SDL_Point){5000, -5000});
    SDL_Point moved = place_of("a/go");
    assert_in_range(moved.x, 450, 599);
    assert_in_range(moved.y, 50, both.y);
}

static void one_field(void)
{
    ui_field(u, "name", ui_panel(u, "p", (ui_rect){0, 0, 200, 40}, UI_ON_PARCHMENT), text,
             sizeof text, "");
    clicks[0] += ui_action(u, KEY_PAUSE) + ui_action(u, KEY_HOME);
    ui_close(u);
}

static void a_field_edits_whole_characters_and_keeps_its_keys(void **state)
{
    (void)state;
    scene = one_field;
    SDL_Point field = place_of("p/name");
    drag(field, field);
    type("aé€😀");
    frame();
    assert_string_equal(text, "aé€");
    key(SDLK_LEFT, 0);
    key(SDLK_BACKSPACE, 0);
    key(SDLK_SPACE, 0);
    type(" ");
    frame();
    assert_string_equal(text, "a €");
    SDL_SetClipboardText("x\r\n\ty");
    key(SDLK_HOME, KMOD_LSHIFT);
    key(SDLK_v, KMOD_LCTRL);
    frame();
    assert_string_equal(text, "xy€");
    assert_int_equal(clicks[0], 0);
    key(SDLK_ESCAPE, 0);
    key(SDLK_SPACE, 0);
    frame();
    assert_int_equal(clicks[0], 1);
}

static void long_list(void)
{
    ui_rect rows = ui_scroll_begin(
        u, "rows", ui_panel(u, "p", (ui_rect){0, 0, 200, 100}, UI_ON_WOOD), 100000 * UI_ROW);
    for (int i = 0; i < 100000; i += 99999) {
        ui_rect row = {rows.x, rows.y + i * UI_ROW, rows.w, UI_ROW};
        ui_button(u, i ? "last" : "first", row, NULL, "Row", UI_FLAT);
    }
    ui_scroll_end(u);
    ui_close(u);
}

static void a_long_list_scrolls_to_both_ends_and_no_further(void **state)
{
    (void)state;
    scene = long_list;
    SDL_Point first = place_of("p/first");
    assert_int_equal(place_of("p/last").x, -1);
    drag(place_of("p/rows"), (SDL_Point){0, 390});
    assert_int_equal(place_of("p/first").x, -1);
    assert_in_range(place_of("p/last").y, 100, 150);
    feed((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 50, .y = 50}});
    feed((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 70000}});
    frame();
    assert_int_equal(place_of("p/first").y, first.y);
}

static void odd_texts(void)
{
    static char endless[3000], stray[3000];
    memset(endless, 'w', sizeof endless - 1);
    memset(stray, 0x80, sizeof stray - 1);
    const char *texts[] = {endless, stray, "\xff\xfe \xe2\x82", "\n\n", "\xe2\x80\x8b"};
    for (size_t i = 0; i < SDL_arraysize(texts); i++) {
        ui_label(u, (ui_rect){0, 0, 100, 20}, texts[i], 0);
        assert_true(ui_paragraph(u, (ui_rect){0, 30, i ? 0 : 100, 20}, texts[i], 0) > 0);
    }
    int line = ui_paragraph_height(u, 400, "one two", 0);
    assert_int_equal(ui_paragraph_height(u, ui_text_width(u, "one two", 0), "one two", 0), line);
    assert_int_equal(ui_paragraph_height(u, ui_text_width(u, "one t", 0), "one two", 0), 2 * line);
    assert_int_equal(ui_paragraph_height(u, 400, "one\n\ntwo", 0), 3 * line);
}

static void any_text_is_wrapped_and_none_leaves_its_width(void **state)
{
    (void)state;
    scene = odd_texts;
    frame();
    SDL_RenderFlush(renderer);
    int inside = 0, outside = 0;
    for (int i = 0; i < canvas->w * canvas->h; i++) {
        *(i % canvas->w < 155 ? &inside : &outside) += ((Uint32 *)canvas->pixels)[i] != 0;
    }
    assert_true(inside > 0);
    assert_int_equal(outside, 0);
}

static int set_up(void **state)
{
    (void)state;
    SDL_Init(SDL_INIT_VIDEO);
    canvas = SDL_CreateRGBSurfaceWithFormat(0, 600, 400, 32, SDL_PIXELFORMAT_RGB888);
    renderer = SDL_CreateSoftwareRenderer(canvas);
    u = ui_create(&(ui_def){.renderer = renderer}, NULL);
    clicks[0] = clicks[1] = 0;
    return u && ui_listing(u) ? 0 : -1;
}

static int tear_down(void **state)
{
    (void)state;
    ui_destroy(u);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(canvas);
    SDL_Quit();
    words_next_frame();
    return 0;
}

#define ON_A_CANVAS(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_A_CANVAS(the_upper_window_gets_the_click_and_stays_on_screen),
        ON_A_CANVAS(a_field_edits_whole_characters_and_keeps_its_keys),
        ON_A_CANVAS(a_long_list_scrolls_to_both_ends_and_no_further),
        ON_A_CANVAS(any_text_is_wrapped_and_none_leaves_its_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
