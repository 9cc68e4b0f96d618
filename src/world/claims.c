#include "world/claims.h"

#include "world/board.h"
#include "world/facilities.h"
#include "world/search.h"
#include "world/stock.h"

const relation claimants_relation = {.name = "claimants", .seat = SEAT_CLAIMANT};
const topic topic_claim_lost = {"claim lost"};

typedef struct claim_set {
    claim slots[CLAIM_SLOTS];
} claim_set;

static const table claim_table = {
    .name = "claims",
    .on = ON(CREATURE),
    .size = sizeof(claim_set),
    .hot = SIZE_MAX,
    .fields = FIELDS(FIELD_ARRAY(
        claim_set, slots, FIELD_RECORD,
        .fields = FIELDS(FIELD(claim, type, FIELD_NUMBER, .max = CLAIM_POINT),
                         FIELD(claim, slot, FIELD_NUMBER, .max = INT32_MAX),
                         FIELD(claim, target, FIELD_ID),
                         FIELD(claim, item, FIELD_NAME, .section = &item_section),
                         FIELD(claim, facility, FIELD_NAME, .section = &facility_section),
                         FIELD(claim, amount, FIELD_NUMBER, .max = LARGEST_CLAIM),
                         FIELD(claim, at, FIELD_CELL)))),
};

void read_slot(reader *r, const json *value, void *out)
{
    static const char *const built_in[] = {"point",  "source", "destination",
                                           "target", "job",    "place"};
    const char *name = NULL;
    if (!key_read(r, &(key){.name = value->key, .type = KEY_TEXT}, value, &name) || !name) {
        return;
    }
    int32_t slot = (int32_t)(hash_word(0, name) >> 34) + SLOT_FIRST_NAMED;
    for (int32_t i = 0; i < COUNT_OF(built_in); i++) {
        slot = same_word(name, built_in[i]) ? SLOT_POINT + i : slot;
    }
    *(int32_t *)out = slot;
}

static claim *slots_of(const world *w, const creature *c)
{
    return ((claim_set *)part_of(w, &claim_table, c->id))->slots;
}

const claim *claims_of(const world *w, const creature *c)
{
    return slots_of(w, c);
}

// Slot 0 finds an unused one.
static claim *find_slot(const world *w, const creature *c, int32_t slot)
{
    claim *slots = slots_of(w, c);
    for (int32_t i = 0; i < CLAIM_SLOTS; i++) {
        if (slots[i].slot == slot) {
            return &slots[i];
        }
    }
    return NULL;
}

const claim *claim_in(const world *w, const creature *c, int32_t slot)
{
    return slot ? find_slot(w, c, slot) : NULL;
}

bool claim_is_sole(const world *w, entity_id target)
{
    FOR_EACH_LINKED(w, &claimants_relation, target, claimant) {
        const claim *slots = slots_of(w, creature_get(w, claimant));
        for (int32_t i = 0; i < CLAIM_SLOTS; i++) {
            if (slots[i].type == CLAIM_SOLE && slots[i].target == target) {
                return true;
            }
        }
    }
    return false;
}

// Whether its members suit its type.
static bool is_well_formed(const world *w, const claim *held)
{
    const entity *e = entity_get(w, held->target);
    if (held->type == CLAIM_POINT || !e || e->leaving) {
        return held->type == CLAIM_POINT && held->target == 0;
    }
    entity_kind kind = id_kind(held->target);
    if (held->type == CLAIM_GOODS || held->type == CLAIM_ROOM) {
        return (HOLDER_KINDS >> kind & 1U) && held->item > 0 &&
               held->item <= item_count(w->rules) && held->amount > 0 &&
               held->amount <= LARGEST_CLAIM &&
               stock_of(w, held->target)[held->item].incoming < NUMBER_LIMIT;
    }
    if (held->type == CLAIM_PLACE) {
        return kind == ENTITY_BUILDING && held->facility;
    }
    return held->type == CLAIM_JOB ? kind == ENTITY_JOB
                                   : kind >= ENTITY_CREATURE && kind <= ENTITY_PLANT;
}

bool claim_is_available(const world *w, const claim *wanted)
{
    if (!is_well_formed(w, wanted)) {
        return false;
    }
    switch (wanted->type) {
    case CLAIM_GOODS:
        return stock_unclaimed(w, wanted->target, wanted->item) >= wanted->amount;
    case CLAIM_ROOM:
        return stock_room(w, wanted->target, wanted->item) >= wanted->amount;
    case CLAIM_PLACE:
        return facility_is_free(w, building_get(w, wanted->target), wanted->facility, NULL);
    case CLAIM_JOB:
        return job_is_open(w, job_get(w, wanted->target), NULL);
    case CLAIM_SOLE:
        return !claim_is_sole(w, wanted->target);
    default:
        return true;
    }
}

