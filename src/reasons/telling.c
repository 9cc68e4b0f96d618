#include "reasons/telling.h"

#include "base/integer.h"
#include "base/json_writer.h"

#include <string.h>

enum {
    MOST_BLANKS = 100000, // a translation that repeats nested reasons could multiply without end
    LONGEST_KEY = 160,
    MINUTES_IN_AN_HOUR = 60,
    HOURS_IN_A_DAY = 24,
};

// A reason that is being said. Without `because`, its blanks stay blanks.
typedef struct clause {
    telling *t;
    reason_code code;
    const json *because;
    const char *fillers; // for numbered blanks: each follows a "|"
} clause;

static const char *translated(const telling *t, const char *english)
{
    const char *found = t->language ? rules_text(t->texts, t->language, NULL, english) : NULL;
    return found ? found : english;
}

// `form` holds one conversion, such as %s, which is replaced as text since mods translate it.
static void add_within(const telling *t, const char *form, const char *part, text *out)
{
    const char *own = translated(t, form);
    const char *mark = strchr(own, '%');
    if (!mark || mark[1] != strchr(form, '%')[1]) {
        own = form;
        mark = strchr(form, '%');
    }
    text_format(out, "%.*s%s%s", (int)(mark - own), own, part, mark + 2);
}

static void capitalise(text *out, size_t at)
{
    if (at < out->length && out->data[at] >= 'a' && out->data[at] <= 'z') {
        out->data[at] = (char)(out->data[at] - 'a' + 'A');
    }
}

// A translator, or a host in its own words, may have ended it already.
static void end_sentence(text *out)
{
    // The last four are an ellipsis, and the stops of Chinese and Japanese.
    static const char *const stops[] = {
        ".", "!", "?", "\xe2\x80\xa6", "\xe3\x80\x82", "\xef\xbc\x81", "\xef\xbc\x9f", NULL};
    for (const char *const *stop = stops; *stop; stop++) {
        size_t length = strlen(*stop);
        if (out->length >= length && !strcmp(out->data + out->length - length, *stop)) {
            return;
        }
    }
    text_add(out, ".");
}

// Adds `display`, or else "warm_coat" as "warm coat". German nouns keep their capitals.
static void add_noun(const telling *t, const char *display, const char *name, text *out)
{
    size_t start = out->length;
    bool shouts = !display && !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
    text_add(out, display ? display : name);
    for (size_t at = start; at < out->length; at++) {
        char *letter = &out->data[at];
        if (*letter >= 'A' && *letter <= 'Z' && (shouts || at == start)) {
            *letter = (char)(*letter - 'A' + 'a');
        } else if (*letter == '_' && !display) {
            *letter = ' ';
        }
    }
    if (strspn(t->language, "dD") == 1 && strspn(t->language + 1, "eE") == 1) {
        capitalise(out, start);
    }
}

// A death may name what a mod has renamed or removed since.
static void add_name(const telling *t, const char *section_name, const char *name, text *out)
{
    const char *display = NULL;
    for (int32_t i = 0; i < 2 && !display; i++) {
        const rules *r = i ? t->texts : t->rules;
        const section *s = rules_section_named(r, section_name);
        int32_t index = s ? rules_find_renamed(r, s, name) : 0;
        name = index ? rules_name(r, s, index) : name;
        display = index ? rules_text(r, t->language, s, name) : NULL;
        display = display && strcmp(display, name) != 0 ? display : NULL;
    }
    add_noun(t, display, name, out);
}

// The English for a word is a key in its turn.
static void add_word(const telling *t, const char *word, text *out)
{
    char buffer[LONGEST_KEY];
    text spelling = text_in(buffer, sizeof buffer);
    text_format(&spelling, "word.%s", word);
    const char *found = t->language ? rules_text(t->texts, t->language, NULL, buffer) : word;
    if (found) {
        text_add(out, translated(t, found));
    } else {
        add_noun(t, NULL, word, out);
    }
}

static void add_grouped(int64_t number, text *out)
{
    if (number > -1000 && number < 1000) {
        text_decimal(out, number, 1);
        return;
    }
    int rest = (int)(number < 0 ? -(number % 1000) : number % 1000);
    add_grouped(number / 1000, out);
    text_format(out, ",%d%d%d", rest / 100, rest / 10 % 10, rest % 10);
}

