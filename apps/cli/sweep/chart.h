// Charts as inline SVG, which need no script, font or network.
#ifndef THORP_CLI_CHART_H
#define THORP_CLI_CHART_H

#include "common/support.h"

// The values that one quantity took.
typedef struct spread {
    double sum, least, most;
    int64_t count;
} spread;

void spread_add(spread *s, double value);
double spread_mean(const spread *s);

// A mean over time, with the range around it. Points without values end it.
typedef struct chart_line {
    const char *label;
    const double *x;
    const spread *y;
    size_t count;
} chart_line;

typedef struct chart {
    const char *title, *x_unit;
    int width, height;
} chart;

// Line `i` has the style of chart_swatch(i).
void chart_lines(FILE *out, chart frame, const chart_line *lines, size_t count);
void chart_swatch(FILE *out, size_t index);

// A stacked bar for each row, with a legend. `values` has `part_count` numbers for each row.
void chart_bars(FILE *out, const char *const *rows, size_t row_count, const char *const *parts,
                size_t part_count, const double *values);

// Writes text so that it stays text, in an element or a quoted attribute.
void print_html(FILE *out, const char *text);

#endif
