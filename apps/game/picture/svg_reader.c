// Reads an SVG file through expat, into plain text for SDL_image and a list of marked elements.
#include "picture/drawing.h"
#include "support/draft.h"

#include <expat.h>
#include <stdlib.h>

enum {
    DEEPEST_NESTING = 100, // SDL_image keeps 128 levels
};

typedef struct reader {
    XML_Parser parser;
    drawing *d;
    draft out;
    int open[DEEPEST_NESTING + 1]; // each open element's index among the marked ones, or -1
    int depth;
    bool in_style, stopped;
    const char *refusal;
} reader;

static const char no_memory[] = "memory ran out";

static void stop(reader *r, const char *refusal)
{
    r->stopped = true;
    r->refusal = refusal;
    XML_StopParser(r->parser, XML_FALSE);
}

static char *pack_attributes(const char **pairs)
{
    size_t size = 1;
    for (const char **each = pairs; *each; each++) {
        size += strlen(*each) + 1;
    }
    char *packed = calloc(size, 1);
    for (char *next = packed; packed && *pairs; pairs++) {
        size_t length = strlen(*pairs) + 1;
        memcpy(next, *pairs, length);
        next += length;
    }
    return packed;
}

// SDL_image knows no escapes, so what would end a value or a tag becomes a blank.
static void write_plain(draft *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        draft_add(out, text[i] == '<' || text[i] == '>' || text[i] == '"' ? " " : text + i, 1);
    }
}

// Marked elements are hidden in the file so that it looks right in an editor.
static void write_tag(draft *out, const char *name, const char **pairs, bool is_marked)
{
    draft_print(out, "<%s", name);
    for (; *pairs; pairs += 2) {
        const char *value = pairs[1];
        const char *hiding = is_marked ? strstr(value, "display:none") : NULL;
        draft_print(out, " %s=\"", pairs[0]);
        if (hiding) {
            write_plain(out, value, (size_t)(hiding - value));
            draft_put(out, "display:inline");
            value = hiding + strlen("display:none");
        }
        value = is_marked && strcmp(pairs[0], "display") == 0 ? "inline" : value;
        write_plain(out, value, strlen(value));
        draft_put(out, "\"");
    }
    draft_put(out, ">");
}

