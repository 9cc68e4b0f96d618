// The field is the truth. The wheel only says where to look, so changing or stopping a timer
// leaves its old entry behind, to be dropped when its turn comes.
#include "base/sort.h"
#include "kernel/sharing.h"
#include "kernel/world.h"

enum {
    FEWEST_FOR_RADIX = 32,
    MOST_KEPT_ROOM = 256, // wake-ups
    CHECKS_PER_SHARE = 256,
    LEAD = PREFETCH_ROUNDS + 1,
    SLOT_BITS = 24,
    RANK_BITS = 4 + SLOT_BITS + TIMER_BITS, // all but the tick
};

_Static_assert(SLOT_LIMIT == 1 << SLOT_BITS && RANK_BITS + 31 <= 64, "a wake-up fits in a word");

const topic topic_woken = {"woken"};

static int32_t tick_of(wake_up entry)
{
    return (int32_t)(entry >> RANK_BITS);
}

static entity_kind kind_of(wake_up entry)
{
    return (entity_kind)(entry >> (SLOT_BITS + TIMER_BITS) & (ENTITY_KINDS - 1));
}

// Its entity may have gone, and then the block is zero or another's.
static entity *block_of(const world *w, wake_up entry)
{
    return pool_block(&w->pools[kind_of(entry)], (int32_t)(entry & (SLOT_LIMIT - 1)));
}

static const timer_seat *seat_of(const world *w, wake_up entry)
{
    return &w->wheel.seats[kind_of(entry)][(entry >> SLOT_BITS) % TIMERS_PER_KIND];
}

static int32_t *field_of(const world *w, wake_up entry)
{
    void *stored = (char *)block_of(w, entry) + seat_of(w, entry)->offset;
    return stored;
}

// Without its tick.
static wake_up rank_of(const field_place *place, entity_id id)
{
    assert(table_attaches(place->table, id));
    return ((uint64_t)id_kind(id) << TIMER_BITS | place->seats[id_kind(id)]) << SLOT_BITS |
           (uint64_t)id_slot(id);
}

bool timers_init(world *w)
{
    for (uint32_t kind = 1; kind < ENTITY_KINDS; kind++) {
        uint8_t count = 0;
        for (field_place *p = w->timers.items; p < w->timers.items + w->timers.count; p++) {
            if (!table_attaches(p->table, kind)) {
                continue;
            }
            if (count == TIMERS_PER_KIND) {
                return false;
            }
            const table_layout *layout = registry_get(&w->registry, p->table);
            p->seats[kind] = count;
            w->wheel.seats[kind][count++] =
                (timer_seat){p->field->timer, layout->offset[kind] + (uint32_t)p->field->offset};
        }
    }
    return true;
}

static wake_list *spoke_for(world *w, wake_up entry)
{
    int32_t lap = tick_of(entry) / WHEEL_LAP;
    return lap <= w->tick / WHEEL_LAP + 1 ? &w->wheel.near[tick_of(entry) % (2 * WHEEL_LAP)]
                                          : &w->wheel.far[lap % WHEEL_LAP];
}

static void file_wake_ups(world *w, const wake_up *entries, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const wake_list *list = spoke_for(w, entries[i]);
        if (list->count < list->capacity) {
            PREFETCH(list->items + list->count);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        wake_list *list = spoke_for(w, entries[i]);
        (void)VECTOR_PUSH(&w->heap, list, entries[i]);
    }
}

static void file_unfiled(world *w)
{
    file_wake_ups(w, w->wheel.unfiled, w->wheel.unfiled_count);
    w->wheel.unfiled_count = 0;
}

void timers_free(world *w)
{
    for (int32_t spoke = 0; spoke < 2 * WHEEL_LAP; spoke++) {
        heap_free(&w->heap, w->wheel.near[spoke].items);
        heap_free(&w->heap, spoke < WHEEL_LAP ? w->wheel.far[spoke].items : NULL);
    }
    heap_free(&w->heap, w->wheel.coming.items);
    heap_free(&w->heap, w->wheel.due.items);
    heap_free(&w->heap, w->wheel.spare.items);
    heap_free(&w->heap, w->wheel.solos.items);
}

