// The engine's reasons, words and numbers in a player's words. The results live until
// words_next_frame.
#ifndef GAME_TOWN_WORDING_H
#define GAME_TOWN_WORDING_H

#include <thorp/query.h>

// A "because" as whole sentences, or "" for NULL. `about` is who "it" is, or NULL.
const char *plain_reason(const thorp_world *world, const thorp_entity *about,
                         const thorp_json *because);
// Why a command would be refused now, or NULL.
const char *plain_refusal(const thorp_world *world, const char *command);
// Whether the reason, or one within it, has this code.
bool reason_has(const thorp_json *because, const char *code);
// What a goal's priority or a schedule's category is called, such as "urgent need".
const char *plain_word(const thorp_rules *rules, const char *word);

const char *plain_lower(const char *text);
const char *plain_capital(const char *text);
// `list`, which may be "", and then `next`.
const char *plain_listed(const char *list, const char *next);
// 12345 as "12,345", and as "12.3k".
const char *plain_number(int64_t number);
const char *plain_short_number(int64_t number);
// "20 minutes", "5 hours", "3 days".
const char *plain_duration(const thorp_world *world, int64_t ticks);

#endif
