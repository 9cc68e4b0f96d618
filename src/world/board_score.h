// Job scores: how much more than its distance a job is worth to one taker, in cells of walking.
#ifndef THORP_WORLD_BOARD_SCORE_H
#define THORP_WORLD_BOARD_SCORE_H

#include "thorp/host.h"
#include "world/board.h"

enum {
    SCORE_BONUS = THORP_SCORE_MAX * STRAIGHT_STEP // the most that a score gives
};

// A score that the host works out. Its function is pure.
typedef struct score_kind {
    const char *name;
    int32_t (*score)(void *context, const world *w, entity_id creature, entity_id job);
    void *context;
} score_kind;

extern const mechanism board_score_mechanism;

// Whether the host rules the job out for this seeker, which it then says.
bool score_forbids(const seeker *s, const job *j);
// For a search on the board with SCORE_BONUS, which then looks at every job within its radius.
int32_t score_forfeit(const seeker *s, entity_id id, const void *context);

#endif
