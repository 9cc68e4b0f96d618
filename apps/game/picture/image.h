// Pixels in memory, and the few ways in which the picture puts them together.
//
// The world is composed here and handed to the renderer whole: SDL's software renderer is several
// times slower at blending, and this way the picture is the same with any renderer.
#ifndef THORP_GAME_PICTURE_IMAGE_H
#define THORP_GAME_PICTURE_IMAGE_H

#include <SDL.h>
#include <stdbool.h>

// 0xAARRGGBB, with the colours multiplied by alpha. On the canvas, alpha says instead how much
// the pixel needs light to be seen: it is 0 in a flame.
typedef uint32_t pixel;

typedef struct image {
    int width, height;
    pixel *pixels;
    size_t room; // pixels allocated
} image;

// Leaves the pixels undefined. False, with the image empty, when memory ran out.
bool image_resize(image *im, int width, int height);
void image_free(image *im);

static inline pixel *image_row(const image *im, int y)
{
    return im->pixels + (size_t)y * (size_t)im->width;
}

// `share` runs from 0 to 256 in these.
static inline pixel pixel_scaled(pixel p, uint32_t share)
{
    return ((p & 0xff00ff) * share >> 8 & 0xff00ff) | ((p >> 8 & 0xff00ff) * share & 0xff00ff00);
}

static inline pixel pixel_mixed(pixel from, pixel to, uint32_t share)
{
    uint32_t rest = 256 - share;
    return (((from & 0xff00ff) * rest + (to & 0xff00ff) * share) >> 8 & 0xff00ff) |
           (((from >> 8 & 0xff00ff) * rest + (to >> 8 & 0xff00ff) * share) & 0xff00ff00);
}

static inline pixel pixel_over(pixel under, pixel over)
{
    return over + pixel_scaled(under, 256 - (over >> 24));
}

// 0xRRGGBB at an opacity from 0 to 1.
pixel pixel_of(uint32_t colour, double opacity);

typedef struct blending {
    int fade;     // from 0, solid, to 256, unseen
    int from_row; // those of the source above it are left out
    bool glows;   // it is seen in the dark
} blending;

void image_copy(image *to, const image *from, int x, int y);
void image_blend(image *to, const image *from, int x, int y, blending how);
// Blends `from` at `corner`, turned clockwise about a point of `to`.
void image_blend_turned(image *to, const image *from, SDL_Point corner, SDL_FPoint pivot,
                        double radians);
// Replaces what lies in `place` with all of `from`, smoothly scaled.
void image_stretch(image *to, const image *from, SDL_FRect place);
// Multiplies a row of the canvas by light, which lies `share` of the way between two rows of it.
void image_light_row(pixel *row, const pixel *upper, const pixel *lower, uint32_t share, int count);
// The mean colour of what is solid in it, as an opaque pixel; 0 if there is none.
pixel image_mean(const image *im);

// Shapes (shapes.c). They are blended, clipped and, but for rectangles, smooth at the edge.
void image_fill(image *to, SDL_Rect area, pixel colour);
void image_hatch(image *to, SDL_Rect area, int spacing, pixel colour);
void image_outline(image *to, SDL_Rect area, int width, pixel colour);
// With round ends, so a line of no length is a disc.
void image_line(image *to, double x0, double y0, double x1, double y1, double width, pixel colour);
void image_ring(image *to, double x, double y, double across, double down, double width,
                pixel colour);

#endif
