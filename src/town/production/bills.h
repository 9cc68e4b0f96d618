// Bills: what the player has ordered from a bench. The bench works on the first that can be done:
// haulers bring that one's inputs, and its job is on the board for anyone of the job's trade.
#ifndef THORP_TOWN_PRODUCTION_BILLS_H
#define THORP_TOWN_PRODUCTION_BILLS_H

#include "town/production/production.h"

enum {
    MOST_BILLS = 32, // at one bench
};

typedef struct bill {
    int32_t job;
    int32_t times, until; // with neither, for ever
    int32_t done;
    int32_t material, least_quality; // of the input that the outputs are made of
    int32_t position;
    bool paused;
} bill;

// A bench's bills by number, the first to be worked on first.
typedef struct bill_order {
    int32_t numbers[MOST_BILLS];
    int32_t count;
} bill_order;

extern const mechanism bill_mechanism, bill_report_mechanism;

// The jobs that its type can be billed for.
name_list bills_offered(const world *w, const building *b);
bill_order bills_in_order(const world *w, const building *b);
// NULL if there is none. Good until a bill is added or removed.
bill *bill_get(const world *w, const building *b, int32_t number);
// The one that is being worked on, or 0.
int32_t bill_in_hand(const world *w, const building *b);
// How many batches of it the bench could start on now. If none, it says why.
int32_t bill_batches_due(const world *w, const building *b, const bill *order, reasons *why);
// Whether the stock that a bill's job is for has been reached since the bench last looked.
bool bill_job_is_wanted(const world *w, const job *j, reasons *why);
// The level of these goods that the bill in hand asks for.
int32_t bills_level(const world *w, const building *b, int32_t goods);

// Returns its number; 0 when memory ran out.
int32_t bill_add(world *w, const building *b, bill order);
void bill_remove(world *w, const building *b, int32_t number);
void bill_move(world *w, const building *b, int32_t number, int32_t position);
// Call when a bill has been changed.
void bill_changed(world *w, const building *b, int32_t number);
// Has the bench, if it is one, choose again on the next tick.
void bills_review_soon(world *w, entity_id id);

#endif
