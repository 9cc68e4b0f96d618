// A rule that reacts to events. Good and bad news move the town's spirit, which fades by a point a
// day. The neighbours also bring a gift to each newborn's house.
#include "thorp_plugin.h"

enum {
    BIRTH = 2,
    BUILDING = 1,
    DEATH = -4,
    NOTABLE = 4, // beyond this, either way, spirit.json changes how people work
    UTMOST = 10,
    SMALLEST_GIFT = 5,
};

// A command runs on the next tick, so the attribute alone would miss a second event in this one.
static int32_t spirit;

static void add_news(int32_t worth)
{
    bool was_ordinary = spirit >= -NOTABLE && spirit <= NOTABLE;
    spirit += worth;
    spirit = spirit > UTMOST ? UTMOST : spirit < -UTMOST ? -UTMOST : spirit;
    thorp_commandf("{\"do\": \"set_attribute\", \"attribute\": \"spirit\", \"value\": %d}", spirit);
    if (was_ordinary && (spirit > NOTABLE || spirit < -NOTABLE)) {
        thorp_post(spirit > 0 ? "high" : "low", THORP_NONE, "");
    }
}

// A new version of a plugin starts with empty memory, but the town keeps its attributes.
THORP_HOOK("on_start") void on_start(void)
{
    spirit = thorp_attribute(THORP_TOWN, thorp_find("attributes", "spirit"));
}

THORP_HOOK("on_hour") void on_hour(void)
{
    thorp_town town;
    thorp_read_town(&town, sizeof town);
    if (town.hour == 0 && spirit != 0) {
        add_news(spirit > 0 ? -1 : 1);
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
