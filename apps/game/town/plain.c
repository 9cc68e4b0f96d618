#include "town/plain.h"

#include "support/words.h"
#include "town/content.h"
#include "town/phrases.h"

#include <SDL.h>

enum {
    MOST_CAPTURES = 5,
    MOST_CLAUSES = 12,
    DEEPEST_PHRASE = 6,
    CUT_REASON = 630, // bytes: the engine may have cut a reason this long in its last clause
    HOURS_IN_A_DAY = 24,
};

typedef struct telling {
    const thorp_world *world;
    const thorp_rules *rules;
    const thorp_entity *about;
    int depth;
} telling;

static const char *const spoken_words[][2] = {
    {"FALLBACK", "last resort"}, {"LOWEST", "whim"},
    {"WANT_NORMAL", "wish"},     {"WANT_URGENT", "strong wish"},
    {"JOB_NORMAL", "duty"},      {"JOB_URGENT", "urgent duty"},
    {"NEED_NORMAL", "need"},     {"NEED_URGENT", "urgent need"},
    {"HIGHEST", "emergency"},    {"ANY", "anything"},
    {"NOURISHMENT", "meals"},    {"WORK", "work"},
    {"SLEEP", "sleep"},          {"FREE_TIME", "free time"},
    {"SCARED", "taking cover"},  {"MILITARY_DUTY", "military duty"},
};

const char *plain_word(const char *word)
{
    for (size_t i = 0; i < SDL_arraysize(spoken_words); i++) {
        if (same_text(word, spoken_words[i][0])) {
            return tr(spoken_words[i][1]);
        }
    }
    return word;
}

const char *plain_lower(const char *text)
{
    // German nouns keep their capitals.
    bool lowers = SDL_strncasecmp(words_language(), "de", 2) != 0;
    return lowers && *text >= 'A' && *text <= 'Z' ? words("%c%s", *text - 'A' + 'a', text + 1)
                                                  : text;
}

const char *plain_capital(const char *text)
{
    return *text >= 'a' && *text <= 'z' ? words("%c%s", *text - 'a' + 'A', text + 1) : text;
}

const char *plain_number(int64_t number)
{
    return number > -1000 && number < 1000
               ? words("%d", (int)number)
               : words("%s,%03d", plain_number(number / 1000), SDL_abs((int)(number % 1000)));
}

const char *plain_short_number(int64_t number)
{
    if (number < 10000) {
        return plain_number(number);
    }
    int64_t unit = number < 1000000 ? 1000 : 1000000;
    char letter = unit == 1000 ? 'k' : 'M';
    return number < 100 * unit
               ? words("%d.%d%c", (int)(number / unit), (int)(number % unit * 10 / unit), letter)
               : words("%s%c", plain_number(number / unit), letter);
}

const char *plain_duration(const thorp_world *world, int64_t ticks)
{
    thorp_town now;
    thorp_world_town(world, &now, sizeof now);
    int64_t minutes = SDL_max(ticks, 0) * 60 / SDL_max(now.ticks_per_hour, 1);
    int hours = (int)((minutes + 30) / 60);
    if (minutes < 90) {
        return minutes <= 1 ? tr("a minute") : trf("%d minutes", (int)minutes);
    }
    return hours < 2 * HOURS_IN_A_DAY
               ? trf("%d hours", hours)
               : trf("%d days", (hours + HOURS_IN_A_DAY / 2) / HOURS_IN_A_DAY);
}

// Each * takes as little as lets the next fixed part follow, and the last takes all that is left.
static bool fits(const char *pattern, const char *text, const char **captures)
{
    const char *starts[MOST_CAPTURES];
    int lengths[MOST_CAPTURES];
    int count = 0;
    for (bool open = false;; open = true) {
        const char *star = SDL_strchr(pattern, '*');
        size_t fixed = star ? (size_t)(star - pattern) : SDL_strlen(pattern) + 1;
        const char *found = text;
        while (open && *found && SDL_strncmp(found, pattern, fixed) != 0) {
            found++;
        }
        if (SDL_strncmp(found, pattern, fixed) != 0) {
            return false;
        }
        if (open) {
            starts[count] = text;
            lengths[count++] = (int)(found - text);
        }
        if (!star) {
            break;
        }
        text = found + fixed;
        pattern = star + 1;
    }
    for (int i = 0; i < MOST_CAPTURES; i++) {
        captures[i] = i < count ? words("%.*s", lengths[i], starts[i]) : "";
    }
    return true;
}

