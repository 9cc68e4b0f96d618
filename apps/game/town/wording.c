#include "town/wording.h"

#include "support/words.h"
#include "town/content.h"

#include <SDL.h>
#include <thorp/reasons.h>

enum {
    HOURS_IN_A_DAY = 24
};

// The English for a word is a key in its turn.
const char *plain_word(const thorp_rules *rules, const char *word)
{
    const char *english = content_phrase(rules, "word", word);
    return english ? tr(english) : plain_lower(content_title(rules, "word", word));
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

const char *plain_listed(const char *list, const char *next)
{
    return *list ? trf("%s, %s", list, next) : next;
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

const char *plain_reason(const thorp_world *world, const thorp_entity *about,
                         const thorp_json *because)
{
    thorp_telling_def def;
    thorp_telling_def_init(&def, sizeof def);
    def.language = words_language();
    def.texts = words_source();
    if (about && about->name) {
        def.about = about->female ? THORP_ABOUT_HER : THORP_ABOUT_HIM;
    }
    thorp_bytes said;
    const char *kept = thorp_reason_say(world, because, &def, &said, NULL) == THORP_OK
                           ? words("%s", said.data)
                           : "";
    thorp_bytes_free(&said);
    return kept;
}

const char *plain_refusal(const thorp_world *world, const char *command)
{
    thorp_bytes answer;
    thorp_json *refusal = NULL;
    if (thorp_world_explain_command(world, command, &answer, NULL) == THORP_OK) {
        thorp_json_take(&answer, &refusal, NULL);
    }
    const thorp_json *because = thorp_json_get(refusal, "because");
    const char *said = because ? plain_reason(world, NULL, because) : NULL;
    thorp_json_destroy(refusal);
    return said;
}

bool reason_has(const thorp_json *because, const char *code)
{
    bool has = same_text(member_text(because, "code"), code);
    for (int i = 0; !has && i < thorp_json_count(because); i++) {
        has = reason_has(thorp_json_at(because, i), code);
    }
    return has;
}
