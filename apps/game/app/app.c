// Puts the settings into effect, and collects what the screens are to tell the player.
#include "app/app.h"

#include "support/folders.h"
#include "support/log.h"
#include "support/words.h"

#include <string.h>

void app_toast(app *a, const char *text)
{
    messages *m = &a->messages;
    log_line("%s", text);
    if (strcmp(m->toasts[0].text, text) != 0) {
        memmove(&m->toasts[1], &m->toasts[0], (TOASTS - 1) * sizeof *m->toasts);
        SDL_utf8strlcpy(m->toasts[0].text, text, sizeof m->toasts[0].text);
    }
    m->toasts[0].until = a->seconds + 3 + (double)strlen(m->toasts[0].text) / 20;
}

void app_notice(app *a, const char *title, const char *text)
{
    messages *m = &a->messages;
    log_line("%s: %s", title, text);
    if (!m->notice[0]) {
        SDL_utf8strlcpy(m->notice_title, title, sizeof m->notice_title);
    } else if (!strstr(m->notice, text)) {
        text = words("%s\n\n%s: %s", m->notice, title, text);
    } else {
        return;
    }
    SDL_utf8strlcpy(m->notice, text, sizeof m->notice);
}

bool app_keeps_files(const app *a)
{
    return a->options->frames == 0;
}

void app_apply_settings(app *a, bool store)
{
    words_use(a->rules, settings_language(&a->settings));
    sound_set_volumes(a->sound, a->settings.volumes);
    SDL_Window *window = a->display.window;
    if (window &&
        a->settings.fullscreen != !!(SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN)) {
        SDL_SetWindowFullscreen(window, a->settings.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    thorp_error error;
    if (store && app_keeps_files(a) &&
        settings_write(&a->settings, folder_path("settings.json"), &error) != THORP_OK) {
        app_toast(a, trf("The settings were not stored. %s", error.message));
    }
}
