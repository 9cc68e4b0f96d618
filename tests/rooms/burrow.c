#include "rooms/burrow.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char manifest[] = "{\"name\": \"burrow\", \"version\": \"1.0\"}";

static const char content[] =
    "{\"needs\": [{\"name\": \"HUNGER\", \"per_hour\": -40}],"
    " \"items\": [{\"name\": \"cheese\", \"effects\": {\"HUNGER\": 30}}],"
    " \"kinds\": [{\"name\": \"mouse\", \"needs\": [\"HUNGER\"]}],"
    " \"goals\": [{\"name\": \"Nibble\","
    "   \"selectors\": [{\"priority\": \"NEED_NORMAL\", \"conditions\":"
    "     [{\"need\": \"HUNGER\", \"operator\": \"LESS_THAN\", \"value\": 50}]}],"
    "   \"steps\": [{\"do\": \"find_goods\", \"goods\": \"cheese\"}, \"go\", \"consume\"]}],"
    " \"guests\": {\"allowed_commands\": [\"note\", \"move\"], \"withheld_keys\": \"host_value\","
    "   \"allowed_chunks\": [\"graffiti\"]}}";

static const char scenario[] =
    "{\"map\": {\"size\": [16, 16]},"
    " \"creatures\": [{\"id\": \"pip\", \"at\": [1, 1], \"needs\": {\"HUNGER\": 40}},"
    "   {\"id\": \"dot\", \"at\": [3, 14], \"needs\": {\"HUNGER\": 60}}],"
    " \"commands\": [{\"do\": \"add_stock\", \"at\": [12, 9], \"stock\": {\"cheese\": 3000}}]}";

typedef struct note {
    uint32_t giver, number;
} note;

burrow_notes burrow_read_notes(const thorp_world *world)
{
    burrow_notes notes = {0};
    size_t size = 0;
    const void *bytes = thorp_world_chunk(world, "notes", &size);
    if (bytes && size == sizeof notes) {
        memcpy(&notes, bytes, size);
    }
    return notes;
}

static void take_note(thorp_world *world, const thorp_command_call *call)
{
    note given = {0};
    memcpy(&given, call->payload, call->payload_size == sizeof given ? sizeof given : 0);
    burrow_notes notes = burrow_read_notes(world);
    uint32_t *last = &notes.last[given.giver % BURROW_GIVERS];
    notes.out_of_order += given.number != *last + 1;
    *last = given.number;
    (void)thorp_world_set_chunk(world, "notes", &notes, sizeof notes, NULL);
}

thorp_result burrow_note(thorp_session *session, uint8_t giver, uint32_t number)
{
    char command[64];
    (void)thorp_command_write("note", &(note){giver, number}, sizeof(note), command,
                              sizeof command);
    return thorp_session_give(session, command, NULL, NULL);
}

static thorp_result begin_rules(thorp_rules **out, thorp_error *error)
{
    thorp_command_def def;
    thorp_command_def_init(&def, sizeof def);
    def.name = "note";
    def.run = take_note;
    thorp_result result = thorp_rules_create(NULL, out, error);
    return result == THORP_OK ? thorp_rules_add_command(*out, &def, error) : result;
}

static void give_up(const thorp_error *error)
{
    (void)fprintf(stderr, "The burrow cannot be made: %s\n", error->message);
    abort();
}

thorp_rules *burrow_rules(const char *mod_name, const char *mod)
{
    thorp_error error;
    thorp_rules *rules;
    if (begin_rules(&rules, &error) || thorp_rules_begin_mod(rules, "folder", &error) ||
        thorp_rules_add_file(rules, "mod.json", manifest, strlen(manifest), &error) ||
        thorp_rules_add_file(rules, "burrow.json", content, strlen(content), &error) ||
        (mod && (thorp_rules_begin_mod(rules, mod_name, &error) ||
                 thorp_rules_add_file(rules, "mod.json", mod, strlen(mod), &error))) ||
        thorp_rules_finish(rules, &error)) {
        give_up(&error);
    }
    return rules;
}

thorp_world *burrow_world(const thorp_rules *rules)
{
    thorp_error error;
    thorp_world *world;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    def.scenario = scenario;
    def.scenario_size = strlen(scenario);
    if (thorp_world_create(&def, &world, &error)) {
        give_up(&error);
    }
    return world;
}

static thorp_result make_rules(void *context, const void *save, size_t size, thorp_rules **out,
                               thorp_error *error)
{
    (void)context;
    if (begin_rules(out, error) || thorp_rules_add_save(*out, save, size, error) ||
        thorp_rules_finish(*out, error)) {
        thorp_rules_destroy(*out);
        return error->code;
    }
    return THORP_OK;
}

thorp_rules_maker burrow_maker(void)
{
    return (thorp_rules_maker){.make = make_rules};
}