void claim_prefetch(const world *w, const claim *held, int32_t round)
{
    if (!held->target) {
        return;
    }
    place_prefetch(w, held->target, round);
    if (round > 0) {
        link_prefetch(w, &claimants_relation, held->target, round - 1);
    }
    if (held->type != CLAIM_GOODS && held->type != CLAIM_ROOM) {
        return;
    }
    if (round == 0) {
        stock_prefetch(w, held->target, held->item);
    } else if (round == 1) {
        link_prefetch(w, &target_jobs_relation, held->target, 0);
    } else {
        FOR_EACH_LINKED(w, &target_jobs_relation, held->target, id) {
            entity_prefetch(w, id);
        }
    }
}

// Tells the target. `sign` is 1 when the promise is made and -1 when it ends.
static void promise(world *w, const creature *c, claim held, int32_t sign)
{
    if (held.target) {
        (sign > 0 ? link_add : link_remove)(w, &claimants_relation, held.target, c->id);
    }
    if (!entity_get(w, held.target)) {
        return;
    }
    if (held.type == CLAIM_GOODS) {
        stock_promise(w, held.target, held.item, sign * held.amount, 0);
    } else if (held.type == CLAIM_ROOM) {
        stock_promise(w, held.target, held.item, 0, sign * held.amount);
    } else if (held.type == CLAIM_PLACE) {
        facility_promise(w, building_get(w, held.target), held.facility, sign);
    } else if (held.type == CLAIM_JOB) {
        job_promise(w, job_get(w, held.target), sign);
    }
}

static void release(world *w, const creature *c, claim *held)
{
    if (held && held->type != CLAIM_NONE) {
        claim former = *held;
        *held = (claim){0};
        promise(w, c, former, -1);
    }
}

bool claim_take(world *w, creature *c, claim wanted)
{
    claim_release(w, c, wanted.slot);
    claim *unused = find_slot(w, c, 0);
    if (!unused || !claim_is_available(w, &wanted)) {
        return false;
    }
    *unused = wanted;
    promise(w, c, wanted, 1);
    return true;
}

void claim_release(world *w, creature *c, int32_t slot)
{
    release(w, c, find_slot(w, c, slot));
}

void claims_release(world *w, creature *c)
{
    for (int32_t i = 0; i < CLAIM_SLOTS; i++) {
        release(w, c, &slots_of(w, c)[i]);
    }
}

void claims_cut(world *w, entity_id target)
{
    FOR_EACH_LINKED(w, &claimants_relation, target, claimant) {
        const creature *c = creature_get(w, claimant);
        for (int32_t i = 0; i < CLAIM_SLOTS; i++) {
            if (slots_of(w, c)[i].target == target) {
                release(w, c, &slots_of(w, c)[i]);
            }
        }
        world_announce(w, &topic_claim_lost, (notice){.subject = claimant, .other = target});
    }
}

static void cut_leaving(world *w, const notice *n)
{
    creature *c = creature_get(w, n->subject);
    if (c) {
        claims_release(w, c);
    }
    claims_cut(w, n->subject);
}

static bool can_restore(const world *w, const creature *c, const claim *held)
{
    if (held->type == CLAIM_NONE) {
        return held->slot == 0 && held->target == 0;
    }
    if (held != claim_in(w, c, held->slot) || !is_well_formed(w, held)) {
        return false;
    }
    // New content may offer fewer places, and is about to end every claim.
    if (held->type == CLAIM_PLACE && !w->content_changed) {
        return facility_places_left(w, building_get(w, held->target), held->facility) > 0;
    }
    return held->type != CLAIM_GOODS || claim_is_available(w, held);
}

static bool restore_claims(world *w, text *problem)
{
    FOR_EACH_ENTITY(w, ENTITY_CREATURE, id) {
        const creature *c = creature_get(w, id);
        for (const claim *held = slots_of(w, c); held < slots_of(w, c) + CLAIM_SLOTS; held++) {
            if (!can_restore(w, c, held)) {
                text_format(problem, "creature %lld claims what is not there, or is promised twice",
                            (long long)id);
                return false;
            }
            promise(w, c, *held, 1);
        }
    }
    return true;
}

const mechanism claim_mechanism = {
    .tables = LIST(table, &claim_table),
    .listeners = LISTENERS({&topic_removing, cut_leaving}),
    .restore = restore_claims,
};
