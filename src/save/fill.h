// Fills a new world with a save's state, checking every value against its field.
#ifndef THORP_SAVE_FILL_H
#define THORP_SAVE_FILL_H

#include "save/reading.h"

// Reads all slots into a world that is not yet restored. What the rules have no place for is left
// out and counted in the reader; an entity that cannot exist without it is added to `doomed`, in
// the reader's heap, unless that is NULL.
thorp_result fill_world(save_reader *r, const thorp_world_def *def, id_list *doomed, world **out,
                        thorp_error *error);
// Rebuilds what is derived. On failure it destroys the world and clears the pointer.
thorp_result fill_finish(const save_reader *r, world **w, thorp_error *error);

#endif
