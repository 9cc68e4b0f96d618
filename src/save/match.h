// Matches a save's names, tables and fields with those of a world, and lists what finds no match.
#ifndef THORP_SAVE_MATCH_H
#define THORP_SAVE_MATCH_H

#include "save/reading.h"

void match_schema(save_reader *r, const world *w);
// Writes a phrase for each name and field that lost values, with `separator` between them.
void match_list_losses(const save_reader *r, const char *separator, text *out);

#endif
