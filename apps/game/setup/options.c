// The command line of thorp-game.
#include "setup/options.h"

#include "common/system.h"
#include "common/threads.h"

#include <string.h>
#include <thorp/files.h>

static const option known[] = {
    {"--seed", "N", "start a town on this map"},
    {"--load", "SAVE", "go on with a save, under its own content unless mods are given"},
    {"--replay", "FILE", "watch a recording"},
    {"--join", "INVITATION", "join a town that somebody hosts"},
    {"--mod", "PATH", "add a mod's folder or file; may be given more than once"},
    {"--size", "WIDTHxHEIGHT", "the window's size"},
    THREADS_OPTION,
    {"--frames", "N", "draw N frames of a sixtieth of a second each, and stop"},
    {"--screenshot", "FILE.png", "write the last of those frames"},
    {"--version", NULL, "print the version"},
    {0},
};

static void print_help(void)
{
    printf("Usage: thorp-game [SCENARIO] [OPTION]...\n\n"
           "Builds a town in a window. With no scenario, seed, save, recording or invitation it "
           "opens\n"
           "the main menu. Saves, recordings, mods, settings and the log are kept in thorp/ in\n"
           "%s. With --frames or --screenshot it needs no\n"
           "display, and neither reads nor writes those files. Given an nxm:// link, it offers to\n"
           "install that mod.\n\nOptions:\n",
           ON_WINDOWS ? "%LOCALAPPDATA%" : "$XDG_DATA_HOME, or else in ~/.local/share");
    options_print(known);
    fputs("\nExamples:\n"
          "  thorp-game --seed 7 --mod my-mod\n"
          "  thorp-game --load town.thorp --frames 60 --screenshot town.png\n\n"
          "Exit status: 0 success; 1 a digest differed; 2 bad usage, bad input, no display, or a "
          "town\n"
          "that could not go on or be saved.\n",
          stdout);
}

static int read_size(options *o, const char *size)
{
    uint64_t width = 0, height = 0;
    const char *rest = read_unsigned(size, &width);
    rest = rest && *rest == 'x' ? read_unsigned(rest + 1, &height) : NULL;
    if (!rest || *rest || width < 640 || width > 8192 || height < 360 || height > 8192) {
        return complain("--size needs a size from 640x360 to 8192x8192, not \"%s\"", size);
    }
    o->width = (int)width;
    o->height = (int)height;
    return STATUS_OK;
}

static int check_together(const options *o)
{
    if ((o->load != NULL) + (o->replay != NULL) + (o->join != NULL) + (o->seed != NULL) > 1 ||
        (o->scenario && (o->replay || o->join))) {
        return complain("give only one of a scenario or --seed, --load, --replay and --join");
    }
    thorp_error error;
    if (o->screenshot &&
        thorp_file_check_kind(o->screenshot, "a PNG picture", "\x89PNG*", &error) != THORP_OK) {
        return complain("%s", error.message);
    }
    return STATUS_OK;
}

// A file manager passes a save or a recording bare, and a browser a link.
static int take_operands(options *o, const char *const *paths)
{
    for (; *paths; paths++) {
        const char *dot = strrchr(*paths, '.');
        const char **slot = !strncmp(*paths, "nxm://", 6)   ? &o->link
                            : dot && !strcmp(dot, ".thorp") ? &o->load
                            : dot && !strcmp(dot, ".rec")   ? &o->replay
                                                            : &o->scenario;
        if (*slot || !**paths) {
            return **paths ? complain("\"%s\" is one too many", *paths)
                           : complain("the scenario's path is empty");
        }
        *slot = *paths;
    }
    return STATUS_OK;
}

static int apply(options *o, const arguments *given)
{
    for (const option *each = known; each->name; each++) {
        int most = strcmp(each->name, "--mod") == 0 ? CONTENT_MOST_MODS - 1 : 1;
        if (option_text_at(given, each->name, most)) {
            return complain("\"%s\" is one too many", each->name);
        }
    }
    while ((o->mods[o->mod_count] = option_text_at(given, "--mod", o->mod_count)) != NULL) {
        o->mod_count++;
    }
    o->seed = option_text(given, "--seed");
    o->load = option_text(given, "--load");
    o->replay = option_text(given, "--replay");
    o->join = option_text(given, "--join");
    o->screenshot = option_text(given, "--screenshot");
    const char *size = option_text(given, "--size");
    int64_t frames = o->screenshot != NULL;
    if (take_operands(o, given->operands) != STATUS_OK ||
        !option_unsigned(given, "--seed", &(uint64_t){0}) ||
        !threads_read_option(given, &o->threads) ||
        !option_integer(given, "--frames", 1, INT32_MAX, &frames) ||
        (size && read_size(o, size) != STATUS_OK)) {
        return STATUS_BAD_INPUT;
    }
    o->frames = (int)frames;
    return check_together(o);
}

int options_read(options *o, int count, char **words)
{
    *o = (options){.program = words[0], .answered = asks_for_help(count, words)};
    if (o->answered) {
        print_help();
        return STATUS_OK;
    }
    arguments given;
    int status = arguments_read(&given, program_name, known, count, words) ? apply(o, &given)
                                                                           : STATUS_BAD_INPUT;
    o->answered = status == STATUS_OK && option_given(&given, "--version");
    if (o->answered) {
        printf("thorp-game %s\n", thorp_version());
    }
    arguments_free(&given);
    return status;
}
