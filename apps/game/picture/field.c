#include "picture/field.h"

void field_axis_make(field_axis *axis, double first, double step, int count)
{
    axis->count = count;
    for (int i = 0; i < count; i++) {
        float t = (float)fraction(first + i * step);
        axis->line[i] = within(round_down(first + i * step), 1, FIELD_SIDE - 2);
        axis->before[i] = 0.5F * (1 - t) * (1 - t);
        axis->here[i] = 0.5F + t * (1 - t);
        axis->after[i] = 0.5F * t * t;
    }
}

bool field_read(const terrain_field *f, const field_axis *across, const field_axis *down, int row,
                float *out)
{
    float mixed[FIELD_SIDE] = {0};
    int y = down->line[row];
    bool any = false;
    for (int x = across->line[0] - 1; x <= across->line[across->count - 1] + 1; x++) {
        mixed[x] = f->at[y - 1][x] * down->before[row] + f->at[y][x] * down->here[row] +
                   f->at[y + 1][x] * down->after[row];
        any |= mixed[x] != 0;
    }
    for (int i = 0; any && i < across->count; i++) {
        const float *near = mixed + across->line[i];
        out[i] =
            near[-1] * across->before[i] + near[0] * across->here[i] + near[1] * across->after[i];
    }
    return any;
}

void field_blur(terrain_field *f, int width, int height)
{
    terrain_field sums = {0};
    for (int y = 0; y < height; y++) {
        for (int x = 1; x < width - 1; x++) {
            sums.at[y][x] = f->at[y][x - 1] + f->at[y][x] + f->at[y][x + 1];
        }
    }
    for (int y = 1; y < height - 1; y++) {
        for (int x = 1; x < width - 1; x++) {
            f->at[y][x] = (sums.at[y - 1][x] + sums.at[y][x] + sums.at[y + 1][x]) / 9;
        }
    }
}
