// What is built cell by cell: floors, walls, doors and furniture.
#include "picture/scene.h"

enum {
    PLANNED_FADE = 150
};

static const thorp_cell steps[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

static bool is_a_wall_at(const picture *p, int x, int y)
{
    thorp_cell at = scene_cell(p, x, y);
    thorp_structure found[2];
    int count =
        thorp_world_structures(p->world, (thorp_rect){at.x, at.y, 1, 1}, found, 2, sizeof *found);
    int32_t top = count > 0 ? found[count - 1].layer : THORP_LAYER_FLOOR;
    return top == THORP_LAYER_WALL || top == THORP_LAYER_DOOR;
}

figure structure_figure(picture *p, const thorp_structure *s)
{
    int row = row_of(s->at.y);
    pose how = scene_pose(p, scramble_cell(s->at.x, row, 12));
    how.variety %= 4;
    pose_add(&how, p->cast.items[s->item].as_substance);
    pose_add(&how, word_of("material", thorp_rules_name(p->cast.rules, "materials", s->material)));
    pose_add(&how, thorp_world_status(p->world, s->building, s->building ? p->cast.smoking : 0)
                       ? p->cast.words.lit
                       : 0);
    bool joins = s->layer == THORP_LAYER_WALL || s->layer == THORP_LAYER_DOOR;
    for (int side = 0; joins && side < 4; side++) {
        thorp_cell beside = {s->at.x + steps[side].x, row + steps[side].y};
        // A door is set in rock as in a wall.
        bool goes_on = is_a_wall_at(p, beside.x, beside.y) ||
                       (s->layer == THORP_LAYER_DOOR &&
                        p->cast.terrain[scene_terrain(p, beside.x, beside.y)].is_solid);
        pose_add(&how, goes_on ? p->cast.words.sides[side] : 0);
    }
    figure f = scene_figure(p, p->cast.structures[s->type], &how, (spot){s->at.x + 0.5, row + 0.5});
    // Creatures go about on furniture and in doorways.
    f.depth += s->layer == THORP_LAYER_WALL ? 0.4 : -0.45;
    f.id = s->building;
    return f;
}

static void show_structure(picture *p, const thorp_structure *s)
{
    figure f = structure_figure(p, s);
    f.how.fade = s->state == THORP_SITE ? PLANNED_FADE : 0;
    if (s->layer == THORP_LAYER_FLOOR || s->state == THORP_SITE || p->scale < FINE_SCALE) {
        scene_lay(p, f);
    } else {
        scene_stand(p, f);
    }
    if (s->building && thorp_world_status(p->world, s->building, p->cast.smoking)) {
        LIST_ADD(p->lamps, (lamp){{s->at.x + 0.5, row_of(s->at.y) + 0.3}, 4, 0.8});
    }
}

int structures_find(picture *p, thorp_rect rows)
{
    thorp_rect area = scene_area(p, rows);
    int count = thorp_world_structures(p->world, area, p->built.items, p->built.room,
                                       sizeof *p->built.items);
    if (count > p->built.room) {
        p->built.items = list_grown(p->built.items, &p->built.room, count, sizeof *p->built.items);
        thorp_world_structures(p->world, area, p->built.items, p->built.room,
                               sizeof *p->built.items);
    }
    return p->built.count = lesser(count, p->built.room);
}

void show_structures(picture *p)
{
    int count = structures_find(p, scene_cells(p, 2));
    for (int i = 0; i < count; i++) {
        show_structure(p, &p->built.items[i]);
    }
}
