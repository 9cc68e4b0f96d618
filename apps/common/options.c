#include "common/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPERAND = 1, // from getopt_long, when it is to keep the words in order
    NARROWEST_COLUMN = 20,
};

static void print_option(const option *o, int width)
{
    printf("  %s %-*s %s\n", o->name, width - (int)strlen(o->name) - 1, o->value ? o->value : "",
           o->help);
}

void options_print(const option *known)
{
    int64_t width = NARROWEST_COLUMN;
    for (const option *o = known; o && o->name; o++) {
        width = larger(width, (int64_t)(strlen(o->name) + 2 + strlen(o->value ? o->value : "")));
    }
    for (const option *o = known; o && o->name; o++) {
        print_option(o, (int)width);
    }
    print_option(&(option){"--help", NULL, "print this help"}, (int)width);
}

bool asks_for_help(int count, char **words)
{
    for (int i = 1; i < count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

// NULL after a complaint. getopt_long takes abbreviations, which a later option could break, so
// only the whole name counts.
static const option *find_option(const char *owner, const option *known, const char *word)
{
    char *name = format_string("%.*s", (int)strcspn(word, "="), word);
    nearest_name nearest = {.word = name};
    const option *o = known;
    for (; o && o->name && strcmp(o->name, name) != 0; o++) {
        nearest_name_offer(&nearest, o->name);
    }
    bool found = o && o->name;
    if (!found) {
        nearest_name_offer(&nearest, "--help");
        complain("%s has no option \"%s\"%s", owner, name,
                 nearest.best ? nearest.hint : "; --help lists them");
    }
    free(name);
    return found ? o : NULL;
}

// `code` is what getopt_long made of `word`.
static bool take_option(arguments *given, const option *o, const char *word, int code)
{
    if (code == '?') {
        complain("%s takes no value", o->name);
        return false;
    }
    const char *value = o->value && code != ':' ? optarg : "";
    if (o->value && (!value[0] || (!strchr(word, '=') && strncmp(value, "--", 2) == 0))) {
        complain("%s needs a value: %s %s", o->name, o->name, o->value);
        return false;
    }
    given->options[given->option_count++] = (given_option){o->name, value};
    return true;
}

static struct option *getopt_table(const option *known)
{
    size_t count = 0;
    while (known && known[count].name) {
        count++;
    }
    struct option *table = allocate(count + 1, sizeof *table);
    for (size_t i = 0; i < count; i++) {
        table[i].name = known[i].name + strlen("--");
        table[i].has_arg = known[i].value ? required_argument : no_argument;
    }
    return table;
}

bool arguments_read(arguments *given, const char *owner, const option *known, int count,
                    char **words)
{
    *given = (arguments){.operands = allocate((size_t)count + 1, sizeof(const char *)),
                         .options = allocate((size_t)count, sizeof(given_option))};
    struct option *table = getopt_table(known);
    bool valid = true;
    optind = opterr = 0;
    for (int at = 1, code; valid && (code = getopt_long(count, words, "-:", table, NULL)) != -1;
         at = optind) {
        if (code == OPERAND) {
            given->operands[given->operand_count++] = optarg;
        } else {
            const option *o = find_option(owner, known, words[at]);
            valid = o && take_option(given, o, words[at], code);
        }
    }
    while (valid && optind < count) { // what follows "--"
        given->operands[given->operand_count++] = words[optind++];
    }
    free(table);
    return valid;
}

void arguments_free(arguments *given)
{
    free(given->operands);
    free(given->options);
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
