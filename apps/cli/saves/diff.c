// `thorp diff`: names the entities and fields in which two saves differ.
#include "input/load.h"
#include "support/command.h"

#include <inttypes.h>
#include <string.h>

enum {
    DEFAULT_LINES = 100
};

// The last line, if it is beyond `most`, only shows that there are more.
static int print_differences(const char *lines, int64_t most)
{
    int64_t count = 0;
    for (const char *end; (end = strchr(lines, '\n')) != NULL; lines = end + 1) {
        if (++count > most) {
            print_line(stderr, "thorp: there are more than %" PRId64 " differences; raise --limit",
                       most);
        } else {
            print_line(stdout, "%.*s", (int)(end - lines), lines);
        }
    }
    return count ? STATUS_FAILED : STATUS_OK;
}

static int diff_saves(const arguments *given)
{
    int64_t most = DEFAULT_LINES;
    if (!option_integer(given, "--limit", 1, INT32_MAX - 1, &most)) {
        return STATUS_BAD_INPUT;
    }
    thorp_bytes first = {0};
    thorp_bytes second = {0};
    thorp_bytes lines = {0};
    int status = read_save(given->operands[0], &first);
    status = status == STATUS_OK ? read_save(given->operands[1], &second) : status;
    if (status == STATUS_OK) {
        thorp_error error;
        thorp_result result = thorp_save_diff(NULL, first.data, first.size, second.data,
                                              second.size, (int32_t)most + 1, &lines, &error);
        status =
            result == THORP_OK ? print_differences(lines.data, most) : print_error(stderr, &error);
    }
    thorp_bytes_free(&first);
    thorp_bytes_free(&second);
    thorp_bytes_free(&lines);
    return status;
}

static const option options[] = {
    {"--limit", "N", "print at most N differences (default: 100)"},
    {NULL, NULL, NULL},
};

const command diff_command = {
    .name = "diff",
    .summary = "name the fields in which two saves differ",
    .operands = "SAVE SAVE",
    .least_operands = 2,
    .most_operands = 2,
    .options = options,
    .details = "Each line reads ENTITY: TABLE.FIELD: FIRST != SECOND. Equal saves print nothing\n"
               "and give exit status 0; different ones give 1.\n",
    .examples = "  thorp diff mine.thorp yours.thorp\n",
    .run = diff_saves,
};
