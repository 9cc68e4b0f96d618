// fnmatch's patterns, which Windows lacks: *, ?, [sets] with ranges and !, and the backslash.
#include "files/system.h"

#include <string.h>

// What follows the set that starts at `set`, just after its bracket, if `c` is in it; else NULL.
static const char *match_set(const char *set, const char *end, unsigned char c)
{
    bool negated = *set == '!';
    bool found = false;
    for (const char *at = set + negated; at < end; at++) {
        unsigned char first = (unsigned char)*at;
        at += at[1] == '-' && at + 2 < end ? 2 : 0;
        found |= c >= first && c <= (unsigned char)*at;
    }
    return found != negated ? end + 1 : NULL;
}

// What follows the pattern's first element if that matches `c`; else NULL.
static const char *match_one(const char *pattern, char c)
{
    if (*pattern == '[') {
        const char *first = pattern + 1 + (pattern[1] == '!');
        const char *end = *first ? strchr(first + 1, ']') : NULL;
        if (end) {
            return match_set(pattern + 1, end, (unsigned char)c);
        }
    }
    if (*pattern == '?') {
        return pattern + 1;
    }
    pattern += *pattern == '\\';
    return *pattern == c ? pattern + 1 : NULL;
}

bool system_text_matches(const char *pattern, const char *text)
{
    const char *after_star = NULL;
    const char *swallowed = NULL;
    while (*text) {
        const char *next = *pattern == '*' ? NULL : match_one(pattern, *text);
        if (*pattern == '*') {
            after_star = ++pattern;
            swallowed = text;
        } else if (next) {
            pattern = next;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++swallowed;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}
