// Writes the seeds that depend on this build: saves and recordings of the town, and scripts for a
// room. Usage: write_seeds FOLDER
#include "party.h"
#include "save/format.h"
#include "session/wire.h"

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

static void put_deed(buffer *script, deed what, int target, int times)
{
    while (times-- > 0) {
        buffer_append(script, &(uint8_t){(uint8_t)((int)what * PARTY_TARGETS + target)}, 1);
    }
}

// An eventful game, into which `message`, with its length, is slipped early or late.
static void write_script(const char *name, int number, int target, const buffer *message)
{
    buffer script = {0};
    buffer_append(&script, &(uint8_t){(uint8_t)number}, 1);
    put_deed(&script, PASS_A_TURN, PARTY_SIZE, number % 3 ? 6 : 1);
    put_deed(&script, GIVE, PARTY_GUEST, 2);
    put_deed(&script, SLIP_MESSAGE, target, 1);
    buffer_append(&script, message->data, message->size);
    put_deed(&script, CORRUPT, number % PARTY_SIZE, 1);
    put_deed(&script, PASS_SECONDS, number % PARTY_TARGETS, 3);
    put_deed(&script, REDIAL, PARTY_GUEST, 1);
    put_deed(&script, (deed)(CRASH + number / 2 % (DEEDS - CRASH)), number % PARTY_TARGETS, 1);
    put_deed(&script, PASS_SECONDS, PARTY_SIZE, 4);
    write_seed(name, number, (const char *)script.data, script.size);
    buffer_free(&script);
}

static void put_hello(buffer *b)
{
    static const uint8_t key[WIRE_KEY_SIZE] = {9};
    wire_put_text(b, WIRE_MAGIC);
    wire_put_number(b, THORP_PROTOCOL_VERSION);
    wire_put_number(b, thorp_simulation_version());
    wire_put_text(b, "a");
    wire_put_bytes(b, key, sizeof key);
    wire_put_bytes(b, key, sizeof key);
    wire_put_text(b, "Eve");
    buffer_append(b, (const uint8_t[]){HELLO_TAKES_CONTENT, 1, 0, 0, 0, 0, 0, 1, 1}, 9);
    wire_put_text(b, "burrow");
    wire_put_text(b, "1.0");
    wire_put_number(b, 1);
    buffer_append(b, (const uint8_t[]){1, 1, 100, 0}, 4); // how far its town has come
}

// A message of each type. Small numbers and then a text will do for most.
static void write_scripts(void)
{
    for (int number = 0; number < 2 * LOG_CHECK + 2; number++) {
        int type = number / 2;
        bool for_room = type <= PLAYER_LAST_TYPE;
        buffer message = {0};
        size_t start = wire_begin(&message, (message_type)type);
        if (type == PLAYER_HELLO) {
            put_hello(&message);
        } else if (type == PLAYER_REMOVE) {
            wire_put_number(&message, PARTY_GUEST + 1);
        } else {
            buffer_append(&message, "\x40\x01\x01", for_room ? 2 : 3);
            wire_put_text(&message, "{\"do\":\"note\"}");
            wire_put_text(&message, "bytes");
        }
        wire_end(&message, start);
        if (for_room || (type >= SERVER_BYE && type <= SERVER_FINISH) || type >= LOG_COMMAND) {
            int target = type == 0 ? PARTY_SIZE : type == PLAYER_HELLO ? PARTY_HONEST : number % 2;
            write_script(for_room ? "room/script" : "player/script", number, target, &message);
        }
        buffer_free(&message);
    }
}

int main(int count, char **words)
{
    insist(count == 2, "a folder is named");
    folder = words[1];
    write_saves();
    write_scripts();
    write_recording(0, true, 0);
    write_recording(0, false, 0);
    write_recording(1, false, 150);
    return 0;
}
