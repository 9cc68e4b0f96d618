// The window and its renderer.
#include "app/display.h"

#include "support/log.h"

#include <SDL_image.h>
#include <stdlib.h>
#include <string.h>
#include <thorp/files.h>

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

static bool is_unseen(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return !strcmp(driver, "offscreen") || !strcmp(driver, "dummy") || !strcmp(driver, "evdev");
}

static thorp_result start_video(bool may_be_unseen, thorp_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
#ifdef _WIN32
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_AWARENESS, "permonitorv2"); // or Windows stretches the picture
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
#endif
    bool chosen = is_set("SDL_VIDEODRIVER") || is_set("SDL_VIDEO_DRIVER"); // the second is SDL 3's
    if (may_be_unseen && !chosen) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    }
#ifdef __linux__
    // SDL would try each driver in turn, and some complain on standard error.
    bool hopeless = !may_be_unseen && !chosen && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY");
#else
    bool hopeless = false;
#endif
    if (hopeless || SDL_Init(SDL_INIT_VIDEO) != 0 || (is_unseen() && !chosen && !may_be_unseen)) {
        return thorp_error_set(
            error, THORP_ERROR_FILE,
            "there is no display to open a window on%s%s. Without one, \"thorp run\" "
            "simulates a town, and --screenshot FILE.png draws one.",
            chosen ? ": " : "", chosen ? SDL_GetError() : "");
    }
    return THORP_OK;
}

// OpenGL that the processor imitates is several times slower than SDL's own software renderer.
static bool is_imitated(SDL_Renderer *renderer)
{
    SDL_RendererInfo facts;
    if (SDL_GetRendererInfo(renderer, &facts) != 0 || strncmp(facts.name, "opengl", 6) != 0) {
        return false;
    }
    enum {
        GL_RENDERER_NAME = 0x1f01
    };
    const char *(*get_string)(unsigned) = NULL;
    void *address = SDL_GL_GetProcAddress("glGetString");
    memcpy(&get_string, &address, sizeof address);
    const char *name = get_string ? get_string(GL_RENDERER_NAME) : NULL;
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

static bool open_window(display *d, int width, int height, bool in_software)
{
    display_close(d);
    if (in_software && !strcmp(SDL_GetCurrentVideoDriver(), "x11")) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    d->window =
        SDL_CreateWindow("Thorp", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    Uint32 flags =
        in_software ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC;
    d->renderer = d->window ? SDL_CreateRenderer(d->window, -1, flags) : NULL;
    return d->renderer != NULL;
}

// The largest of 1280 x 720 and its enlargements by a quarter that leaves room round it.
static SDL_Point suitable_size(int width, int height)
{
    SDL_Rect screen;
    if (is_unseen() || SDL_GetDisplayUsableBounds(0, &screen) != 0) {
        return width && height ? (SDL_Point){width, height} : (SDL_Point){1280, 720};
    }
    int quarters = SDL_max(4, SDL_min(screen.w * 9 / 3200, screen.h * 9 / 1800));
    SDL_Point size =
        width && height ? (SDL_Point){width, height} : (SDL_Point){320 * quarters, 180 * quarters};
    return (SDL_Point){SDL_min(size.x, screen.w), SDL_min(size.y, screen.h)};
}

thorp_result display_open(display *d, int width, int height, bool may_be_unseen, thorp_error *error)
{
    thorp_result result = start_video(may_be_unseen, error);
    if (result != THORP_OK) {
        return result;
    }
    SDL_Point size = may_be_unseen ? (SDL_Point){width, height} : suitable_size(width, height);
    const char *asked = getenv("SDL_RENDER_DRIVER");
    bool in_software = is_unseen() || (asked && !strcmp(asked, "software"));
    bool accelerated = !in_software && open_window(d, size.x, size.y, false) &&
                       (asked || !is_imitated(d->renderer));
    if (!accelerated && !open_window(d, size.x, size.y, true)) {
        return thorp_error_set(error, THORP_ERROR_FILE, "cannot open a window: %s", SDL_GetError());
    }
    SDL_SetWindowMinimumSize(d->window, 640, 360);
    SDL_ShowWindow(d->window);
    SDL_RendererInfo facts;
    SDL_GetRendererInfo(d->renderer, &facts);
    log_line("video %s, renderer %s, %d x %d", SDL_GetCurrentVideoDriver(), facts.name, size.x,
             size.y);
    return THORP_OK;
}

void display_close(display *d)
{
    SDL_DestroyRenderer(d->renderer);
    SDL_DestroyWindow(d->window);
    *d = (display){0};
}

void display_adjust(const display *d, SDL_Event *event)
{
    bool moves = event->type == SDL_MOUSEMOTION;
    if (!moves && event->type != SDL_MOUSEBUTTONDOWN && event->type != SDL_MOUSEBUTTONUP) {
        return;
    }
    int width = 0, height = 0, across = 0, down = 0;
    SDL_GetWindowSize(d->window, &width, &height);
    SDL_GetRendererOutputSize(d->renderer, &across, &down);
    Sint32 *x = moves ? &event->motion.x : &event->button.x;
    Sint32 *y = moves ? &event->motion.y : &event->button.y;
    *x = *x * across / SDL_max(width, 1);
    *y = *y * down / SDL_max(height, 1);
}

static thorp_result write_png(SDL_Surface *image, const char *path, thorp_error *error)
{
    int capacity = image->h * (image->pitch + image->pitch / 4) + 4096;
    char *bytes = malloc((size_t)capacity);
    SDL_RWops *memory = bytes ? SDL_RWFromMem(bytes, capacity) : NULL;
    thorp_result result = memory && IMG_SavePNG_RW(image, memory, 0) == 0
                              ? thorp_file_write(path, bytes, (size_t)SDL_RWtell(memory), error)
                              : thorp_error_set(error, THORP_ERROR_FILE, "Cannot write \"%s\": %s",
                                                path, SDL_GetError());
    if (memory) {
        SDL_RWclose(memory);
    }
    free(bytes);
    return result;
}

thorp_result display_screenshot(const display *d, const char *path, thorp_error *error)
{
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(d->renderer, &width, &height);
    SDL_Surface *image =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    thorp_result result = image && SDL_RenderReadPixels(d->renderer, NULL, SDL_PIXELFORMAT_RGB24,
                                                        image->pixels, image->pitch) == 0
                              ? write_png(image, path, error)
                              : thorp_error_set(error, THORP_ERROR_FILE,
                                                "Cannot read the screen: %s", SDL_GetError());
    SDL_FreeSurface(image);
    return result;
}