static void add_duration(const telling *t, int64_t ticks, text *out)
{
    ticks = clamp_i32(ticks, 0, INT32_MAX);
    if (!t->language) {
        int64_t hundredths = divide_up(ticks * 100, t->rules->ticks_per_hour);
        text_decimal(out, hundredths, 100);
        text_add(out, hundredths == 100 ? " hour" : " hours");
        return;
    }
    int64_t minutes = ticks * MINUTES_IN_AN_HOUR / t->rules->ticks_per_hour;
    int64_t hours = (minutes + MINUTES_IN_AN_HOUR / 2) / MINUTES_IN_AN_HOUR;
    int64_t days = (hours + HOURS_IN_A_DAY / 2) / HOURS_IN_A_DAY;
    bool in_minutes = minutes < MINUTES_IN_AN_HOUR * 3 / 2;
    bool in_hours = hours / HOURS_IN_A_DAY < 2;
    char buffer[24];
    text digits = text_in(buffer, sizeof buffer);
    text_decimal(&digits, in_minutes ? minutes : in_hours ? hours : days, 1);
    if (minutes <= 1) {
        text_add(out, translated(t, "a minute"));
    } else {
        add_within(t, in_minutes ? "%d minutes" : in_hours ? "%d hours" : "%d days", buffer, out);
    }
}

static void add_entity(const telling *t, thorp_id id, text *out)
{
    const char *section_name = NULL;
    const char *name = NULL;
    const char *person = t->identify(t->world, id, &section_name, &name);
    if (person || !name) {
        text_add(out, person ? person : translated(t, "someone"));
        return;
    }
    text noun = {.heap = out->heap};
    add_name(t, section_name, name, &noun);
    add_within(t, "the %s", text_string(&noun), out);
    text_free(&noun);
}

static int32_t hundredths_of(const json *because, const char *name)
{
    return clamp_i32(thorp_json_scaled(thorp_json_get(because, name), 100, 0), -INT32_MAX,
                     INT32_MAX);
}

// For a selector that a comparison holds back: how far that is from holding, and in `what` a hash
// of what it compares. Otherwise -1.
static int64_t shortfall(const json *because, uint64_t *what)
{
    const json *cause = because;
    *what = 0;
    for (; thorp_json_get(cause, "causes");
         cause = thorp_json_at(thorp_json_get(cause, "causes"), 0)) {
        *what = *what * WHY_COUNT + reason_code_of(cause); // the home's fuel is not the town's
    }
    const json *compared = thorp_json_get(cause, "what");
    if (!compared || !thorp_json_get(cause, "bound") ||
        reason_code_of(because) != WHY_AT_PRIORITY) {
        return -1;
    }
    *what ^= json_fingerprint(compared);
    int64_t value = hundredths_of(cause, "value");
    int64_t bound = hundredths_of(cause, "bound");
    return value > bound ? value - bound : bound - value;
}

// Of several bounds on one thing, only the nearest matters to a player.
static bool has_nearer_bound(const json *all, const json *because)
{
    uint64_t what = 0;
    int64_t own = shortfall(because, &what);
    for (int32_t i = 0; own > 0 && i < all->count; i++) {
        uint64_t other_what = 0;
        int64_t other = shortfall(&all->items[i], &other_what);
        if (other >= 0 && other < own && other_what == what) {
            return true;
        }
    }
    return false;
}

static void add_clause(telling *t, const json *because, text *out);

// A player gets a sentence for each cause and a line for each goal.
static void add_joined(const telling *t, const char *joint, const char *next, text *out)
{
    bool is_word = *joint >= 'a';
    bool ends_sentence = t->language && strspn(joint, "; ") > 0;
    if (ends_sentence) {
        end_sentence(out);
    }
    text_add(out, is_word ? " " : !ends_sentence ? joint : *joint == ';' ? " " : "\n");
    if (is_word) {
        add_word(t, joint, out);
        text_add(out, " ");
    }
    size_t start = out->length;
    text_add(out, next);
    if (ends_sentence) {
        capitalise(out, start);
    }
}

// A player is spared what would read the same twice.
static void add_reasons(telling *t, const json *all, const char *joint, text *out)
{
    text said = {.heap = out->heap}; // a line for each
    text_add(&said, "\n");
    for (int32_t i = 0; i < thorp_json_count(all); i++) {
        text line = {.heap = out->heap};
        text_add(&line, "\n");
        add_clause(t, &all->items[i], &line);
        text_add(&line, "\n");
        if (line.length > 2 && !(t->language && (strstr(text_string(&said), line.data) ||
                                                 has_nearer_bound(all, &all->items[i])))) {
            bool first = said.length <= 1;
            text_add(&said, line.data + 1);
            line.data[line.length - 1] = '\0';
            add_joined(t, first ? "" : joint, line.data + 1, out);
        }
        text_free(&line);
    }
    text_free(&said);
}

