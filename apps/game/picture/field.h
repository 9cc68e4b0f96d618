// A field: numbers on a small grid, read smoothly at the pixels of a tile.
#ifndef THORP_GAME_PICTURE_FIELD_H
#define THORP_GAME_PICTURE_FIELD_H

#include "picture/scene.h"

enum {
    FIELD_SIDE = 56
};

typedef struct terrain_field {
    float at[FIELD_SIDE][FIELD_SIDE]; // by row, then column
} terrain_field;

// For each sample along one side of a tile: the nearest grid line, and the weights of a quadratic
// spline for it and its two neighbours.
typedef struct field_axis {
    int count;
    int line[TILE_SIDE];
    float before[TILE_SIDE], here[TILE_SIDE], after[TILE_SIDE];
} field_axis;

// The samples start at `first` and are `step` apart, in squares of the grid.
void field_axis_make(field_axis *axis, double first, double step, int count);
// Reads one row of samples. False, with nothing written, if all would be 0.
bool field_read(const terrain_field *f, const field_axis *across, const field_axis *down, int row,
                float *out);
// Each inner number becomes the mean of the nine about it.
void field_blur(terrain_field *f, int width, int height);

#endif
