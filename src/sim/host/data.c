// The host's data in a world: named chunks, and one value on each entity.
#include "base/json_writer.h"
#include "kernel/labels.h"
#include "rules/decimal.h"
#include "sim/host/host.h"

#include <string.h>

enum {
    MOST_DIGITS = 20 // of a 64-bit number
};

thorp_result thorp_world_set_chunk(thorp_world *w, const char *name, const void *bytes, size_t size,
                                   thorp_error *error)
{
    thorp_result result = world_usable(w, error);
    if (result != THORP_OK) {
        return result;
    }
    if (!name || !*name || strlen(name) > LABEL_LONGEST || (size && !bytes) ||
        size > THORP_CHUNK_MAX_SIZE) {
        return thorp_error_set(
            error, THORP_ERROR_ARGUMENT,
            "A chunk needs a name of 1 to %d bytes, and can hold at most %d bytes.", LABEL_LONGEST,
            THORP_CHUNK_MAX_SIZE);
    }
    chunk_set(w, name, bytes, size);
    return world_usable(w, error);
}

const void *thorp_world_chunk(const thorp_world *w, const char *name, size_t *size)
{
    const blob *found = w && name ? chunk_get(w, name) : NULL;
    if (size) {
        *size = found ? (size_t)found->size : 0;
    }
    return found ? found->bytes : NULL;
}

// Reads decimal digits. False unless there are some, and they fit.
static bool read_digits(const char *digits, uint64_t *out)
{
    *out = 0;
    for (const char *at = digits; *at; at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (digit > 9 || *out > (UINT64_MAX - digit) / 10) {
            return false;
        }
        *out = *out * 10 + digit;
    }
    return *digits != 0;
}

// Values from 2^63 up keep their bits, and so read back as negative.
static bool parse_value(const json *value, int64_t *out)
{
    decimal number;
    uint64_t bits = 0;
    bool spelt = json_is(value, THORP_JSON_NUMBER) || json_is(value, THORP_JSON_STRING);
    if (!spelt || decimal_parse(value->text, strlen(value->text), &number) ||
        !decimal_is_whole(&number) || number.point > MOST_DIGITS) {
        return false;
    }
    char digits[MOST_DIGITS + 1] = "0";
    memset(digits, '0', (size_t)number.point);
    memcpy(digits, number.digits, (size_t)number.count);
    if (!read_digits(digits, &bits) || (number.negative && bits > (uint64_t)INT64_MAX + 1)) {
        return false;
    }
    bits = number.negative ? 0 - bits : bits;
    memcpy(out, &bits, sizeof bits);
    return true;
}

void read_host_value(reader *r, const json *value, void *out)
{
    if (!parse_value(value, out)) {
        diagnostics_error(
            r->report, value, "bad-value",
            "\"%s\" must be a whole number of at most 64 bits, with or without quotes", value->key);
    }
}

typedef struct value_args {
    target target;
    int64_t value;
} value_args;

static bool check_set_value(const world *w, const void *args, reasons *why)
{
    return target_check(w, ((const value_args *)args)->target,
                        ON(CREATURE) | ON(BUILDING) | ON(PILE) | ON(JOB) | ON(PLANT), why);
}

static entity_id run_set_value(world *w, const void *args)
{
    const value_args *set = args;
    entity_get(w, set->target.id)->host_value = set->value;
    return 0;
}

static const command_kind set_value_command = {
    .name = "set_host_value",
    .at_once = true,
    .shape = SHAPE(value_args, KEY_TARGET(value_args, target, true),
                   KEY(value_args, value, KEY_CUSTOM, .read = read_host_value, .required = true)),
    .check = check_set_value,
    .run = run_set_value,
};

// The value is text, because most readers of JSON round numbers above 2^53.
static void describe_ownership(const world *w, entity_id id, text *out)
{
    const entity *e = entity_get(w, id);
    if (e->faction) {
        json_write_integer(out, "faction", e->faction);
    }
    if (e->host_value) {
        char buffer[MOST_DIGITS + 2];
        text digits = text_in(buffer, sizeof buffer);
        text_format(&digits, "%lld", (long long)e->host_value);
        json_write_string(out, "host_value", buffer);
    }
}

const mechanism host_value_mechanism = {.commands = LIST(command_kind, &set_value_command),
                                        .describe = describe_ownership};
