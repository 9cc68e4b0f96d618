// Scarce materials finish one site before they start five: a load for a site goes instead to the
// one that is furthest along.
#include "town/hauling/hauling.h"
#include "world/stock.h"
#include "world/usable.h"

enum {
    WHOLE = 1000,
    MOST_REDIRECTIONS = 4,
};

// Sites that have some of their materials, there or on the way, and lack others.
static const channel started_channel = {.name = "started sites"};

// The thousandths of its materials that are there or on the way.
static int32_t progress_of(const world *w, entity_id site)
{
    int64_t wanted = 0;
    int64_t lacking = 0;
    for (int32_t item = 0; (item = stock_next_item(w, site, item)) != 0;) {
        wanted += stock_of(w, site, item)->wanted;
        lacking += stock_lacking(w, site, item);
    }
    return wanted == lacking ? 0
           : lacking         ? clamp_i32(WHOLE - lacking * WHOLE / wanted, 1, WHOLE - 1)
                             : WHOLE;
}

static void list_site(world *w, const building *b)
{
    int32_t progress = b->state == THORP_SITE && !b->leaving ? progress_of(w, b->id) : 0;
    index_put(w, &started_channel, 0, b->id, b->entrance, progress > 0 && progress < WHOLE);
}

bool scarcity_applies(const world *w, const job *delivery)
{
    const building *b = building_get(w, delivery->target);
    if (b->state != THORP_SITE || !sense_of(w)->finishes_first) {
        return false;
    }
    seeker s = seeker_beside(&(seeker){w, .at = b->entrance, .faction = b->faction}, b->id);
    return usable_by(&s, delivery->item) + usable_spoken_for(w, delivery->item) <
           ledger_of(w)[delivery->item].wanted;
}

static bool could_be_finished(const seeker *s, entity_id site)
{
    for (int32_t item = 0; (item = stock_next_item(s->w, site, item)) != 0;) {
        if (stock_lacking(s->w, site, item) > usable_by(s, item)) {
            return false;
        }
    }
    return true;
}

static bool is_further_along(const seeker *s, entity_id id, const void *context)
{
    const job *own = context;
    const job *other = job_on(s->w, id, own->type, own->item);
    return other && job_is_prioritised(other) >= job_is_prioritised(own) &&
           progress_of(s->w, id) > progress_of(s->w, own->target) &&
           job_is_open(s->w, other, NULL) &&
           (could_be_finished(s, id) || !could_be_finished(s, own->target));
}

const job *scarcity_redirect(const seeker *s, const job *delivery)
{
    if (!index_count(s->w, &started_channel, 0) || !scarcity_applies(s->w, delivery)) {
        return delivery;
    }
    seeker at_site = seeker_beside(s, delivery->target);
    at_site.is_judged = false;
    search query = {&started_channel, 0, job_reach(s->w, delivery), .accept = is_further_along};
    for (int32_t i = 0; i < MOST_REDIRECTIONS; i++) {
        query.context = delivery;
        entity_id ahead = search_nearest(&at_site, &query);
        if (!ahead) {
            break;
        }
        delivery = job_on(s->w, ahead, delivery->type, delivery->item);
    }
    return delivery;
}

static void hear_stock_changed(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    if (b && b->state == THORP_SITE) {
        list_site(w, b);
    }
}

static void hear_building(world *w, const notice *n)
{
    const building *b = building_get(w, n->subject);
    if (b) {
        list_site(w, b);
    }
}

static bool restore_started_sites(world *w, text *problem)
{
    (void)problem;
    FOR_EACH_ENTITY(w, ENTITY_BUILDING, id) {
        list_site(w, building_get(w, id));
    }
    return true;
}

const mechanism scarcity_mechanism = {
    .channels = LIST(channel, &started_channel),
    .listeners =
        LISTENERS({&topic_stock_changed, hear_stock_changed},
                  {&topic_building_changed, hear_building}, {&topic_removing, hear_building}),
    .restore = restore_started_sites,
};
