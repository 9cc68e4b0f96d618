// Reads one value of each key type.
#include "base/integer.h"
#include "base/sort.h"
#include "rules/decimal.h"
#include "rules/encoding.h"
#include "rules/rules.h"

#include <string.h>

enum {
    DEFAULT_MAX = 1000000,
    THOUSANDTHS = 1000,
};

static bool counts_hours(const key *k)
{
    return k->type == KEY_HOURS || k->in_hours;
}

static int32_t fallback_of(const reader *r, const key *k)
{
    if (!counts_hours(k)) {
        return k->fallback;
    }
    int64_t ticks = ((int64_t)k->fallback * r->ticks_per_hour + THOUSANDTHS / 2) / THOUSANDTHS;
    return clamp_i32(ticks, k->fallback > 0 ? 1 : INT32_MIN, INT32_MAX);
}

void key_set_fallback(const reader *r, const key *k, void *out)
{
    switch (k->type) {
    case KEY_NUMBER:
    case KEY_HOURS:
    case KEY_PER_HOUR:
    case KEY_WORD:
    case KEY_WORDS:
        *(int32_t *)out = fallback_of(r, k);
        break;
    case KEY_SPAN:
        *(span *)out = (span){fallback_of(r, k), fallback_of(r, k)};
        break;
    case KEY_BOOL:
        *(bool *)out = k->fallback != 0;
        break;
    default:
        break;
    }
}

static bool store_number(reader *r, const key *k, const json *value, const decimal *number,
                         int32_t *out)
{
    int32_t scale = counts_hours(k) ? r->ticks_per_hour : max_i32(k->scale, 1);
    int32_t divisor = k->type == KEY_PER_HOUR ? max_i32(r->ticks_per_hour, 1) : 1;
    int64_t stored;
    if (!decimal_scale(number, scale, divisor, &stored) || stored != (int32_t)stored) {
        diagnostics_error(r->report, value, "out-of-range", "%s is too large for \"%s\"",
                          value->text, k->name);
        return false;
    }
    bool vanished = stored == 0 && number->count > 0;
    if (vanished && counts_hours(k)) {
        stored = number->negative ? -1 : 1;
    } else if (vanished) {
        diagnostics_warning(r->report, value, "out-of-range",
                            "%s is so small that \"%s\" takes it as 0", value->text, k->name);
    }
    *out = (int32_t)stored;
    return true;
}

int32_t key_maximum(const key *k)
{
    return k->max == 0 && k->min >= 0 ? DEFAULT_MAX : k->max;
}

static bool read_number(reader *r, const key *k, const json *value, int32_t *out)
{
    bool quoted = json_is(value, THORP_JSON_STRING);
    if (!reader_expect(r, value, THORP_JSON_NUMBER, k->name,
                       quoted ? "a number without quotes" : "a number")) {
        return false;
    }
    decimal number;
    int32_t max = key_maximum(k);
    if (decimal_parse(value->text, strlen(value->text), &number) ||
        !decimal_within(&number, k->min, max)) {
        char range[40];
        text allowed = text_in(range, sizeof range);
        if (k->min < max) {
            text_format(&allowed, "from %d to ", k->min);
        }
        text_format(&allowed, "%d", max);
        diagnostics_error(r->report, value, "out-of-range", "\"%s\" must be %s, not %s", k->name,
                          range, value->text);
        return false;
    }
    if (!k->scale && !counts_hours(k) && k->type != KEY_PER_HOUR && !decimal_is_whole(&number)) {
        diagnostics_error(r->report, value, "wrong-type", "\"%s\" must be a whole number, not %s",
                          k->name, value->text);
        return false;
    }
    return store_number(r, k, value, &number, out);
}

// Reads a list of exactly `count` numbers, which messages describe as `form`.
static bool read_numbers(reader *r, const key *k, const json *value, const char *form,
                         int32_t count, int32_t *out)
{
    if (!reader_expect(r, value, THORP_JSON_ARRAY, k->name, form)) {
        return false;
    }
    if (value->count != count) {
        diagnostics_error(r->report, value, "wrong-type", "\"%s\" must be %s, not a list of %d",
                          k->name, form, value->count);
        return false;
    }
    bool read = true;
    for (int32_t i = 0; i < count; i++) {
        read &= read_number(r, k, &value->items[i], &out[i]);
    }
    return read;
}

