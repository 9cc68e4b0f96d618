// A drawing: one SVG file, with the marks by which it has parts, variants and movement.
// SDL_image draws the shapes. This only finds the marked elements, and writes the plain SVG that
// a pose asks for.
#ifndef THORP_GAME_PICTURE_DRAWING_H
#define THORP_GAME_PICTURE_DRAWING_H

#include "picture/image.h"

#include <string.h>
#include <thorp/base.h>

enum {
    CELL_UNITS = 32,
    POSE_WORDS = 16,
    LONGEST_SPRITE_SIDE = 4096,
};

// What an element's class makes of it.
typedef enum part {
    PART_BODY, // all that is in no other part
    PART_GROUND,
    PART_TURNING,
    PART_LIT,
    PART_FOOTING,
    PART_FRAME,
    PART_SNOW,
    PART_SMOKE, // these three are points
    PART_GRAVE,
    PART_LOAD,
    PART_DEFINITIONS,
    PART_WHOLE, // asks for ground, body and what turns at once
} part;

// The hash of something that data-when can ask about, such as "winter" or "stage:child".
typedef uint32_t word;

typedef struct pose {
    word words[POSE_WORDS];
    int word_count;
    uint32_t variety; // picks among alternatives and colours
    double phase;     // of a movement, from 0 up to 1
    part part;
    bool mirrored;
    double scale; // pixels to a unit
} pose;

typedef struct slice {
    const char *start, *end;
} slice;

typedef struct element {
    long start, end;  // in the drawing's text, with both its tags
    char *attributes; // for svg_attribute
    part part;
    bool moves;
    slice when, turn, shift, size, colour, choices;
} element;

typedef struct drawing {
    char *text;     // as SDL_image is to read it; the <svg> element is a group that is left open
    long body, end; // where in it that group's tag ends, and its length
    char *root;     // the <svg> element's attributes
    double left, top, width, height; // in its own units
    element *elements;               // those with marks, in order
    int element_count;
    uint32_t parts; // a bit for each that it has
    bool varies, moves;
    uint64_t known_words[16]; // a filter: no word whose bit is clear is asked about
    uint64_t serial;          // tells its sprites from any other drawing's
} drawing;

// These two are in svg_reader.c. NULL, with a clause in `error`, if the bytes are no SVG.
drawing *drawing_parse(const void *bytes, size_t size, thorp_error *error);
void drawing_destroy(drawing *d);

// `prefix` and `name` joined by a colon, or with a NULL `prefix` just the name.
word word_of(const char *prefix, const char *name);
word word_in(slice text);
bool drawing_knows(const drawing *d, word w);

static inline bool drawing_has(const drawing *d, part p)
{
    return (d->parts >> p & 1U) != 0;
}

static inline void pose_add(pose *p, word w)
{
    if (w && p->word_count < POSE_WORDS) {
        p->words[p->word_count++] = w;
    }
}

static inline slice slice_of(const char *string)
{
    return (slice){string, string + strlen(string)};
}

// Looks among names and values that each end in a zero byte. Both ends are NULL if it is absent.
slice svg_attribute(const char *attributes, const char *name);
// Takes the next run of characters off `rest`, skipping any of `separators` before it.
bool slice_next(slice *rest, const char *separators, slice *out);
bool slice_is(slice text, const char *string);
// Reads up to `most` numbers, and returns how many there were.
int slice_numbers(slice text, double *out, int most);

// Attributes of the <svg> element. A colour is #rrggbb, and comes as an opaque pixel or 0.
double drawing_number(const drawing *d, const char *name, double fallback);
pixel drawing_colour(const drawing *d, const char *name);

// These are in posing.c.

// The pixels that the whole drawing covers in a pose, counted from its origin.
SDL_Rect drawing_bounds(const drawing *d, const pose *p);
// Fills `out` with those pixels.
bool drawing_render(const drawing *d, const pose *p, image *out);
// The place or pivot of that part which is number `index`, from 0, among those that the pose shows.
bool drawing_point(const drawing *d, const pose *p, part kind, int index, SDL_FPoint *out);

#endif
