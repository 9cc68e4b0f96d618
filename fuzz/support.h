// What the fuzz targets share: stock rules, a small town, limited memory, and what must hold.
#ifndef THORP_FUZZ_SUPPORT_H
#define THORP_FUZZ_SUPPORT_H

#include "thorp/files.h"
#include "thorp/session.h"
#include "thorp/thorp.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Receives the failures of every call.
extern thorp_error failure;

// Aborts, which the fuzzer reports, unless `holds`.
void insist(bool holds, const char *what);
// True for THORP_OK. Any other result must come with its message.
bool succeeded(thorp_result result);

// It refuses to hold more than a few megabytes, so that a huge map fails instead of taking long.
thorp_allocator limited_allocator(void);
thorp_world_def def_under(const thorp_rules *content);

// These are made once and kept.
const thorp_rules *stock_rules(void);
const thorp_bytes *town_scenario(void); // tests/save/town.json
const thorp_bytes *town_save(void);     // that town in the middle of a working morning
// Where the state begins in a save of the stock content, after the content and the schema.
size_t state_offset(void);

// Rules from the stock content if `on_stock`, then these bytes. NULL if they have errors.
thorp_rules *rules_from(bool on_stock, const void *bytes, size_t size);

// The town at its start. NULL if it does not fit the rules.
thorp_world *town_under(const thorp_rules *content);

// Frees the bytes, if the call that gave `result` made them.
void insist_json(thorp_result result, thorp_bytes *bytes);
// Audits, and lets running out of memory pass.
void insist_sound(const thorp_world *w);
// Reads the world through every kind of query; none may change its digest.
void look_at(const thorp_world *w);
// Steps, looks and audits.
void run_and_check(thorp_world *w, int64_t ticks);

#endif
