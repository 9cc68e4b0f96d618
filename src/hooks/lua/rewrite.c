// Sends the operators whose result or time would differ between machines to operators.c.
//
// Lua calls no metamethod for # on a plain table or for arithmetic on numbers. But ^ binds
// tightest, so `MARK^` before an operand takes exactly that operand, and calls the mark's
// metamethod:
//
//   #t   is   ""^t          a % b   is   a % true^b
//   a / b   is   a / false^b   a ^ b   is   a ^ true^b
//   {}   is   nil^{}        f{}   is   f(nil^{})       for tables.c
//
// Likewise | binds just tighter than a comparison, so that a text is paid for before it is
// compared:
//
//   a < b   is   a < true|b       a | b   is   a ~0| b
//
// The latter keeps a script's own boolean from passing for the mark. So `false|` is free to take
// the keys of a constructor, which could otherwise be chosen to collide:
//
//   {[k] = v}   is   nil^{[false|(k)] = v}
//
// No line moves.
#include "script.h"

#include <stdio.h>
#include <string.h>

typedef struct scanner {
    const char *at, *end;
} scanner;

static bool sees(const scanner *s, const char *word)
{
    return (size_t)(s->end - s->at) >= strlen(word) && !memcmp(s->at, word, strlen(word));
}

// The length of a bracket such as [==[ or ]==] that starts here, or 0.
static size_t bracket_length(const scanner *s, char side)
{
    if (s->at == s->end || *s->at != side) {
        return 0;
    }
    const char *at = s->at + 1;
    while (at < s->end && *at == '=') {
        at++;
    }
    return at < s->end && *at == side ? (size_t)(at + 1 - s->at) : 0;
}

static bool skip_long_brackets(scanner *s)
{
    size_t length = bracket_length(s, '[');
    if (length == 0) {
        return false;
    }
    for (s->at += length; s->at < s->end && bracket_length(s, ']') != length;) {
        s->at++;
    }
    s->at += s->at < s->end ? length : 0;
    return true;
}

static bool skip_comment(scanner *s)
{
    if (!sees(s, "--")) {
        return false;
    }
    s->at += 2;
    if (!skip_long_brackets(s)) {
        while (s->at < s->end && *s->at != '\n' && *s->at != '\r') {
            s->at++;
        }
    }
    return true;
}

static bool skip_string(scanner *s)
{
    char mark = *s->at;
    if (mark != '"' && mark != '\'') {
        return skip_long_brackets(s);
    }
    for (s->at++; s->at < s->end && *s->at != mark;) {
        s->at += *s->at == '\\' && s->at + 1 < s->end ? 2 : 1;
    }
    s->at += s->at < s->end;
    return true;
}

static bool skip_word(scanner *s, const char *word)
{
    bool seen = sees(s, word);
    s->at += seen ? strlen(word) : 0;
    return seen;
}

static bool skip_any_of(scanner *s, const char *characters)
{
    const char *start = s->at;
    while (s->at < s->end && *s->at && strchr(characters, *s->at)) {
        s->at++;
    }
    return s->at > start;
}

static void skip_blanks(scanner *s)
{
    do {
        skip_any_of(s, " \t\r\n\f\v");
    } while (skip_comment(s));
}

// The <const> or <close> of a variable.
static bool skip_attribute(scanner *s)
{
    scanner ahead = *s;
    if (!skip_word(&ahead, "<")) {
        return false;
    }
    skip_blanks(&ahead);
    bool named = skip_word(&ahead, "const") || skip_word(&ahead, "close");
    skip_blanks(&ahead);
    if (!named || sees(&ahead, ">>") || sees(&ahead, ">=") || !skip_word(&ahead, ">")) {
        return false;
    }
    *s = ahead;
    return true;
}

// Whether the operand that comes next is a number and nothing more, as most are.
static bool sees_lone_number(scanner s)
{
    skip_blanks(&s);
    if (!skip_any_of(&s, "0123456789")) {
        return false;
    }
    skip_any_of(&s, "0123456789.abcdefpxABCDEFPX");
    skip_blanks(&s);
    return s.at == s.end || (*s.at >= 'a' && *s.at <= 'z') || skip_any_of(&s, ",;)]}");
}

