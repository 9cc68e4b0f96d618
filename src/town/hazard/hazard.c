#include "town/hazard/hazard.h"

#include "world/clock.h"

bool odds_come_up(dice *d, int32_t odds, int64_t percent)
{
    return dice_below(d, ODDS_CERTAIN) < odds * percent / 100;
}

// The lots are the pool's slots, used or not, which gives each entity the same odds.
void hazard_strike(world *w, entity_kind kind, int32_t yearly_odds, dice *d,
                   void (*befall)(world *w, entity_id id, dice *d, int32_t name), int32_t name)
{
    const pool *p = &w->pools[kind];
    int32_t slots = p->generations.count;
    int64_t expected =
        (int64_t)slots * yearly_odds * 1000 / (ticks_per_year(w) / ticks_per_hour(w));
    for (int64_t left = (expected + dice_below(d, ODDS_CERTAIN * 1000)) / ODDS_CERTAIN / 1000;
         left > 0 && !w->heap.failed; left--) {
        int32_t slot = dice_below(d, slots);
        if (p->used.items[slot / POOL_PAGE] >> slot % POOL_PAGE & 1U) {
            befall(w, pool_block(p, slot)->id, d, name);
        }
    }
}
