// Writing messages and JSON. Single writes are not checked: main checks standard output at the end.
#ifndef THORP_CLI_OUTPUT_H
#define THORP_CLI_OUTPUT_H

#include "common/folders.h"
#include "common/messages.h"

// Prints a failed call's message and returns the exit status that goes with it.
int print_error(FILE *out, const thorp_error *error);

typedef struct spelt_cell {
    char text[48];
} spelt_cell;

// [x, y], with the floor after them unless it is 0.
spelt_cell spell_cell(thorp_cell at, const char *comma);

void print_json_string(FILE *out, const char *string);
// Compact, on one line: printed, or as a string to free.
void print_json(FILE *out, const thorp_json *value);
char *json_as_text(const thorp_json *value);
// A value for people, as a string to free: no quotes, and `FOOD 71.5, SLEEP 20` for an object.
char *describe_json(const thorp_json *value);

// Parses JSON that the engine wrote, and frees it. NULL, with `error` filled, on failure.
thorp_json *take_json(thorp_bytes *bytes, thorp_error *error);
// The same for a query such as thorp_world_summary.
thorp_json *parse_answer(thorp_result (*query)(const thorp_world *, thorp_bytes *, thorp_error *),
                         const thorp_world *world, thorp_error *error);
// As in content, null stands for an absent key, and one value for a list of one.
const thorp_json *json_member(const thorp_json *object, const char *key);
// NULL past the last.
const thorp_json *json_element(const thorp_json *list, int32_t index);
// A member that is a number, or 0.
int64_t json_integer(const thorp_json *object, const char *key);
double json_real(const thorp_json *value);

#endif