// Passes one operator or other character, and returns what stands for it; NULL if it stays.
static const char *replacement(scanner *s)
{
    static const char *const operators[][2] = {{"#", " \"\"^"},     {"%", "% true^"},
                                               {"|", " ~0|"},       {"^", "^ true^"},
                                               {"//", "// false^"}, {"/", "/ false^"}};
    static const char *const comparisons[][2] = {
        {"<=", "<= true|"}, {">=", ">= true|"}, {"<", "< true|"}, {">", "> true|"}};
    if (skip_word(s, "<<") || skip_word(s, ">>") || skip_attribute(s)) {
        return NULL;
    }
    for (size_t i = 0; i < sizeof operators / sizeof *operators; i++) {
        if (skip_word(s, operators[i][0])) {
            return operators[i][1];
        }
    }
    for (size_t i = 0; i < sizeof comparisons / sizeof *comparisons; i++) {
        if (skip_word(s, comparisons[i][0])) {
            return sees_lone_number(*s) ? NULL : comparisons[i][1];
        }
    }
    s->at++;
    return NULL;
}

static int line_at(const char *text, const char *at)
{
    int line = 1;
    for (; text < at; text++) {
        line += *text == '\n';
    }
    return line;
}

// A constructor that is open.
typedef struct constructor {
    bool is_argument;
    int keyed_fields;
    int key_brackets; // those open, from a key's own inward
} constructor;

typedef struct rewriter {
    scanner s;
    bool follows_value; // so that a constructor would be the argument of a call
    bool begins_field;
    int depth;
    constructor open[MOST_CALL_DEPTH + 1]; // Lua's parser goes no deeper
} rewriter;

static bool skip_name(rewriter *r)
{
    static const char *const before_operands[] = {"and", "elseif", "if",    "in",   "not",
                                                  "or",  "return", "until", "while"};
    const char *start = r->s.at;
    if (!skip_any_of(&r->s, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")) {
        return false;
    }
    size_t length = (size_t)(r->s.at - start);
    r->follows_value = true;
    for (size_t i = 0; i < sizeof before_operands / sizeof *before_operands; i++) {
        r->follows_value &=
            strlen(before_operands[i]) != length || memcmp(start, before_operands[i], length) != 0;
    }
    return true;
}

// Passes one token, and returns what stands for it; NULL if it stays.
static const char *rewrite_token(rewriter *r)
{
    char first = *r->s.at;
    bool began_field = r->begins_field;
    bool followed_value = r->follows_value;
    r->begins_field = first == '{' || first == ',' || first == ';';
    r->follows_value = first == ')' || first == ']' || first == '}';
    if (skip_string(&r->s)) {
        r->follows_value = true;
        return NULL;
    }
    if (skip_name(r)) {
        return NULL;
    }
    if (r->depth < MOST_CALL_DEPTH && skip_word(&r->s, "{")) {
        r->open[++r->depth] = (constructor){.is_argument = followed_value};
        return followed_value ? "(nil^{" : " nil^{";
    }
    if (r->depth > 0 && skip_word(&r->s, "}")) {
        return r->open[r->depth--].is_argument ? "})" : NULL;
    }
    constructor *inner = &r->open[r->depth];
    if (began_field && inner->key_brackets == 0 && skip_word(&r->s, "[")) {
        inner->keyed_fields++;
        inner->key_brackets = 1;
        return "[false|(";
    }
    if (inner->key_brackets == 1 && skip_word(&r->s, "]")) {
        inner->key_brackets = 0;
        return ")]";
    }
    inner->key_brackets += inner->key_brackets ? (first == '[') - (first == ']') : 0;
    return replacement(&r->s);
}

bool rewrite_source(call *c, script_code *code, const char *text, size_t size)
{
    for (rewriter r = {.s = {text, text + size}}; r.s.at < r.s.end;) {
        const char *start = r.s.at;
        skip_blanks(&r.s);
        bool is_token = r.s.at == start;
        code->has_varargs |= sees(&r.s, "...");
        const char *other = is_token ? rewrite_token(&r) : NULL;
        if (is_token && r.s.at - start > LONGEST_STRING) {
            call_fail(c, REASON_WITH("string-too-long", VALUE), LONGEST_STRING);
            place_fault(c, line_at(text, start), NULL);
            return false;
        }
        if (r.open[r.depth].keyed_fields > MOST_KEYED_FIELDS) {
            char message[LONGEST_TEXT];
            (void)snprintf(message, sizeof message,
                           "a table is written with more than %d fields of the form [key] = value; "
                           "assign the rest to it",
                           MOST_KEYED_FIELDS);
            place_fault(c, line_at(text, start), message);
            return false;
        }
        buffer_add(&code->source, other ? other : start,
                   other ? strlen(other) : (size_t)(r.s.at - start));
    }
    return true;
}
