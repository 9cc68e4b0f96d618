// How each of the engine's phrases is said to a player. The first pattern that fits is taken.
//
// A * in a pattern stands for any text. In what is said, {1} is the first such text, {1:items} its
// name in that section, {1:a items} the same with an article, {1:n} a rounded number, {1:t} a time,
// {1:word} a priority or category, {1:w} its words one by one, {1:*} a phrase in its turn, and
// {1:id} an entity. {he} and {his} are whoever the reason is about.
#ifndef GAME_TOWN_PHRASES_H
#define GAME_TOWN_PHRASES_H

typedef struct phrase {
    const char *pattern, *said;
} phrase;

// Ends with a NULL pattern.
extern const phrase plain_phrases[];

#endif
