#include "world/claims.h"

#include "world/board.h"
#include "world/facilities.h"
#include "world/search.h"
#include "world/stock.h"

const relation claimants_relation = {.name = "claimants", .seat = SEAT_CLAIMANT};
const topic topic_claim_lost = {"claim lost"};

enum {
    CLAIMS_AT_HAND = 3
};

// A released claim keeps its place until the goal ends, so that releasing moves none.
typedef struct claim_set {
    sparse slots;
    char room[SPARSE_BYTES(sizeof(claim), CLAIMS_AT_HAND)];
} claim_set;

static const sparse_form claim_form = {sizeof(claim), CLAIMS_AT_HAND};

static const table claim_table = {
    .name = "claims",
    .on = ON(CREATURE),
    .size = sizeof(claim_set),
    .hot = SIZE_MAX,
    .fields =
        FIELDS({"slots", FIELD_RECORD, .size = sizeof(claim), .count = CLAIM_SLOTS,
                .sparse = CLAIMS_AT_HAND,
                .fields = FIELDS(FIELD(claim, type, FIELD_NUMBER, .max = CLAIM_POINT),
                                 FIELD(claim, slot, FIELD_NUMBER, .max = INT32_MAX),
                                 FIELD(claim, target, FIELD_ID),
                                 FIELD(claim, item, FIELD_NAME, .section = &item_section),
                                 FIELD(claim, facility, FIELD_NAME, .section = &facility_section),
                                 FIELD(claim, amount, FIELD_NUMBER, .max = LARGEST_CLAIM),
                                 FIELD(claim, at, FIELD_CELL))}),
};

int32_t slot_named(const char *name)
{
    static const char *const built_in[] = {"point",  "source", "destination",
                                           "target", "job",    "place"};
    int32_t slot = (int32_t)(hash_word(0, name) >> 34) + SLOT_FIRST_NAMED;
    for (int32_t i = 0; i < COUNT_OF(built_in); i++) {
        slot = same_word(name, built_in[i]) ? SLOT_POINT + i : slot;
    }
    return slot;
}

void read_slot(reader *r, const json *value, void *out)
{
    const char *name = NULL;
    if (key_read(r, &(key){.name = value->key, .type = KEY_TEXT}, value, &name) && name) {
        *(int32_t *)out = slot_named(name);
    }
}

static sparse *slots_of(const world *w, const creature *c)
{
    return creature_part(w, &claim_table, c);
}

claim_list claims_of(const world *w, const creature *c)
{
    const sparse *slots = slots_of(w, c);
    return (claim_list){sparse_elements(slots, claim_form), slots->count};
}

static claim *find_slot(const world *w, const creature *c, int32_t slot)
{
    const sparse *slots = slots_of(w, c);
    claim *claims = sparse_elements(slots, claim_form);
    for (int32_t i = 0; slot && i < slots->count; i++) {
        if (claims[i].slot == slot) {
            return &claims[i];
        }
    }
    return NULL;
}

// NULL if all are in use, or memory ran out.
static claim *unused_slot(world *w, const creature *c)
{
    sparse *slots = slots_of(w, c);
    int32_t index = 0;
    while (((const claim *)sparse_get(slots, claim_form, index))->slot) {
        index++;
    }
    return index < CLAIM_SLOTS ? sparse_edit(&w->heap, slots, claim_form, index) : NULL;
}

const claim *claim_in(const world *w, const creature *c, int32_t slot)
{
    return find_slot(w, c, slot);
}

bool claim_is_sole(const world *w, entity_id target)
{
    FOR_EACH_LINKED(w, &claimants_relation, target, claimant) {
        claim_list held = claims_of(w, creature_get(w, claimant));
        for (int32_t i = 0; i < held.count; i++) {
            if (held.items[i].type == CLAIM_SOLE && held.items[i].target == target) {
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
               stock_of(w, held->target, held->item)->incoming < NUMBER_LIMIT;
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
    if (round == 1) {
        stock_prefetch(w, held->target);
        link_prefetch(w, &target_jobs_relation, held->target, 0);
    } else if (round == 2) {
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
    claim *unused = claim_is_available(w, &wanted) ? unused_slot(w, c) : NULL;
    if (!unused) {
        return false;
    }
    *unused = wanted;
    promise(w, c, wanted, 1);
    return true;
}

void claim_grow(world *w, creature *c, int32_t slot, int32_t units)
{
    claim *held = find_slot(w, c, slot);
    bool is_goods = held->type == CLAIM_GOODS;
    held->amount += units;
    stock_promise(w, held->target, held->item, is_goods ? units : 0, is_goods ? 0 : units);
}

void claim_release(world *w, creature *c, int32_t slot)
{
    release(w, c, find_slot(w, c, slot));
}

void claims_release(world *w, creature *c)
{
    sparse *slots = slots_of(w, c);
    for (int32_t i = 0; i < slots->count; i++) {
        release(w, c, (claim *)sparse_elements(slots, claim_form) + i);
    }
    sparse_clear(&w->heap, slots);
}

void claims_cut(world *w, entity_id target)
{
    FOR_EACH_LINKED(w, &claimants_relation, target, claimant) {
        const creature *c = creature_get(w, claimant);
        for (int32_t i = 0; i < slots_of(w, c)->count; i++) {
            claim *held = (claim *)sparse_elements(slots_of(w, c), claim_form) + i;
            release(w, c, held->target == target ? held : NULL);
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
        FOR_EACH_CLAIM(w, c, held) {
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
