// What JavaScript cannot do through the public API alone: pass a callback, or a struct by value.
#include "thorp/steward.h"
#include "thorp/thorp.h"

THORP_API thorp_result web_steward_play(thorp_world *world, thorp_error *error);
THORP_API int32_t web_view(const thorp_world *world, int32_t x, int32_t y, int32_t width,
                           int32_t height, thorp_entity *out, int32_t capacity, size_t size);
THORP_API void web_terrain(const thorp_world *world, uint8_t *out);

static thorp_result carry(void *world, const char *command, thorp_error *error)
{
    return thorp_world_command(world, command, NULL, error);
}

thorp_result web_steward_play(thorp_world *world, thorp_error *error)
{
    return thorp_steward_play(world, carry, world, error);
}

int32_t web_view(const thorp_world *world, int32_t x, int32_t y, int32_t width, int32_t height,
                 thorp_entity *out, int32_t capacity, size_t size)
{
    return thorp_world_view(world, (thorp_rect){x, y, width, height}, out, capacity, size);
}

// A byte for each cell, row by row.
void web_terrain(const thorp_world *world, uint8_t *out)
{
    thorp_town town;
    thorp_world_town(world, &town, sizeof town);
    for (int32_t y = 0; y < town.height; y++) {
        for (int32_t x = 0; x < town.width; x++) {
            *out++ = (uint8_t)thorp_world_terrain(world, (thorp_cell){x, y});
        }
    }
}
