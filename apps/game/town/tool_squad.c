// The tools for fighting: drafting those under the pointer, and sending all who are drafted.
#include "support/words.h"
#include "town/census.h"
#include "town/tool.h"

#include <SDL.h>

static bool can_serve(const thorp_world *world, const thorp_entity *who)
{
    return census_is_townsperson(thorp_world_rules(world), who) && who->profession && !who->downed;
}

static bool is_under(const thorp_entity *who, stroke drag, thorp_rect extent)
{
    return who->id == drag.on ||
           SDL_PointInRect(&(SDL_Point){who->area.x, who->area.y},
                           &(SDL_Rect){extent.x, extent.y, extent.width, extent.height});
}

void tool_muster(const thorp_world *world, tool_kind kind, stroke drag, tool_sketch *out)
{
    bool picks = kind == TOOL_DRAFT || kind == TOOL_UNDRAFT;
    thorp_id id = 0;
    while (out->count < TOOL_MOST_PIECES && (id = thorp_world_next(world, THORP_CREATURE, id))) {
        thorp_entity who;
        thorp_world_entity(world, id, &who, sizeof who);
        bool suits = kind == TOOL_DRAFT ? !who.drafted && can_serve(world, &who) : who.drafted;
        if (!suits || (picks && !is_under(&who, drag, out->extent))) {
            continue;
        }
        // Those who march spread over what was dragged.
        thorp_rect to = out->extent;
        int32_t place = kind == TOOL_MARCH ? out->count % (to.width * to.height) : 0;
        thorp_rect goal = {to.x + place % to.width, to.y + place / to.width, 1, 1};
        out->pieces[out->count++] = (tool_piece){kind == TOOL_MARCH ? goal : who.area, id};
    }
}

const char *tool_squad_command(tool_kind kind, stroke drag, tool_piece piece)
{
    const char *more =
        kind == TOOL_ATTACK ? words(",\"on\":%llu", (unsigned long long)drag.on)
        : kind == TOOL_MARCH
            ? words(",\"to\":%s", tool_cell_text((thorp_cell){piece.area.x, piece.area.y}))
            : "";
    return words("{\"do\":\"%s\",\"target\":%llu%s}",
                 kind == TOOL_ATTACK    ? "attack"
                 : kind == TOOL_UNDRAFT ? "undraft"
                                        : "draft",
                 (unsigned long long)piece.target, more);
}