// Returns what must be filed, or 0 if the field had that tick already.
static wake_up set_field(const world *w, const timer *t, entity_id id, int64_t ticks)
{
    assert(entity_get(w, id));
    wake_up rank = rank_of(registry_get(&w->registry, t), id);
    int32_t *stored = field_of(w, rank);
    int32_t former = *stored;
    *stored = w->tick + clamp_i32(ticks, 1, max_i32(1, TICK_LIMIT - w->tick));
    return *stored == former ? 0 : (uint64_t)*stored << RANK_BITS | rank;
}

static void file_soon(world *w, wake_up entry)
{
    assert(!w->shared_out);
    w->wheel.unfiled[w->wheel.unfiled_count] = entry;
    w->wheel.unfiled_count += entry != 0;
    if (w->wheel.unfiled_count == MOST_UNFILED) {
        file_unfiled(w);
    }
}

void timer_start(world *w, const timer *t, entity_id id, int64_t ticks)
{
    file_soon(w, set_field(w, t, id, ticks));
}

void timer_start_solo(const world *w, const timer *t, solo *own, int64_t ticks)
{
    assert(!own->next);
    own->next = set_field(w, t, own->id, ticks);
}

void timer_file_solo(world *w, const solo *done)
{
    w->counts.solos++;
    file_soon(w, done->next);
}

void timer_stop(world *w, const timer *t, entity_id id)
{
    *field_of(w, rank_of(registry_get(&w->registry, t), id)) = 0;
}

// Moves the next lap out of the far wheel, a share in each tick of this one. Entries for a later
// turn of the far wheel go back.
static void cascade(world *w)
{
    wheel *wh = &w->wheel;
    if (w->tick % WHEEL_LAP == 0) {
        wake_list *spoke = &wh->far[(w->tick / WHEEL_LAP + 1) % WHEEL_LAP];
        heap_free(&w->heap, wh->coming.items);
        wh->coming = *spoke;
        *spoke = (wake_list){0};
    }
    if (wh->coming.count > 0) {
        int32_t share = (int32_t)divide_up(wh->coming.count, WHEEL_LAP - w->tick % WHEEL_LAP);
        wh->coming.count -= share;
        file_wake_ups(w, wh->coming.items + wh->coming.count, share);
    }
}

static bool wakes_before(const void *a, const void *b)
{
    return *(const wake_up *)a < *(const wake_up *)b;
}

// One pass of a radix sort, by the byte at `shift`.
static void deal(const wake_list *from, wake_up *to, int32_t shift)
{
    int32_t places[UINT8_MAX + 1] = {0};
    for (int32_t i = 0; i < from->count; i++) {
        places[(uint8_t)(from->items[i] >> shift)]++;
    }
    for (int32_t digit = 0, sum = 0; digit <= UINT8_MAX; digit++) {
        sum += places[digit];
        places[digit] = sum - places[digit];
    }
    for (int32_t i = 0; i < from->count; i++) {
        to[places[(uint8_t)(from->items[i] >> shift)]++] = from->items[i];
    }
}

static void sort_wake_ups(world *w, wake_list *list)
{
    wake_list *spare = &w->wheel.spare;
    if (list->count < FEWEST_FOR_RADIX || !VECTOR_RESERVE(&w->heap, spare, list->count)) {
        sort_items(list->items, list->count, sizeof *list->items, wakes_before);
        return;
    }
    uint64_t differing = 0;
    for (int32_t i = 1; i < list->count; i++) {
        differing |= list->items[i] ^ list->items[0];
    }
    for (; differing; differing &= ~((uint64_t)UINT8_MAX << lowest_bit(differing))) {
        deal(list, spare->items, lowest_bit(differing));
        wake_list dealt = *spare;
        dealt.count = list->count;
        *spare = *list;
        *list = dealt;
    }
}

// Some wake-ups of this tick.
typedef struct run {
    world *w;
    wake_up *entries;
    int32_t count;
} run;