static const char *named(const telling *told, const char *section, const char *name)
{
    return plain_lower(words_for(told->rules, section, name));
}

static bool is_in_a_name(char c)
{
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
}

static const char *say_word(const telling *told, const char *word, bool alone)
{
    static const char *const sections[] = {"needs",    "items",      "buildings", "plants",
                                           "statuses", "facilities", "jobs",      "professions"};
    // An ordinary word may happen to be a name too, so in a sentence only goods are looked up.
    bool marked = alone || SDL_strchr(word, '_') || (*word >= 'A' && *word <= 'Z');
    for (size_t i = 0; i < (marked ? SDL_arraysize(sections) : 2); i++) {
        if (thorp_rules_find(told->rules, sections[i], word)) {
            return named(told, sections[i], word);
        }
    }
    const char *spoken = plain_word(word);
    return spoken == word && SDL_strchr(word, '_') ? named(told, "items", word) : spoken;
}

// Leaves out places, such as " at [3, 4]", which a player has no use for.
static const char *say_words(const telling *told, const char *text)
{
    const char *said = "";
    for (const char *c = text; *c;) {
        const char *end = c + 1;
        const char *place = SDL_strncmp(c, " at [", 5) == 0 ? SDL_strchr(c, ']') : NULL;
        while (is_in_a_name(*c) && is_in_a_name(*end)) {
            end++;
        }
        const char *part = words("%.*s", (int)(end - c), c);
        bool alone = (c == text || c[-1] == '"') && (!*end || *end == '"' || *end == ':');
        if (!place && *c != '"') {
            said = words("%s%s", said, is_in_a_name(*c) ? say_word(told, part, alone) : part);
        }
        c = place ? place + 1 : end;
    }
    return said;
}

static const char *say_entity(const telling *told, const char *number)
{
    thorp_entity who;
    if (!thorp_world_entity(told->world, SDL_strtoull(number, NULL, 10), &who, sizeof who)) {
        return tr("someone");
    }
    const char *section = thorp_id_kind(who.id) == THORP_BUILDING ? "buildings" : "kinds";
    return who.name ? who.name
                    : trf("the %s", plain_lower(words_for_index(told->rules, section, who.type)));
}

static const char *say_clause(telling told, const char *clause);

static const char *say_capture(const telling *told, const char *text, const char *how)
{
    if (same_text(how, "*")) {
        return say_clause(*told, text);
    }
    if (same_text(how, "n")) {
        return plain_number((int64_t)SDL_round(SDL_strtod(text, NULL)));
    }
    if (same_text(how, "t")) {
        thorp_town now;
        thorp_world_town(told->world, &now, sizeof now);
        return plain_duration(told->world, (int64_t)(SDL_strtod(text, NULL) * now.ticks_per_hour));
    }
    if (same_text(how, "word")) {
        return plain_word(text);
    }
    if (same_text(how, "w") || same_text(how, "id")) {
        return (*how == 'w' ? say_words : say_entity)(told, text);
    }
    if (SDL_strncmp(how, "a ", 2) == 0) {
        const char *noun = named(told, how + 2, text);
        return *noun && SDL_strchr("aeiou", *noun) ? trf("an %s", noun) : trf("a %s", noun);
    }
    return *how ? named(told, how, text) : text;
}

static const char *say_blank(const telling *told, const char *blank, const char *const *captures)
{
    const thorp_entity *who = told->about && told->about->name ? told->about : NULL;
    if (same_text(blank, "he")) {
        return tr(!who ? "it" : who->female ? "she" : "he");
    }
    if (same_text(blank, "his")) {
        return tr(!who ? "its" : who->female ? "her" : "his");
    }
    int index = *blank - '1';
    return index >= 0 && index < MOST_CAPTURES
               ? say_capture(told, captures[index], blank[1] ? blank + 2 : "")
               : "";
}

