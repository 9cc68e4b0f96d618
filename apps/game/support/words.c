// The interface's words in the player's language.
#include "support/words.h"

#include <SDL.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct scrap {
    struct scrap *next;
    char text[];
} scrap;

static const thorp_rules *source;
static char chosen[32] = "en";
static scrap *scraps;

void words_use(const thorp_rules *rules, const char *language)
{
    source = rules;
    if (language != chosen) {
        SDL_strlcpy(chosen, language, sizeof chosen);
    }
}

const char *words_language(void)
{
    return chosen;
}

const thorp_rules *words_source(void)
{
    return source;
}

const char *tr(const char *english)
{
    const char *text = thorp_rules_text(source, chosen, NULL, english);
    return text ? text : english;
}

static char *new_scrap(size_t length)
{
    scrap *s = malloc(sizeof *s + length + 1);
    if (!s) {
        return NULL;
    }
    s->next = scraps;
    scraps = s;
    return s->text;
}

void words_next_frame(void)
{
    while (scraps) {
        scrap *next = scraps->next;
        free(scraps);
        scraps = next;
    }
}

static const char *format_scrap(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = length < 0 ? NULL : new_scrap((size_t)length);
    if (text) {
        vsnprintf(text, (size_t)length + 1, format, arguments);
    }
    return text ? text : "";
}

const char *words(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_scrap(format, arguments);
    va_end(arguments);
    return text;
}

// A mod's text is used as a format only if it would read the very same arguments.
static bool converts_alike(const char *a, const char *b)
{
    for (;;) {
        a = strchr(a, '%');
        b = strchr(b, '%');
        if (!a || !b) {
            return !a && !b;
        }
        size_t length = 2 + strspn(a + 1, "-+ #0123456789.*lhzjt");
        if (strncmp(a, b, length) != 0 || a[length - 1] == '\0') {
            return false;
        }
        a += length;
        b += length;
    }
}

const char *trf(const char *english, ...)
{
    const char *format = tr(english);
    va_list arguments;
    va_start(arguments, english);
    const char *text = format_scrap(converts_alike(english, format) ? format : english, arguments);
    va_end(arguments);
    return text;
}

static const char *tidied(const char *name)
{
    size_t length = strlen(name);
    char *text = new_scrap(length);
    if (!text) {
        return name;
    }
    bool shouts = !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
    for (size_t i = 0; i <= length; i++) {
        int c = name[i] == '_' ? ' ' : (unsigned char)name[i];
        text[i] = (char)(c >= 0x80 ? c : i == 0 ? SDL_toupper(c) : shouts ? SDL_tolower(c) : c);
    }
    return text;
}

const char *words_for(const thorp_rules *rules, const char *section, const char *name)
{
    if (!name) {
        return "";
    }
    // A town that runs on the content of its save has no translations of its own.
    const char *text = thorp_rules_text(rules, chosen, section, name);
    if (!text || strcmp(text, name) == 0) {
        text = thorp_rules_text(source, chosen, section, name);
    }
    return text && strcmp(text, name) != 0 ? text : tidied(name);
}

const char *words_for_index(const thorp_rules *rules, const char *section, int32_t index)
{
    return words_for(rules, section, thorp_rules_name(rules, section, index));
}

const char *words_quoted(const char *text)
{
    size_t length = thorp_json_quote(text, NULL, 0);
    char *quoted = new_scrap(length);
    if (quoted) {
        thorp_json_quote(text, quoted, length + 1);
    }
    return quoted ? quoted : "\"\"";
}
