// The mechanisms of zones, lots, liquids and bills: a part of catalog.c.
// Each list is of `&name_mechanism,` entries.
#include "mind/equip_actions.h"
#include "town/liquids/liquids.h"
#include "town/production/bills.h"
#include "town/zones/zoning.h"
#include "world/goods/annex.h"
#include "world/goods/areas.h"
#include "world/goods/goods_commands.h"
#include "world/goods/storage.h"

#define GOODS_WORLD_MECHANISMS                                                                     \
    &spoilage_mechanism, &goods_command_mechanism, &zone_mechanism, &storage_mechanism,            \
        &area_mechanism,
#define GOODS_TOWN_MECHANISMS                                                                      \
    &bill_mechanism, &bill_report_mechanism, &zoning_mechanism, &growing_mechanism,                \
        &equip_actions, &shore_mechanism, &liquid_source_mechanism, &liquid_actions, &liquid_jobs,
