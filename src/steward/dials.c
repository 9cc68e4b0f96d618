// What the steward sets: stock limits, head counts, bills, and the work that each workplace does.
#include "turn.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A number of the town that one command sets.
typedef struct dial {
    const char *shown_in; // a member of the summary
    const char *section;
    const char *command, *name_key, *value_key;
} dial;

static const dial limit_dial = {"limits", "items", "set_limit", "goods", "limit"};
static const dial staff_dial = {"head_counts", "professions", "set_head_count", "profession",
                                "count"};

static void set_dial(turn *t, const dial *d, int32_t index, int64_t value)
{
    const char *name = thorp_rules_name(t->rules, d->section, index);
    if (thorp_json_scaled(thorp_json_get(thorp_json_get(t->overview, d->shown_in), name), 1, -1) ==
        value) {
        return;
    }
    quoted what = steward_quote(t, d->section, index);
    steward_order(t, "{\"do\":\"%s\",\"%s\":%s,\"%s\":%" PRId64 "}", d->command, d->name_key,
                  what.text, d->value_key, value);
}

// Of several entries for the same goods, the first that applies counts.
void steward_set_limits(turn *t)
{
    const thorp_json *limits = thorp_json_get(t->plan, "limits");
    bool *done = steward_allocate(t, (size_t)thorp_rules_count(t->rules, "goods"), sizeof *done);
    for (int32_t i = 0; done && i < thorp_json_count(limits); i++) {
        const thorp_json *entry = thorp_json_at(limits, i);
        int32_t goods = steward_name(t->rules, "items", entry, "goods");
        if (goods && !done[goods] && steward_applies(t, entry)) {
            done[goods] = true;
            set_dial(t, &limit_dial, goods, steward_wanted(t, entry));
        }
    }
    free(done);
}

typedef struct trade {
    bool planned, has_workplaces;
    int64_t places, count;
} trade;

static void count_places(const turn *t, trade *trades)
{
    for (int32_t type = thorp_rules_count(t->rules, "buildings"); type > 0; type--) {
        const thorp_json *def = thorp_rules_resolved(t->rules, "buildings", type);
        const thorp_json *workplace = thorp_json_get(def, "workplace");
        trade *own = &trades[steward_name(t->rules, "professions", workplace, "profession")];
        own->has_workplaces = true;
        own->places += t->tallies[type].built * steward_number(workplace, "workers");
    }
}

static int64_t count_workers(const turn *t)
{
    const thorp_json *professions = thorp_json_get(t->overview, "professions");
    int64_t workers = 0;
    for (int32_t i = 0; i < thorp_json_count(professions); i++) {
        workers += thorp_json_scaled(thorp_json_at(professions, i), 1, 0);
    }
    return workers;
}

// Each entry raises its profession to its amount, for as long as there are workers left.
static void share_out_workers(turn *t, trade *trades)
{
    const thorp_json *staff = thorp_json_get(t->plan, "staff");
    int64_t left = count_workers(t);
    for (int32_t i = 0; i < thorp_json_count(staff); i++) {
        const thorp_json *entry = thorp_json_at(staff, i);
        trade *own = &trades[steward_name(t->rules, "professions", entry, "profession")];
        int64_t wanted = own == trades ? 0 : steward_wanted(t, entry);
        wanted = own->has_workplaces && wanted > own->places ? own->places : wanted;
        int64_t more = wanted - own->count < left ? wanted - own->count : left;
        own->planned = true;
        if (more > 0) {
            own->count += more;
            left -= more;
        }
    }
}

void steward_set_head_counts(turn *t)
{
    int32_t count = thorp_rules_count(t->rules, "professions");
    trade *trades = steward_allocate(t, (size_t)count, sizeof *trades);
    if (!trades) {
        return;
    }
    count_places(t, trades);
    share_out_workers(t, trades);
    for (int32_t profession = 1; profession <= count; profession++) {
        if (trades[profession].planned) {
            set_dial(t, &staff_dial, profession, trades[profession].count);
        }
    }
    free(trades);
}

static void choose(turn *t, const thorp_entity *workplace, const char *job_name)
{
    int32_t job = job_name ? thorp_rules_find(t->rules, "jobs", job_name) : 0;
    if (job && workplace->choice != job) {
        quoted name = steward_quote(t, "jobs", job);
        steward_order(t, "{\"do\":\"choose_work\",\"target\":%" PRIu64 ",\"job\":%s}",
                      workplace->id, name.text);
    }
}

