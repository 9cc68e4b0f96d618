// The engine's reasons, put into a player's words. The results live until words_next_frame.
#ifndef GAME_TOWN_PLAIN_H
#define GAME_TOWN_PLAIN_H

#include <thorp/query.h>

// Whole sentences, with display names for identifiers. `about` is who "it" is, or NULL.
const char *plain_reason(const thorp_world *world, const thorp_entity *about, const char *reason);
// The same for a refusal, without its "Cannot build:".
const char *plain_refusal(const thorp_world *world, const char *message);
// What a goal's priority or a schedule's category is called, such as "urgent need".
const char *plain_word(const char *word);

const char *plain_lower(const char *text);
const char *plain_capital(const char *text);
// 12345 as "12,345", and as "12.3k".
const char *plain_number(int64_t number);
const char *plain_short_number(int64_t number);
// "20 minutes", "5 hours", "3 days".
const char *plain_duration(const thorp_world *world, int64_t ticks);

#endif
