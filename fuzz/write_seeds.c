// Writes the seeds that depend on this build: saves and recordings of the town.
// Usage: write_seeds FOLDER
#include "sim/save/format.h"
#include "support.h"

#include <stdio.h>
#include <string.h>

enum {
    SAVES = 12,
    TICKS_BETWEEN_SAVES = 1700,
    TICKS_BETWEEN_COMMANDS = 9,
    LONGEST_PATH = 4096,
};

static const char *folder;

static FILE *open_seed(const char *name, int number)
{
    char path[LONGEST_PATH];
    (void)snprintf(path, sizeof path, "%s/%s-%d", folder, name, number);
    FILE *file = fopen(path, "wb");
    insist(file != NULL, "a seed can be written");
    return file;
}

static void write_seed(const char *name, int number, const char *bytes, size_t size)
{
    FILE *file = open_seed(name, number);
    insist(fwrite(bytes, size, 1, file) == 1 && fclose(file) == 0, "a seed can be written");
}

static void write_saves(void)
{
    write_seed("save/whole", 0, town_save()->data, town_save()->size - SAVE_CHECKSUM_SIZE);
    thorp_world *town = town_under(stock_rules());
    insist(succeeded(thorp_world_set_chunk(town, "host", "bytes", 5, &failure)), "a chunk is set");
    for (int i = 0; i < SAVES; i++) {
        thorp_bytes save;
        insist(succeeded(thorp_world_save(town, &save, &failure)) &&
                   succeeded(thorp_world_step(town, TICKS_BETWEEN_SAVES, &failure)),
               "the town saves and runs");
        write_seed("save/state", i, save.data + state_offset(),
                   save.size - state_offset() - SAVE_CHECKSUM_SIZE);
        thorp_bytes_free(&save);
    }
    thorp_world_destroy(town);
}

static bool append(void *context, const void *bytes, size_t size)
{
    FILE *const *file = context;
    return !*file || fwrite(bytes, size, 1, *file) == 1;
}

// Without `whole`, the header and the first keyframe are left out.
static void write_recording(int number, bool whole, int32_t keyframe_interval)
{
    FILE *file = whole ? open_seed("recording/whole", number) : NULL;
    thorp_session *session = NULL;
    thorp_session_def def = {.size = sizeof def,
                             .world = town_under(stock_rules()),
                             .record = append,
                             .context = &file,
                             .digest_interval = 100,
                             .keyframe_interval = keyframe_interval};
    thorp_bytes commands = {0};
    insist(succeeded(thorp_session_create(&def, &session, &failure)) &&
               succeeded(thorp_file_read(THORP_ROOT "/fuzz/commands.txt", THORP_SAVE_MAX_SIZE,
                                         &commands, &failure)),
           "a recording starts");
    file = whole ? file : open_seed("recording/entries", number);
    for (char *line = strtok(commands.data, "\n"); line; line = strtok(NULL, "\n")) {
        (void)thorp_session_command(session, 1, line, NULL, NULL);
        (void)thorp_session_step(session, TICKS_BETWEEN_COMMANDS, NULL);
    }
    insist(succeeded(thorp_session_set_chunk(session, "host", "bytes", 5, &failure)) &&
               succeeded(thorp_session_finish(session, &failure)) && fclose(file) == 0,
           "a recording ends");
    thorp_bytes_free(&commands);
    thorp_session_destroy(session);
    thorp_world_destroy(def.world);
}

int main(int count, char **words)
{
    insist(count == 2, "a folder is named");
    folder = words[1];
    write_saves();
    write_recording(0, true, 0);
    write_recording(0, false, 0);
    write_recording(1, false, 150);
    return 0;
}