// A comparison keeps its decimals where whole numbers would belie it: "0, not exactly 0".
static bool needs_decimals(const json *because)
{
    const json *bound = thorp_json_get(because, "bound");
    return bound && (hundredths_of(because, "bound") % 100 != 0 ||
                     thorp_json_scaled(thorp_json_get(because, "value"), 1, 0) ==
                         thorp_json_scaled(bound, 1, 0));
}

static void add_argument(const clause *c, const reason_argument *a, text *out)
{
    telling *t = c->t;
    const json *value = thorp_json_get(c->because, a->name);
    const char *spelling = thorp_json_text(value);
    if (a->type == ARGUMENT_REASONS) {
        add_reasons(t, value, a->joint, out);
    } else if (a->type == ARGUMENT_CELL) {
        const char *floor = thorp_json_text(thorp_json_at(value, 2));
        text_format(out, "[%s, %s%s%s]", thorp_json_text(thorp_json_at(value, 0)),
                    thorp_json_text(thorp_json_at(value, 1)), floor ? ", " : "",
                    floor ? floor : "");
    } else if (a->type == ARGUMENT_TICKS) {
        add_duration(t, thorp_json_scaled(value, 1, 0), out);
    } else if (!spelling || a->type == ARGUMENT_WORD) {
        add_word(t, spelling ? spelling : "none", out);
    } else if (!t->language || a->type == ARGUMENT_TEXT ||
               (a->type == ARGUMENT_NUMBER && strchr(spelling, '.') &&
                needs_decimals(c->because))) {
        text_add(out, spelling);
    } else if (a->type == ARGUMENT_NAME) {
        add_name(t, a->section, spelling, out);
    } else if (a->type == ARGUMENT_ENTITY) {
        add_entity(t, (thorp_id)thorp_json_scaled(value, 1, 0), out);
    } else {
        add_grouped(thorp_json_scaled(value, 1, 0), out);
    }
}

static void fill(const clause *c, const char *form, size_t length, text *out);

bool blank_is(const char *blank, const char *name)
{
    size_t length = strlen(name);
    return strncmp(blank, name, length) == 0 && (blank[length] == '}' || blank[length] == ':');
}

// `blank` follows a "{". One that means nothing stays as it is written.
static void add_blank(const clause *c, const char *blank, text *out)
{
    static const char *const pronouns[][2] = {{"it", "its"}, {"he", "his"}, {"she", "her"}};
    int32_t number = *blank >= '1' && *blank <= '9' ? *blank - '0' : 0;
    const char *filler = number ? c->fillers : NULL;
    for (int32_t i = 1; filler && i < number; i++) {
        filler = strchr(filler + 1, '|');
    }
    const reason_argument *a = reason_argument_at(c->code, number ? number - 1 : 0);
    for (int32_t i = 1; a && !number && !blank_is(blank, a->name); i++) {
        a = reason_argument_at(c->code, i);
    }
    if (filler) {
        fill(&(clause){c->t, c->code, c->because, NULL}, filler + 1, strcspn(filler + 1, "|"), out);
    } else if (a && c->because) {
        add_argument(c, a, out);
    } else if (c->because && (blank_is(blank, "he") || blank_is(blank, "his"))) {
        text_add(out, translated(c->t, pronouns[c->t->about][blank_is(blank, "his")]));
    } else if (c->because && blank_is(blank, "s")) {
        text_add(out,
                 thorp_json_scaled(thorp_json_get(c->because, "amount"), 1, 0) == 1 ? "" : "s");
    } else {
        text_format(out, "{%.*s}", (int)strcspn(a ? a->name : blank, "}"), a ? a->name : blank);
    }
}

// {stage:a} has an article.
static void add_blank_with_article(const clause *c, const char *blank, text *out)
{
    text noun = {.heap = out->heap};
    add_blank(c, blank, &noun);
    if (!c->because && noun.length) {
        text_format(out, "%.*s:a}", (int)noun.length - 1, noun.data);
    } else {
        add_within(c->t, strspn(text_string(&noun), "aeiou") ? "an %s" : "a %s", text_string(&noun),
                   out);
    }
    text_free(&noun);
}

static void fill(const clause *c, const char *form, size_t length, text *out)
{
    for (const char *end = form + length; form < end && c->t->blanks++ < MOST_BLANKS;) {
        const char *open = memchr(form, '{', (size_t)(end - form));
        const char *close = open ? memchr(open, '}', (size_t)(end - open)) : NULL;
        text_append(out, form, (size_t)((close ? open : end) - form));
        if (!close) {
            return;
        }
        const char *manner = open + strcspn(open, ":}");
        bool has_article = !strncmp(manner, ":a}", 3) || !strncmp(manner, ":a ", 3);
        (has_article ? add_blank_with_article : add_blank)(c, open + 1, out);
        form = close + 1;
    }
}

