// Makes a plugin's instance, calls it within its budget, and saves and restores its state.
#include "instance.h"

#include "imports.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The saved registers are little-endian, and 8 bytes each. The globals follow these.
enum {
    REGISTER_DRAWS,
    REGISTER_GLOBALS,
    REGISTER_SIZE = 8,
};

static size_t registers_size(const module *m)
{
    return (REGISTER_GLOBALS + (size_t)m->variable_count) * REGISTER_SIZE;
}

static uint64_t register_in(const thorp_plugin_state *saved, size_t number)
{
    return little_endian_get((const uint8_t *)saved->globals + number * REGISTER_SIZE,
                             REGISTER_SIZE);
}

static void put_register(instance *in, size_t number, uint64_t bits)
{
    little_endian_put(in->registers + number * REGISTER_SIZE, REGISTER_SIZE, bits);
}

static bool serve_import(void *context, uint32_t number, const uint64_t *arguments,
                         uint64_t *result)
{
    instance *in = context;
    return import_call(in->call, in->plugin->module.imports[number], arguments, result);
}

static int32_t read_gauge(const instance *in, uint32_t which)
{
    return (int32_t)machine_global(in->machine, gauge(in, which));
}

static void set_gauge(instance *in, uint32_t which, int32_t value)
{
    machine_set_global(in->machine, gauge(in, which), (uint32_t)value);
}

static void explain_trap(call *c, machine_end end)
{
    static const char *const traps[] = {
        [MACHINE_STARVED] = REASON("out-of-memory"),
        [MACHINE_UNREACHABLE] = REASON("trap-unreachable"),
        [MACHINE_BAD_ADDRESS] = REASON("trap-address"),
        [MACHINE_BAD_DIVISION] = REASON("trap-division"),
        [MACHINE_BAD_CALL] = REASON("trap-call"),
        [MACHINE_OTHER_TRAP] = REASON("trap"),
    };
    c->guest->starved |= end == MACHINE_STARVED;
    if (read_gauge(instance_of(c), GAUGE_FUEL) < 0) {
        call_fail(c, REASON("out-of-fuel"));
    } else if (read_gauge(instance_of(c), GAUGE_DEPTH) < 0) {
        call_fail(c, REASON_WITH("calls-too-deep", VALUE), MOST_CALL_DEPTH);
    } else {
        call_fail(c, "%s", traps[end]);
    }
}

static bool enter(call *c, uint32_t function, int32_t fuel, const uint64_t *arguments,
                  uint64_t *result)
{
    instance *in = instance_of(c);
    call *outer = in->call;
    in->call = c;
    set_gauge(in, GAUGE_FUEL, fuel);
    set_gauge(in, GAUGE_DEPTH, MOST_CALL_DEPTH - 1);
    machine_end end = machine_call(in->machine, function, arguments, result);
    in->call = outer;
    c->fuel = COST_OF_CALL + fuel - read_gauge(in, GAUGE_FUEL);
    if (end != MACHINE_RETURNED) {
        explain_trap(c, end);
    }
    return end == MACHINE_RETURNED;
}

static bool instance_run(call *c, uint32_t function, const uint64_t *arguments, uint64_t *result)
{
    instance *in = instance_of(c);
    if (in->call) {
        return call_fail(c, REASON("called-within-itself"));
    }
    return enter(c, function, FUEL_PER_CALL, arguments, result);
}

static bool instance_ask(call *c, uint32_t function, uint64_t subject)
{
    instance *in = instance_of(c);
    const module *m = &in->plugin->module;
    if (read_gauge(in, GAUGE_TENTATIVE)) {
        return call_fail(c, REASON("asked-in-condition"));
    }
    int32_t fuel = read_gauge(in, GAUGE_FUEL);
    int32_t depth = read_gauge(in, GAUGE_DEPTH);
    for (uint32_t i = 0; i < m->variable_count; i++) {
        in->variables[i] = machine_global(in->machine, m->variables[i]);
    }
    set_gauge(in, GAUGE_TENTATIVE, 1);
    uint64_t answer = 0;
    bool returned = enter(c, function, FUEL_PER_CONDITION, &subject, &answer);
    c->fuel += (int32_t)m->variable_count;
    instance_undo(in);
    for (uint32_t i = 0; i < m->variable_count; i++) {
        machine_set_global(in->machine, m->variables[i], in->variables[i]);
    }
    set_gauge(in, GAUGE_TENTATIVE, 0);
    set_gauge(in, GAUGE_FUEL, fuel);
    set_gauge(in, GAUGE_DEPTH, depth);
    return returned && answer != 0;
}

