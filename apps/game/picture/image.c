// Copying, blending, scaling and lighting. The busy loops take four pixels at a time.
#include "picture/image.h"

#include "picture/numbers.h"

#include <stdlib.h>
#include <string.h>

typedef uint32_t four_pixels __attribute__((vector_size(16)));
typedef uint16_t eight_channels __attribute__((vector_size(16)));
typedef uint64_t two_pairs __attribute__((vector_size(16)));

bool image_resize(image *im, int width, int height)
{
    size_t count = (size_t)greater(width, 0) * (size_t)greater(height, 0);
    if (count > im->room) {
        image_free(im);
        im->pixels = malloc(count * sizeof *im->pixels);
        if (!im->pixels) {
            return false;
        }
        im->room = count;
    }
    im->width = count ? width : 0;
    im->height = count ? height : 0;
    return true;
}

void image_free(image *im)
{
    free(im->pixels);
    *im = (image){0};
}

pixel pixel_of(uint32_t colour, double opacity)
{
    return pixel_scaled(colour | 0xff000000, (uint32_t)within(nearest(opacity * 256), 0, 256));
}

static inline four_pixels load(const pixel *from)
{
    four_pixels four;
    memcpy(&four, from, sizeof four);
    return four;
}

static inline void store(pixel *to, four_pixels four)
{
    memcpy(to, &four, sizeof four);
}

// Blue and red.
static inline eight_channels even_channels(four_pixels four)
{
    return (eight_channels)four & 0xff;
}

// Green and alpha.
static inline eight_channels odd_channels(four_pixels four)
{
    return (eight_channels)four >> 8;
}

// From channels that were multiplied by up to 256.
static inline four_pixels joined(eight_channels even, eight_channels odd)
{
    return (four_pixels)(even >> 8 | (odd & 0xff00));
}

static inline eight_channels alpha_channels(four_pixels four)
{
    return (eight_channels)(four >> 24 | four >> 24 << 16);
}

static inline bool is_all_ones(four_pixels four)
{
    return (((two_pairs)four)[0] & ((two_pairs)four)[1]) == UINT64_MAX;
}

static void blend_row(pixel *to, const pixel *from, int count, blending how)
{
    uint16_t share = (uint16_t)(256 - how.fade);
    uint32_t kept = how.glows ? 0xffffff : 0xffffffff;
    int x = 0;
    for (; x + 4 <= count; x += 4) {
        four_pixels over = load(from + x);
        if ((((two_pairs)over)[0] | ((two_pairs)over)[1]) == 0) {
            continue;
        }
        if (how.fade) {
            over = joined(even_channels(over) * share, odd_channels(over) * share);
        } else if (is_all_ones(over | 0xffffff)) {
            store(to + x, over & kept);
            continue;
        }
        four_pixels under = load(to + x);
        eight_channels rest = 256 - alpha_channels(over);
        store(to + x,
              (over & kept) + joined(even_channels(under) * rest, odd_channels(under) * rest));
    }
    for (; x < count; x++) {
        pixel over = pixel_scaled(from[x], share);
        to[x] = (over & kept) + pixel_scaled(to[x], 256 - (over >> 24));
    }
}

void image_copy(image *to, const image *from, int x, int y)
{
    int left = greater(0, -x);
    int count = lesser(from->width, to->width - x) - left;
    for (int row = greater(0, -y); count > 0 && row < lesser(from->height, to->height - y); row++) {
        memcpy(image_row(to, y + row) + x + left, image_row(from, row) + left,
               (size_t)count * sizeof(pixel));
    }
}

void image_blend(image *to, const image *from, int x, int y, blending how)
{
    int left = greater(0, -x);
    int count = lesser(from->width, to->width - x) - left;
    int end = lesser(from->height, to->height - y);
    how.fade = within(how.fade, 0, 256);
    for (int row = greater(greater(how.from_row, 0), -y); count > 0 && row < end; row++) {
        blend_row(image_row(to, y + row) + x + left, image_row(from, row) + left, count, how);
    }
}

// At a place in 256ths of a pixel. All around the image is clear.
static pixel sample(const image *im, int x, int y)
{
    pixel rows[2] = {0};
    int left = x >> 8;
    for (int i = 0; i < 2; i++) {
        int row = (y >> 8) + i;
        if (row >= 0 && row < im->height) {
            rows[i] = pixel_mixed(left >= 0 ? image_row(im, row)[left] : 0,
                                  left + 1 < im->width ? image_row(im, row)[left + 1] : 0,
                                  (uint32_t)x & 0xff);
        }
    }
    return pixel_mixed(rows[0], rows[1], (uint32_t)y & 0xff);
}

