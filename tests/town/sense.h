// What the tests of common sense share.
#ifndef THORP_TESTS_TOWN_SENSE_H
#define THORP_TESTS_TOWN_SENSE_H

#include "support/town.h"

#include <string.h>

// A river down the map at x = 30, with the only way round at the bottom.
#define RIVER "'map':{'size':[64,100],'paint':[{'rect':[30,0,2,96],'terrain':'water'}]},"
#define STRAIT "'map':{'size':[64,40],'paint':[{'rect':[30,0,4,40],'terrain':'water'}]},"
#define SUMMER "'start':{'month':4,'hour':8},"
#define WINTER "'start':{'month':9,'hour':7},"
#define SENSE(keys) "{'common_sense':{" keys "}}"

#endif
