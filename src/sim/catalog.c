// The list of mechanisms. Adding one is a line here.
//
// The order is that in which sections are read, notices are heard and loads are restored.
#include "sim/catalog.h"
#include "kernel/border.h"
#include "kernel/labels.h"
#include "mind/equip_actions.h"
#include "mind/gathering.h"
#include "mind/mind.h"
#include "mind/relief.h"
#include "sim/command.h"
#include "sim/host/host.h"
#include "sim/host/plugins.h"
#include "sim/scenario.h"
#include "town/chronicle/chronicle.h"
#include "town/climate/climate.h"
#include "town/combat/combat.h"
#include "town/commute/commute.h"
#include "town/construction/construction.h"
#include "town/disease/disease.h"
#include "town/farming/farming.h"
#include "town/fire/extinguish.h"
#include "town/fire/fire.h"
#include "town/folly/folly.h"
#include "town/hauling/hauling.h"
#include "town/hunting/hunting.h"
#include "town/interiors/interiors.h"
#include "town/landscape/landscape.h"
#include "town/liquids/liquids.h"
#include "town/lives/homes.h"
#include "town/lives/lives.h"
#include "town/moods/moods.h"
#include "town/orders/digging.h"
#include "town/panic/panic.h"
#include "town/plants/plants.h"
#include "town/production/bills.h"
#include "town/production/production.h"
#include "town/raids/raids.h"
#include "town/staffing/staffing.h"
#include "town/structures/structures.h"
#include "town/trade/trade.h"
#include "town/upkeep/upkeep.h"
#include "town/wildlife/wildlife.h"
#include "town/zones/zoning.h"
#include "world/board_score.h"
#include "world/doors.h"
#include "world/equipment.h"
#include "world/facilities.h"
#include "world/floors.h"
#include "world/goods/annex.h"
#include "world/goods/areas.h"
#include "world/goods/filters.h"
#include "world/goods/goods_commands.h"
#include "world/goods/storage.h"
#include "world/layers.h"
#include "world/needs.h"
#include "world/outlook.h"
#include "world/pile.h"
#include "world/search/oracle.h"
#include "world/skills.h"
#include "world/stock.h"
#include "world/usable.h"
#include "world/work_priorities.h"

static const mechanism *const mechanisms[] = {
    &plugin_mechanism,

    // The world.
    &clock_mechanism,
    &map_mechanism,
    &floor_mechanism,
    &outlook_mechanism, // before any that might search when the map changes
    &sense_mechanism,
    &oracle_mechanism,
    &label_mechanism,
    &building_mechanism,
    &layer_mechanism,
    &creature_mechanism,
    &creature_report_mechanism,
    &walk_mechanism,
    &door_mechanism,
    &need_mechanism,
    &need_report_mechanism,
    &mark_mechanism,
    &condition_mechanism,
    &annex_mechanism,
    &filter_mechanism,
    &lot_mechanism, // before the stock, whose ledger counts what vessels hold
    &stock_mechanism,
    &usable_mechanism,
    &stock_report_mechanism,
    &equipment_mechanism,
    &facility_mechanism,
    &claim_mechanism,
    &pile_mechanism, // after claims, so that a leaving holder's goods are free to spill

    &room_mechanism,
    &spoilage_mechanism,
    &goods_command_mechanism,
    &zone_mechanism,
    &storage_mechanism,
    &area_mechanism,
    &allow_mechanism,
    &sheet_mechanism,
    &skill_mechanism,
    &work_priority_mechanism,

    // The mind.
    &death_mechanism, // before the mind, which ends the goal that a death records
    &mind_mechanism,
    &mind_report_mechanism,
    &relief_mechanism,
    &gathering_mechanism,
    &order_queue_mechanism,
    &schedule_mechanism,
    &planner_mechanism,
    &find_actions,
    &walk_actions,
    &goods_actions,
    &job_actions,
    &still_actions,
    &stroll_actions,

    // The town.
    &climate_mechanism,
    &landscape_mechanism,
    &plant_mechanism,
    &harvest_mechanism,
    &hauling_mechanism,
    &scarcity_mechanism,
    &construction_mechanism,
    &sharing_mechanism,
    &lifeline_mechanism,
    &stocking_mechanism,
    &workplace_mechanism,
    &staffing_mechanism,
    &fitness_mechanism,
    &limit_mechanism,
    &recipe_mechanism,
    &crafting_mechanism,
    &person_mechanism,
    &trait_mechanism,
    &census_mechanism,
    &offspring_mechanism,
    &source_mechanism,
    &crop_mechanism,
    &herd_mechanism,
    &hunting_mechanism,
    &road_mechanism,
    &digging_mechanism,
    &dig_prospect_mechanism,
    &order_mechanism,
    &trade_mechanism,
    &home_mechanism,
    &couple_mechanism, // after homes, so that whoever leaves home can marry that day
    &commute_mechanism,
    &schooling_mechanism,
    &wellbeing_mechanism,
    &grave_mechanism,
    &company_mechanism,
    &nomad_mechanism,
    &accident_mechanism,
    &upkeep_mechanism,
    &threat_mechanism,
    &lookout_mechanism,
    &flight_mechanism,
    &wander_mechanism,
    &wildlife_mechanism,
    &predation_mechanism,
    &fire_mechanism,
    &bucket_mechanism,
    &disease_mechanism,
    &care_mechanism,
    &structure_mechanism,
    &structure_work_mechanism,
    &structure_command_mechanism,
    &room_report_mechanism,
    &bill_mechanism,
    &bill_report_mechanism,
    &zoning_mechanism,
    &growing_mechanism,
    &equip_actions,
    &shore_mechanism,
    &liquid_source_mechanism,
    &liquid_actions,
    &liquid_jobs,
    &assignment_mechanism,
    &faction_total_mechanism,
    &body_mechanism,
    &wound_mechanism,
    &blow_mechanism,
    &engagement_mechanism,
    &fight_actions,
    &draft_mechanism,
    &rescue_mechanism,
    &burning_mechanism,
    &raid_mechanism,
    &thought_mechanism,
    &mood_mechanism,
    &extinguish_mechanism,
    &job_checks,

    &statistics_mechanism,
    &warning_mechanism,
    &incident_mechanism,
    &achievement_mechanism,
    &event_log_mechanism,
    &folly_mechanism,
    &errand_folly_mechanism,
    &peril_folly_mechanism,

    // The board comes after the town, since whether a job is open can depend on any of it.
    &board_mechanism,
    &board_report_mechanism,
    &board_score_mechanism,
    &script_mechanism,
    &scenario_mechanism,
    &guest_mechanism,
    &host_action_mechanism,
    &request_mechanism,
    &steering_mechanism,
    &host_value_mechanism,
    &plugin_state_mechanism,
};

catalog catalog_of_engine(void)
{
    return (catalog){.mechanisms = mechanisms, .count = COUNT_OF(mechanisms)};
}