static thorp_result damaged(thorp_error *error, const char *problem)
{
    return thorp_error_set(error, THORP_ERROR_DAMAGED, "%s", problem);
}

static thorp_result start(instance *in, thorp_error *error)
{
    const uint32_t functions[] = {in->plugin->module.start, in->plugin->initialize};
    call c = {.guest = &in->guest};
    uint64_t ignored;
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        if (functions[i] && !instance_run(&c, functions[i], NULL, &ignored)) {
            return thorp_error_set(error,
                                   in->guest.starved ? THORP_ERROR_MEMORY : THORP_ERROR_CONTENT,
                                   REASON_WITH("fault-at-start", CAUSE), c.fault);
        }
    }
    return THORP_OK;
}

// Any bytes of the right sizes are safe: they are no more than the plugin could have written.
static thorp_result restore(instance *in, const thorp_plugin_state *saved, thorp_error *error)
{
    const module *m = &in->plugin->module;
    size_t pages = saved->memory_size / PAGE_BYTES;
    if (saved->memory_size % PAGE_BYTES || pages < m->first_pages || pages > m->most_pages ||
        pages > MOST_PAGES) {
        return damaged(error, "its memory has an impossible size");
    }
    if (saved->globals_size != registers_size(m)) {
        return damaged(error, "its globals do not fit its code");
    }
    if (!machine_grow(in->machine, (uint32_t)pages - m->first_pages)) {
        return THORP_ERROR_MEMORY;
    }
    size_t size;
    uint8_t *memory = machine_memory(in->machine, &size);
    if (size > 0) {
        memcpy(memory, saved->memory, size);
    }
    in->guest.draws = register_in(saved, REGISTER_DRAWS);
    for (uint32_t i = 0; i < m->variable_count; i++) {
        machine_set_global(in->machine, m->variables[i], register_in(saved, REGISTER_GLOBALS + i));
    }
    return THORP_OK;
}

static void instance_state(guest *g, thorp_plugin_state *out)
{
    instance *in = (instance *)g;
    const module *m = &in->plugin->module;
    put_register(in, REGISTER_DRAWS, in->guest.draws);
    for (uint32_t i = 0; i < m->variable_count; i++) {
        put_register(in, REGISTER_GLOBALS + i, machine_global(in->machine, m->variables[i]));
    }
    out->memory = machine_memory(in->machine, &out->memory_size);
    out->globals = in->registers;
    out->globals_size = registers_size(m);
}

static void instance_destroy(guest *g)
{
    instance *in = (instance *)g;
    machine_destroy(in->machine);
    free(in->journal.bytes);
    free(in->registers);
    free(in->variables);
    free(in);
}

static thorp_result instance_create(const program *loaded, uint64_t seed,
                                    const thorp_plugin_state *saved, guest **out,
                                    thorp_error *error)
{
    const plugin *p = (const plugin *)loaded;
    instance *in = calloc(1, sizeof *in);
    *out = (guest *)in;
    if (!in) {
        return THORP_ERROR_MEMORY;
    }
    in->plugin = p;
    in->guest = guest_begin(loaded, seed);
    in->registers = malloc(registers_size(&p->module));
    in->variables = calloc(p->module.variable_count + 1, sizeof *in->variables);
    in->machine = machine_create(p->code, serve_import, in);
    thorp_result result = THORP_ERROR_MEMORY;
    if (in->registers && in->variables && in->machine) {
        result = saved ? restore(in, saved, error) : start(in, error);
    }
    if (result != THORP_OK) {
        instance_destroy(&in->guest);
        *out = NULL;
    }
    return result;
}

static void lock(guest *g)
{
    machine_lock(((instance *)g)->machine);
}

static void unlock(guest *g)
{
    machine_unlock(((instance *)g)->machine);
}

const language wasm_language = {plugin_load,      plugin_destroy, instance_create,
                                instance_destroy, instance_state, instance_run,
                                instance_ask,     lock,           unlock};