// Counts round and round the jobs that are not locked. NULL if all are.
static const char *open_job(const turn *t, const thorp_json *jobs, int64_t place)
{
    int32_t count = 0;
    for (int32_t i = 0; thorp_json_at(jobs, i); i++) {
        count += !steward_is_locked(t, "jobs", thorp_json_text(thorp_json_at(jobs, i)));
    }
    for (int32_t i = 0, seen = 0; count > 0 && thorp_json_at(jobs, i); i++) {
        const char *name = thorp_json_text(thorp_json_at(jobs, i));
        if (!steward_is_locked(t, "jobs", name) && seen++ == place % count) {
            return name;
        }
    }
    return NULL;
}

static void deal_out_jobs(turn *t, int32_t type, const thorp_json *entry)
{
    int64_t month = thorp_json_scaled(thorp_json_get(entry, "rotates_in"), 1, -1);
    int64_t place = month < 0 ? 0 : t->town.year + (t->town.month >= month);
    for (int32_t i = 0; i < t->building_count; i++) {
        if (t->buildings[i].type == type) {
            choose(t, &t->buildings[i], open_job(t, thorp_json_get(entry, "jobs"), place++));
        }
    }
}

// Of several entries for the same type, the first that applies counts.
void steward_choose_work(turn *t)
{
    const thorp_json *work = thorp_json_get(t->plan, "work");
    bool *done =
        steward_allocate(t, (size_t)thorp_rules_count(t->rules, "buildings"), sizeof *done);
    for (int32_t i = 0; done && i < thorp_json_count(work); i++) {
        const thorp_json *entry = thorp_json_at(work, i);
        int32_t type = steward_name(t->rules, "buildings", entry, "type");
        if (!done[type] && steward_applies(t, entry)) {
            done[type] = true;
            deal_out_jobs(t, type, entry);
        }
    }
    free(done);
}

static const thorp_json *bill_for(const thorp_json *bench, const char *job)
{
    const thorp_json *bills = thorp_json_get(bench, "bills");
    for (int32_t i = 0; i < thorp_json_count(bills); i++) {
        const char *own = thorp_json_text(thorp_json_get(thorp_json_at(bills, i), "job"));
        if (own && strcmp(own, job) == 0) {
            return thorp_json_at(bills, i);
        }
    }
    return NULL;
}

static void set_bill(turn *t, thorp_id bench, const thorp_json *bill, int32_t job, int64_t until)
{
    int64_t number = steward_number(bill, "bill");
    if (!bill && until > 0) {
        steward_order(
            t, "{\"do\":\"add_bill\",\"target\":%" PRIu64 ",\"job\":%s,\"until\":%" PRId64 "}",
            bench, steward_quote(t, "jobs", job).text, until);
    } else if (bill && until == 0) {
        steward_order(t, "{\"do\":\"remove_bill\",\"target\":%" PRIu64 ",\"bill\":%" PRId64 "}",
                      bench, number);
    } else if (bill && steward_number(bill, "until") != until) {
        steward_order(t,
                      "{\"do\":\"set_bill\",\"target\":%" PRIu64 ",\"bill\":%" PRId64
                      ",\"until\":%" PRId64 "}",
                      bench, number, until);
    }
}

// Every bench that can do an entry's job keeps the stock at its amount.
void steward_set_bills(turn *t)
{
    const thorp_json *entries = thorp_json_get(t->plan, "bills");
    for (const thorp_entity *b = t->buildings; entries && b < t->buildings + t->building_count;
         b++) {
        const thorp_json *offered =
            thorp_json_get(thorp_rules_resolved(t->rules, "buildings", b->type), "bills");
        thorp_json *bench = offered && b->state == THORP_BUILT ? steward_inspect(t, b->id) : NULL;
        for (int32_t i = 0; bench && i < thorp_json_count(entries); i++) {
            const thorp_json *entry = thorp_json_at(entries, i);
            int32_t job = steward_name(t->rules, "jobs", entry, "job");
            if (steward_lists(t, offered, "jobs", job)) {
                set_bill(t, b->id, bill_for(bench, thorp_rules_name(t->rules, "jobs", job)), job,
                         steward_wanted(t, entry));
            }
        }
        thorp_json_destroy(bench);
    }
}
