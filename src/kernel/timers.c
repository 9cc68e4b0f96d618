// The field is the truth. The wheel only says where to look, so changing or stopping a timer
// leaves its old entry behind, to be dropped when its turn comes.
#include "base/sort.h"
#include "kernel/world.h"

enum {
    FEWEST_FOR_RADIX = 32,
    MOST_KEPT_ROOM = 256, // wake-ups
    TIMER_LIMIT = REGISTRY_CAPACITY,
    RANK_BITS = 4 + 24 + REGISTRY_BITS - 1, // of a kind, a slot and a timer
};

const topic topic_woken = {"woken"};

static int32_t *timer_field(const world *w, const field_place *place, entity_id id)
{
    void *stored = (char *)part_of(w, place->table, id) + place->field->offset;
    return stored;
}

static bool is_current(const world *w, const wake_up *entry)
{
    return entity_get(w, entry->id) &&
           *timer_field(w, &w->timers.items[entry->timer], entry->id) == entry->tick;
}

static wake_list *spoke_for(world *w, int32_t tick)
{
    return tick - w->tick < WHEEL_SPOKES ? &w->wheel.near[tick % WHEEL_SPOKES]
                                         : &w->wheel.far[tick / WHEEL_SPOKES % WHEEL_SPOKES];
}

static void file_wake_up(world *w, wake_up entry)
{
    wake_list *list = spoke_for(w, entry.tick);
    (void)VECTOR_PUSH(&w->heap, list, entry);
}

static void file_unfiled(world *w)
{
    wheel *wh = &w->wheel;
    for (int32_t i = 0; i < wh->unfiled_count; i++) {
        const wake_list *list = spoke_for(w, wh->unfiled[i].tick);
        if (list->count < list->capacity) {
            PREFETCH(list->items + list->count);
        }
    }
    for (int32_t i = 0; i < wh->unfiled_count; i++) {
        file_wake_up(w, wh->unfiled[i]);
    }
    wh->unfiled_count = 0;
}

void timers_free(world *w)
{
    for (int32_t spoke = 0; spoke < WHEEL_SPOKES; spoke++) {
        heap_free(&w->heap, w->wheel.near[spoke].items);
        heap_free(&w->heap, w->wheel.far[spoke].items);
    }
    heap_free(&w->heap, w->wheel.due.items);
    heap_free(&w->heap, w->wheel.spare.items);
}

void timer_start(world *w, const timer *t, entity_id id, int64_t ticks)
{
    const field_place *place = registry_get(&w->registry, t);
    assert(!w->shared_out && entity_get(w, id));
    int32_t *stored = timer_field(w, place, id);
    int32_t tick = w->tick + clamp_i32(ticks, 1, max_i32(1, TICK_LIMIT - w->tick));
    if (*stored != tick) {
        *stored = tick;
        w->wheel.unfiled[w->wheel.unfiled_count++] = (wake_up){id, tick, place->number};
        if (w->wheel.unfiled_count == MOST_UNFILED) {
            file_unfiled(w);
        }
    }
}

void timer_stop(world *w, const timer *t, entity_id id)
{
    *timer_field(w, registry_get(&w->registry, t), id) = 0;
}

// Moves the coming turn of the near wheel out of the far one. Entries for a later lap go back.
static void cascade(world *w)
{
    wake_list *spoke = &w->wheel.far[w->tick / WHEEL_SPOKES % WHEEL_SPOKES];
    wake_list entries = *spoke;
    *spoke = (wake_list){0};
    for (int32_t i = 0; i < entries.count; i++) {
        file_wake_up(w, entries.items[i]);
    }
    heap_free(&w->heap, entries.items);
}

// Entries of an earlier generation tie with the live one, but they are skipped.
static uint64_t rank_of(const wake_up *entry)
{
    return ((uint64_t)id_kind(entry->id) * SLOT_LIMIT + (uint64_t)id_slot(entry->id)) *
               TIMER_LIMIT +
           (uint64_t)entry->timer;
}

static bool wakes_before(const void *a, const void *b)
{
    return rank_of(a) < rank_of(b);
}

