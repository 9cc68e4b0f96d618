// A few sections that use every feature of the rules layer, and short ways to load them.
#ifndef THORP_TESTS_RULES_SAMPLE_RULES_H
#define THORP_TESTS_RULES_SAMPLE_RULES_H

#include "base/integer.h"
#include "base/testing.h"
#include "rules/rules.h"

typedef struct clock_def {
    int32_t ticks, hours, ticks_per_day;
} clock_def;

typedef struct item_def {
    int32_t weight;
    name_list tags;
    amount_list parts;
} item_def;

typedef struct fuel_def {
    int32_t burns, heat_per_weight;
} fuel_def;

typedef struct task_def {
    int32_t urgency, tool;
    const json *steps;
} task_def;

static const section clock_section, item_section, fuel_section;

static void finish_clock(reader *r, const json *object, void *out)
{
    (void)r;
    (void)object;
    clock_def *def = out;
    def->ticks_per_day = def->ticks * def->hours;
}

static void adopt_clock(reader *r)
{
    r->ticks_per_hour = ((const clock_def *)rules_def(r->rules, &clock_section, 1))->ticks;
}

static void link_fuel(reader *r)
{
    for (int32_t i = 1; i <= rules_count(r->rules, &fuel_section); i++) {
        fuel_def *fuel = rules_edit(r->rules, &fuel_section, i);
        const item_def *item = rules_def(r->rules, &item_section, i);
        fuel->heat_per_weight = fuel->burns / item->weight;
    }
}

static const key clock_keys[] = {
    KEY(clock_def, ticks, KEY_NUMBER, .min = 1, .max = 9999, .fallback = 750),
    KEY(clock_def, hours, KEY_NUMBER, .min = 1, .max = 99, .fallback = 24),
    {0},
};
static const key item_keys[] = {
    KEY(item_def, weight, KEY_NUMBER, .min = 1, .max = 100, .fallback = 1),
    KEY(item_def, tags, KEY_NAMES, .section = &item_section),
    KEY(item_def, parts, KEY_AMOUNTS, .section = &item_section),
    {0},
};
static const key fuel_keys[] = {KEY(fuel_def, burns, KEY_HOURS, .fallback = 500), {0}};
static const char *const urgencies[] = {"LOW", "HIGH", NULL};
static const key task_keys[] = {
    KEY(task_def, urgency, KEY_WORD, .words = urgencies),
    KEY(task_def, tool, KEY_NAME, .section = &item_section),
    KEY(task_def, steps, KEY_JSON),
    {0},
};

static const shape clock_shape = {sizeof(clock_def), clock_keys, finish_clock};
static const shape item_shape = {.size = sizeof(item_def), .keys = item_keys};
static const shape fuel_shape = {.size = sizeof(fuel_def), .keys = fuel_keys};
static const shape task_shape = {.size = sizeof(task_def), .keys = task_keys};
static const char *const task_telltales[] = {"steps", NULL};

static const section clock_section = {
    .name = "clock", .noun = "clock", .shape = &clock_shape, .single = true, .loaded = adopt_clock};
static const section item_section = {
    .name = "items", .noun = "item", .shape = &item_shape, .implied_by = "tags"};
static const section fuel_section = {
    .shape = &fuel_shape, .extends = &item_section, .link = link_fuel};
static const section task_section = {.name = "tasks",
                                     .noun = "task",
                                     .shape = &task_shape,
                                     .most = 3,
                                     .telltales = task_telltales,
                                     .unknown_code = "unknown-task"};
static const section *const sample_sections[] = {&clock_section, &task_section, &item_section,
                                                 &fuel_section};

// Each file is "PATH TEXT", with ' for ", or "@NAME" to begin a mod.
#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

static inline void add_sample_file(rules *r, const char *file)
{
    if (*file == '@') {
        rules_begin_mod(r, file + 1);
        return;
    }
    size_t size = strlen(file) + 1;
    char *path = memcpy(malloc(size), file, size);
    for (char *c = path; (c = strchr(c, '\'')) != NULL;) {
        *c = '"';
    }
    char *bytes = strchr(path, ' ');
    *bytes++ = '\0';
    rules_add_file(r, path, bytes, strlen(bytes));
    free(path);
}

static inline thorp_result load_with(rules *r, const thorp_allocator *allocator,
                                     const char *const *files, thorp_error *error)
{
    if (!rules_init(r, allocator, sample_sections, COUNT_OF(sample_sections), NULL)) {
        return THORP_ERROR_MEMORY;
    }
    for (; *files; files++) {
        add_sample_file(r, *files);
    }
    return rules_finish(r, error);
}

// Every diagnostic, one on each line, followed by its code.
static inline const char *listing(const diagnostics *report)
{
    static char buffer[4000];
    text out = text_in(buffer, sizeof buffer);
    for (int32_t i = 0; i < report->count; i++) {
        diagnostic_format(&out, &report->items[i]);
        text_format(&out, " [%s]\n", report->items[i].code);
    }
    return buffer;
}

static inline void load_cleanly(rules *r, const char *const *files)
{
    thorp_result result = load_with(r, NULL, files, NULL);
    assert_string_equal(listing(&r->report), "");
    assert_int_equal(result, THORP_OK);
}

// Loading gives `expected`, and exactly one diagnostic, which contains `message`.
static inline void assert_reports(const char *const *files, thorp_result expected,
                                  const char *message)
{
    rules r;
    thorp_result result = load_with(&r, NULL, files, NULL);
    assert_contains(listing(&r.report), message);
    if (r.report.count != 1) {
        fail_msg("expected one diagnostic, not <%s>", listing(&r.report));
    }
    assert_int_equal(result, expected);
    assert_int_equal(r.finished, expected == THORP_OK);
    rules_free(&r);
}

static inline const item_def *item_named(const rules *r, const char *name)
{
    assert_int_not_equal(rules_find(r, &item_section, name), 0);
    return rules_def(r, &item_section, rules_find(r, &item_section, name));
}

#endif
