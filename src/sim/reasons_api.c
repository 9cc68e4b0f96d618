// Reasons for hosts: said in a player's language, and listed.
#include "base/def.h"
#include "base/json_writer.h"
#include "kernel/border.h"
#include "reasons/telling.h"
#include "sim/command.h"
#include "world/building.h"
#include "world/creature.h"

void thorp_telling_def_init(thorp_telling_def *def, size_t size)
{
    thorp_telling_def defaults = {.size = (uint32_t)size};
    hand_out(def, size, &defaults, sizeof defaults);
}

static const char *identify(const void *context, thorp_id id, const char **section_name,
                            const char **name)
{
    const world *w = context;
    const section *s = building_get(w, id) ? &building_section : &kind_section;
    thorp_entity shown = {0};
    if ((building_get(w, id) || creature_get(w, id)) &&
        thorp_world_entity(w, id, &shown, sizeof shown)) {
        *section_name = s->name;
        *name = rules_name(w->rules, s, shown.type);
    }
    return shown.name;
}

static thorp_result can_answer(const world *w, thorp_bytes *out, thorp_error *error)
{
    if (out) {
        *out = (thorp_bytes){0};
    }
    return world_usable(w, error);
}

static thorp_result hand_over(text *answer, thorp_bytes *out, thorp_error *error)
{
    answer->cut |= answer->heap->failed;
    if (out) {
        return text_hand_over(answer, out, error);
    }
    text_free(answer);
    return thorp_error_set(error, THORP_ERROR_ARGUMENT, "There is no place to put the answer.");
}

thorp_result thorp_reason_say(const thorp_world *w, const thorp_json *because,
                              const thorp_telling_def *given, thorp_bytes *out, thorp_error *error)
{
    thorp_telling_def def;
    def_read(&def, sizeof def, given);
    thorp_result result = can_answer(w, out, error);
    if (result != THORP_OK) {
        return result;
    }
    if (!because || (def.texts && !def.texts->rules.finished)) {
        return thorp_error_set(error, THORP_ERROR_ARGUMENT, "%s",
                               because ? "The rules with the texts are not finished."
                                       : "There is no reason to say.");
    }
    heap h = heap_make(&w->heap.allocator);
    text said = {.heap = &h};
    telling t = {.rules = w->rules,
                 .language = def.language ? def.language : "en",
                 .texts = def.texts ? &def.texts->rules : w->rules,
                 .about = def.about == THORP_ABOUT_HIM || def.about == THORP_ABOUT_HER
                              ? def.about
                              : THORP_ABOUT_IT,
                 .identify = identify,
                 .world = w};
    reason_tell(&t, because, &said);
    return hand_over(&said, out, error);
}

thorp_result thorp_reason_catalogue(const thorp_allocator *allocator, thorp_bytes *out,
                                    thorp_error *error)
{
    heap h = heap_make(allocator);
    text list = {.heap = &h};
    reasons_write_catalogue(&list);
    return hand_over(&list, out, error);
}

thorp_result thorp_world_explain_command(const thorp_world *w, const char *spelling,
                                         thorp_bytes *out, thorp_error *error)
{
    thorp_result result = can_answer(w, out, error);
    if (result != THORP_OK) {
        return result;
    }
    heap h = heap_make(&w->heap.allocator);
    text answer = {.heap = &h};
    json_open_object(&answer, NULL);
    command_explain(w, spelling, &answer);
    json_close_object(&answer);
    return hand_over(&answer, out, error);
}
