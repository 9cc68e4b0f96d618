// Prints a town's chronicle for people.
#ifndef THORP_CLI_CHRONICLE_H
#define THORP_CLI_CHRONICLE_H

#include "support/output.h"

// Returns an exit status.
int print_chronicle(const thorp_world *world);

#endif