static const char *fill_blanks(const telling *told, const char *form, const char *const *captures)
{
    const char *open = SDL_strchr(form, '{');
    const char *close = open ? SDL_strchr(open, '}') : NULL;
    if (!close) {
        return form;
    }
    return words("%.*s%s%s", (int)(open - form), form,
                 say_blank(told, words("%.*s", (int)(close - open - 1), open + 1), captures),
                 fill_blanks(told, close + 1, captures));
}

static const char *say_clause(telling told, const char *clause)
{
    const char *captures[MOST_CAPTURES];
    if (fits("for *, *", clause, captures) && plain_word(captures[0]) != captures[0]) {
        clause = captures[1];
    }
    told.depth++;
    for (const phrase *p = plain_phrases; p->pattern && told.depth < DEEPEST_PHRASE; p++) {
        if (fits(p->pattern, clause, captures)) {
            return fill_blanks(&told, tr(p->said), captures);
        }
    }
    return say_words(&told, clause);
}

// Clauses end at "; ", at ". ", and at a comma before the next plant of a list.
static const char *end_of_clause(const telling *told, const char *text)
{
    for (; *text; text++) {
        if ((*text == ';' || *text == '.') && (text[1] == ' ' || !text[1])) {
            return text;
        }
        const char *colon = *text == ',' && text[1] ? SDL_strstr(text + 2, ": ") : NULL;
        if (colon && thorp_rules_find(told->rules, "plants",
                                      words("%.*s", (int)(colon - text - 2), text + 2))) {
            return text;
        }
    }
    return text;
}

// How far a comparison is from holding, with what it compares in `subject`; -1 for other clauses.
static double shortfall(const char *clause, const char **subject)
{
    const char *captures[MOST_CAPTURES];
    *subject = NULL;
    if (!fits("for *, * is *, not *", clause, captures)) {
        return -1;
    }
    const char *bound = SDL_strrchr(captures[3], ' ');
    *subject = captures[1];
    return SDL_fabs(SDL_strtod(captures[2], NULL) - SDL_strtod(bound ? bound : "", NULL));
}

const char *plain_reason(const thorp_world *world, const thorp_entity *about, const char *reason)
{
    telling told = {world, thorp_world_rules(world), about, 0};
    struct {
        const char *said, *subject, *joint;
        double shortfall;
    } kept[MOST_CLAUSES];
    int count = 0;
    for (const char *start = reason; start && *start && count < MOST_CLAUSES;) {
        const char *end = end_of_clause(&told, start);
        const char *clause = words("%.*s", (int)(end - start), start);
        start = !*end ? end : end[1] ? end + 2 : end + 1;
        if (count && !*end && end - reason >= CUT_REASON) {
            break;
        }
        kept[count].joint =
            *clause == '"' ? "\n" : " "; // a death's reason has a line for each goal
        kept[count].said = say_clause(told, clause);
        kept[count].shortfall = shortfall(clause, &kept[count].subject);
        // Of several bounds on one thing, the nearest is the one that matters.
        int same = 0;
        while (same < count && !same_text(kept[same].said, kept[count].said) &&
               !same_text(kept[same].subject, kept[count].subject)) {
            same++;
        }
        kept[same] = kept[count].shortfall < kept[same].shortfall ? kept[count] : kept[same];
        count += same == count;
    }
    const char *sentences = "";
    for (int i = 0; i < count; i++) {
        sentences =
            words("%s%s%s.", sentences, i ? kept[i].joint : "", plain_capital(kept[i].said));
    }
    return sentences;
}

const char *plain_refusal(const thorp_world *world, const char *message)
{
    const char *captures[MOST_CAPTURES];
    if (!fits("Cannot *: *.", message, captures)) {
        return message;
    }
    telling told = {world, thorp_world_rules(world), NULL, 0};
    return words("%s.", plain_capital(say_clause(told, captures[1])));
}
