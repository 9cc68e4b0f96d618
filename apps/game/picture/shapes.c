// Rectangles, lines and rings, for marks and for what falls from the sky.
#include "picture/image.h"
#include "picture/numbers.h"

static SDL_Rect clipped(const image *im, SDL_Rect area)
{
    SDL_Rect common;
    return SDL_IntersectRect(&area, &(SDL_Rect){0, 0, im->width, im->height}, &common)
               ? common
               : (SDL_Rect){0};
}

void image_fill(image *to, SDL_Rect area, pixel colour)
{
    area = clipped(to, area);
    for (int y = area.y; y < area.y + area.h; y++) {
        pixel *row = image_row(to, y) + area.x;
        if (colour >> 24 == 0xff) {
            SDL_memset4(row, colour, (size_t)area.w);
            continue;
        }
        for (int x = 0; x < area.w; x++) {
            row[x] = pixel_over(row[x], colour);
        }
    }
}

void image_hatch(image *to, SDL_Rect area, int spacing, pixel colour)
{
    SDL_Rect seen = clipped(to, area);
    int width = greater(spacing / 4, 1);
    for (int y = seen.y; y < seen.y + seen.h; y++) {
        int first = seen.x - (seen.x - area.x + y - area.y) % spacing;
        for (int x = first; x < seen.x + seen.w; x += spacing) {
            for (int i = greater(x, seen.x); i < lesser(x + width, seen.x + seen.w); i++) {
                image_row(to, y)[i] = pixel_over(image_row(to, y)[i], colour);
            }
        }
    }
}

void image_outline(image *to, SDL_Rect area, int width, pixel colour)
{
    int side = area.h - 2 * width;
    image_fill(to, (SDL_Rect){area.x, area.y, area.w, width}, colour);
    image_fill(to, (SDL_Rect){area.x, area.y + area.h - width, area.w, width}, colour);
    image_fill(to, (SDL_Rect){area.x, area.y + width, width, side}, colour);
    image_fill(to, (SDL_Rect){area.x + area.w - width, area.y + width, width, side}, colour);
}

// `depth` is how far the pixel's middle lies inside the shape.
static void touch(pixel *p, double depth, pixel colour)
{
    if (depth > -0.5) {
        *p =
            pixel_over(*p, pixel_scaled(colour, depth > 0.5 ? 256 : (uint32_t)(depth * 256 + 128)));
    }
}

void image_line(image *to, double x0, double y0, double x1, double y1, double width, pixel colour)
{
    double dx = x1 - x0;
    double dy = y1 - y0;
    double inverse = 1 / (dx * dx + dy * dy + 1e-9);
    double reach = width / 2 + 0.5;
    int bottom = lesser(to->height - 1, round_down(fmax(y0, y1) + reach));
    for (int y = greater(0, round_down(fmin(y0, y1) - reach)); y <= bottom; y++) {
        // The stretch of the line that passes near this row.
        double from = x0 + dx * (fabs(dy) < 1 ? 0 : bounded((y + 0.5 - reach - y0) / dy, 0, 1));
        double until = x0 + dx * (fabs(dy) < 1 ? 1 : bounded((y + 0.5 + reach - y0) / dy, 0, 1));
        int right = lesser(to->width - 1, round_down((from > until ? from : until) + reach));
        for (int x = greater(0, round_down((from > until ? until : from) - reach)); x <= right;
             x++) {
            double along = bounded(((x + 0.5 - x0) * dx + (y + 0.5 - y0) * dy) * inverse, 0, 1);
            double off_x = x + 0.5 - x0 - along * dx;
            double off_y = y + 0.5 - y0 - along * dy;
            touch(image_row(to, y) + x, width / 2 - sqrt(off_x * off_x + off_y * off_y), colour);
        }
    }
}

static double half_chord(double across, double down, double y)
{
    return down > fabs(y) && across > 0 ? across * sqrt(1 - y * y / (down * down)) : 0;
}

void image_ring(image *to, double x, double y, double across, double down, double width,
                pixel colour)
{
    double reach = width / 2 + 1;
    int bottom = lesser(to->height - 1, round_down(y + down + reach));
    for (int row = greater(0, round_down(y - down - reach)); row <= bottom; row++) {
        double dy = row + 0.5 - y;
        double outer = half_chord(across + reach, down + reach, dy);
        double inner = half_chord(across - reach, down - reach, dy);
        int right = lesser(to->width - 1, round_down(x + outer));
        for (int column = greater(0, round_down(x - outer)); column <= right; column++) {
            double dx = column + 0.5 - x;
            if (fabs(dx) < inner) {
                column = greater(column, round_down(x + inner) - 1);
                continue;
            }
            double size = hypot(dx / across, dy / down);
            double slope = hypot(dx / (across * across), dy / (down * down)) + 1e-9;
            touch(image_row(to, row) + column, width / 2 - fabs((size - 1) * size / slope), colour);
        }
    }
}
