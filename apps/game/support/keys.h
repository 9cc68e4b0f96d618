// What the keyboard can do, and which key does it. Keys are known by their place, not their letter.
#ifndef GAME_KEYS_H
#define GAME_KEYS_H

#include <SDL.h>

// EACH(action, its name in the settings file, its name for players, its usual key)
#define KEY_ACTIONS(EACH)                                                                          \
    EACH(KEY_PAN_UP, "pan_up", "Move the view north", W)                                           \
    EACH(KEY_PAN_LEFT, "pan_left", "Move the view west", A)                                        \
    EACH(KEY_PAN_DOWN, "pan_down", "Move the view south", S)                                       \
    EACH(KEY_PAN_RIGHT, "pan_right", "Move the view east", D)                                      \
    EACH(KEY_ZOOM_IN, "zoom_in", "Zoom in", E)                                                     \
    EACH(KEY_ZOOM_OUT, "zoom_out", "Zoom out", Q)                                                  \
    EACH(KEY_FLOOR_UP, "floor_up", "One floor up", PAGEUP)                                         \
    EACH(KEY_FLOOR_DOWN, "floor_down", "One floor down", PAGEDOWN)                                 \
    EACH(KEY_HOME, "home", "Look at the town", HOME)                                               \
    EACH(KEY_FOLLOW, "follow", "Follow the chosen citizen", F)                                     \
    EACH(KEY_TOUR, "tour", "Tour the town", T)                                                     \
    EACH(KEY_PAUSE, "pause", "Pause or go on", SPACE)                                              \
    EACH(KEY_SPEED_1, "speed_1", "Speed 1", 1)                                                     \
    EACH(KEY_SPEED_2, "speed_2", "Speed 2", 2)                                                     \
    EACH(KEY_SPEED_5, "speed_5", "Speed 5", 3)                                                     \
    EACH(KEY_SPEED_10, "speed_10", "Speed 10", 4)                                                  \
    EACH(KEY_SPEED_FASTEST, "speed_fastest", "Fastest speed", 5)                                   \
    EACH(KEY_SPEED_HIGH, "speed_high", "Speed 25, or 50", 6)                                       \
    EACH(KEY_BUILD, "build", "Build menu", B)                                                      \
    EACH(KEY_ROAD, "road", "Lay a road", V)                                                        \
    EACH(KEY_CLEAR, "clear", "Clear land", C)                                                      \
    EACH(KEY_DEMOLISH, "demolish", "Demolish", X)                                                  \
    EACH(KEY_ROTATE, "rotate", "Turn the building", R)                                             \
    EACH(KEY_PROFESSIONS, "professions", "Professions", P)                                         \
    EACH(KEY_STOCKS, "stocks", "Stocks and limits", I)                                             \
    EACH(KEY_SCHEDULE, "schedule", "Daily schedule", H)                                            \
    EACH(KEY_CITIZENS, "citizens", "Citizens", U)                                                  \
    EACH(KEY_LOG, "log", "Event log", L)                                                           \
    EACH(KEY_GRAPHS, "graphs", "Graphs", G)                                                        \
    EACH(KEY_MAP, "map", "Minimap", M)                                                             \
    EACH(KEY_PLAYERS, "players", "Players", TAB)                                                   \
    EACH(KEY_QUICK_SAVE, "quick_save", "Quick save", F5)                                           \
    EACH(KEY_FULLSCREEN, "fullscreen", "Full screen", F11)                                         \
    EACH(KEY_SCREENSHOT, "screenshot", "Take a screenshot", F12)

#define KEY_AS_ENUM(action, name, title, key) action,
typedef enum key_action {
    KEY_ACTIONS(KEY_AS_ENUM) KEY_ACTION_COUNT
} key_action;

const char *keys_name(key_action action);
const char *keys_title(key_action action); // translated
// SDL_SCANCODE_UNKNOWN for an action with no key.
SDL_Scancode keys_bound(key_action action);
// What is printed on that key, such as "Space", for tips and the guide.
const char *keys_label(key_action action);
// An action that had the key gets this one's old key in exchange.
void keys_bind(key_action action, SDL_Scancode key);
void keys_reset(void);

#endif