static void read_span(reader *r, const key *k, const json *value, span *out)
{
    int32_t ends[2] = {0};
    if (value->type == THORP_JSON_NUMBER) {
        read_number(r, k, value, ends);
        ends[1] = ends[0];
    } else if (read_numbers(r, k, value, "a number or [low, high]", 2, ends) && ends[0] > ends[1]) {
        diagnostics_error(r->report, value, "out-of-range",
                          "\"%s\" must give its lower number first", k->name);
    }
    *out = (span){ends[0], ends[1]};
}

static void read_cell(reader *r, const key *k, const json *value, thorp_cell *out)
{
    int32_t numbers[2] = {0};
    read_numbers(r, k, value, "[x, y]", 2, numbers);
    *out = (thorp_cell){numbers[0], numbers[1]};
}

static void read_rect(reader *r, const key *k, const json *value, thorp_rect *out)
{
    int32_t numbers[4] = {0};
    if (read_numbers(r, k, value, "[x, y, width, height]", 4, numbers) &&
        (numbers[2] < 1 || numbers[3] < 1)) {
        diagnostics_error(r->report, value, "out-of-range",
                          "\"%s\" must have a width and a height of at least 1", k->name);
    }
    *out = (thorp_rect){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static void read_bool(reader *r, const key *k, const json *value, bool *out)
{
    if (value->type == THORP_JSON_TRUE ||
        reader_expect(r, value, THORP_JSON_FALSE, k->name, "true or false")) {
        *out = value->type == THORP_JSON_TRUE;
    }
}

static bool expect_text(reader *r, const key *k, const json *value)
{
    return reader_expect(r, value, THORP_JSON_STRING, k->name, "text in double quotes");
}

static void read_text(reader *r, const key *k, const json *value, const char **out)
{
    if (expect_text(r, k, value)) {
        *out = arena_copy(r->arena, value->text, strlen(value->text));
    }
}

static void report_unknown_word(reader *r, const key *k, const json *value)
{
    char buffer[400];
    text choices = text_in(buffer, sizeof buffer);
    suggestion nearest = {.wrong = value->text};
    for (int32_t i = 0; k->words[i] && !diagnostics_full(r->report, true); i++) {
        suggestion_offer(&nearest, k->words[i]);
        text_format(&choices, "%s%s", i == 0 ? "" : k->words[i + 1] ? ", " : " or ", k->words[i]);
    }
    if (nearest.best) {
        diagnostics_unknown(r->report, value, "unknown-name", k->name, &nearest);
    } else {
        diagnostics_error(r->report, value, "unknown-name", "unknown %s \"%s\"; it must be %s",
                          k->name, value->text, buffer);
    }
}

static bool read_word(reader *r, const key *k, const json *value, int32_t *out)
{
    if (!expect_text(r, k, value)) {
        return false;
    }
    size_t length = strlen(value->text);
    for (int32_t i = 0; k->words[i]; i++) {
        if (ascii_same_word(value->text, length, k->words[i])) {
            if (r->respells && strcmp(value->text, k->words[i]) != 0) {
                const char *spelling = arena_copy(r->arena, k->words[i], length);
                json_edit(value)->text = spelling ? spelling : value->text;
            }
            *out = i;
            return true;
        }
    }
    report_unknown_word(r, k, value);
    return false;
}

static void read_words(reader *r, const key *k, const json *value, int32_t *out)
{
    json list = json_as_list(value);
    uint32_t bits = 0;
    for (int32_t i = 0; i < list.count; i++) {
        int32_t word;
        if (read_word(r, k, &list.items[i], &word)) {
            bits |= 1U << word;
        }
    }
    *out = (int32_t)bits;
}

static void read_name(reader *r, const key *k, const json *value, int32_t *out)
{
    if (reader_expect(r, value, THORP_JSON_STRING, k->name, "a name in double quotes")) {
        *out = reader_name(r, k->section, value->text, value);
    }
}

static void read_names(reader *r, const key *k, const json *value, name_list *out)
{
    json list = json_as_list(value);
    int32_t *names = arena_alloc(r->arena, (size_t)list.count, sizeof *names);
    if (!names) {
        return;
    }
    for (int32_t i = 0; i < list.count; i++) {
        read_name(r, k, &list.items[i], &names[i]);
    }
    *out = (name_list){names, list.count};
}

static bool amount_before(const void *a, const void *b)
{
    return ((const amount *)a)->name < ((const amount *)b)->name;
}

static void read_amounts(reader *r, const key *k, const json *value, amount_list *out)
{
    if (!reader_expect(r, value, THORP_JSON_OBJECT, k->name, "an object of names and numbers")) {
        return;
    }
    amount *amounts = arena_alloc(r->arena, (size_t)value->count, sizeof *amounts);
    int32_t count = 0;
    for (int32_t i = 0; amounts && i < value->count; i++) {
        const json *member = &value->items[i];
        if (json_absent(member) ||
            (key_is_foreign(member->key) && !rules_find(r->rules, k->section, member->key))) {
            continue;
        }
        json place = json_key_place(member);
        key number = *k;
        number.name = member->key;
        amounts[count].name = reader_name(r, k->section, member->key, &place);
        count += read_number(r, &number, member, &amounts[count].value) && amounts[count].name;
    }
    sort_items(amounts, count, sizeof *amounts, amount_before);
    for (int32_t i = 1; i < count; i++) {
        if (amounts[i].name == amounts[i - 1].name) {
            diagnostics_error(r->report, value, "duplicate-name", "\"%s\" lists \"%s\" twice",
                              k->name, rules_name(r->rules, k->section, amounts[i].name));
        }
    }
    *out = (amount_list){amounts, count};
}

// Pointers to structs of any type are stored by memcpy, which aliasing rules allow.
static void read_object(reader *r, const key *k, const json *value, void *out)
{
    void *record = arena_alloc(r->arena, 1, k->shape->size);
    if (record) {
        shape_read(r, k->shape, value, record);
        memcpy(out, &record, sizeof record);
    }
}

static void read_list(reader *r, const key *k, const json *value, void *out)
{
    json list = json_as_list(value);
    char *records = arena_alloc(r->arena, (size_t)list.count, k->shape->size);
    if (!records) {
        return;
    }
    for (int32_t i = 0; i < list.count; i++) {
        if (reader_expect(r, &list.items[i], THORP_JSON_OBJECT, k->name, "a list of objects")) {
            shape_read(r, k->shape, &list.items[i], records + (size_t)i * k->shape->size);
        }
    }
    any_list read = {records, list.count};
    memcpy(out, &read, sizeof read);
}

static void read_present(reader *r, const key *k, const json *value, void *out)
{
    switch (k->type) {
    case KEY_NUMBER:
    case KEY_HOURS:
    case KEY_PER_HOUR:
        read_number(r, k, value, out);
        break;
    case KEY_SPAN:
        read_span(r, k, value, out);
        break;
    case KEY_BOOL:
        read_bool(r, k, value, out);
        break;
    case KEY_TEXT:
        read_text(r, k, value, out);
        break;
    case KEY_WORD:
        read_word(r, k, value, out);
        break;
    case KEY_WORDS:
        read_words(r, k, value, out);
        break;
    case KEY_NAME:
        read_name(r, k, value, out);
        break;
    case KEY_NAMES:
        read_names(r, k, value, out);
        break;
    case KEY_AMOUNTS:
        read_amounts(r, k, value, out);
        break;
    case KEY_CELL:
        read_cell(r, k, value, out);
        break;
    case KEY_RECT:
        read_rect(r, k, value, out);
        break;
    case KEY_OBJECT:
        read_object(r, k, value, out);
        break;
    case KEY_LIST:
        read_list(r, k, value, out);
        break;
    case KEY_JSON:
        *(const json **)out = value;
        break;
    case KEY_CUSTOM:
        k->read(r, value, out);
        break;
    case KEY_IGNORED:
        break;
    }
}

bool key_read(reader *r, const key *k, const json *value, void *out)
{
    int32_t errors_before = r->report->errors;
    key named = *k;
    if (!named.name) {
        named.name = value && value->key ? value->key : "value";
    }
    if (!json_absent(value)) {
        read_present(r, &named, value, out);
    } else if (k->required) {
        diagnostics_error(r->report, value, "missing-key", "\"%s\" needs a value", named.name);
    } else {
        key_set_fallback(r, k, out);
    }
    return reader_clean(r, errors_before);
}
