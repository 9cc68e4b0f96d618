// Works: lists of commands, such as those that dig and furnish a room, given again at each of a row
// of places. What is done is read from the world, which refuses a command that has been carried
// out.
#include "turn.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_COPIES = 1000
};

// One place at which an entry's commands are given.
typedef struct copy {
    int64_t number;
    thorp_cell origin;
} copy;

typedef struct spelling {
    char text[STEWARD_COMMAND_SIZE];
    size_t length; // past the end if it did not fit
} spelling;

THORP_FORMAT(2) static void spell(spelling *s, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    if (s->length < sizeof s->text) {
        s->length +=
            (size_t)vsnprintf(s->text + s->length, sizeof s->text - s->length, format, values);
    }
    va_end(values);
}

static int32_t number_at(const thorp_json *list, int32_t index)
{
    int64_t number = thorp_json_scaled(thorp_json_at(list, index), 1, 0);
    return number > -STEWARD_LARGEST_NUMBER && number < STEWARD_LARGEST_NUMBER
               ? (int32_t)number
               : STEWARD_LARGEST_NUMBER;
}

// The cells that a command is about; none if it names no place.
static thorp_rect area_of(const thorp_json *command, copy c)
{
    const thorp_json *rect = thorp_json_get(command, "rect");
    const thorp_json *at = rect ? rect : thorp_json_get(command, "at");
    int64_t floor = rect ? steward_number(command, "floor") : number_at(at, 2);
    floor = floor >= 0 && floor < THORP_MAX_FLOORS ? floor : THORP_MAX_FLOORS;
    return (thorp_rect){c.origin.x + number_at(at, 0),
                        c.origin.y + number_at(at, 1) + (int32_t)floor * THORP_FLOOR_ROWS,
                        rect ? number_at(rect, 2) : at != NULL, rect ? number_at(rect, 3) : 1};
}

// Each copy after the first has its number in its ids.
static spelling id_of(const thorp_json *id, copy c)
{
    spelling name = {0};
    spell(&name, "%s", thorp_json_text(id) ? thorp_json_text(id) : "");
    if (c.number > 0) {
        spell(&name, "-%d", (int)c.number + 1);
    }
    return name;
}

static void spell_member(turn *t, spelling *s, const thorp_json *member, copy c)
{
    const char *key = thorp_json_key(member);
    quoted text;
    thorp_json_quote(key, text.text, sizeof text.text);
    spell(s, "%s%s:", s->length ? "," : "{", text.text);
    thorp_bytes value = {0};
    if (strcmp(key, "rect") == 0 || strcmp(key, "at") == 0) {
        spell(s, "[%d,%d", c.origin.x + number_at(member, 0), c.origin.y + number_at(member, 1));
        for (int32_t i = 2; i < thorp_json_count(member); i++) {
            spell(s, ",%d", number_at(member, i));
        }
        spell(s, "]");
    } else if (strcmp(key, "id") == 0) {
        thorp_json_quote(id_of(member, c).text, text.text, sizeof text.text);
        spell(s, "%s", text.text);
    } else if (t->result == THORP_OK &&
               (t->result = thorp_json_write(NULL, member, &value, t->error)) == THORP_OK) {
        spell(s, "%s", value.data);
    }
    thorp_bytes_free(&value);
}

static bool give(turn *t, const thorp_json *command, copy c)
{
    const thorp_json *id = thorp_json_get(command, "id");
    if (id && thorp_world_find(t->world, id_of(id, c).text)) {
        return false;
    }
    spelling s = {0};
    for (int32_t i = 0; thorp_json_key(thorp_json_at(command, i)); i++) {
        spell_member(t, &s, thorp_json_at(command, i), c);
    }
    return steward_order(t, "%s}", s.text);
}

static bool overlap(thorp_rect a, thorp_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

// A command waits for the orders on its cells, those that a courier has yet to deliver among them.
// Returns whether anything is still to be done.
static bool carry_on(turn *t, const thorp_json *commands, copy c, thorp_rect *ordered)
{
    int32_t count = 0;
    bool is_busy = false;
    for (int32_t i = 0; thorp_json_at(commands, i); i++) {
        thorp_rect area = area_of(thorp_json_at(commands, i), c);
        bool waits = thorp_world_orders(t->world, area, NULL, 0, sizeof(thorp_entity)) > 0;
        for (int32_t k = 0; k < count; k++) {
            waits |= overlap(area, ordered[k]);
        }
        if (!waits && give(t, thorp_json_at(commands, i), c)) {
            ordered[count++] = area;
        }
        is_busy |= waits;
    }
    return is_busy || count > 0;
}

void steward_lay_out_works(turn *t)
{
    const thorp_json *entries = thorp_json_get(t->plan, "works");
    for (int32_t i = 0; i < thorp_json_count(entries); i++) {
        const thorp_json *entry = thorp_json_at(entries, i);
        const thorp_json *commands = thorp_json_get(entry, "commands");
        const thorp_json *step = thorp_json_get(entry, "step");
        thorp_rect *ordered =
            steward_allocate(t, (size_t)thorp_json_count(commands), sizeof *ordered);
        int64_t wanted = steward_wanted(t, entry);
        int64_t hands = steward_number(entry, "at_once");
        copy c = {0, {t->town.width / 2, t->town.height / 2}};
        for (; ordered && hands > 0 && c.number < wanted && c.number < MOST_COPIES; c.number++) {
            hands -= carry_on(t, commands, c, ordered);
            c.origin =
                (thorp_cell){c.origin.x + number_at(step, 0), c.origin.y + number_at(step, 1)};
        }
        free(ordered);
    }
}