static part part_of(const char *tag, const char *attributes)
{
    static const char *const classes[] = {
        [PART_GROUND] = "ground",   [PART_TURNING] = "turning", [PART_LIT] = "lit",
        [PART_FOOTING] = "footing", [PART_FRAME] = "frame",     [PART_SNOW] = "snow",
        [PART_SMOKE] = "smoke",     [PART_GRAVE] = "grave",     [PART_LOAD] = "load"};
    slice rest = svg_attribute(attributes, "class");
    for (slice name; slice_next(&rest, " ", &name);) {
        for (part p = PART_GROUND; p <= PART_LOAD; p++) {
            if (slice_is(name, classes[p])) {
                return p;
            }
        }
    }
    return !strcmp(tag, "defs") || !strcmp(tag, "style") ? PART_DEFINITIONS : PART_BODY;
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

static void learn_element(drawing *d, const element *e)
{
    learn_words(d, e->when);
    learn_words(d, e->turn);
    learn_words(d, e->shift);
    learn_words(d, e->size);
    learn_words(d, e->choices);
    learn_words(d, slice_of(e->part == PART_SNOW ? "snow" : ""));
    d->parts |= 1U << e->part;
    d->moves |= e->moves;
    d->varies |= e->choices.start != NULL;
}

// Takes `attributes`. Returns the element's index, or -1 if it has no marks.
static int note_element(reader *r, const char *name, char *attributes)
{
    drawing *d = r->d;
    element e = {.start = (long)r->out.length,
                 .attributes = attributes,
                 .part = part_of(name, attributes),
                 .when = svg_attribute(attributes, "data-when"),
                 .turn = svg_attribute(attributes, "data-turn"),
                 .shift = svg_attribute(attributes, "data-shift"),
                 .size = svg_attribute(attributes, "data-size"),
                 .colour = svg_attribute(attributes, "data-colour"),
                 .choices = svg_attribute(attributes, "data-choices")};
    e.moves = e.turn.start || e.shift.start || e.size.start;
    if (e.part == PART_BODY && !e.when.start && !e.moves && !e.choices.start) {
        free(attributes);
        return -1;
    }
    element *more = realloc(d->elements, ((size_t)d->element_count + 1) * sizeof *more);
    if (!more) {
        free(attributes);
        stop(r, no_memory);
        return -1;
    }
    learn_element(d, &e);
    d->elements = more;
    d->elements[d->element_count] = e;
    return d->element_count++;
}

static bool read_size(drawing *d)
{
    double box[4];
    if (slice_numbers(svg_attribute(d->root, "viewBox"), box, 4) < 4) {
        box[0] = box[1] = 0;
        box[2] = drawing_number(d, "width", 0);
        box[3] = drawing_number(d, "height", 0);
    }
    d->left = box[0];
    d->top = box[1];
    d->width = box[2];
    d->height = box[3];
    return d->width >= 1 && d->height >= 1;
}

// The root's own attributes, such as a stroke for everything, go to a group.
static void open_root(reader *r, const char *name, const char **pairs)
{
    write_tag(&r->out, "g", pairs, false);
    r->d->body = (long)r->out.length;
    if (strcmp(name, "svg") != 0) {
        stop(r, "it is not an SVG file");
    } else if (!read_size(r->d)) {
        stop(r, "it gives no viewBox, nor a width and height");
    }
}

static void open_element(void *context, const char *name, const char **pairs)
{
    reader *r = context;
    char *attributes = r->depth <= DEEPEST_NESTING ? pack_attributes(pairs) : NULL;
    if (!attributes) {
        stop(r, r->depth <= DEEPEST_NESTING ? no_memory : "its elements are nested too deeply");
        return;
    }
    if (r->depth == 0) {
        r->d->root = attributes;
        open_root(r, name, pairs);
    } else {
        r->open[r->depth] = note_element(r, name, attributes);
        write_tag(&r->out, name, pairs, r->open[r->depth] >= 0);
    }
    r->depth++;
    r->in_style = strcmp(name, "style") == 0;
}

static void close_element(void *context, const char *name)
{
    reader *r = context;
    r->in_style = false;
    if (r->stopped) {
        return;
    }
    if (--r->depth == 0) {
        r->d->end = (long)r->out.length;
        stop(r, NULL); // whatever follows the root is no part of the picture
        return;
    }
    draft_print(&r->out, "</%s>", name);
    if (r->open[r->depth] >= 0) {
        r->d->elements[r->open[r->depth]].end = (long)r->out.length;
    }
}

static void take_text(void *context, const char *text, int length)
{
    reader *r = context;
    if (r->in_style) {
        write_plain(&r->out, text, (size_t)length);
    }
}

static thorp_result verdict(const reader *r, thorp_error *error)
{
    if (r->stopped) {
        return r->refusal ? thorp_error_set(error, THORP_ERROR_CONTENT, "%s", r->refusal)
                          : THORP_OK;
    }
    enum XML_Error cause = XML_GetErrorCode(r->parser);
    if (r->depth > 0 && (cause == XML_ERROR_NO_ELEMENTS || cause == XML_ERROR_UNCLOSED_TOKEN)) {
        return thorp_error_set(error, THORP_ERROR_CONTENT,
                               "it ends before all its elements are closed");
    }
    return thorp_error_set(error, THORP_ERROR_CONTENT, "%s at line %d, column %d: %s",
                           r->depth > 0 ? "its XML is broken" : "it is not an SVG file",
                           (int)XML_GetCurrentLineNumber(r->parser),
                           (int)XML_GetCurrentColumnNumber(r->parser) + 1, XML_ErrorString(cause));
}

// `encoding` overrules the file's declaration, but not a byte order mark.
static drawing *parse_as(const char *encoding, const char *bytes, size_t size, thorp_error *error)
{
    reader r = {.parser = XML_ParserCreate(encoding), .d = calloc(1, sizeof *r.d)};
    if (r.parser && r.d) {
        XML_SetUserData(r.parser, &r);
        XML_SetElementHandler(r.parser, open_element, close_element);
        XML_SetCharacterDataHandler(r.parser, take_text);
        XML_UseForeignDTD(r.parser, XML_TRUE); // lets &nbsp; and the like pass; nothing is fetched
        XML_Parse(r.parser, bytes, (int)size, XML_TRUE);
        r.d->text = r.out.text;
    }
    if (!r.parser || !r.d || r.out.failed) {
        r.stopped = true;
        r.refusal = no_memory;
    }
    if (verdict(&r, error) != THORP_OK) {
        drawing_destroy(r.d);
        r.d = NULL;
    }
    XML_ParserFree(r.parser);
    return r.d;
}

drawing *drawing_parse(const void *bytes, size_t size, thorp_error *error)
{
    // XML allows nothing before its declaration, but pasted text often starts with a blank line.
    const char *text = bytes;
    size_t blanks = 0;
    while (blanks < size && SDL_isspace((unsigned char)text[blanks])) {
        blanks++;
    }
    blanks = size - blanks > 2 && memcmp(text + blanks, "<?", 2) == 0 ? blanks : 0;
    // Markup is ASCII, so Latin-1 serves for a file in any older encoding.
    drawing *d = parse_as("UTF-8", text + blanks, size - blanks, error);
    return d ? d : parse_as("ISO-8859-1", text + blanks, size - blanks, error);
}

void drawing_destroy(drawing *d)
{
    if (d) {
        for (int i = 0; i < d->element_count; i++) {
            free(d->elements[i].attributes);
        }
        free(d->text);
        free(d->root);
        free(d->elements);
        free(d);
    }
}
