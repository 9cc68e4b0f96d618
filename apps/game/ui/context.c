// The toolkit's frame: events in, the pointer and keys that widgets see, and the listing out.
#include "support/system.h"
#include "ui/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CLICK_TRAVEL = 6 // pixels that a click may slip before it is a drag
};

uint64_t ui_hash(uint64_t seed, const void *bytes, size_t size)
{
    uint64_t hash = (seed + 1) * 0x9e3779b97f4a7c15U;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    }
    return (hash ^ hash >> 29) | 1ULL << 63;
}

uint64_t ui_id(const ui *u, const char *id)
{
    return ui_hash((uint64_t)(u->scopes[u->depth].layer - u->layers), id, strlen(id));
}

void *ui_grow(buffer *b, size_t size)
{
    if (b->size + size > b->capacity) {
        size_t capacity = 2 * (b->size + size);
        char *data = realloc(b->data, capacity);
        if (!data) {
            return NULL;
        }
        b->data = data;
        b->capacity = capacity;
    }
    b->size += size;
    return b->data + b->size - size;
}

ui *ui_create(const ui_def *def, thorp_error *error)
{
    ui *u = calloc(1, sizeof *u);
    if (!u || TTF_Init() != 0) {
        failure_of_memory(error);
        free(u);
        return NULL;
    }
    u->def = *def;
    u->next.pixel = (SDL_Point){-1, -1};
    u->scopes[0].layer = u->layers;
    u->frame = 1;
    if (!ui_open_fonts(u, 1, error)) {
        ui_destroy(u);
        return NULL;
    }
    return u;
}

void ui_destroy(ui *u)
{
    if (!u) {
        return;
    }
    ui_forget_textures(u);
    ui_close_fonts(u);
    TTF_Quit();
    free(u->strokes.data);
    free(u->bytes.data);
    free(u->listing.data);
    free(u);
}

static void move_pointer(ui *u, int x, int y)
{
    input *in = &u->next;
    if (in->pixel.x >= 0) {
        in->moved.x += x - in->pixel.x;
        in->moved.y += y - in->pixel.y;
        u->side_travel += abs(x - in->pixel.x) + abs(y - in->pixel.y);
    }
    in->pixel = (SDL_Point){x, y};
}

static bool feed_button(ui *u, const SDL_MouseButtonEvent *event)
{
    input *in = &u->next;
    if (in->key.scancode || in->typed[0]) {
        return false;
    }
    bool down = event->type == SDL_MOUSEBUTTONDOWN;
    move_pointer(u, event->x, event->y);
    in->closed = true;
    if (event->button == SDL_BUTTON_LEFT) {
        in->pressed = down;
        in->released = !down;
        in->double_click = event->clicks == 2;
    } else if (down) {
        u->side_down = true;
        u->side_travel = 0;
        in->moved = (SDL_Point){0, 0};
    } else {
        in->right_click = event->button == SDL_BUTTON_RIGHT && u->side_travel <= CLICK_TRAVEL;
        u->side_down = false;
    }
    return true;
}

static bool feed_key(ui *u, const SDL_KeyboardEvent *event)
{
    input *in = &u->next;
    SDL_Keysym key = event->keysym;
    bool types = key.sym >= ' ' && key.sym != SDLK_DELETE && !(key.sym & SDLK_SCANCODE_MASK) &&
                 !(key.mod & (KMOD_CTRL | KMOD_GUI));
    if (u->focus && types) {
        return !in->key.scancode; // its text follows, unless the key before it ends the typing
    }
    if (in->key.scancode || in->typed[0]) {
        return event->repeat != 0; // repeats must not pile up behind slow frames
    }
    u->keys_down[key.scancode] = true;
    in->key = key;
    in->repeated = event->repeat != 0;
    return true;
}

bool ui_feed(ui *u, const SDL_Event *event)
{
    input *in = &u->next;
    if (in->closed) {
        return false;
    }
    switch (event->type) {
    case SDL_MOUSEMOTION:
        move_pointer(u, event->motion.x, event->motion.y);
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return feed_button(u, &event->button);
    case SDL_MOUSEWHEEL:
        in->wheel += event->wheel.y;
        return true;
    case SDL_KEYDOWN:
        return feed_key(u, &event->key);
    case SDL_KEYUP:
        u->keys_down[event->key.keysym.scancode] = false;
        return true;
    case SDL_TEXTINPUT:
        if (strlen(in->typed) + strlen(event->text.text) >= sizeof in->typed) {
            return false;
        }
        SDL_strlcat(in->typed, u->focus ? event->text.text : "", sizeof in->typed);
        return true;
    default:
        return true;
    }
}

