// A plugin with a hook, a condition and an action. goals/whistle.json uses the last two.
// Build it from the mod's folder:
//
//   clang --target=wasm32 -O2 -nostdlib -Wl,--no-entry -o hooks/whistle.wasm hooks/whistle.c
#include "thorp_plugin.h"

// Thorp saves a plugin's variables with the town.
static int32_t tunes_today;

THORP_HOOK("on_hour") void on_hour(void)
{
    thorp_town town;
    thorp_read_town(&town, sizeof town);
    if (town.hour == 0) {
        tunes_today = 0;
    }
}

THORP_HOOK("condition:QUIET_DAY") bool is_quiet_day(thorp_id subject)
{
    (void)subject;
    thorp_explainf("the town has heard %d tunes today", tunes_today);
    return tunes_today < thorp_parameter("most", 1, 3);
}

THORP_HOOK("action:Whistle") int32_t whistle(thorp_id creature, thorp_id target, int32_t step)
{
    (void)target;
    if (step == 0) {
        tunes_today++;
        return 100 + thorp_random(100); // ticks until step 1
    }
    thorp_logf("creature %lld has whistled a tune", creature);
    thorp_commandf(
        "{\"do\": \"set_status\", \"target\": %lld, \"status\": \"limber\", \"hours\": 2}",
        creature);
    return THORP_PASS;
}
