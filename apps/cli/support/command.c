// Starts a command with its arguments, or prints its help.
#include "support/command.h"

#include <ctype.h>
#include <stdlib.h>

void command_print_help(const command *c)
{
    printf("Usage: thorp %s%s%s [OPTIONS]\n\n%c%s.\n", c->name, c->operands[0] ? " " : "",
           c->operands, toupper((unsigned char)c->summary[0]), c->summary + 1);
    printf("%s%s\nOptions:\n", c->details ? "\n" : "", c->details ? c->details : "");
    options_print(c->options);
    printf("\nExamples:\n%s", c->examples);
}

static int run_with(const command *c, const arguments *given)
{
    if (given->operand_count < c->least_operands) {
        return complain("an argument is missing; usage: thorp %s %s", c->name, c->operands);
    }
    if (given->operand_count > c->most_operands) {
        return complain("unexpected argument \"%s\"; usage: thorp %s%s%s [OPTIONS]",
                        given->operands[c->most_operands], c->name, c->operands[0] ? " " : "",
                        c->operands);
    }
    return c->run(given);
}

int command_start(const command *c, int count, char **words)
{
    if (asks_for_help(count, words)) {
        command_print_help(c);
        return STATUS_OK;
    }
    arguments given;
    char *name = format_string("thorp %s", c->name);
    int status = arguments_read(&given, name, c->options, count, words) ? run_with(c, &given)
                                                                        : STATUS_BAD_INPUT;
    arguments_free(&given);
    free(name);
    return status;
}