// In the player's language by code and then by wording, and only then in English.
static const char *translation_of(const telling *t, reason_code code, const char *wording)
{
    char buffer[LONGEST_KEY];
    text spelling = text_in(buffer, sizeof buffer);
    text_format(&spelling, REASON_KEY_PREFIX "%s", reason_spell(code, (char[REASON_CODE_SIZE]){0}));
    const char *found = NULL;
    for (int32_t i = 0; i < 4 && !found; i++) {
        found = rules_own_text(t->texts, i < 2 ? t->language : "en", i % 2 ? wording : buffer);
    }
    return found ? found : wording;
}

static void add_plain(telling *t, reason_code code, const json *because, text *out)
{
    const reason_def *def = reason_def_of(code);
    const char *plain = def->plain ? def->plain : def->english;
    char buffer[LONGEST_KEY];
    text wording = text_in(buffer, sizeof buffer);
    text_append(&wording, plain, strcspn(plain, "|"));
    const char *form = because ? translation_of(t, code, buffer) : buffer;
    fill(&(clause){t, code, because, strchr(plain, '|')}, form, strlen(form), out);
}

static void add_clause(telling *t, const json *because, text *out)
{
    reason_code code = reason_code_of(because);
    const char *english = reason_def_of(code)->english;
    if (code == WHY_NONE) {
        text_format(out, "%s", thorp_json_text(thorp_json_get(because, "code")));
    } else if (t->language) {
        add_plain(t, code, because, out);
    } else {
        fill(&(clause){t, code, because, NULL}, english, strlen(english), out);
    }
}

void reason_tell(telling *t, const json *because, text *out)
{
    size_t start = out->length;
    add_clause(t, because, out);
    if (t->language && out->length > start) {
        capitalise(out, start);
        end_sentence(out);
    }
}

const char *reason_in_english(const rules *r, const json *because, arena *a)
{
    text said = {.heap = a->heap};
    reason_tell(&(telling){.rules = r}, because, &said);
    const char *copy = arena_copy(a, text_string(&said), said.length);
    text_free(&said);
    return copy ? copy : "";
}

void reason_write(const rules *r, const json *because, const char *name, text *out)
{
    text said = {.heap = out->heap};
    reason_tell(&(telling){.rules = r}, because, &said);
    json_write_string(out, name, text_string(&said));
    text_free(&said);
    text_format(&said, "%s_because", name);
    if (because) {
        json_write_value(out, strcmp(name, "reason") == 0 ? "because" : text_string(&said),
                         because);
    }
    text_free(&said);
}

void reasons_write(const rules *r, reasons *why, const char *name, text *out)
{
    arena scratch = {.heap = out->heap};
    reason_write(r, reasons_finish(why, &scratch), name, out);
    arena_free(&scratch);
}

void reason_write_kept(const rules *r, const char *kept, text *out)
{
    reasons why = reasons_begin(out->heap);
    reason_add_spelt(&why, kept ? kept : "");
    reasons_write(r, &why, "reason", out);
}

static void write_arguments(reason_code code, text *out)
{
    static const char *const type_words[] = {"number", "ticks", "entity", "cell",
                                             "text",   "word",  "name",   "reasons"};
    json_open_array(out, "arguments");
    const reason_argument *a;
    for (int32_t i = 0; (a = reason_argument_at(code, i)) != NULL; i++) {
        json_open_object(out, NULL);
        json_write_string(out, "name", a->name);
        json_write_string(out, "type", type_words[a->type]);
        if (a->section) {
            json_write_string(out, "section", a->section);
        }
        json_close_object(out);
    }
    json_close_array(out);
}

void reasons_write_catalogue(text *out)
{
    json_open_array(out, NULL);
    for (reason_code code = WHY_SEVERAL; code < WHY_COUNT; code++) {
        text plain = {.heap = out->heap};
        add_plain(&(telling){0}, code, NULL, &plain);
        json_open_object(out, NULL);
        json_write_string(out, "code", reason_spell(code, (char[REASON_CODE_SIZE]){0}));
        write_arguments(code, out);
        json_write_string(out, "english", reason_def_of(code)->english);
        json_write_string(out, "plain", text_string(&plain));
        json_close_object(out);
        text_free(&plain);
    }
    json_close_array(out);
}
