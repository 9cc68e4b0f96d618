// Parses a command's arguments against its table of options, and prints its help.
#include "support/command.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void print_option(const option *o)
{
    char *form = format_string("%s %s", o->name, o->value ? o->value : "");
    printf("  %-20s %s\n", form, o->help);
    free(form);
}

void command_print_help(const command *c)
{
    printf("Usage: thorp %s%s%s [OPTIONS]\n\n%c%s.\n", c->name, c->operands[0] ? " " : "",
           c->operands, toupper((unsigned char)c->summary[0]), c->summary + 1);
    printf("%s%s\nOptions:\n", c->details ? "\n" : "", c->details ? c->details : "");
    for (const option *o = c->options; o && o->name; o++) {
        print_option(o);
    }
    print_option(&(option){"--help", NULL, "print this help"});
    printf("\nExamples:\n%s", c->examples);
}

// NULL after a complaint.
static const option *find_option(const command *c, const char *word)
{
    char *name = format_string("%.*s", (int)strcspn(word, "="), word);
    nearest_name nearest = {.word = name};
    const option *o = c->options;
    for (; o && o->name && strcmp(o->name, name) != 0; o++) {
        nearest_name_offer(&nearest, o->name);
    }
    bool found = o && o->name;
    if (!found) {
        nearest_name_offer(&nearest, "--help");
        complain("thorp %s has no option \"%s\"%s", c->name, name,
                 nearest.best ? nearest.hint : "; --help lists them");
    }
    free(name);
    return found ? o : NULL;
}

// Returns how many words it used, or 0 after a complaint. `next` may be NULL.
static int take_option(const command *c, const char *word, const char *next, arguments *given)
{
    const option *o = find_option(c, word);
    if (!o) {
        return 0;
    }
    const char *equals = strchr(word, '=');
    if (!o->value && equals) {
        complain("%s takes no value", o->name);
        return 0;
    }
    bool takes_next = o->value && !equals && next && strncmp(next, "--", 2) != 0;
    const char *value = takes_next ? next : "";
    value = equals ? equals + 1 : value;
    if (o->value && !value[0]) {
        complain("%s needs a value: %s %s", o->name, o->name, o->value);
        return 0;
    }
    given->options[given->option_count++] = (given_option){o->name, value};
    return takes_next ? 2 : 1;
}

static int parse(const command *c, int count, char **words, arguments *given)
{
    bool only_operands = false;
    for (int i = 0, used = 1; i < count; i += used) {
        used = 1;
        if (only_operands || words[i][0] != '-' || !words[i][1]) {
            given->operands[given->operand_count++] = words[i];
        } else if (strcmp(words[i], "--") == 0) {
            only_operands = true;
        } else {
            used = take_option(c, words[i], i + 1 < count ? words[i + 1] : NULL, given);
        }
        if (used == 0) {
            return STATUS_BAD_INPUT;
        }
    }
    if (given->operand_count < c->least_operands) {
        return complain("an argument is missing; usage: thorp %s %s", c->name, c->operands);
    }
    if (given->operand_count > c->most_operands) {
        return complain("unexpected argument \"%s\"; usage: thorp %s%s%s [OPTIONS]",
                        given->operands[c->most_operands], c->name, c->operands[0] ? " " : "",
                        c->operands);
    }
    return STATUS_OK;
}

int command_start(const command *c, int count, char **words)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            command_print_help(c);
            return STATUS_OK;
        }
    }
    // The operands end with NULL, so an optional one can be read without a look at the count.
    arguments given = {.operands = allocate((size_t)count + 1, sizeof(const char *)),
                       .options = allocate((size_t)count, sizeof(given_option))};
    int status = parse(c, count, words, &given);
    if (status == STATUS_OK) {
        status = c->run(&given);
    }
    free(given.operands);
    free(given.options);
    return status;
}

const char *option_text_at(const arguments *given, const char *name, int index)
{
    for (int i = 0; i < given->option_count; i++) {
        if (strcmp(given->options[i].name, name) == 0 && index-- == 0) {
            return given->options[i].value;
        }
    }
    return NULL;
}

const char *option_text(const arguments *given, const char *name)
{
    for (int i = given->option_count - 1; i >= 0; i--) {
        if (strcmp(given->options[i].name, name) == 0) {
            return given->options[i].value;
        }
    }
    return NULL;
}

bool option_given(const arguments *given, const char *name)
{
    return option_text(given, name) != NULL;
}

const char *read_unsigned(const char *text, uint64_t *out)
{
    if (!isdigit((unsigned char)text[0])) {
        return NULL;
    }
    char *rest = NULL;
    errno = 0;
    *out = strtoull(text, &rest, 10);
    return errno == 0 ? rest : NULL;
}

static bool option_in_range(const arguments *given, const char *name, uint64_t least, uint64_t most,
                            uint64_t *out)
{
    const char *text = option_text(given, name);
    if (!text) {
        return true;
    }
    const char *rest = read_unsigned(text, out);
    if (!rest || *rest || *out < least || *out > most) {
        complain("%s needs a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"", name, least,
                 most, text);
        return false;
    }
    return true;
}

bool option_integer(const arguments *given, const char *name, int64_t least, int64_t most,
                    int64_t *out)
{
    uint64_t value = (uint64_t)*out;
    bool valid = option_in_range(given, name, (uint64_t)least, (uint64_t)most, &value);
    *out = (int64_t)value;
    return valid;
}

bool option_unsigned(const arguments *given, const char *name, uint64_t *out)
{
    return option_in_range(given, name, 0, UINT64_MAX, out);
}
