// `thorp dump`: prints a save as JSON.
#include "input/load.h"
#include "support/command.h"

static int dump_save(const arguments *given)
{
    const char *path = given->operands[0];
    thorp_bytes save = {0};
    thorp_bytes json = {0};
    thorp_error error;
    int status = read_save(path, &save);
    if (status == STATUS_OK && thorp_save_dump(NULL, save.data, save.size, &json, &error)) {
        status = complain("cannot dump \"%s\": %s", path, error.message);
    }
    if (status == STATUS_OK) {
        puts(json.data);
    }
    thorp_bytes_free(&json);
    thorp_bytes_free(&save);
    return status;
}

const command dump_command = {
    .name = "dump",
    .summary = "print a save as JSON",
    .operands = "SAVE",
    .least_operands = 1,
    .most_operands = 1,
    .options = (const option[]){{NULL, NULL, NULL}},
    .details = "Each entity has a line of its own, and fields that are zero are left out.\n",
    .examples = "  thorp dump town.thorp | jq '.entities[] | select(.entity == \"building\")'\n",
    .run = dump_save,
};
