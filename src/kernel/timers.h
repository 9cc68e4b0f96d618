// The timer wheel: an entity sleeps until a tick written in one of its fields.
#ifndef THORP_KERNEL_TIMERS_H
#define THORP_KERNEL_TIMERS_H

#include "kernel/entity.h"

// From the top: a tick, a kind, which of that kind's timers, and a slot.
typedef uint64_t wake_up;

// Work that writes to one entity alone, and so can run on any thread. This is what it leaves for
// the stepping thread to do.
typedef struct solo {
    entity_id id;
    wake_up next;    // set by timer_start_solo
    bool was_enough; // or else it is still to be done the usual way
    // The rest is its own business.
    int32_t name, amount;
    cell from, to;
} solo;

// Asks for memory that a wake-up is about to need. Each round runs a wake-up later than the last,
// and so can read what that one asked for.
typedef void timer_prefetch(const world *w, entity_id id, int32_t round);

// For a timer that often needs to change nothing but its own entity. When many are due on one tick,
// all try that first, together.
typedef struct solo_kind {
    // It may write to its entity alone, and must not read what this writes to another. False if it
    // takes `wake` after all.
    bool (*wake)(const world *w, solo *out);
    void (*finish)(world *w, const solo *done); // in the order of slots
    timer_prefetch *prefetch;                   // optional, in place of entity_prefetch
} solo_kind;

// Named by one FIELD_TIMER of an unkeyed table. The field is 0 again when `wake` runs.
typedef struct timer {
    void (*wake)(world *w, entity_id id);
    timer_prefetch *prefetch; // optional, in place of entity_prefetch
    solo_kind solo;           // optional
} timer;

enum {
    WHEEL_LAP = 1024, // ticks
    TIMER_BITS = 5,
    TIMERS_PER_KIND = 1 << TIMER_BITS,
    MOST_UNFILED = 16,
    PREFETCH_ROUNDS = 4,
    FEWEST_FOR_SOLOS = 64, // at a time; results hang on this, but not on the threads
    SOLOS_PER_SHARE = 16,
};

typedef VECTOR(wake_up) wake_list;

// Where the blocks of one kind hold a timer.
typedef struct timer_seat {
    const timer *timer;
    uint32_t offset;
} timer_seat;

typedef struct wheel {
    timer_seat seats[ENTITY_KINDS][TIMERS_PER_KIND];
    wake_list near[2 * WHEEL_LAP]; // a tick each, for this lap and the next
    wake_list far[WHEEL_LAP];      // a lap each
    wake_list coming;              // the next lap's, on their way from `far` to `near`
    wake_list due, spare;          // spare is for sorting
    VECTOR(solo) solos;            // empty between ticks
    // Filed many at a time, so that the waits for their spokes overlap.
    wake_up unfiled[MOST_UNFILED];
    int32_t unfiled_count;
    bool turning; // timers_run is under way
} wheel;

// Heard when the wake-ups of a tick are done, if there were any.
extern const topic topic_woken;

// Once the kinds are laid out. False if one has more than TIMERS_PER_KIND.
bool timers_init(world *w);
void timers_free(world *w);
// Wakes after `ticks`, and never sooner than the next tick. Replaces the earlier setting.
void timer_start(world *w, const timer *t, entity_id id, int64_t ticks);
// The same for one timer of a solo's entity. It takes effect with timer_file_solo.
void timer_start_solo(const world *w, const timer *t, solo *own, int64_t ticks);
void timer_file_solo(world *w, const solo *done);
void timer_stop(world *w, const timer *t, entity_id id);
// Runs what is due at the world's tick, by kind, then the order of the mechanisms, then slot, with
// solos before their like. Like work then runs together, which is quicker.
void timers_run(world *w);
bool timers_restore(world *w, text *problem);
// Checks that the wheel holds every timer that is set.
bool timers_audit(const world *w, text *problem);

#endif
