#include "world/board_score.h"

#include "world/marks.h"

typedef struct score_term {
    condition_list when; // asked of the taker
    int32_t cells;
    // `cells` is multiplied by each of these that is given.
    int32_t attribute, target_attribute;
    const score_kind *host;
} score_term;

typedef LIST_OF(score_term) score_def;

static void read_host_score(reader *r, const json *value, void *out)
{
    const catalog *c = r->rules->context;
    suggestion nearest = {0};
    if (!key_read(r, &(key){.name = value->key, .type = KEY_TEXT}, value, &nearest.wrong)) {
        return;
    }
    for (int32_t i = 0; i < c->host_scores.count; i++) {
        if (same_word(c->host_scores.items[i]->name, nearest.wrong)) {
            *(const score_kind **)out = c->host_scores.items[i];
            return;
        }
        suggestion_offer(&nearest, c->host_scores.items[i]->name);
    }
    diagnostics_unknown(r->report, value, "unknown-score", "score", &nearest);
}

static const section score_section;

static void note_scored_jobs(reader *r)
{
    for (int32_t type = rules_count(r->rules, &job_section); type > 0; type--) {
        if (((const score_def *)rules_def(r->rules, &score_section, type))->count > 0) {
            ((job_def *)rules_edit(r->rules, &job_section, type))->scored = true;
            ((board_def *)rules_edit(r->rules, &board_section, 1))->scored = true;
        }
    }
}

static const key term_keys[] = {
    KEY_CONDITIONS(score_term, when),
    KEY(score_term, cells, KEY_NUMBER, .min = -THORP_SCORE_MAX, .max = THORP_SCORE_MAX,
        .fallback = 1),
    KEY(score_term, attribute, KEY_NAME, .section = &attribute_section),
    KEY(score_term, target_attribute, KEY_NAME, .section = &attribute_section),
    KEY(score_term, host, KEY_CUSTOM, .read = read_host_score),
    {0},
};

static const shape term_shape = {.size = sizeof(score_term), .keys = term_keys};

static const section score_section = {
    .extends = &job_section,
    .link = note_scored_jobs,
    .shape = SHAPE(score_def, {.name = "score", .type = KEY_LIST, .shape = &term_shape}),
};

static int32_t bounded(int64_t score)
{
    return clamp_i32(score, -THORP_SCORE_MAX, THORP_SCORE_MAX);
}

// THORP_SCORE_NEVER if the host rules it out.
static int32_t score_of(const seeker *s, const job *j)
{
    const score_def *terms = rules_def(s->w->rules, &score_section, j->type);
    int64_t total = 0;
    for (int32_t i = 0; i < terms->count; i++) {
        const score_term *term = &terms->items[i];
        if (!conditions_hold(s->w, &s->c->head, term->when, NULL)) {
            continue;
        }
        int64_t factor =
            term->host ? term->host->score(term->host->context, s->w, s->c->id, j->id) : 1;
        if (factor == THORP_SCORE_NEVER) {
            return THORP_SCORE_NEVER;
        }
        int64_t worth = bounded(factor * term->cells);
        if (term->attribute) {
            worth = bounded(worth * attribute_of(s->w, s->c->id, term->attribute));
        }
        if (term->target_attribute) {
            worth = bounded(worth * attribute_of(s->w, j->target, term->target_attribute));
        }
        total += worth;
    }
    return bounded(total);
}

bool score_forbids(const seeker *s, const job *j)
{
    bool forbidden = score_of(s, j) == THORP_SCORE_NEVER;
    SAY(s->why, forbidden ? WHY_SCORE_FORBIDS : WHY_NONE);
    return forbidden;
}

int32_t score_forfeit(const seeker *s, entity_id id, const void *context)
{
    (void)context;
    return SCORE_BONUS - bounded(score_of(s, job_get(s->w, id))) * STRAIGHT_STEP;
}

const mechanism board_score_mechanism = {.sections = LIST(section, &score_section)};
