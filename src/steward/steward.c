// The steward's turn: when it is due, its steps in order, and what they share.
#include "turn.h"

#include "thorp/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char mark[] = THORP_STEWARD_CHUNK;

thorp_result thorp_steward_appoint(thorp_world *world, bool appointed, thorp_error *error)
{
    if (appointed == thorp_steward_is_appointed(world)) {
        return THORP_OK;
    }
    return thorp_world_set_chunk(world, mark, "1", appointed ? 1 : 0, error);
}

bool thorp_steward_is_appointed(const thorp_world *world)
{
    size_t size = 0;
    return thorp_world_chunk(world, mark, &size) != NULL;
}

static int64_t ticks_between_turns(const thorp_world *world)
{
    thorp_town town;
    thorp_world_town(world, &town, sizeof town);
    const thorp_json *plan = thorp_rules_resolved(thorp_world_rules(world), "steward", 1);
    int64_t ticks = steward_number(plan, "hours") * town.ticks_per_hour;
    return ticks > 0 ? ticks : 1;
}

int64_t thorp_steward_next_turn(const thorp_world *world)
{
    int64_t interval = ticks_between_turns(world);
    return (thorp_world_tick(world) / interval + 1) * interval;
}

quoted steward_quote(const turn *t, const char *section, int32_t index)
{
    quoted name;
    thorp_json_quote(thorp_rules_name(t->rules, section, index), name.text, sizeof name.text);
    return name;
}

bool steward_order(turn *t, const char *format, ...)
{
    char command[STEWARD_COMMAND_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(command, sizeof command, format, values);
    va_end(values);
    if (t->result != THORP_OK || thorp_world_preview(t->world, command, NULL) != THORP_OK) {
        return false;
    }
    thorp_result result = t->courier(t->context, command, t->error);
    t->result = result == THORP_ERROR_REFUSED ? THORP_OK : result;
    return result == THORP_OK;
}

void *steward_allocate(turn *t, size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    if (!block) {
        t->result = thorp_error_set(t->error, THORP_ERROR_MEMORY, "The steward ran out of memory.");
    }
    return block;
}

static thorp_json *parsed(turn *t, thorp_bytes *text)
{
    thorp_json *answer = NULL;
    t->result = t->result == THORP_OK ? thorp_json_take(text, &answer, t->error) : t->result;
    return answer;
}

thorp_json *steward_ask(turn *t,
                        thorp_result (*query)(const thorp_world *, thorp_bytes *, thorp_error *))
{
    thorp_bytes text = {0};
    t->result = t->result == THORP_OK ? query(t->world, &text, t->error) : t->result;
    return parsed(t, &text);
}

thorp_json *steward_inspect(turn *t, thorp_id id)
{
    thorp_bytes text = {0};
    t->result =
        t->result == THORP_OK ? thorp_world_describe(t->world, id, &text, t->error) : t->result;
    return parsed(t, &text);
}

thorp_entity *steward_look(turn *t, thorp_rect area, int32_t *count)
{
    *count = thorp_world_view(t->world, area, NULL, 0, sizeof(thorp_entity));
    thorp_entity *seen = steward_allocate(t, (size_t)*count, sizeof *seen);
    *count = seen ? thorp_world_view(t->world, area, seen, *count, sizeof *seen) : 0;
    return seen;
}

int32_t steward_distance(thorp_cell a, thorp_cell b)
{
    int32_t across = abs(a.x - b.x);
    int32_t down = abs(a.y - b.y);
    return across > down ? across + down / 2 : down + across / 2;
}

thorp_result thorp_steward_play(const thorp_world *world, thorp_steward_courier courier,
                                void *context, thorp_error *error)
{
    static void (*const steps[])(turn *) = {
        steward_take_census, steward_set_limits,    steward_set_head_counts, steward_choose_work,
        steward_set_bills,   steward_answer_nomads, steward_trade,           steward_clear,
        steward_pave,        steward_lay_out_works, steward_build,
    };
    if (thorp_world_tick(world) % ticks_between_turns(world) != 0) {
        return THORP_OK;
    }
    turn t = {world, thorp_world_rules(world), .courier = courier, .context = context,
              .error = error};
    t.overview = steward_ask(&t, thorp_world_overview);
    thorp_world_town(world, &t.town, sizeof t.town);
    t.plan = thorp_rules_resolved(t.rules, "steward", 1);
    t.population = t.town.population;
    for (size_t i = 0; i < sizeof steps / sizeof *steps && t.population && t.result == THORP_OK;
         i++) {
        steps[i](&t);
    }
    free(t.buildings);
    free(t.tallies);
    thorp_json_destroy(t.overview);
    thorp_json_destroy(t.census);
    thorp_json_destroy(t.survey);
    return t.result;
}

thorp_result thorp_steward_check(const thorp_rules *rules, thorp_error *error)
{
    thorp_diagnostic d;
    for (int32_t i = 0; thorp_rules_diagnostic(rules, i, &d, sizeof d); i++) {
        if (strcmp(d.code, "steward-name") == 0) {
            return thorp_error_set(error, THORP_ERROR_CONTENT, "%s:%d:%d: warning: %s", d.file,
                                   d.line, d.column, d.message);
        }
    }
    return THORP_OK;
}
