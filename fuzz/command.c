// Each line is a command to a working town, which runs on a little after each that it accepts.
#include "support.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_COMMANDS = 40,
    TICKS_BETWEEN = 30,
};

// False once memory has run out.
static bool give(thorp_world *town, const char *command, int32_t *accepted)
{
    uint64_t before = thorp_world_digest(town);
    thorp_result previewed = thorp_world_preview(town, command, &failure);
    thorp_result result = thorp_world_command(town, command, NULL, &failure);
    if (result == THORP_ERROR_MEMORY || previewed == THORP_ERROR_MEMORY) {
        return false;
    }
    insist(previewed == result, "a preview tells what a command will do");
    if (!succeeded(result)) {
        insist(thorp_world_digest(town) == before, "a refused command changes nothing");
        return true;
    }
    ++*accepted;
    return succeeded(thorp_world_step(town, (int64_t)(before % TICKS_BETWEEN), &failure));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    thorp_world *town;
    thorp_world_def def = def_under(stock_rules());
    insist(succeeded(thorp_world_load(&def, town_save()->data, town_save()->size, &town, &failure)),
           "the town loads");
    char *lines = calloc(size + 1, 1);
    if (!lines) {
        abort();
    }
    memcpy(lines, data, size);
    int32_t accepted = 0;
    char *line = strtok(lines, "\n");
    for (int32_t i = 0; line && i < MOST_COMMANDS && give(town, line, &accepted); i++) {
        line = strtok(NULL, "\n");
    }
    if (accepted > 0) {
        run_and_check(town, TICKS_BETWEEN);
    }
    free(lines);
    thorp_world_destroy(town);
    return 0;
}
