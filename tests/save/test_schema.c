// schema.txt lists every field that a save has ever held, and each must still have a place to go.
// With --update this program adds the new ones to it. Nothing takes one out.
#include "save/format.h"
#include "save/value.h"
#include "support/town.h"

#define SNAPSHOT THORP_SOURCE_DIR "/tests/save/schema.txt"

typedef struct stored_field {
    char path[200], section[100];
    int type, count;
    long long low, high;
} stored_field;

static const char *const line_format = "%s %d %d %s %lld %lld\n";

static stored_field describe(const char *prefix, const field *f)
{
    stored_field s = {.type = (int)wire_type_of(f), .count = f->count};
    snprintf(s.path, sizeof s.path, "%s%s%s", prefix, *prefix ? "." : "", f->name);
    snprintf(s.section, sizeof s.section, "%s",
             f->section ? naming_section(f->section)->name : "-");
    if (s.type == WIRE_NUMBER) {
        s.low = range_of(f).low;
        s.high = range_of(f).high;
    }
    s.count = s.type == WIRE_RECORD && f->section ? 0 : s.count; // the content decides
    return s;
}

static bool has_room_for(const field *f, const char *path, const stored_field *old)
{
    size_t length = strcspn(path, ".");
    bool named = false;
    for (int i = 0; i < 2; i++) {
        const char *name = i ? f->formerly : f->name;
        named |= name && strlen(name) == length && strncmp(name, path, length) == 0;
    }
    if (!named || (f->retired && f->count == 0) || f->derived != f->retired) {
        return named && f->retired;
    }
    for (const field *member = f->fields; path[length] && member && member->name; member++) {
        if (has_room_for(member, path + length + 1, old)) {
            return true;
        }
    }
    stored_field now = describe("", f);
    return !path[length] && now.type == old->type && now.count >= old->count &&
           strcmp(now.section, old->section) == 0 && now.low <= old->low && now.high >= old->high;
}

static bool has_a_place(const world *w, const stored_field *old)
{
    for (int32_t i = 0; i < w->layouts.count; i++) {
        field rows = table_as_field(&w->layouts.items[i], ENTITY_TOWN);
        rows = w->layouts.items[i].table->on ? rows : (field)FIELD_RETIRED(rows.name);
        if (has_room_for(&rows, old->path, old)) {
            return true;
        }
    }
    return false;
}

static bool read_line(FILE *snapshot, stored_field *out)
{
    // NOLINTNEXTLINE(cert-err34-c): this program wrote the numbers
    return fscanf(snapshot, "%199s %d %d %99s %lld %lld", out->path, &out->type, &out->count,
                  out->section, &out->low, &out->high) == 6;
}

// Writes a line for each field that the snapshot lacks, and returns how many.
static int list_new(FILE *snapshot, const char *prefix, const field *f, FILE *out)
{
    stored_field now = describe(prefix, f);
    bool listed = f->derived;
    rewind(snapshot);
    for (stored_field old; !listed && read_line(snapshot, &old);) {
        listed = strcmp(old.path, now.path) == 0 && old.type == now.type &&
                 old.count == now.count && old.low == now.low && old.high == now.high;
    }
    int count = !listed;
    if (!listed) {
        fprintf(out, line_format, now.path, now.type, now.count, now.section, now.low, now.high);
    }
    for (const field *member = f->fields; !f->derived && member && member->name; member++) {
        count += list_new(snapshot, now.path, member, out);
    }
    return count;
}

static int list_all_new(FILE *out)
{
    town *t = town_open(NULL, "{}");
    FILE *snapshot = fopen(SNAPSHOT, "r");
    assert_non_null(snapshot);
    int count = 0;
    for (int32_t i = 0; i < t->world->layouts.count; i++) {
        field rows = table_as_field(&t->world->layouts.items[i], ENTITY_TOWN);
        count += t->world->layouts.items[i].table->on ? list_new(snapshot, "", &rows, out) : 0;
    }
    fclose(snapshot);
    town_close(t);
    return count;
}

TEST(every_field_that_was_ever_saved_still_has_a_place)
{
    town *t = town_open(NULL, "{}");
    FILE *snapshot = fopen(SNAPSHOT, "r");
    assert_non_null(snapshot);
    for (stored_field old; read_line(snapshot, &old);) {
        if (!has_a_place(t->world, &old)) {
            fail_msg("%s has gone or shrunk: give it a `formerly`, or retire it", old.path);
        }
    }
    assert_true(feof(snapshot));
    fclose(snapshot);
    town_close(t);
}

TEST(a_lost_retyped_or_narrowed_field_has_none)
{
    town *t = town_open(NULL, "{}");
    assert_true(
        has_a_place(t->world, &(stored_field){"entity.faction", "-", WIRE_NUMBER, 1, 0, 255}));
    assert_false(
        has_a_place(t->world, &(stored_field){"entity.party", "-", WIRE_NUMBER, 1, 0, 255}));
    assert_false(has_a_place(t->world, &(stored_field){"entity.faction", "-", WIRE_ID, 1, 0, 0}));
    assert_false(
        has_a_place(t->world, &(stored_field){"entity.faction", "-", WIRE_NUMBER, 1, 0, 256}));
    town_close(t);
}

TEST(the_snapshot_lists_every_field)
{
    if (list_all_new(stdout) > 0) {
        fail_msg("these fields are new: run scripts/update-golden");
    }
}

int main(int count, char **words)
{
    if (count > 1 && strcmp(words[1], "--update") == 0) {
        FILE *out = fopen(SNAPSHOT, "a");
        list_all_new(out);
        return fclose(out) != 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_that_was_ever_saved_still_has_a_place),
        cmocka_unit_test(a_lost_retyped_or_narrowed_field_has_none),
        cmocka_unit_test(the_snapshot_lists_every_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
