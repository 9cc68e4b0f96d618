// Bills as commands and descriptions see them.
#include "base/json_writer.h"
#include "reasons/telling.h"
#include "town/chronicle/chronicle.h"
#include "town/production/bills.h"

enum {
    UNSTATED = -1
};

typedef struct bill_args {
    target target;
    int32_t number;
    bill bill;
    bool forever, states_paused;
} bill_args;

static void finish_bill_args(reader *r, const json *object, void *out)
{
    bill_args *args = out;
    args->states_paused = !json_absent(thorp_json_get(object, "paused"));
    if ((args->bill.times > 0) + (args->bill.until > 0) + args->forever > 1) {
        diagnostics_error(r->report, object, "bad-value",
                          "a bill runs so many \"times\", \"until\" a stock level or for ever; "
                          "give only one");
    }
}

#define KEY_OF_BILL(member, ...) KEY_AS(#member, bill_args, bill.member, __VA_ARGS__)
#define KEYS_OF_BILL(usual_position)                                                               \
    KEY_TARGET(bill_args, target, true), KEY_OF_BILL(times, KEY_NUMBER, .min = 1, .max = 1000000), \
        KEY_OF_BILL(until, KEY_NUMBER, .min = 1, .max = NUMBER_LIMIT),                             \
        KEY_OF_BILL(position, KEY_NUMBER, .max = MOST_BILLS, .fallback = (usual_position)),        \
        KEY_OF_BILL(paused, KEY_BOOL)
#define KEY_BILL_NUMBER                                                                            \
    KEY_AS("bill", bill_args, number, KEY_NUMBER, .min = 1, .max = UINT16_MAX, .required = true)

static bool refuse_job(const world *w, const building *b, int32_t type, reasons *why)
{
    name_list offered = bills_offered(w, b);
    if (offered.count == 0) {
        return REFUSE(why, WHY_TAKES_NO_BILLS, building_name(w, b));
    }
    SAY(why, WHY_TAKES_OTHER_BILLS, building_name(w, b), rules_name(w->rules, &job_section, type));
    for (int32_t i = 0; i < offered.count; i++) {
        SAY(why, WHY_JOB, rules_name(w->rules, &job_section, offered.items[i]));
    }
    SAY_END(why);
    return false;
}

static bool could_be_of(const world *w, int32_t goods, int32_t material)
{
    name_list members = item_def_of(w, goods)->members;
    bool could = false;
    for (int32_t i = 0; i < members.count; i++) {
        const item_def *def = item_def_of(w, members.items[i]);
        could |= def->material == material || item_keeps(def, KEEPS_MATERIAL);
    }
    return could;
}

static bool check_terms(const world *w, int32_t type, const bill *terms, reasons *why)
{
    const char *name = rules_name(w->rules, &job_section, type);
    const recipe_def *recipe = recipe_def_of(w, type);
    if (terms->until && production_outputs(w, type).count == 0) {
        return REFUSE(why, WHY_MAKES_NOTHING_TO_COUNT, name);
    }
    int32_t chosen =
        recipe->chooses && recipe->chooses->goods ? recipe->chooses->goods : recipe->made_of;
    return !terms->material || could_be_of(w, chosen, terms->material) ||
           REFUSE(why, WHY_NOT_OF_THAT_MATERIAL, name,
                  rules_name(w->rules, &material_section, terms->material));
}

static bool check_add(const world *w, const void *command, reasons *why)
{
    const bill_args *args = command;
    if (!check_building_target(w, command, why)) {
        return false;
    }
    const building *b = building_get(w, args->target.id);
    if (!name_list_has(bills_offered(w, b), args->bill.job)) {
        return refuse_job(w, b, args->bill.job, why);
    }
    return is_unlocked(w, &job_section, args->bill.job, why) &&
           check_terms(w, args->bill.job, &args->bill, why) &&
           (bills_in_order(w, b).count < MOST_BILLS || REFUSE(why, WHY_TOO_MANY_BILLS, MOST_BILLS));
}

static entity_id run_add(world *w, const void *command)
{
    const bill_args *args = command;
    bill_add(w, building_get(w, args->target.id), args->bill);
    return 0;
}

static const command_kind add_command = {
    .name = "add_bill",
    .shape = SHAPE_FINISHED(bill_args, finish_bill_args, KEYS_OF_BILL(MOST_BILLS),
                            KEY_OF_BILL(job, KEY_NAME, .section = &job_section, .required = true),
                            KEY_OF_BILL(material, KEY_NAME, .section = &material_section),
                            KEY_OF_BILL(least_quality, KEY_NUMBER, .max = QUALITY_BEST)),
    .check = check_add,
    .run = run_add,
};

