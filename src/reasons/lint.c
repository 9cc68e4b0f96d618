// Checks the translations of reasons. It only warns, since a pack may serve a later version too.
#include "reasons/telling.h"

#include <string.h>

static bool has_blank(reason_code code, const char *blank)
{
    bool found = blank_is(blank, "he") || blank_is(blank, "his") || blank_is(blank, "s");
    const reason_argument *a;
    for (int32_t i = 0; !found && (a = reason_argument_at(code, i)) != NULL; i++) {
        found = blank_is(blank, a->name);
    }
    return found;
}

static void check_blanks(reader *r, reason_code code, const json *translation)
{
    char buffer[128];
    text known = text_in(buffer, sizeof buffer);
    const reason_argument *a;
    for (int32_t i = 0; (a = reason_argument_at(code, i)) != NULL; i++) {
        text_format(&known, "{%s}, ", a->name);
    }
    for (const char *open = translation->text; (open = strchr(open, '{')) != NULL; open++) {
        int length = (int)strcspn(open + 1, "{}") + 1;
        bool is_closed = open[length] == '}';
        if (!is_closed || !has_blank(code, open + 1)) {
            diagnostics_warning(r->report, translation, "unknown-name",
                                "\"%.*s\" is no blank of this reason, which has %s{he} and {his}",
                                length + is_closed, open, text_string(&known));
        }
    }
}

static void report_code(reader *r, const json *translation, const char *wrong)
{
    char codes[WHY_COUNT][REASON_CODE_SIZE];
    suggestion nearest = {.wrong = wrong};
    for (reason_code code = WHY_SEVERAL; code < WHY_COUNT; code++) {
        suggestion_offer(&nearest, reason_spell(code, codes[code]));
    }
    json place = json_key_place(translation);
    diagnostics_warning(r->report, &place, "unknown-name",
                        "there is no reason \"%s\" to translate; %s%s%s", wrong,
                        nearest.best ? "did you mean \"" : "thorp reasons lists them", nearest.best,
                        nearest.best ? "\"?" : "");
}

static void check_language(reader *r, const json *table)
{
    for (int32_t i = 0; i < table->count && !diagnostics_full(r->report, false); i++) {
        const json *translation = &table->items[i];
        if (!json_is(translation, THORP_JSON_STRING) ||
            strncmp(translation->key, REASON_KEY_PREFIX, strlen(REASON_KEY_PREFIX)) != 0) {
            continue;
        }
        const char *spelling = translation->key + strlen(REASON_KEY_PREFIX);
        reason_code code = reason_code_spelt(spelling);
        if (code == WHY_NONE) {
            report_code(r, translation, spelling);
        } else {
            check_blanks(r, code, translation);
        }
    }
}

void reasons_lint(reader *r)
{
    const json *languages;
    for (int32_t i = 0; (languages = rules_translations_at(r->rules, i)) != NULL; i++) {
        for (int32_t n = 0; n < languages->count; n++) {
            const json *table = &languages->items[n];
            if (json_is(table, THORP_JSON_OBJECT) && !key_is_foreign(table->key)) {
                check_language(r, table);
            }
        }
    }
}
