// The list of the engine's mechanisms.
#ifndef THORP_SIM_CATALOG_H
#define THORP_SIM_CATALOG_H

#include "kernel/mechanism.h"

catalog catalog_of_engine(void);

#endif
