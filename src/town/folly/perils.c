// Follies that can kill: walking into known danger, and dying of a need that could have been met.
#include "mind/foresight.h"
#include "mind/mind.h"
#include "town/fire/fire.h"
#include "town/folly/folly.h"
#include "town/panic/panic.h"
#include "world/board.h"
#include "world/needs.h"

static const building *fire_ahead(const world *w, const creature *c)
{
    FOR_EACH_CLAIM(w, c, held) {
        const job *j = job_get(w, held->target);
        const building *b = building_get(w, j ? j->target : held->target);
        if (fire_strength(w, b) && mind_of(w, c)->goal != fire_def_of(w)->goal &&
            !(j && job_def_of(w, j->type)->does->braves_fire)) {
            return b;
        }
    }
    return NULL;
}

// One who cannot wait has no choice, a stroll has no aim, and a home is a shelter.
static bool threat_ahead(const world *w, const creature *c, cell stop)
{
    const mind *m = mind_of(w, c);
    const creature *threat = creature_get(w, fear_of(w, c)->threat);
    const building *home = building_get(w, c->home);
    return threat && !(home && cell_equal(stop, home->entrance)) &&
           m->priority < PRIORITY_NEED_NORMAL && !mind_is_idle(m) && !m->is_ordered &&
           w->tick - c->scare.tick < folly_def_of(w)->danger_hours &&
           cell_distance(stop, c->scare.at) <= c->scare.reach &&
           cell_distance(stop, entity_position(w, threat->id)) <= c->scare.reach;
}

static void hear_set_out(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    const building *burning = fire_ahead(w, c);
    reasons why = reasons_begin(&w->heap);
    if (!folly_seeker(w, c, &(seeker){0})) {
        return;
    }
    if (burning) {
        SAY(&why, WHY_FOLLY_FIRE, building_name(w, burning), burning->at);
        folly_report(w, FOLLY_DANGER, c, burning->id, &why);
    } else if (threat_ahead(w, c, (cell){n->area.x, n->area.y})) {
        SAY(&why, WHY_FOLLY_THREAT, c->scare.at, w->tick - c->scare.tick);
        folly_report(w, FOLLY_DANGER, c, fear_of(w, c)->threat, &why);
    }
}

static void hear_dying(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    name_list needs = kind_def_of(w, c->kind)->needs;
    seeker s;
    for (int32_t i = 0; n->name && i < needs.count && folly_seeker(w, c, &s); i++) {
        const need_def *def = rules_def(w->rules, &need_section, needs.items[i]);
        remedy help = def->kills_by == n->name ? foresight_remedy(&s, needs.items[i]) : (remedy){0};
        if (help.goal) {
            reasons why = reasons_begin(&w->heap);
            SAY(&why, WHY_FOLLY_DEATH, rules_name(w->rules, &need_section, needs.items[i]),
                goal_name(w, help.goal), help.walk / STRAIGHT_STEP);
            folly_report(w, FOLLY_FORESEEABLE_DEATH, c, 0, &why);
            return;
        }
    }
}

const mechanism peril_folly_mechanism = {
    .listeners = LISTENERS({&topic_set_out, hear_set_out}, {&topic_dying, hear_dying})};