void image_blend_turned(image *to, const image *from, SDL_Point corner, SDL_FPoint pivot,
                        double radians)
{
    double hub_x = (double)pivot.x - corner.x;
    double hub_y = (double)pivot.y - corner.y;
    double reach = hypot(fmax(hub_x, from->width - hub_x), fmax(hub_y, from->height - hub_y)) + 1;
    double along = cos(radians);
    double across = sin(radians);
    int right = lesser(to->width, nearest(pivot.x + reach));
    int bottom = lesser(to->height, nearest(pivot.y + reach));
    for (int y = greater(0, nearest(pivot.y - reach)); y < bottom; y++) {
        for (int x = greater(0, nearest(pivot.x - reach)); x < right; x++) {
            double u = hub_x - 0.5 + (x + 0.5 - pivot.x) * along + (y + 0.5 - pivot.y) * across;
            double v = hub_y - 0.5 - (x + 0.5 - pivot.x) * across + (y + 0.5 - pivot.y) * along;
            if (u > -1 && v > -1 && u < from->width && v < from->height) {
                pixel *under = image_row(to, y) + x;
                *under = pixel_over(*under, sample(from, (int)(u * 256), (int)(v * 256)));
            }
        }
    }
}

static inline eight_channels mixed(eight_channels from, eight_channels to, uint16_t share)
{
    return from * (uint16_t)(256 - share) + to * share;
}

static void mix_rows(pixel *to, const pixel *upper, const pixel *lower, uint32_t share, int count)
{
    int x = 0;
    for (; x + 4 <= count; x += 4) {
        four_pixels a = load(upper + x);
        four_pixels b = load(lower + x);
        store(to + x, joined(mixed(even_channels(a), even_channels(b), (uint16_t)share),
                             mixed(odd_channels(a), odd_channels(b), (uint16_t)share)));
    }
    for (; x < count; x++) {
        to[x] = pixel_mixed(upper[x], lower[x], share);
    }
}

// Where a pixel of the result falls in a source `length` long, in 65,536ths of a pixel.
static int64_t source_place(int at, double start, double size, int length)
{
    return (int64_t)(((at + 0.5 - start) * length / size - 0.5) * 65536);
}

static void widen_row(pixel *to, int count, const image *from, int row, int64_t at, int64_t step)
{
    const pixel *source = image_row(from, lesser(row, from->height - 1));
    int64_t last = (int64_t)(from->width - 1) << 16;
    for (int x = 0; x < count; x++, at += step) {
        to[x] = at <= 0      ? source[0]
                : at >= last ? source[from->width - 1]
                             : pixel_mixed(source[at >> 16], source[(at >> 16) + 1],
                                           (uint32_t)(at >> 8 & 0xff));
    }
}

void image_stretch(image *to, const image *from, SDL_FRect place)
{
    int left = greater(0, nearest(place.x));
    int count = lesser(to->width, nearest(place.x + place.w)) - left;
    int end = lesser(to->height, nearest(place.y + place.h));
    pixel *rows = count > 0 && from->width > 0 ? malloc(2 * (size_t)count * sizeof *rows) : NULL;
    int held[2] = {-1, -1}; // the even and the odd source row that `rows` holds
    for (int y = greater(0, nearest(place.y)); rows && y < end; y++) {
        int64_t at = source_place(y, place.y, place.h, from->height);
        int upper = at < 0 ? 0 : (int)(at >> 16);
        for (int row = upper; row <= upper + 1; row++) {
            if (held[row % 2] != row) {
                held[row % 2] = row;
                widen_row(rows + row % 2 * count, count, from, row,
                          source_place(left, place.x, place.w, from->width),
                          (int64_t)(65536.0 * from->width / place.w));
            }
        }
        mix_rows(image_row(to, y) + left, rows + upper % 2 * count, rows + (upper + 1) % 2 * count,
                 at < 0 ? 0 : (uint32_t)(at >> 8 & 0xff), count);
    }
    free(rows);
}

static inline eight_channels lit(eight_channels colour, eight_channels light, eight_channels need)
{
    return colour * (256 - ((255 - (light >> 8)) * need >> 8));
}

static inline four_pixels light_four(four_pixels four, four_pixels a, four_pixels b, uint16_t share)
{
    eight_channels need = alpha_channels(four);
    return joined(lit(even_channels(four), mixed(even_channels(a), even_channels(b), share), need),
                  lit(odd_channels(four), mixed(odd_channels(a), odd_channels(b), share), need));
}

void image_light_row(pixel *row, const pixel *upper, const pixel *lower, uint32_t share, int count)
{
    int x = 0;
    for (; x + 4 <= count; x += 4) {
        four_pixels a = load(upper + x);
        four_pixels b = load(lower + x);
        if (!is_all_ones(a & b)) {
            store(row + x, light_four(load(row + x), a, b, (uint16_t)share));
        }
    }
    for (; x < count; x++) {
        row[x] = light_four((four_pixels){row[x]}, (four_pixels){upper[x]}, (four_pixels){lower[x]},
                            (uint16_t)share)[0];
    }
}

pixel image_mean(const image *im)
{
    uint64_t sums[4] = {0};
    for (int i = 0; i < im->width * im->height; i++) {
        for (int channel = 0; channel < 4 && im->pixels[i] >> 24 > 150; channel++) {
            sums[channel] += im->pixels[i] >> 8 * channel & 0xff;
        }
    }
    pixel mean = 0;
    for (int channel = 0; channel < 4 && sums[3] > 0; channel++) {
        mean |= (pixel)(sums[channel] * 255 / sums[3]) << 8 * channel;
    }
    return mean;
}
