// The interface's words in the player's language. The English text is the key that mods translate,
// so it never changes once released: reword it under "en" in content/base/english.json.
#ifndef GAME_WORDS_H
#define GAME_WORDS_H

#include <thorp/rules.h>

// Translations come from `rules`, which may be NULL, until the next call.
void words_use(const thorp_rules *rules, const char *language);
const char *words_language(void);
const thorp_rules *words_source(void);

const char *tr(const char *english);

// The texts below live until words_next_frame.
// Formats without translating: for ids, numbers and commands.
const char *words(const char *format, ...) THORP_FORMAT(1);
// Translates the format first. A translation whose % conversions differ is passed over.
const char *trf(const char *english, ...) THORP_FORMAT(1);
// What to call a definition: its translation, or else "wood_house" as "Wood house". "" for NULL.
const char *words_for(const thorp_rules *rules, const char *section, const char *name);
const char *words_for_index(const thorp_rules *rules, const char *section, int32_t index);
// `text` as a JSON string, with its quotes.
const char *words_quoted(const char *text);

void words_next_frame(void);

#endif