static bool check_number(const world *w, const void *command, reasons *why)
{
    const bill_args *args = command;
    if (!check_building_target(w, command, why)) {
        return false;
    }
    const bill *order = bill_get(w, building_get(w, args->target.id), args->number);
    return order ? check_terms(w, order->job, &args->bill, why)
                 : REFUSE(why, WHY_NO_SUCH_BILL, args->number);
}

static entity_id run_set(world *w, const void *command)
{
    const bill_args *args = command;
    const building *b = building_get(w, args->target.id);
    bill *order = bill_get(w, b, args->number);
    order->paused = args->states_paused ? args->bill.paused : order->paused;
    if (args->bill.times || args->bill.until || args->forever) {
        order->times = args->bill.times;
        order->until = args->bill.until;
        order->done = 0;
    }
    if (args->bill.position != UNSTATED) {
        bill_move(w, b, args->number, args->bill.position);
    }
    bill_changed(w, b, args->number);
    return 0;
}

static const command_kind set_command = {
    .name = "set_bill",
    .shape = SHAPE_FINISHED(bill_args, finish_bill_args, KEYS_OF_BILL(UNSTATED), KEY_BILL_NUMBER,
                            KEY(bill_args, forever, KEY_BOOL)),
    .check = check_number,
    .run = run_set,
};

static entity_id run_remove(world *w, const void *command)
{
    const bill_args *args = command;
    bill_remove(w, building_get(w, args->target.id), args->number);
    return 0;
}

static const command_kind remove_command = {
    .name = "remove_bill",
    .shape = SHAPE(bill_args, KEY_TARGET(bill_args, target, true), KEY_BILL_NUMBER),
    .check = check_number,
    .run = run_remove,
};

static const char *judge(const world *w, const building *b, int32_t number, reasons *why)
{
    const bill *order = bill_get(w, b, number);
    const bill *in_hand = bill_get(w, b, bill_in_hand(w, b));
    const job *j = order == in_hand ? job_on(w, b->id, order->job, 0) : NULL;
    if (j && j->takers > 0) {
        SAY(why, WHY_TAKEN_BY_ONE);
        return "taken";
    }
    if (!bill_batches_due(w, b, order, why) || (j && !job_is_open(w, j, why))) {
        return order->paused ? "paused" : "waiting";
    }
    if (in_hand && order != in_hand) {
        SAY(why, WHY_ANOTHER_BILL_FIRST, rules_name(w->rules, &job_section, in_hand->job));
        return "waiting";
    }
    SAY(why, WHY_WAITS_FOR_A_WORKER);
    return "open";
}

static void write_bill(const world *w, const building *b, int32_t number, text *out)
{
    const bill *order = bill_get(w, b, number);
    reasons why = reasons_begin(out->heap);
    json_open_object(out, NULL);
    json_write_integer(out, "bill", number);
    json_write_string(out, "job", rules_name(w->rules, &job_section, order->job));
    if (order->times || order->until) {
        json_write_integer(out, order->times ? "times" : "until",
                           order->times ? order->times : order->until);
    }
    json_write_integer(out, "done", order->done);
    json_write_string(out, "material", rules_name(w->rules, &material_section, order->material));
    json_write_integer(out, "least_quality", order->least_quality);
    json_write_bool(out, "paused", order->paused);
    json_write_string(out, "state", judge(w, b, number, &why));
    reasons_write(w->rules, &why, "reason", out);
    json_close_object(out);
}

static void describe_bills(const world *w, entity_id id, text *out)
{
    const building *b = building_get(w, id);
    name_list offered = b ? bills_offered(w, b) : (name_list){0};
    bill_order all = bills_in_order(w, b);
    if (offered.count == 0 && all.count == 0) {
        return;
    }
    json_open_array(out, "billable");
    for (int32_t i = 0; i < offered.count; i++) {
        json_write_string(out, NULL, rules_name(w->rules, &job_section, offered.items[i]));
    }
    json_close_array(out);
    json_open_array(out, "bills");
    for (int32_t i = 0; i < all.count; i++) {
        write_bill(w, b, all.numbers[i], out);
    }
    json_close_array(out);
}

const mechanism bill_report_mechanism = {
    .commands = LIST(command_kind, &add_command, &set_command, &remove_command),
    .describe = describe_bills,
};