static void read_pointer(ui *u)
{
    const input *in = &u->now;
    const bool *keys = u->keys_down;
    u->mouse = (ui_pointer){
        .at = {(int)SDL_floorf((float)in->pixel.x / u->scale),
               (int)SDL_floorf((float)in->pixel.y / u->scale)},
        .pixel = in->pixel,
        .moved = in->moved,
        .down = in->pressed || (u->mouse.down && !in->released),
        .pressed = in->pressed,
        .released = in->released,
        .double_click = in->double_click,
        .right_click = in->right_click,
        .wheel = in->wheel,
        .shift = keys[SDL_SCANCODE_LSHIFT] || keys[SDL_SCANCODE_RSHIFT],
        .control = keys[SDL_SCANCODE_LCTRL] || keys[SDL_SCANCODE_RCTRL],
    };
}

void ui_begin(ui *u, float scale, double seconds)
{
    if (scale != u->scale && ui_open_fonts(u, scale, NULL)) {
        ui_forget_textures(u);
    }
    int width = 0, height = 0;
    SDL_GetRendererOutputSize(u->def.renderer, &width, &height);
    u->screen = (ui_rect){0, 0, (int)SDL_ceilf((float)width / u->scale),
                          (int)SDL_ceilf((float)height / u->scale)};
    u->seconds = seconds;
    u->now = u->next;
    u->next = (input){.pixel = u->now.pixel};
    u->strokes.size = u->bytes.size = u->listing.size = 0;
    u->tip[0] = '\0';
    read_pointer(u);
    ui_begin_layers(u);
    u->frame++;

    ui_pointer *mouse = &u->mouse;
    if (mouse->pressed) {
        u->held = u->focus = 0;
    }
    mouse->on_map = u->pointed == u->layers && !u->held && SDL_PointInRect(&mouse->at, &u->screen);
    if (u->now.closed && u->side_down && u->side_travel == 0) {
        u->side_on_map = mouse->on_map;
    }
    mouse->dragging_map = u->side_on_map && !u->modal;
    u->side_on_map = u->side_on_map && u->side_down;
}

void ui_end(ui *u)
{
    u->depth = u->excess_depth = 0;
    ui_show_tip(u);
    ui_paint(u);
    if (!u->mouse.down) {
        u->held = 0;
    }
    if (u->focus_frame < u->frame - 1) {
        u->focus = 0;
    }
}

ui_rect ui_screen(const ui *u)
{
    return u->screen;
}

float ui_scale(const ui *u)
{
    return u->scale;
}

double ui_time(const ui *u)
{
    return u->seconds;
}

const ui_pointer *ui_mouse(const ui *u)
{
    return &u->mouse;
}

bool ui_has_keys(const ui *u)
{
    return !u->modal || u->modal == u->scopes[u->depth].layer;
}

static bool take_key(ui *u, SDL_Scancode key)
{
    if (key == SDL_SCANCODE_UNKNOWN || u->now.key.scancode != key || u->now.repeated) {
        return false;
    }
    u->now.key = (SDL_Keysym){0};
    return true;
}

bool ui_key(ui *u, SDL_Scancode key)
{
    return ui_has_keys(u) &&
           (take_key(u, key) || (key == SDL_SCANCODE_RETURN && take_key(u, SDL_SCANCODE_KP_ENTER)));
}

SDL_Scancode ui_any_key(ui *u)
{
    SDL_Scancode key = u->now.key.scancode;
    return take_key(u, key) ? key : SDL_SCANCODE_UNKNOWN;
}

bool ui_action(ui *u, key_action action)
{
    return !u->focus && ui_key(u, keys_bound(action));
}

bool ui_last_action(ui *u, key_action action)
{
    return take_key(u, keys_bound(action));
}

bool ui_action_held(const ui *u, key_action action)
{
    return ui_key_held(u, keys_bound(action));
}

bool ui_key_held(const ui *u, SDL_Scancode key)
{
    return key != SDL_SCANCODE_UNKNOWN && !u->focus && ui_has_keys(u) &&
           (u->keys_down[key] || u->now.key.scancode == key);
}

void ui_list(ui *u, const char *id, ui_rect area, const char *text)
{
    const scope *s = &u->scopes[u->depth];
    ui_rect seen;
    if (!u->listed || !SDL_IntersectRect(&area, &s->clip, &seen) ||
        (!ui_has_keys(u) && s->layer->kind != LAYER_OVERLAY)) {
        return;
    }
    char line[LINE_BYTES];
    SDL_Rect pixels = ui_to_pixels(u, seen);
    int start = snprintf(line, sizeof line, "%s/%.200s\t%d\t%d\t", s->layer->name, id,
                         pixels.x + pixels.w / 2, pixels.y + pixels.h / 2);
    size_t length = (size_t)start;
    for (const char *c = text ? text : ""; *c && length < sizeof line - 1; c++) {
        line[length++] = (char)((unsigned char)*c < ' ' ? ' ' : *c);
    }
    line[length++] = '\n';
    char *room = ui_grow(&u->listing, length);
    if (room) {
        memcpy(room, line, length);
    }
}

const char *ui_listing(ui *u)
{
    u->listed = true;
    char *end = ui_grow(&u->listing, 1);
    if (!end) {
        return "";
    }
    *end = '\0';
    u->listing.size--;
    return u->listing.data;
}
