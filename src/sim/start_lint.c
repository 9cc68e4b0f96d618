// Checks the content's own starts, "new_town" and "parties", and the steward's works, as far as
// can be done with no world: their keys, and not yet their values.
#include "sim/command.h"
#include "sim/program_sections.h"
#include "sim/scenario.h"
#include "world/building.h"
#include "world/clock.h"
#include "world/creature.h"

#include <string.h>

static void check_switch_names(reader *r)
{
    const section_data *switches = rules_data(r->rules, &switch_section);
    for (int32_t i = 1; i <= switches->count; i++) {
        bool taken = key_is_foreign(switches->names[i]);
        for (const key *k = scenario_shape->keys; k->name; k++) {
            taken |= strcmp(k->name, switches->names[i]) == 0;
        }
        if (taken) {
            diagnostics_error(r->report, thorp_json_get(switches->sources[i], "name"), "bad-name",
                              "a switch cannot be called \"%s\", since that key of a scenario has "
                              "another meaning; rename it",
                              switches->names[i]);
        }
    }
}

static void check_entries(reader *r, const json *list, const command_kind *kind)
{
    json entries = json_as_list(list);
    for (int32_t i = 0; i < entries.count; i++) {
        command_check_keys(r, &entries.items[i], kind);
    }
}

static void check_party(reader *r, const json *party)
{
    check_entries(r, thorp_json_get(party, "buildings"), &place_command);
    check_entries(r, thorp_json_get(party, "creatures"), &spawn_command);
}

// A program takes these from a scenario's file before there is any content.
static void refuse_run_keys(reader *r, const json *town)
{
    for (const char *const *name = WORDS("mods", "base", "days", "seed", "expect"); *name; name++) {
        const json *member = thorp_json_get(town, *name);
        if (!json_absent(member)) {
            reader_refuse_idle(r, member, "in \"new_town\"; give it in a scenario's file");
        }
    }
}

static void check_new_town(reader *r, const json *town)
{
    shape switches = scenario_switches(r);
    if (!switches.keys) {
        return;
    }
    shape_check_keys_within(r, (const shape *[]){scenario_shape, &switches}, 2, town);
    check_entries(r, thorp_json_get(thorp_json_get(town, "map"), "paint"), &paint_command);
    refuse_run_keys(r, town);
    check_party(r, town);
    check_entries(r, thorp_json_get(town, "commands"), NULL);
}

// The steward would pass over a command that it cannot give, without a word.
static void check_works(reader *r)
{
    json works =
        json_as_list(thorp_json_get(rules_data(r->rules, &steward_section)->sources[1], "works"));
    for (int32_t i = 0; i < works.count; i++) {
        const json *commands = thorp_json_get(&works.items[i], "commands");
        for (int32_t k = 0; !json_absent(commands) &&
                            reader_expect(r, commands, THORP_JSON_ARRAY, "commands", "a list") &&
                            k < commands->count;
             k++) {
            const command_kind *kind = command_find_kind(r, &commands->items[k]);
            check_entries(r, kind ? &commands->items[k] : NULL, NULL);
        }
    }
}

void start_lint(reader *r)
{
    reader strict = *r;
    strict.strict = true;
    check_switch_names(r);
    check_works(&strict);
    for (const char *const *list = WORDS("sizes", "difficulties", "scenarios"); *list; list++) {
        json choices = json_as_list(
            thorp_json_get(rules_data(r->rules, &interface_section)->sources[1], *list));
        for (int32_t i = 0; i < choices.count; i++) {
            check_new_town(&strict, thorp_json_get(&choices.items[i], "town"));
        }
    }
    check_new_town(&strict, rules_data(r->rules, &new_town_section)->sources[1]);
    const section_data *parties = rules_data(r->rules, &party_section);
    for (int32_t i = 1; i <= parties->count; i++) {
        check_party(&strict, parties->sources[i]);
    }
}