// This loop waits for many fields at once.
static void blank_overtaken(void *context, int32_t first, int32_t end, int32_t thread)
{
    enum {
        AHEAD = 16
    };
    (void)thread;
    const run *r = context;
    for (int32_t i = first - AHEAD; i < end; i++) {
        if (i + AHEAD < end) {
            PREFETCH(field_of(r->w, r->entries[i + AHEAD]));
        }
        if (i >= first) {
            r->entries[i] = *field_of(r->w, r->entries[i]) == r->w->tick ? r->entries[i] : 0;
        }
    }
}

// Drops those that are 0, or the same as the last.
static int32_t close_ranks(wake_up *entries, int32_t count)
{
    int32_t kept = 0;
    wake_up last = 0;
    for (int32_t i = 0; i < count; i++) {
        wake_up entry = entries[i];
        entries[kept] = entry;
        kept += entry != 0 && entry != last;
        last = entry;
    }
    return kept;
}

// What is left follows from the fields alone, and so is the same after a load.
static void put_in_order(world *w, wake_list *due)
{
    world_share(w, due->count, CHECKS_PER_SHARE, blank_overtaken,
                &(run){w, due->items, due->count});
    due->count = close_ranks(due->items, due->count);
    sort_wake_ups(w, due);
    due->count = close_ranks(due->items, due->count);
}

static void prefetch_round(const world *w, wake_up entry, timer_prefetch *own, int32_t round)
{
    if ((!own && round > 0) || *field_of(w, entry) != w->tick) {
        return;
    }
    if (own) {
        own(w, block_of(w, entry)->id, round);
    } else {
        entity_prefetch(w, block_of(w, entry)->id);
    }
}

// For those after `now`, which starts LEAD before the first.
static void prefetch_wake_ups(const run *r, int32_t now, timer_prefetch *own)
{
    int32_t first = now + LEAD;
    int32_t end = first % PAGES_AT_ONCE ? first : min_i32(first + PAGES_AT_ONCE, r->count);
    for (int32_t i = first; i < end; i++) {
        PREFETCH(block_of(r->w, r->entries[i]));
        PREFETCH(field_of(r->w, r->entries[i]));
    }
    for (int32_t ahead = max_i32(-now, 1); ahead <= PREFETCH_ROUNDS && now + ahead < r->count;
         ahead++) {
        prefetch_round(r->w, r->entries[now + ahead], own, PREFETCH_ROUNDS - ahead);
    }
}

static void wake_solos(void *context, int32_t first, int32_t end, int32_t thread)
{
    (void)thread;
    const run *all = context;
    const run share = {all->w, all->entries + first, end - first};
    const world *w = share.w;
    const solo_kind *kind = &seat_of(w, share.entries[0])->timer->solo;
    for (int32_t i = -LEAD; i < share.count; i++) {
        prefetch_wake_ups(&share, i, kind->prefetch);
        if (i < 0) {
            continue;
        }
        int32_t *stored = field_of(w, share.entries[i]);
        solo *own = &w->wheel.solos.items[first + i];
        *own = (solo){.id = block_of(w, share.entries[i])->id};
        if (*stored == w->tick) {
            *stored = 0;
            own->was_enough = kind->wake(w, own);
            *stored = own->was_enough ? *stored : w->tick;
        }
    }
}

// Leaves in the run those that need more.
static void try_solos(run *r, const solo_kind *kind)
{
    world *w = r->w;
    if (!VECTOR_RESERVE(&w->heap, &w->wheel.solos, r->count)) {
        return;
    }
    world_share(w, r->count, SOLOS_PER_SHARE, wake_solos, r);
    for (int32_t i = 0; i < r->count; i++) {
        const solo *done = &w->wheel.solos.items[i];
        if (done->was_enough) {
            r->entries[i] = 0;
            w->counts.wakes++;
            timer_file_solo(w, done);
            kind->finish(w, done);
        }
    }
    r->count = close_ranks(r->entries, r->count);
}

