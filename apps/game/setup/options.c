// The command line of thorp-game.
#include "setup/options.h"

#include "support/failure.h"
#include "support/words.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <thorp/files.h>

static const char help[] =
    "Usage: thorp-game [SCENARIO] [OPTION]...\n"
    "\n"
    "Builds a town in a window. With no scenario, seed, save, recording or invitation it opens\n"
    "the main menu. Saves, recordings, mods, settings and the log are kept in thorp/ in\n"
    "$XDG_DATA_HOME, or else in ~/.local/share. With --frames or --screenshot it needs no\n"
    "display, and neither reads nor writes those files.\n"
    "\n"
    "Options:\n"
    "  --seed N               start a town on this map\n"
    "  --load SAVE            go on with a save, under its own content unless mods are given\n"
    "  --replay FILE          watch a recording\n"
    "  --join INVITATION      join a town that somebody hosts\n"
    "  --mod PATH             add a mod's folder or file; may be given more than once\n"
    "  --size WIDTHxHEIGHT    the window's size\n"
    "  --frames N             draw N frames of a sixtieth of a second each, and stop\n"
    "  --screenshot FILE.png  write the last of those frames\n"
    "  --version              print the version\n"
    "  --help                 print this\n"
    "\n"
    "Examples:\n"
    "  thorp-game --seed 7 --mod my-mod\n"
    "  thorp-game --load town.thorp --frames 60 --screenshot town.png\n"
    "\n"
    "Exit status: 0 success; 1 a digest differed; 2 bad usage, bad input, no display, or a town\n"
    "that could not go on or be saved.\n";

// Reads digits, and returns what follows them. NULL if there are none, or the number is not within.
static const char *read_number(const char *text, uint64_t least, uint64_t most, uint64_t *out)
{
    char *rest = NULL;
    errno = 0;
    *out = strtoull(text, &rest, 10);
    return *text >= '0' && *text <= '9' && errno == 0 && *out >= least && *out <= most ? rest
                                                                                       : NULL;
}

static thorp_result read_numbers(options *o, const char *frames, const char *size,
                                 thorp_error *error)
{
    uint64_t number = 0, height = 0;
    const char *rest = o->seed ? read_number(o->seed, 0, UINT64_MAX, &number) : "";
    if (!rest || *rest) {
        return failure(error, THORP_ERROR_ARGUMENT,
                       "--seed needs a whole number, 0 or more, not \"%s\"", o->seed);
    }
    rest = frames ? read_number(frames, 1, INT32_MAX, &number) : "";
    if (!rest || *rest) {
        return failure(error, THORP_ERROR_ARGUMENT,
                       "--frames needs a whole number, 1 or more, not \"%s\"", frames);
    }
    o->frames = frames ? (int)number : o->screenshot != NULL;
    if (!size) {
        return THORP_OK;
    }
    rest = read_number(size, 640, 8192, &number);
    rest = rest && *rest == 'x' ? read_number(rest + 1, 360, 8192, &height) : NULL;
    if (!rest || *rest) {
        return failure(error, THORP_ERROR_ARGUMENT,
                       "--size needs a size from 640x360 to 8192x8192, not \"%s\"", size);
    }
    o->width = (int)number;
    o->height = (int)height;
    return THORP_OK;
}

static thorp_result check_together(const options *o, thorp_error *error)
{
    if ((o->load != NULL) + (o->replay != NULL) + (o->join != NULL) + (o->seed != NULL) > 1 ||
        (o->scenario && (o->replay || o->join))) {
        return failure(error, THORP_ERROR_ARGUMENT,
                       "give only one of a scenario or --seed, --load, --replay and --join");
    }
    if (!o->screenshot) {
        return THORP_OK;
    }
    return thorp_file_check_kind(o->screenshot, "a PNG picture", "\x89PNG*", error);
}

static bool has_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, ending) == 0;
}

// A file manager passes a save or a recording bare.
static const char **slot_for_operand(options *o, const char *path)
{
    if (has_ending(path, ".thorp")) {
        return &o->load;
    }
    return has_ending(path, ".rec") ? &o->replay : &o->scenario;
}

thorp_result options_read(options *o, int count, char **arguments, thorp_error *error)
{
    const char *frames = NULL, *size = NULL;
    *o = (options){.program = arguments[0]};
    for (int i = 1; i < count; i++) {
        const char *word = arguments[i], *value = word;
        const char *name = words("%.*s", (int)strcspn(word, "="), word);
        if (!strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "--version")) {
            o->answer = word[2] == 'v' ? words("thorp-game %s\n", thorp_version()) : help;
            return THORP_OK;
        }
        const struct {
            const char *name, **slot;
        } known[] = {
            {"--seed", &o->seed},     {"--load", &o->load},
            {"--replay", &o->replay}, {"--join", &o->join},
            {"--frames", &frames},    {"--screenshot", &o->screenshot},
            {"--size", &size},        {"--mod", &o->mods[o->mod_count]},
        };
        const char **slot = word[0] == '-' ? NULL : slot_for_operand(o, word);
        for (size_t k = 0; k < sizeof known / sizeof *known && !slot; k++) {
            slot = strcmp(name, known[k].name) == 0 ? known[k].slot : NULL;
        }
        if (!slot) {
            return failure(error, THORP_ERROR_ARGUMENT, "unknown option \"%s\"; try --help", name);
        }
        if (word[0] == '-') {
            value = strchr(word, '=') ? strchr(word, '=') + 1 : ++i < count ? arguments[i] : NULL;
        }
        if (!value || !*value) {
            return failure(error, THORP_ERROR_ARGUMENT, "%s needs a value",
                           *name ? name : "the scenario");
        }
        if (*slot || o->mod_count == CONTENT_MOST_MODS - 1) {
            return failure(error, THORP_ERROR_ARGUMENT, "\"%s\" is one too many", word);
        }
        *slot = value;
        o->mod_count += slot == &o->mods[o->mod_count];
    }
    thorp_result result = read_numbers(o, frames, size, error);
    return result ? result : check_together(o, error);
}
