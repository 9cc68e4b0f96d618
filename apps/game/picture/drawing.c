// Reading an SVG file as far as its size and its marked elements.
#include "picture/drawing.h"

#include "picture/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_NESTING = 100, // SDL_image keeps 128 levels
};

static const char blanks[] = " \t\r\n";

static word hash_on(word hash, slice text)
{
    for (const char *c = text.start; c < text.end; c++) {
        hash = (hash ^ (uint8_t)*c) * 16777619U;
    }
    return hash;
}

static slice whole(const char *string)
{
    return (slice){string, string + strlen(string)};
}

word word_in(slice text)
{
    return hash_on(2166136261U, text);
}

word word_of(const char *prefix, const char *name)
{
    if (!name) {
        return 0;
    }
    return prefix ? hash_on(hash_on(word_in(whole(prefix)), whole(":")), whole(name))
                  : word_in(whole(name));
}

bool drawing_knows(const drawing *d, word w)
{
    return (d->known_words[w >> 28] >> (w >> 8 & 63) & 1U) != 0;
}

// Posing spends much of its time here, and most characters are letters.
static inline bool is_among(char c, const char *separators)
{
    return (c < 'a' || c > 'z') && strchr(separators, c);
}

bool slice_next(slice *rest, const char *separators, slice *out)
{
    while (rest->start != rest->end && is_among(*rest->start, separators)) {
        rest->start++;
    }
    out->start = rest->start;
    while (rest->start != rest->end && !is_among(*rest->start, separators)) {
        rest->start++;
    }
    out->end = rest->start;
    return out->end != out->start;
}

bool slice_is(slice text, const char *string)
{
    size_t length = strlen(string);
    return text.start && (size_t)(text.end - text.start) == length &&
           memcmp(text.start, string, length) == 0;
}

int slice_numbers(slice text, double *out, int most)
{
    int count = 0;
    for (slice number; count < most && slice_next(&text, " ,\t\r\n", &number); count++) {
        out[count] = bounded(strtod(number.start, NULL), -1e6, 1e6);
    }
    return count;
}

slice tag_attribute(slice tag, const char *name)
{
    slice key;
    slice_next(&tag, blanks, &key);
    while (slice_next(&tag, " \t\r\n=", &key)) {
        const char *open = tag.start + strspn(tag.start, " \t\r\n=");
        const char *close = open < tag.end && (*open == '"' || *open == '\'')
                                ? memchr(open + 1, *open, (size_t)(tag.end - open - 1))
                                : NULL;
        if (!close) {
            break;
        }
        if (slice_is(key, name)) {
            return (slice){open + 1, close};
        }
        tag.start = close + 1;
    }
    return (slice){0};
}

double drawing_number(const drawing *d, const char *name, double fallback)
{
    slice_numbers(tag_attribute(d->root, name), &fallback, 1);
    return fallback;
}

pixel drawing_colour(const drawing *d, const char *name)
{
    slice value = tag_attribute(d->root, name);
    return value.start && *value.start == '#'
               ? 0xff000000 | (pixel)strtoul(value.start + 1, NULL, 16)
               : 0;
}

static bool is_named(slice tag, const char *name)
{
    slice first;
    return slice_next(&tag, "< \t\r\n/>", &first) && slice_is(first, name);
}

// The next tag that opens or closes an element. False at the end, or in one that is cut short.
static bool next_tag(const char *from, slice *tag)
{
    for (const char *c = strchr(from, '<'); c; c = strchr(c, '<')) {
        if (c[1] == '!' || c[1] == '?') {
            c = strstr(c, c[1] == '?' ? ">" : c[2] == '-' ? "-->" : c[2] == '[' ? "]]>" : ">");
            if (!c) {
                return false;
            }
            continue;
        }
        tag->start = c;
        while (c && *c && *c != '>') {
            c = *c == '"' || *c == '\'' ? strchr(c + 1, *c) : c;
            c = c ? c + 1 : NULL;
        }
        tag->end = c && *c ? c + 1 : NULL;
        return tag->end != NULL;
    }
    return false;
}

static part part_of_tag(slice tag)
{
    static const char *const classes[] = {
        [PART_GROUND] = "ground",   [PART_TURNING] = "turning", [PART_LIT] = "lit",
        [PART_FOOTING] = "footing", [PART_FRAME] = "frame",     [PART_SNOW] = "snow",
        [PART_SMOKE] = "smoke",     [PART_GRAVE] = "grave",     [PART_LOAD] = "load"};
    slice rest = tag_attribute(tag, "class");
    for (slice name; slice_next(&rest, blanks, &name);) {
        for (part p = PART_GROUND; p <= PART_LOAD; p++) {
            if (slice_is(name, classes[p])) {
                return p;
            }
        }
    }
    return is_named(tag, "defs") || is_named(tag, "style") ? PART_DEFINITIONS : PART_BODY;
}

