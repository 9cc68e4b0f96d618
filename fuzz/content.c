// Any bytes as a mod, alone and on the stock content. Content without errors must merge into text
// that gives the same rules, run the town, and take over the stock town's save.
#include "kernel/border.h"
#include "support.h"

enum {
    TICKS = 400
};

static void check_merged(const thorp_rules *content)
{
    thorp_rules *again = rules_from(false, content->merged.data, content->merged.length);
    insist(again ? again->fingerprint == content->fingerprint : failure.code == THORP_ERROR_MEMORY,
           "the merged content gives the same rules");
    thorp_rules_destroy(again);
}

static thorp_world *converted_town(const thorp_rules *content)
{
    thorp_world *town = NULL;
    thorp_bytes dropped;
    thorp_world_def def = def_under(content);
    (void)succeeded(thorp_world_load_dropping(&def, town_save()->data, town_save()->size, &town,
                                              &dropped, &failure));
    thorp_bytes_free(&dropped);
    return town;
}

static void try_content(thorp_rules *content)
{
    if (!content) {
        return;
    }
    check_merged(content);
    thorp_world *town = content->fingerprint % 2 ? town_under(content) : NULL;
    town = town ? town : converted_town(content);
    if (town) {
        run_and_check(town, TICKS);
    }
    thorp_world_destroy(town);
    thorp_rules_destroy(content);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    // Bad syntax has a target of its own, which is far quicker.
    thorp_json *root;
    if (succeeded(thorp_json_parse(NULL, "fuzz.json", data, size, &root, &failure))) {
        thorp_json_destroy(root);
        try_content(rules_from(false, data, size));
        try_content(rules_from(true, data, size));
    }
    return 0;
}
