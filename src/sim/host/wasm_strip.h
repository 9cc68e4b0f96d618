// Takes debugging information, which can be most of its size, out of a WebAssembly file.
#ifndef THORP_SIM_HOST_WASM_STRIP_H
#define THORP_SIM_HOST_WASM_STRIP_H

#include <stddef.h>
#include <stdint.h>

// Copies the file without its custom sections into `out`, which has room for `size` bytes, and
// returns the new size. Whatever is damaged stays, for the runtime to name.
size_t wasm_strip(const uint8_t *file, size_t size, uint8_t *out);

#endif
