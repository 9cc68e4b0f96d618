// Display text by language. It is no part of the merged content, so players with different
// languages have the same digests.
#include "rules/draft.h"

#include <string.h>

enum {
    LONGEST_KEY = 512
};

static const char *const usual_language = "en";

void draft_add_translations(rules *r, const json *languages)
{
    reader in = rules_reader(r);
    if (reader_expect(&in, languages, THORP_JSON_OBJECT, languages->key,
                      "an object of languages, such as {\"de\": {...}}")) {
        (void)VECTOR_PUSH(&r->heap, &r->draft->translations, languages);
    }
}

// "pt_BR" and "pt-br" are one language. False if the key is too long.
static bool spell_key(char buffer[LONGEST_KEY], const char *language, size_t length,
                      const char *section_name, const char *name)
{
    text key_text = text_in(buffer, LONGEST_KEY);
    for (size_t i = 0; i < length && language[i]; i++) {
        char letter = language[i];
        text_format(&key_text, "%c",
                    letter == '_'                    ? '-'
                    : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a'
                                                     : letter);
    }
    text_format(&key_text, "\n%s\n%s", section_name, name);
    return !key_text.cut;
}

// An empty text is one that nobody has translated yet.
static void store(reader *in, rules *r, const char *language, const char *section_name,
                  const char *name, const json *value)
{
    char buffer[LONGEST_KEY];
    if (json_absent(value) ||
        !reader_expect(in, value, THORP_JSON_STRING, value->key, "text in double quotes") ||
        !*value->text) {
        return;
    }
    if (!spell_key(buffer, language, strlen(language), section_name, name)) {
        diagnostics_error(&r->report, value, "too-large", "the key of this text is too long");
        return;
    }
    const char *kept = arena_copy(&r->arena, buffer, strlen(buffer));
    int32_t *number = kept ? name_table_slot(&r->draft->text_numbers, &r->arena, kept) : NULL;
    if (number && VECTOR_PUSH(&r->heap, &r->draft->texts, value->text)) {
        *number = r->draft->texts.count;
    }
}

static void read_section_texts(reader *in, rules *r, const char *language, const json *names)
{
    json place = json_key_place(names);
    const section_index *index = draft_section(r, names->key, &place);
    for (int32_t i = 0; index && i < names->count; i++) {
        const json *value = &names->items[i];
        const entry *found = draft_find(index, value->key);
        place = json_key_place(value);
        if (found) {
            store(in, r, language, index->section->name, found->name, value);
        } else if (!key_is_foreign(value->key)) {
            diagnostics_warning(&r->report, &place, "unknown-name",
                                "there is no %s \"%s\" to translate", index->section->noun,
                                value->key);
        }
    }
}

static void read_language(reader *in, rules *r, const json *table)
{
    if (key_is_foreign(table->key) ||
        !reader_expect(in, table, THORP_JSON_OBJECT, table->key, "an object of keys and texts")) {
        return;
    }
    for (int32_t i = 0; i < table->count; i++) {
        const json *member = &table->items[i];
        if (key_is_foreign(member->key)) {
            continue;
        }
        if (member->type == THORP_JSON_OBJECT) {
            read_section_texts(in, r, table->key, member);
        } else {
            store(in, r, table->key, "", member->key, member);
        }
    }
}

void draft_read_translations(rules *r)
{
    reader in = rules_reader(r);
    for (int32_t i = 0; i < r->draft->translations.count; i++) {
        const json *languages = r->draft->translations.items[i];
        for (int32_t n = 0; n < languages->count; n++) {
            read_language(&in, r, &languages->items[n]);
        }
    }
}

const json *rules_translations_at(const rules *r, int32_t index)
{
    return index < r->draft->translations.count ? r->draft->translations.items[index] : NULL;
}

static const char *text_under(const rules *r, const char *language, size_t length,
                              const char *section_name, const char *name)
{
    char buffer[LONGEST_KEY];
    int32_t number = name && spell_key(buffer, language, length, section_name, name)
                         ? name_table_get(&r->draft->text_numbers, buffer)
                         : 0;
    return number ? r->draft->texts.items[number - 1] : NULL;
}

// Tries "pt-BR", then "pt".
static const char *text_in_language(const rules *r, const char *language, const char *section_name,
                                    const char *name, const char *other_key)
{
    for (size_t length = strlen(language); length > 0; length--) {
        if (language[length] && !strchr("-_.", language[length])) {
            continue;
        }
        const char *found = text_under(r, language, length, section_name, name);
        found = found ? found : text_under(r, language, length, "", other_key);
        if (found) {
            return found;
        }
    }
    return NULL;
}

const char *rules_own_text(const rules *r, const char *language, const char *name)
{
    return text_in_language(r, language, "", name, NULL);
}

const char *rules_text(const rules *r, const char *language, const section *s, const char *name)
{
    int32_t index = s ? rules_find(r, s, name) : 0;
    if (s && !index) {
        return NULL;
    }
    const json *source = s ? rules_data(r, s)->sources[index] : NULL;
    const char *other_key = thorp_json_text(thorp_json_get(source, "i18nDescription"));
    const char *section_name = s ? s->name : "";
    const char *own_name = s ? rules_name(r, s, index) : name;
    const char *found = text_in_language(r, language, section_name, own_name, other_key);
    found = found ? found : text_in_language(r, usual_language, section_name, own_name, other_key);
    return found || !s ? found : own_name;
}
