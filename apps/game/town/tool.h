// Tools: what a click or a drag on the map covers, and the commands that it becomes.
#ifndef GAME_TOWN_TOOL_H
#define GAME_TOWN_TOOL_H

#include <thorp/query.h>

typedef enum tool_kind {
    TOOL_NONE,
    TOOL_BUILD,
    TOOL_PAVE,
    TOOL_CLEAR,
    TOOL_DEMOLISH,
    TOOL_CANCEL,
    TOOL_PRIORITISE,
    TOOL_PAUSE,
} tool_kind;

typedef struct tool {
    tool_kind kind;
    // In "buildings" or "jobs". For clearing, an entry of the interface's "clearing" from 1, or 0.
    int32_t type;
    int32_t rotation;
} tool;

typedef struct stroke {
    thorp_cell from, to;
    // Shift is held: a line bends the other way, a priority is taken back, a pause is ended.
    bool contrary;
} stroke;

enum {
    TOOL_LONGEST_DRAG = 128, // cells along a side
    TOOL_MOST_PIECES = 2 * TOOL_LONGEST_DRAG,
};

// One command's worth.
typedef struct tool_piece {
    thorp_rect area;
    thorp_id target; // the building that it is for, or 0 for the area
} tool_piece;

typedef struct tool_sketch {
    thorp_rect extent; // the rectangle that was dragged
    tool_piece pieces[TOOL_MOST_PIECES];
    int count;
} tool_sketch;

// False for a building of one size, which is put where the button is let go.
bool tool_is_dragged(const thorp_rules *rules, tool in_hand);
// The entry of "clearing" for a tool that clears only some plants, or NULL.
const thorp_json *tool_clearing(const thorp_rules *rules, tool in_hand);
void tool_sketch_out(const thorp_world *world, tool in_hand, stroke drag, tool_sketch *out);
// It lives until words_next_frame.
const char *tool_command(const thorp_world *world, tool in_hand, stroke drag, tool_piece piece);

#endif
