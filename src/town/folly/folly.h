// The folly detector. While a world is watched, what its townsfolk do is compared with what a slow
// and exact look would have had them do. Nothing here is saved, or changes what anyone does.
#ifndef THORP_TOWN_FOLLY_H
#define THORP_TOWN_FOLLY_H

#include "world/search.h"

typedef enum folly_kind {
    FOLLY_DETOUR,
    FOLLY_LIGHT_LOAD,
    FOLLY_IDLING,
    FOLLY_BACK_AND_FORTH,
    FOLLY_DANGER,
    FOLLY_FORESEEABLE_DEATH,
    FOLLY_KINDS,
} folly_kind;

typedef struct folly_def {
    int32_t detour_percent; // of the best walk, beyond which an errand is long
    int32_t near;           // cells; what is within them is beside, and a detour must be longer
    int32_t light_percent;  // of a load
    int32_t memory_hours;   // of where goods went
    int32_t danger_hours;   // for which a threat that was seen counts as known
    bool counts_errands;    // in the summary
} folly_def;

extern const mechanism folly_mechanism, errand_folly_mechanism, peril_folly_mechanism;

const folly_def *folly_def_of(const world *w);
// False if the creature is not watched just now.
bool folly_seeker(world *w, const creature *c, seeker *out);
// Counts it and tells the host, with what was said in `why`.
void folly_report(world *w, folly_kind kind, const creature *c, entity_id other, reasons *why);

#endif
