#include "world/sense.h"

const section sense_section = {
    .name = "common_sense",
    .noun = "common sense",
    .single = true,
    .shape = SHAPE(
        sense_def, KEY(sense_def, candidates, KEY_NUMBER, .max = 10000),
        KEY(sense_def, detour_percent, KEY_NUMBER, .min = 100, .max = 100000, .fallback = 200),
        KEY(sense_def, weighs_loads, KEY_BOOL, .fallback = true),
        KEY(sense_def, gather_radius, KEY_NUMBER, .max = 64, .fallback = 8),
        KEY(sense_def, least_load_percent, KEY_NUMBER, .max = 100, .fallback = 10),
        KEY(sense_def, along_percent, KEY_NUMBER, .max = 1000, .fallback = 25),
        KEY(sense_def, far_taker, KEY_NUMBER, .max = 8192, .fallback = 24),
        KEY(sense_def, stands_in, KEY_BOOL, .fallback = true),
        KEY(sense_def, finishes_first, KEY_BOOL, .fallback = true),
        KEY(sense_def, looks_ahead, KEY_BOOL, .fallback = true),
        KEY(sense_def, short_errand_hours, KEY_HOURS, .max = 1000, .fallback = 3000),
        KEY(sense_def, shelter_radius, KEY_NUMBER, .max = 64, .fallback = 12),
        KEY(sense_def, wary_hours, KEY_HOURS, .max = 1000, .fallback = 1000),
        KEY(sense_def, shuns_fire, KEY_BOOL, .fallback = true)),
};

const mechanism sense_mechanism = {.sections = LIST(section, &sense_section)};
