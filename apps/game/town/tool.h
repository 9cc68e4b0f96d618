// Tools: what a click or a drag on the map covers, and the commands that it becomes.
#ifndef GAME_TOWN_TOOL_H
#define GAME_TOWN_TOOL_H

#include <thorp/goods.h>
#include <thorp/query.h>

typedef enum tool_kind {
    TOOL_NONE,
    TOOL_BUILD,
    TOOL_DIG,
    TOOL_STRUCTURE,
    TOOL_GROW,
    TOOL_PAVE, // the last whose `type` is a definition
    TOOL_CLEAR,
    TOOL_DEMOLISH,
    TOOL_CANCEL,
    TOOL_PRIORITISE,
    TOOL_PAUSE,
    TOOL_STOCKPILE,
    TOOL_AREA,
    TOOL_WORK_AREA, // of the chosen building
    TOOL_UNZONE,
    TOOL_LIFT_FLOORS,
    TOOL_DRAFT, // the first for fighting
    TOOL_ATTACK,
    TOOL_MARCH,
    TOOL_UNDRAFT,
} tool_kind;

typedef struct tool {
    tool_kind kind;
    // In "buildings", "jobs", "structures" or "plants". For clearing, an entry of the interface's
    // "clearing" from 1, or 0.
    int32_t type;
    int32_t rotation; // of a structure: which of its materials
} tool;

typedef struct stroke {
    thorp_cell from, to;
    // Shift is held: a line bends the other way, a priority is taken back, a pause is ended.
    bool contrary;
    thorp_id on; // the creature under the pointer, or the building whose area it is
} stroke;

enum {
    TOOL_LONGEST_DRAG = 128, // cells along a side
    TOOL_MOST_ZONES = 8,     // that are looked at on one cell
    TOOL_MOST_PIECES = 2 * TOOL_LONGEST_DRAG,
};

// One command's worth.
typedef struct tool_piece {
    thorp_rect area;
    thorp_id target; // the building or creature that it is for, or 0 for the area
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

// tool_cells.c. Its texts live until words_next_frame too.
bool tool_builds_layer(const thorp_rules *rules, tool in_hand, const char *layer);
// The item that a structure would be made of, or NULL.
const char *tool_material(const thorp_rules *rules, tool in_hand);
// Stairs are dug on two floors at once.
bool tool_digs_stairs(const thorp_rules *rules, tool in_hand);
// A command's "rect" and "floor", and a cell as commands write it.
const char *tool_rect_keys(thorp_rect area);
const char *tool_cell_text(thorp_cell at);
const char *tool_cell_command(const thorp_world *world, tool in_hand, stroke drag, thorp_rect area);

// tool_squad.c
// Adds a piece for each creature that the tool would order.
void tool_muster(const thorp_world *world, tool_kind kind, stroke drag, tool_sketch *out);
const char *tool_squad_command(tool_kind kind, stroke drag, tool_piece piece);

#endif