static void learn_words(drawing *d, slice text)
{
    for (slice each; slice_next(&text, " \t\r\n|!;=", &each);) {
        word w = word_in(each);
        d->varies |= memchr(each.start, '/', (size_t)(each.end - each.start)) != NULL;
        if (!strchr("#-.0123456789", *each.start)) {
            d->known_words[w >> 28] |= (uint64_t)1 << (w >> 8 & 63);
        }
    }
}

// Returns the element's index, or -1 if it has no marks.
static int note_element(drawing *d, slice tag)
{
    element e = {tag,
                 tag.end,
                 part_of_tag(tag),
                 false,
                 tag_attribute(tag, "data-when"),
                 tag_attribute(tag, "data-turn"),
                 tag_attribute(tag, "data-shift"),
                 tag_attribute(tag, "data-size"),
                 tag_attribute(tag, "data-colour"),
                 tag_attribute(tag, "data-choices")};
    e.moves = e.turn.start || e.shift.start || e.size.start;
    if (e.part == PART_BODY && !e.when.start && !e.moves && !e.choices.start) {
        return -1;
    }
    learn_words(d, e.when);
    learn_words(d, e.turn);
    learn_words(d, e.shift);
    learn_words(d, e.size);
    learn_words(d, e.choices);
    learn_words(d, whole(e.part == PART_SNOW ? "snow" : ""));
    d->parts |= 1U << e.part;
    d->moves |= e.moves;
    d->varies |= e.choices.start != NULL;
    d->elements[d->element_count] = e;
    return d->element_count++;
}

static const char *read_elements(drawing *d)
{
    int open[DEEPEST_NESTING];
    int depth = 0;
    d->body = (slice){d->root.end, d->root.end};
    if (d->root.end[-2] == '/') {
        return NULL;
    }
    for (slice tag = d->root; next_tag(tag.end, &tag);) {
        if (tag.start[1] != '/') {
            if (depth == DEEPEST_NESTING) {
                return "its elements are nested too deeply";
            }
            open[depth] = note_element(d, tag);
            depth += tag.end[-2] != '/';
        } else if (depth == 0) {
            d->body.end = tag.start;
            return is_named(tag, "svg") ? NULL : "it closes an element that it did not open";
        } else if (open[--depth] >= 0) {
            d->elements[open[depth]].end = tag.end;
        }
    }
    return "it ends before all its elements are closed";
}

static const char *read_size(drawing *d)
{
    double box[4];
    if (slice_numbers(tag_attribute(d->root, "viewBox"), box, 4) < 4) {
        box[0] = box[1] = 0;
        box[2] = drawing_number(d, "width", 0);
        box[3] = drawing_number(d, "height", 0);
    }
    d->left = box[0];
    d->top = box[1];
    d->width = box[2];
    d->height = box[3];
    return d->width >= 1 && d->height >= 1 ? NULL : "it gives no viewBox, nor a width and height";
}

// UTF-16 is narrowed to ASCII, which is all that markup needs.
static char *as_text(const uint8_t *bytes, size_t size)
{
    bool little = size >= 2 && (bytes[0] == 0xff || bytes[1] == 0);
    bool wide = little || (size >= 2 && (bytes[0] == 0xfe || bytes[0] == 0));
    size_t length = wide ? size / 2 : size;
    char *text = calloc(length + 1, 1);
    for (size_t i = 0; text && i < length; i++) {
        uint8_t c = !wide ? bytes[i] : bytes[2 * i + little] ? '?' : bytes[2 * i + !little];
        text[i] = (char)(c ? c : ' ');
    }
    return text;
}

static const char *read_drawing(drawing *d, const void *bytes, size_t size)
{
    size_t tags = 1;
    d->text = as_text(bytes, size);
    for (const char *c = d->text; c && *c; c++) {
        tags += *c == '<';
    }
    d->elements = malloc(tags * sizeof *d->elements);
    if (!d->text || !d->elements) {
        return "memory ran out";
    }
    if (!next_tag(d->text, &d->root) || !is_named(d->root, "svg")) {
        return "it is not an SVG file";
    }
    const char *problem = read_size(d);
    return problem ? problem : read_elements(d);
}

drawing *drawing_parse(const void *bytes, size_t size, const char **problem)
{
    drawing *d = calloc(1, sizeof *d);
    *problem = d ? read_drawing(d, bytes, size) : "memory ran out";
    if (*problem) {
        drawing_destroy(d);
        return NULL;
    }
    return d;
}

void drawing_destroy(drawing *d)
{
    if (d) {
        free(d->text);
        free(d->elements);
        free(d);
    }
}
