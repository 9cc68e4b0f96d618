// What the keyboard can do, and which key does it.
#include "support/keys.h"

#include "support/words.h"

#define AS_NAMES(action, name, title, key) {name, title},
#define AS_KEY(action, name, title, key) SDL_SCANCODE_##key,

static const struct {
    const char *name, *title;
} names[] = {KEY_ACTIONS(AS_NAMES)};
static const SDL_Scancode usual[] = {KEY_ACTIONS(AS_KEY)};
static SDL_Scancode bound[] = {KEY_ACTIONS(AS_KEY)};

const char *keys_name(key_action action)
{
    return names[action].name;
}

const char *keys_title(key_action action)
{
    return tr(names[action].title);
}

SDL_Scancode keys_bound(key_action action)
{
    return bound[action];
}

const char *keys_label(key_action action)
{
    const char *printed = SDL_GetKeyName(SDL_GetKeyFromScancode(bound[action]));
    const char *label = *printed ? printed : SDL_GetScancodeName(bound[action]);
    return *label ? words("%s", label) : tr("none");
}

void keys_bind(key_action action, SDL_Scancode key)
{
    for (int other = 0; other < KEY_ACTION_COUNT && key != SDL_SCANCODE_UNKNOWN; other++) {
        if (bound[other] == key) {
            bound[other] = bound[action];
        }
    }
    bound[action] = key;
}

void keys_reset(void)
{
    SDL_memcpy(bound, usual, sizeof bound);
}
