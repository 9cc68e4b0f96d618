// Writing the plain SVG of a drawing in one pose, and having SDL_image draw it.
#include "picture/drawing.h"
#include "picture/numbers.h"
#include "support/draft.h"

#include <SDL_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_KEY_NUMBERS = 32,
    COLOUR_LENGTH = 7,
};

typedef struct posing {
    const drawing *d;
    const pose *p;
    draft *out;
    int next; // the first element that has not been dealt with
} posing;

// A word, or "2/5" for the second of five alternatives; "!" turns it round.
static bool term_holds(const pose *p, slice term)
{
    bool wanted = *term.start != '!';
    term.start += !wanted;
    const char *slash = memchr(term.start, '/', (size_t)(term.end - term.start));
    unsigned long alternatives = slash ? strtoul(slash + 1, NULL, 10) : 0;
    if (alternatives > 0) {
        return (p->variety % alternatives + 1 == strtoul(term.start, NULL, 10)) == wanted;
    }
    word w = word_in(term);
    for (int i = 0; i < p->word_count; i++) {
        if (p->words[i] == w) {
            return wanted;
        }
    }
    return !wanted;
}

// Blanks mean "and", and bars "or".
static bool holds(const pose *p, slice condition)
{
    for (slice either; slice_next(&condition, " \t\r\n", &either);) {
        bool any = false;
        for (slice term; !any && slice_next(&either, "|", &term);) {
            any = term_holds(p, term);
        }
        if (!any) {
            return false;
        }
    }
    return true;
}

// The values of the first clause that holds in "condition = values; values".
static slice chosen(const pose *p, slice clauses)
{
    for (slice clause; slice_next(&clauses, ";", &clause);) {
        const char *sign = memchr(clause.start, '=', (size_t)(clause.end - clause.start));
        if (!sign || holds(p, (slice){clause.start, sign})) {
            return (slice){sign ? sign + 1 : clause.start, clause.end};
        }
    }
    return (slice){0};
}

// The keys, of `width` numbers each, are spread evenly round the loop of a movement.
static double keyed(const pose *p, slice clauses, int width, int which)
{
    double numbers[MOST_KEY_NUMBERS];
    int keys = slice_numbers(chosen(p, clauses), numbers, MOST_KEY_NUMBERS) / width;
    int key = round_down(fraction(p->phase) * keys);
    return keys == 0
               ? 0
               : lerp(numbers[key % keys * width + which],
                      numbers[(key + 1) % keys * width + which], fraction(p->phase) * keys - key);
}

static void write_text(const posing *s, long from, long until)
{
    draft_add(s->out, s->d->text + from, (size_t)(until - from));
}

static bool is_shown(const pose *p, const element *e)
{
    if (!holds(p, e->when)) {
        return false;
    }
    if (e->part == PART_SNOW) {
        return term_holds(p, slice_of("snow"));
    }
    return e->part == PART_BODY || e->part == PART_DEFINITIONS || e->part == p->part ||
           (p->part == PART_WHOLE && (e->part == PART_GROUND || e->part == PART_TURNING));
}

// False, with nothing written, if the element has shrunk to nothing.
static bool open_movement(const posing *s, const element *e)
{
    double pivot[2] = {0};
    slice_numbers(svg_attribute(e->attributes, "data-pivot"), pivot, 2);
    double size = chosen(s->p, e->size).start ? keyed(s->p, e->size, 1, 0) : 1;
    if (size < 0.01) {
        return false;
    }
    draft_print(
        s->out,
        "<g transform='translate(%.2f %.2f) rotate(%.2f) scale(%.3f) translate(%.2f %.2f)'>",
        pivot[0] + keyed(s->p, e->shift, 2, 0), pivot[1] + keyed(s->p, e->shift, 2, 1),
        keyed(s->p, e->turn, 1, 0), size, -pivot[0], -pivot[1]);
    return true;
}

static void write_span(posing *s, long from, long until);

// Writes the next element, or passes over it and all within it.
static void write_element(posing *s, bool shown)
{
    const element *e = &s->d->elements[s->next++];
    if (shown && (!e->moves || open_movement(s, e))) {
        write_span(s, e->start, e->end);
        draft_put(s->out, e->moves ? "</g>" : "");
    }
    while (s->next < s->d->element_count && s->d->elements[s->next].start < e->end) {
        s->next++;
    }
}

static void write_span(posing *s, long from, long until)
{
    while (s->next < s->d->element_count && s->d->elements[s->next].start < until) {
        const element *e = &s->d->elements[s->next];
        write_text(s, from, e->start);
        write_element(s, is_shown(s->p, e));
        from = e->end;
    }
    write_text(s, from, until);
}

static void write_part_alone(posing *s)
{
    while (s->next < s->d->element_count) {
        const element *e = &s->d->elements[s->next];
        bool wanted = e->part == s->p->part || e->part == PART_DEFINITIONS;
        if (wanted || !holds(s->p, e->when)) {
            write_element(s, wanted && is_shown(s->p, e));
        } else {
            s->next++;
        }
    }
}

