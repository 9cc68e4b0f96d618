// Stand-ins for what has no art. The name picks the colour, so two things can be told apart.
#include "picture/library.h"
#include "picture/numbers.h"

#include <stdio.h>
#include <string.h>

#define INKED " stroke='#3a2a1e' stroke-width='.8' stroke-linejoin='round'"
#define SHADOW " fill='#2a2016' opacity='.22' stroke='none'"

static const char *const colours[] = {"#b5553a", "#cfa652", "#5f7f9c", "#8a6a9c", "#5c8a6a",
                                      "#c47f4a", "#a8566a", "#7d8a4a", "#4f8f96", "#96745a"};

// Each is filled with the name's colour wherever it gives none.
static const struct {
    const char *section, *view_box, *shapes;
} templates[] = {
    {"terrain", "0 0 32 32", "<rect x='-2' y='-2' width='36' height='36' stroke='none'/>"},
    {"plots", "-16 -16 32 32",
     "<g class='ground' stroke='none'><rect x='-17' y='-17' width='34' height='34' fill='#7a5638'/>"
     "<path d='M-16-9h32v3h-32zM-16 7h32v3h-32z' opacity='.3'/></g>"},
    {"structures", "-16 -20 32 36",
     "<rect x='-13' y='-17' width='26' height='30' rx='2'/>"
     "<path d='M-13 5h26v8h-26z'" SHADOW "/>"},
    {"plants", "-16 -24 32 32",
     "<ellipse cx='2' cy='1' rx='11' ry='4'" SHADOW "/>"
     "<path d='M-8 1a6 6 0 0 1 0-11a8 8 0 0 1 16 0a6 6 0 0 1 0 11z' fill='#5c8a4a'/>"
     "<g data-when='ripe'><circle cx='-6' cy='-5' r='2.4'/><circle cy='-11' r='2.4'/>"
     "<circle cx='6' cy='-4' r='2.4'/></g>"},
    {"crops", "-16 -20 32 32",
     "<g data-when='!reaped'><path d='M0 6q-9-3-10-11q9 0 10 11q1-11 10-11q-1 8-10 11z'"
     " fill='#6fa04a'/><circle data-when='ripe' cy='-4' r='4.5'/></g>"},
    {"kinds", "-16 -24 32 32",
     "<ellipse cx='1' rx='10' ry='3'" SHADOW "/>"
     "<path d='M-6-6h2.5v6h-2.5zM3-6h2.5v6h-2.5z' data-pivot='0 -9' data-turn='walking = -9 9'/>"
     "<ellipse cy='-8' rx='9' ry='5'/><path d='M5-15l1-4 3 3z'/><circle cx='8' cy='-12.5' r='4'/>"
     "<circle cx='9.5' cy='-13' r='.7' fill='#3a2a1e'/>"},
    {NULL, "0 0 32 32",
     "<path d='M11 4h10l-2 6q10 6 9 14q-1 5-12 5t-12-5q-1-8 9-14z' stroke-width='1.5'/>"
     "<path d='M12 10h8' stroke='#efe0bd' stroke-width='2.4'/>"
     "<path d='M8 22q0-5 4-8' fill='none' stroke='#fff' opacity='.4' stroke-width='2'/>"},
};

static void write_house(char *out, size_t size, const char *colour, SDL_Point cells)
{
    int width = greater(cells.x, 1) * CELL_UNITS;
    int foot = greater(cells.y, 1) * CELL_UNITS + 8;
    int wall = lesser(34, foot / 3);
    int eaves = foot - wall;
    int hip = lesser(width / 4, 24);
    snprintf(out, size,
             "<svg viewBox='0 0 %d %d'" INKED ">"
             "<g class='ground'><rect x='8' y='18' width='%d' height='%d' rx='3'" SHADOW "/></g>"
             "<rect x='5' y='%d' width='%d' height='%d' fill='#efe0bd'/>"
             "<path d='M%d %dv-%dq6-6 12 0v%dz' fill='#6b4528'/>"
             "<path d='M2 %dV16L%d 3H%dL%d 16V%dz' fill='%s'/>"
             "<path d='M2 %dL%d %dH%dL%d %dz' fill='#fff' opacity='.16'/>"
             "<path class='snow' d='M3 %dV16L%d 3H%dL%d 16V%dz' fill='#f2f6fa' stroke='none'/>"
             "</svg>",
             width, foot, width - 8, foot - 18, eaves - 4, width - 10, wall,
             cells.x > 1 ? cells.x / 2 * CELL_UNITS + 10 : 10, foot - 4, wall / 2, wall / 2, eaves,
             hip, width - hip, width - 2, eaves, colour, eaves, hip, eaves / 3, width - hip,
             width - 2, eaves, eaves - 5, hip, width - hip, width - 3, eaves - 5);
}

void stand_in_write(char *out, size_t size, const char *section, const char *name, SDL_Point cells)
{
    const char *colour = colours[scramble(word_of(NULL, name), 0) % SDL_arraysize(colours)];
    if (strcmp(section, "buildings") == 0) {
        write_house(out, size, colour, cells);
        return;
    }
    size_t i = 0;
    while (templates[i].section && strcmp(templates[i].section, section) != 0) {
        i++;
    }
    snprintf(out, size, "<svg viewBox='%s' fill='%s'" INKED ">%s</svg>", templates[i].view_box,
             colour, templates[i].shapes);
}
