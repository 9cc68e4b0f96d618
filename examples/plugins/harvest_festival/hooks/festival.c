// A festival on one autumn evening, if there is food to spare: a condition that says whether it is
// on, and an action that cheers a dancer by how many others dance.
#include "thorp_plugin.h"

enum {
    FESTIVAL_MONTH = 7,
    FIRST_HOUR = 15,
    LAST_HOUR = 21,
    FOOD_PER_HEAD = 20,
    MOST_JOY = 25,
    POINT = 1000,
    FULL = 100,
};

// Thorp saves these with the town.
static int32_t food, happiness; // numbers of definitions
static int32_t dancers;
static int32_t year_judged = -1;
static enum {
    WAITING,
    HELD,
    CALLED_OFF
} festival;

THORP_HOOK("on_start") void on_start(void)
{
    food = thorp_find("items", "food");
    happiness = thorp_find("needs", "HAPPINESS");
    dancers = 0; // a change of content ends every dance
}

THORP_HOOK("on_hour") void on_hour(void)
{
    thorp_town town;
    thorp_read_town(&town, sizeof town);
    if (town.month != FESTIVAL_MONTH || town.hour >= LAST_HOUR) {
        festival = WAITING;
    } else if (town.hour >= FIRST_HOUR && town.year != year_judged) {
        year_judged = town.year;
        bool plenty = thorp_stock(THORP_TOWN, food) >= (int64_t)town.population * FOOD_PER_HEAD;
        festival = plenty ? HELD : CALLED_OFF;
        thorp_post(plenty ? "began" : "called_off", THORP_NONE, "");
    }
}

THORP_HOOK("condition:FESTIVAL") bool is_festival(thorp_id subject)
{
    (void)subject;
    thorp_explain(festival == HELD         ? "the harvest festival is on"
                  : festival == CALLED_OFF ? "there is too little food for a festival"
                                           : "it is not the evening of the harvest festival");
    return festival == HELD;
}

static void cheer(thorp_id creature, int32_t joy)
{
    int32_t now = thorp_need(creature, happiness);
    int32_t value = now / POINT + (joy < MOST_JOY ? joy : MOST_JOY);
    if (now >= 0) {
        thorp_commandf("{\"do\": \"set_need\", \"target\": %lld, \"need\": \"HAPPINESS\", "
                       "\"value\": %d}",
                       creature, value < FULL ? value : FULL);
    }
}

THORP_HOOK("action:Dance") int32_t dance(thorp_id creature, thorp_id target, int32_t step)
{
    (void)target;
    dancers += step == 0;
    if (step < thorp_parameter("rounds", 1, 3)) {
        thorp_town town;
        thorp_read_town(&town, sizeof town);
        return 1 + town.ticks_per_hour / 4 + thorp_random(1 + town.ticks_per_hour / 4);
    }
    cheer(creature, 8 + 2 * dancers--);
    return THORP_PASS;
}

THORP_HOOK("cancel:Dance") void stop_dancing(thorp_id creature)
{
    (void)creature;
    dancers--;
}
