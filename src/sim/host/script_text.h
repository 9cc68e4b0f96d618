// A script's file as content holds it.
#ifndef THORP_SIM_HOST_SCRIPT_TEXT_H
#define THORP_SIM_HOST_SCRIPT_TEXT_H

#include "base/text.h"

// Writes SCRIPT_MARK and then the text in UTF-8 with plain line ends, so that a script is the same
// content whichever editor saved it.
void script_text(text *out, const uint8_t *bytes, size_t size);

#endif
