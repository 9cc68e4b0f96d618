// A command of the `thorp` program, and the arguments that it was given.
// To add one, define a `command` in its own file, declare it below and list it in main.c.
#ifndef THORP_CLI_COMMAND_H
#define THORP_CLI_COMMAND_H

#include "common/options.h"
#include "support/output.h"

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
extern const command mod_command;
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

// Prints its help or runs it. The first word is its name.
int command_start(const command *c, int count, char **words);
void command_print_help(const command *c);

#endif
