// The whole core of Thorp. Link with libthorp.
#ifndef THORP_THORP_H
#define THORP_THORP_H

#include "thorp/base.h"
#include "thorp/batch.h"
#include "thorp/events.h"
#include "thorp/goods.h"
#include "thorp/host.h"
#include "thorp/json.h"
#include "thorp/layers.h"
#include "thorp/nav.h"
#include "thorp/query.h"
#include "thorp/reasons.h"
#include "thorp/rules.h"
#include "thorp/runtime.h"
#include "thorp/save.h"
#include "thorp/world.h"

#endif