static void swap_colour(char *text, const pose *p, const element *e, uint64_t salt)
{
    slice options[MOST_KEY_NUMBERS];
    slice rest = chosen(p, e->choices);
    uint32_t count = 0;
    while (count < MOST_KEY_NUMBERS && slice_next(&rest, " \t\r\n", &options[count])) {
        count += options[count].end - options[count].start == COLOUR_LENGTH;
    }
    if (count == 0 || !e->colour.start || e->colour.end - e->colour.start != COLOUR_LENGTH) {
        return;
    }
    const char *choice = options[scramble(p->variety, salt) % count].start;
    for (char *c = strchr(text, '#'); c; c = strchr(c + 1, '#')) {
        if (SDL_strncasecmp(c, e->colour.start, COLOUR_LENGTH) == 0) {
            memcpy(c, choice, COLOUR_LENGTH);
        }
    }
}

SDL_Rect drawing_bounds(const drawing *d, const pose *p)
{
    const double slack = 1e-4;
    double left = p->mirrored ? -d->left - d->width : d->left;
    SDL_Rect bounds = {round_down(left * p->scale + slack), round_down(d->top * p->scale + slack),
                       0, 0};
    bounds.w = within(1 + round_down((left + d->width) * p->scale - slack) - bounds.x, 1,
                      LONGEST_SPRITE_SIDE);
    bounds.h = within(1 + round_down((d->top + d->height) * p->scale - slack) - bounds.y, 1,
                      LONGEST_SPRITE_SIDE);
    return bounds;
}

static void write_svg(const drawing *d, const pose *p, draft *out)
{
    posing s = {d, p, out, 0};
    SDL_Rect bounds = drawing_bounds(d, p);
    draft_print(out, "<svg width='%d' height='%d'><g transform='translate(%d %d) scale(%f %f)'>",
                bounds.w, bounds.h, -bounds.x, -bounds.y, p->mirrored ? -p->scale : p->scale,
                p->scale);
    write_text(&s, 0, d->body);
    if (p->part == PART_BODY || p->part == PART_WHOLE) {
        write_span(&s, d->body, d->end);
    } else {
        write_part_alone(&s);
    }
    draft_put(out, "</g></g></svg>");
}

static SDL_Surface *draw_svg(const drawing *d, const pose *p)
{
    draft svg = {0};
    write_svg(d, p, &svg);
    bool written = !svg.failed;
    for (int i = 0; written && i < d->element_count; i++) {
        if (d->elements[i].choices.start) {
            slice set = svg_attribute(d->elements[i].attributes, "data-set");
            swap_colour(svg.text, p, &d->elements[i], set.start ? word_in(set) : (uint64_t)i);
        }
    }
    SDL_RWops *source = written ? SDL_RWFromConstMem(svg.text, (int)svg.length) : NULL;
    SDL_Surface *surface = source ? IMG_LoadSVG_RW(source) : NULL;
    if (source) {
        SDL_RWclose(source);
    }
    free(svg.text);
    return surface;
}

bool drawing_render(const drawing *d, const pose *p, image *out)
{
    SDL_Surface *surface = draw_svg(d, p);
    bool drawn = surface && surface->format->format == SDL_PIXELFORMAT_RGBA32 &&
                 image_resize(out, surface->w, surface->h);
    for (int y = 0; drawn && y < out->height; y++) {
        const uint8_t *from = (const uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch;
        pixel *row = image_row(out, y);
        for (int x = 0; x < out->width; x++, from += 4) {
            pixel colour = (pixel)(from[0] << 16 | from[1] << 8 | from[2]);
            row[x] = pixel_scaled(colour, from[3] + 1U) | (pixel)from[3] << 24;
        }
    }
    SDL_FreeSurface(surface);
    return drawn;
}

bool drawing_point(const drawing *d, const pose *p, part kind, int index, SDL_FPoint *out)
{
    long hidden_until = 0;
    for (int i = 0; drawing_has(d, kind) && i < d->element_count; i++) {
        const element *e = &d->elements[i];
        if (e->start < hidden_until) {
            continue;
        }
        if (!holds(p, e->when)) {
            hidden_until = e->end;
        } else if (e->part == kind && index-- == 0) {
            double at[2] = {0};
            slice_numbers(svg_attribute(e->attributes, "cx"), &at[0], 1);
            slice_numbers(svg_attribute(e->attributes, "cy"), &at[1], 1);
            slice_numbers(svg_attribute(e->attributes, "data-pivot"), at, 2);
            *out = (SDL_FPoint){(float)((p->mirrored ? -at[0] : at[0]) * p->scale),
                                (float)(at[1] * p->scale)};
            return true;
        }
    }
    return false;
}
