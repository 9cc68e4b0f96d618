// Any bytes as a scenario. One that makes a world must run and pass the audit.
#include "support.h"

enum {
    TICKS = 400
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    thorp_world *town;
    thorp_world_def def = def_under(stock_rules());
    def.scenario = data;
    def.scenario_size = size;
    if (size > 0 && succeeded(thorp_world_create(&def, &town, &failure))) {
        run_and_check(town, TICKS);
        thorp_world_destroy(town);
    }
    return 0;
}
