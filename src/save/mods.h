// The mods that a town was saved with. The merged content knows only those that have a name.
#ifndef THORP_SAVE_MODS_H
#define THORP_SAVE_MODS_H

#include "save/pack.h"
#include "save/reading.h"

void mods_pack(packer *p, const rules *r);
// Gives rules that have taken the save's content the mods that this leaves out.
void mods_restore(const save_reader *saved, rules *r);
// A line for each of the save's mods that `set` lacks, unless it has all that they said.
void mods_list_lost(save_reader *saved, const thorp_rules *set, text *lines);

#endif