// One pass of a radix sort, by the byte of the rank at `shift`.
static void deal(const wake_list *from, wake_up *to, int32_t shift)
{
    int32_t places[UINT8_MAX + 1] = {0};
    for (int32_t i = 0; i < from->count; i++) {
        places[(uint8_t)(rank_of(&from->items[i]) >> shift)]++;
    }
    for (int32_t digit = 0, sum = 0; digit <= UINT8_MAX; digit++) {
        sum += places[digit];
        places[digit] = sum - places[digit];
    }
    for (int32_t i = 0; i < from->count; i++) {
        to[places[(uint8_t)(rank_of(&from->items[i]) >> shift)]++] = from->items[i];
    }
}

static void sort_wake_ups(world *w, wake_list *list)
{
    wake_list *spare = &w->wheel.spare;
    if (list->count < FEWEST_FOR_RADIX || !VECTOR_RESERVE(&w->heap, spare, list->count)) {
        sort_items(list->items, list->count, sizeof *list->items, wakes_before);
        return;
    }
    for (int32_t shift = 0; shift < RANK_BITS; shift += 8) {
        deal(list, spare->items, shift);
        wake_list dealt = *spare;
        dealt.count = list->count;
        *spare = *list;
        *list = dealt;
    }
}

static void prefetch_wake_ups(const world *w, const wake_list *due, int32_t now)
{
    if (now + PREFETCH_ROUNDS + 1 < due->count) {
        const wake_up *last = &due->items[now + PREFETCH_ROUNDS + 1];
        PREFETCH(pool_block(&w->pools[id_kind(last->id)], id_slot(last->id)));
        PREFETCH(timer_field(w, &w->timers.items[last->timer], last->id));
    }
    for (int32_t ahead = 1; ahead <= PREFETCH_ROUNDS && now + ahead < due->count; ahead++) {
        const wake_up *later = &due->items[now + ahead];
        const timer *t = w->timers.items[later->timer].field->timer;
        int32_t round = PREFETCH_ROUNDS - ahead;
        if ((!t->prefetch && round > 0) || !is_current(w, later)) {
            continue;
        }
        if (t->prefetch) {
            t->prefetch(w, later->id, round);
        } else {
            entity_prefetch(w, later->id);
        }
    }
}

void timers_run(world *w)
{
    file_unfiled(w);
    if (w->tick % WHEEL_SPOKES == 0) {
        cascade(w);
    }
    wake_list *spoke = &w->wheel.near[w->tick % WHEEL_SPOKES];
    if (spoke->count == 0) {
        return;
    }
    wake_list due = *spoke;
    *spoke = w->wheel.due;
    sort_wake_ups(w, &due);
    w->wheel.turning = true;
    index_batch(w, true);
    for (int32_t i = 0; i < due.count && !w->heap.failed; i++) {
        const wake_up *entry = &due.items[i];
        prefetch_wake_ups(w, &due, i);
        if (is_current(w, entry)) {
            const field_place *place = &w->timers.items[entry->timer];
            *timer_field(w, place, entry->id) = 0;
            w->counts.wakes++;
            place->field->timer->wake(w, entry->id);
        }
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
    return (wake_up){id, *timer_field(w, place, id), place->number};
}

static void say_missed(const world *w, wake_up entry, text *problem)
{
    const field_place *place = &w->timers.items[entry.timer];
    text_format(problem, "the wake-up %s.%s of entity %lld, due at tick %d, is missed",
                place->table->name, place->field->name, (long long)entry.id, entry.tick);
}

static bool refile(void *context, const field_place *place, entity_id id)
{
    restoration *job = context;
    wake_up entry = entry_for(job->w, place, id);
    if (entry.tick > job->w->tick) {
        file_wake_up(job->w, entry);
    } else if (entry.tick) {
        say_missed(job->w, entry, job->problem);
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
        const wake_up *held = &entries[i];
        if (held->id == entry.id && held->tick == entry.tick && held->timer == entry.timer) {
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
    if (!entry.tick) {
        return true;
    }
    const wheel *wh = &check->w->wheel;
    const wake_list *near = &wh->near[entry.tick % WHEEL_SPOKES];
    const wake_list *far = &wh->far[entry.tick / WHEEL_SPOKES % WHEEL_SPOKES];
    bool filed =
        entry.tick > check->w->tick && (holds_entry(near->items, near->count, entry) ||
                                        holds_entry(far->items, far->count, entry) ||
                                        holds_entry(wh->unfiled, wh->unfiled_count, entry));
    if (!filed) {
        say_missed(check->w, entry, check->problem);
    }
    return filed;
}

bool timers_audit(const world *w, text *problem)
{
    return each_field(w, &w->timers, is_filed, &(wheel_check){w, problem});
}
