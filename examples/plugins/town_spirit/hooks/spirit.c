// A rule that reacts to events. Good and bad news add up, and a run of either changes how the whole
// town works for a day. The neighbours also bring a gift to each newborn's house.
#include "thorp_plugin.h"

enum {
    BIRTH = 2,
    BUILDING = 1,
    DEATH = -3,
    RUN = 4, // of either kind
    SMALLEST_GIFT = 5,
};

static int32_t spirit;

static void add_news(int32_t worth)
{
    spirit += worth;
    if (spirit >= RUN || spirit <= -RUN) {
        const char *mood = spirit > 0 ? "high_spirits" : "low_spirits";
        thorp_commandf("{\"do\": \"set_status\", \"status\": \"%s\", \"hours\": 24}", mood);
        thorp_post(mood, THORP_NONE, "");
        spirit = 0;
    }
}

static void bring_gift(thorp_id baby)
{
    thorp_entity e;
    if (thorp_read_entity(baby, &e, sizeof e) && e.home) {
        thorp_commandf("{\"do\": \"add_stock\", \"target\": %lld, \"stock\": {\"berries\": %d}}",
                       e.home, SMALLEST_GIFT + thorp_random(SMALLEST_GIFT));
    }
}

THORP_HOOK("on_event") void on_event(void)
{
    thorp_event event;
    thorp_read_event(&event, sizeof event);
    if (thorp_equals(event.type, "born")) {
        bring_gift(event.subject);
        add_news(BIRTH);
    } else if (thorp_equals(event.type, "built")) {
        add_news(BUILDING);
    } else if (thorp_equals(event.type, "death") && thorp_equals(event.detail, "citizen")) {
        add_news(DEATH);
    }
}
