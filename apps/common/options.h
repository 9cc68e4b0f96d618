// A command line, read against a table of options.
#ifndef THORP_COMMON_OPTIONS_H
#define THORP_COMMON_OPTIONS_H

#include "common/messages.h"

// getopt.h has the tag `option`.
typedef struct known_option {
    const char *name;  // such as "--seed"; NULL ends a list
    const char *value; // its value's name in the help, or NULL if it takes none
    const char *help;
} option;

typedef struct given_option {
    const char *name, *value;
} given_option;

typedef struct arguments {
    const char **operands; // ending in NULL
    int operand_count;
    given_option *options;
    int option_count;
} arguments;

// These pass over the first word, which names the program or the command.
bool asks_for_help(int count, char **words);
// False after a complaint. Free it either way. `owner` is for messages, and `known` may be NULL.
bool arguments_read(arguments *given, const char *owner, const option *known, int count,
                    char **words);
void arguments_free(arguments *given);
// The lines of a help text for these options, and for --help.
void options_print(const option *known);

bool option_given(const arguments *given, const char *name);
// The last value given, or NULL.
const char *option_text(const arguments *given, const char *name);
// The values of a repeated option, counted from 0; NULL past the last.
const char *option_text_at(const arguments *given, const char *name, int index);
// These leave *out alone if the option is absent. False after a complaint.
bool option_integer(const arguments *given, const char *name, int64_t least, int64_t most,
                    int64_t *out);
bool option_unsigned(const arguments *given, const char *name, uint64_t *out);

// Reads the digits that `text` starts with and returns what follows them; NULL if there are none or
// too many.
const char *read_unsigned(const char *text, uint64_t *out);

#endif
