// A command of the `thorp` program, and the arguments that it was given.
// To add one, define a `command` in its own file, declare it below and list it in main.c.
#ifndef THORP_CLI_COMMAND_H
#define THORP_CLI_COMMAND_H

#include "support/output.h"

typedef struct option {
    const char *name;  // such as "--seed"; NULL ends a list
    const char *value; // its value's name in the help, or NULL if it takes none
    const char *help;
} option;

typedef struct given_option {
    const char *name, *value;
} given_option;

typedef struct arguments {
    const char **operands;
    int operand_count;
    given_option *options;
    int option_count;
} arguments;

typedef struct command {
    const char *name;
    const char *summary;  // one line, for the list of commands
    const char *operands; // as the usage line shows them
    int least_operands, most_operands;
    const option *options;
    const char *details;  // optional paragraphs, each line ending in a newline
    const char *examples; // indented lines
    // Returns the exit status.
    int (*run)(const arguments *given);
} command;

extern const command run_command;
extern const command check_command;
extern const command new_command;
extern const command blame_command;
extern const command graph_command;
extern const command schema_command;
extern const command reasons_command;
extern const command why_command;
extern const command replay_command;
extern const command diff_command;
extern const command dump_command;
extern const command path_command;
extern const command bench_command;
extern const command sweep_command;

// Parses the words after the command's name, then prints its help or runs it.
int command_start(const command *c, int count, char **words);
void command_print_help(const command *c);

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
