// The whole game inside a test, played through SDL's event queue one frame at a time.
// With THORP_SCREENSHOTS set to a folder, `look` writes pictures there, at THORP_SCREENSHOT_SIZE.
#ifndef THORP_TESTS_GAME_SEAT_H
#define THORP_TESTS_GAME_SEAT_H

#include "app/app.h"
#include "game/desk.h"

static app game;

static inline void frames(int count)
{
    for (int i = 0; i < count; i++) {
        app_frame(&game, 1.0 / 60);
    }
}

// With no `option`, a `value` is a scenario.
static inline void sit_down(const char *option, const char *value)
{
    static options given;
    static char kept[512];
    const char *size = getenv("THORP_SCREENSHOT_SIZE");
    SDL_strlcpy(kept, value ? value : "", sizeof kept);
    const char *arguments[] = {"game", "--size", size ? size : "640x360", option ? option : kept,
                               kept};
    thorp_error error;
    assert_int_equal(options_read(&given, 3 + !!option + !!value, (char **)arguments), STATUS_OK);
    if (app_open(&game, &given, &error) != THORP_OK) {
        fail_msg("%s", error.message);
    }
    ui_listing(game.ui);
    frames(2);
}

static inline int stand_up(void **state)
{
    app_close(&game);
    return desk_close(state);
}

static inline bool shows(const char *text)
{
    return strstr(ui_listing(game.ui), text) != NULL;
}

#define assert_shows(text)                                                                         \
    do {                                                                                           \
        if (!shows(text)) {                                                                        \
            fail_msg("\"%s\" is not among:\n%s", text, ui_listing(game.ui));                       \
        }                                                                                          \
    } while (0)

static inline void push_button(Uint32 type, SDL_Point at)
{
    SDL_PushEvent(&(SDL_Event){
        .button = {.type = type, .button = SDL_BUTTON_LEFT, .clicks = 1, .x = at.x, .y = at.y}});
}

static inline SDL_Point place_of(const char *name)
{
    SDL_Point at = {0};
    if (!listing_find(ui_listing(game.ui), name, &at)) {
        fail_msg("there is no \"%s\" among:\n%s", name, ui_listing(game.ui));
    }
    return at;
}

static inline void click_at(SDL_Point at)
{
    push_button(SDL_MOUSEBUTTONDOWN, at);
    push_button(SDL_MOUSEBUTTONUP, at);
    frames(4);
}

static inline void click(const char *name)
{
    click_at(place_of(name));
}

static inline void point_at(SDL_Point at)
{
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}});
    frames(1);
}

static inline SDL_Point on_screen(double x, double row)
{
    return camera_to_screen(&game.camera, x + 0.5, row + 0.5);
}

static inline void drag_between(SDL_Point from, SDL_Point to)
{
    push_button(SDL_MOUSEBUTTONDOWN, from);
    frames(1);
    point_at(to);
    push_button(SDL_MOUSEBUTTONUP, to);
    frames(2);
}

// In the window of a building.
static inline void scroll_to(const char *name)
{
    SDL_Point inside = place_of("inspector/pause");
    point_at((SDL_Point){inside.x, inside.y * 3 / 2});
    for (int i = 0; i < 40 && !shows(name); i++) {
        SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = -1}});
        frames(2);
    }
}

static inline void push_key(SDL_Scancode key, Uint16 modifiers)
{
    SDL_Keysym symbol = {key, SDL_GetKeyFromScancode(key), modifiers, 0};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = symbol}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = symbol}});
}

static inline void press(SDL_Scancode key)
{
    push_key(key, 0);
    frames(3);
}

// As a keyboard sends it: each key, and then its text.
static inline void type_keys(const char *text)
{
    for (; *text; text++) {
        push_key(SDL_GetScancodeFromKey(*text), 0);
        SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = {*text}}});
        frames(1);
    }
}

// Into the field that has the keyboard, in place of its text.
static inline void paste(const char *text)
{
    SDL_SetClipboardText(text);
    push_key(SDL_SCANCODE_A, KMOD_LCTRL);
    push_key(SDL_SCANCODE_V, KMOD_LCTRL);
    frames(3);
}

// Long enough for the game to look at its files.
static inline void wait_a_second(void)
{
    game.seconds += 1;
    frames(2);
}

static inline void look(const char *name)
{
    const char *folder = getenv("THORP_SCREENSHOTS");
    if (folder) {
        frames(30);
        assert_int_equal(display_screenshot(&game.display, words("%s/%s.png", folder, name), NULL),
                         THORP_OK);
    }
}

static inline int64_t tick(void)
{
    return thorp_world_tick(play_world(game.play));
}

// Without drawing, which would take most of the time.
static inline void wait_ticks(int64_t ticks)
{
    int32_t speed = play_speed(game.play);
    play_set_speed(game.play, 10);
    for (int64_t end = tick() + ticks; tick() < end;) {
        assert_int_equal(play_advance(game.play, 0.05, 100, NULL), THORP_OK);
    }
    play_set_speed(game.play, speed);
}

static inline uint64_t digest(void)
{
    return thorp_world_digest(play_world(game.play));
}

#define SEATED(test) cmocka_unit_test_setup_teardown(test, desk_open, stand_up)

#endif