// All of one timer and kind.
static void wake_run(run r)
{
    world *w = r.w;
    const timer *t = seat_of(w, r.entries[0])->timer;
    if (t->solo.wake && r.count >= FEWEST_FOR_SOLOS) {
        try_solos(&r, &t->solo);
    }
    for (int32_t i = -LEAD; i < r.count && !w->heap.failed; i++) {
        prefetch_wake_ups(&r, i, t->prefetch);
        if (i >= 0 && *field_of(w, r.entries[i]) == w->tick) {
            *field_of(w, r.entries[i]) = 0;
            w->counts.wakes++;
            t->wake(w, block_of(w, r.entries[i])->id);
        }
    }
}

void timers_run(world *w)
{
    cascade(w);
    file_unfiled(w);
    wake_list *spoke = &w->wheel.near[w->tick % (2 * WHEEL_LAP)];
    if (spoke->count == 0) {
        return;
    }
    wake_list due = *spoke;
    *spoke = w->wheel.due;
    put_in_order(w, &due);
    w->wheel.turning = true;
    index_batch(w, true);
    for (int32_t first = 0, end = 0; first < due.count && !w->heap.failed; first = end) {
        while (end < due.count && due.items[end] >> SLOT_BITS == due.items[first] >> SLOT_BITS) {
            end++;
        }
        wake_run((run){w, due.items + first, end - first});
    }
    world_announce(w, &topic_woken, (notice){0});
    index_batch(w, false);
    w->wheel.turning = false;
    // A spoke that kept the room of its busiest tick would hold it for a thousand quiet ones.
    if (due.capacity > MOST_KEPT_ROOM) {
        heap_free(&w->heap, due.items);
        due = (wake_list){0};
    }
    due.count = 0;
    w->wheel.due = due;
}

// Its tick is 0 if the timer is not set.
static wake_up entry_for(const world *w, const field_place *place, entity_id id)
{
    return (uint64_t)*field_of(w, rank_of(place, id)) << RANK_BITS | rank_of(place, id);
}

static void say_missed(const field_place *place, entity_id id, int32_t tick, text *problem)
{
    text_format(problem, "the wake-up %s.%s of entity %lld, due at tick %d, is missed",
                place->table->name, place->field->name, (long long)id, tick);
}

static bool refile(void *context, const field_place *place, entity_id id)
{
    restoration *job = context;
    wake_up entry = entry_for(job->w, place, id);
    if (tick_of(entry) > job->w->tick) {
        file_wake_ups(job->w, &entry, 1);
    } else if (tick_of(entry)) {
        say_missed(place, id, tick_of(entry), job->problem);
        return false;
    }
    return true;
}

bool timers_restore(world *w, text *problem)
{
    return each_field(w, &w->timers, refile, &(restoration){w, problem});
}

static bool holds_entry(const wake_up *entries, int32_t count, wake_up entry)
{
    for (int32_t i = count - 1; i >= 0; i--) {
        if (entries[i] == entry) {
            return true;
        }
    }
    return false;
}

typedef struct wheel_check {
    const world *w;
    text *problem;
} wheel_check;

static bool is_filed(void *context, const field_place *place, entity_id id)
{
    const wheel_check *check = context;
    wake_up entry = entry_for(check->w, place, id);
    int32_t tick = tick_of(entry);
    if (!tick) {
        return true;
    }
    const wheel *wh = &check->w->wheel;
    const wake_list *near = &wh->near[tick % (2 * WHEEL_LAP)];
    const wake_list *far = &wh->far[tick / WHEEL_LAP % WHEEL_LAP];
    bool filed = tick > check->w->tick && (holds_entry(near->items, near->count, entry) ||
                                           holds_entry(wh->unfiled, wh->unfiled_count, entry) ||
                                           holds_entry(far->items, far->count, entry) ||
                                           holds_entry(wh->coming.items, wh->coming.count, entry));
    if (!filed) {
        say_missed(place, id, tick, check->problem);
    }
    return filed;
}

bool timers_audit(const world *w, text *problem)
{
    return each_field(w, &w->timers, is_filed, &(wheel_check){w, problem});
}
