// Uses every import through the header, and logs what it learns.
#include "thorp_plugin.h"

THORP_HOOK("on_start") void on_start(void)
{
    thorp_town t;
    thorp_read_town(&t, sizeof t);
    thorp_logf("town %d %d/%d/%d %d, %d %d %d, %d on %dx%d", t.tick, t.year, t.month, t.day, t.hour,
               t.ticks_per_hour, t.ticks_per_day, t.ticks_per_year, t.population, t.width,
               t.height);

    thorp_id barn = thorp_find_label("barn");
    thorp_entity e;
    char name[8];
    bool found = thorp_read_entity(barn, &e, sizeof e);
    thorp_name("buildings", e.type, name, sizeof name);
    thorp_logf("%s %d kind %d at %d,%d %dx%d state %d", name, found, e.kind, e.x, e.y, e.width,
               e.height, e.state);
    thorp_logf("food %lld, same %d, last %d",
               (long long)thorp_stock(barn, thorp_find("items", "food")),
               thorp_building_at(3, 3) == thorp_next(THORP_BUILDING, THORP_NONE),
               thorp_next(THORP_BUILDING, barn) == THORP_NONE);

    thorp_id ada = thorp_next(THORP_CREATURE, THORP_NONE);
    thorp_read_entity(ada, &e, sizeof e);
    thorp_name("professions", e.profession, name, sizeof name);
    thorp_logf("%s, need %d, terrain %d %d", name, thorp_need(ada, thorp_find("needs", "FOOD")),
               thorp_terrain(0, 0) == thorp_find("terrain", "ground"), thorp_terrain(-1, 0));
    thorp_logf("age %d, female %d", e.age, e.female);
    thorp_logf("extremes %lld %d%% \xff\x1b\xc3\xa9", -0x7fffffffffffffffLL - 1, -5);

    thorp_commandf("{\"do\": \"set_status\", \"target\": %lld, \"status\": \"marked\"}", ada);
    thorp_command("{\"do\": \"set_attribute\", \"attribute\": \"luck\", \"value\": 7}");
    thorp_logf("refused %d", !thorp_commandf("{\"do\": \"remove\", \"target\": \"%s\"}", "a\"b"));
}

THORP_HOOK("condition:MARKED") bool is_marked(thorp_id subject)
{
    return thorp_status(subject, thorp_find("statuses", "marked"));
}

THORP_HOOK("action:Report") int32_t report(thorp_id creature, thorp_id target, int32_t step)
{
    char word[16];
    thorp_parameter_text("word", word, sizeof word);
    thorp_logf("step %d: %s %d %d %d, luck %d, target %lld", step, word,
               (int)thorp_parameter("share", 100, 0), (int)thorp_parameter("loud", 1, 0),
               (int)thorp_parameter("absent", 1, 9),
               thorp_attribute(THORP_TOWN, thorp_find("attributes", "luck")), target);
    thorp_post("reported", creature, word);
    return step < 1 ? 10 + thorp_random(1) : THORP_PASS;
}

THORP_HOOK("on_event") void on_event(void)
{
    thorp_event event;
    thorp_read_event(&event, sizeof event);
    thorp_logf("heard %s (%s) (%s), of ada %d", event.type, event.name, event.detail,
               event.subject == thorp_find_label("ada"));
}
