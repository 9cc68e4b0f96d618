// Job scores: how much more than its distance a job is worth to one taker, in cells of walking.
#ifndef THORP_WORLD_BOARD_SCORE_H
#define THORP_WORLD_BOARD_SCORE_H

#include "world/board.h"

// A score that the host works out. Its function is pure.
typedef struct score_kind {
    const char *name;
    int32_t (*score)(void *context, const world *w, entity_id creature, entity_id job);
    void *context;
} score_kind;

extern const mechanism board_score_mechanism;

// Whether the host rules the job out for this seeker, which it then says.
bool score_forbids(const seeker *s, const job *j);
// Like search_gather on the board, with each job's score taken off its distance. It looks at every
// job within the radius.
int32_t score_gather(const seeker *s, const search *query, listing found[SEARCH_CANDIDATES]);

#endif
