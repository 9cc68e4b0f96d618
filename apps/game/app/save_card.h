// What the list of saves shows of a town. It lies in previews/, so no save is opened for it.
#ifndef GAME_SAVE_CARD_H
#define GAME_SAVE_CARD_H

#include <SDL.h>
#include <stdbool.h>

enum {
    CARD_WIDTH = 160,
    CARD_HEIGHT = 90,
};

typedef struct save_card {
    bool is_read;
    int year, population; // the year counts from 1; 0 if the save has no card
    SDL_Surface *picture; // or NULL; the caller frees it
} save_card;

// A card that was written for another state of the file counts as none.
save_card save_card_read(const char *save_path);
void save_card_remove(const char *save_path);

#endif
