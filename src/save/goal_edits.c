#include "save/goal_edits.h"

#include "mind/mind.h"
#include "rules/draft.h"

static bool is_same(const json *a, const json *b)
{
    return a && b && json_fingerprint(a) == json_fingerprint(b);
}

static bool has_the_rest_of(const json *content, const json *other)
{
    for (int32_t i = 0; i < thorp_json_count(other); i++) {
        const json *member = thorp_json_at(other, i);
        const char *name = thorp_json_key(member);
        bool may_differ =
            !name || strcmp(name, goal_section.name) == 0 || strcmp(name, MERGED_MODS_KEY) == 0;
        if (!may_differ && !is_same(member, thorp_json_get(content, name))) {
            return false;
        }
    }
    return true;
}

bool goal_edits_are_all(save_reader *saved, const thorp_rules *set)
{
    // A plugin keeps the numbers of goals, and looks them up again only under changed content.
    if (saved->fingerprint == set->fingerprint || set->plugins.count > 0) {
        return false;
    }
    diagnostics report = {.arena = &saved->arena};
    const json *before =
        json_parse(&saved->arena, "", saved->content.bytes, saved->content.size, &report);
    const json *after =
        json_parse(&saved->arena, "", set->merged.data, set->merged.length, &report);
    return before && after && has_the_rest_of(before, after) && has_the_rest_of(after, before);
}

static bool is_edited(const world *former, const rules *after, int32_t goal)
{
    if (!goal) {
        return false;
    }
    int32_t now = rules_find_renamed(after, &goal_section, goal_name(former, goal));
    return !is_same(rules_data(former->rules, &goal_section)->sources[goal],
                    rules_data(after, &goal_section)->sources[now]);
}

void goal_edits_interrupt(world *former, const thorp_rules *set)
{
    FOR_EACH_ENTITY(former, ENTITY_CREATURE, id) {
        creature *c = creature_get(former, id);
        const mind *m = mind_of(former, c);
        if (is_edited(former, &set->rules, m->goal) || is_edited(former, &set->rules, m->chosen)) {
            mind_interrupt(former, c);
        }
    }
}
