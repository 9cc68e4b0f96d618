-- Written by scripts/generate-bindings. Do not edit.

---@class thorp.Commands
---@field protected give fun(self, name: string, keys: table?, places: string[]): integer?
local Commands = {}

---@class thorp.commands.accept_nomads

---Puts the waiting band on the map, as families.
---@param keys? thorp.commands.accept_nomads
---@return integer? made
function Commands:accept_nomads(keys)
  return self:give("accept_nomads", keys, {})
end

---@class thorp.commands.add_attribute
---@field attribute string
---@field value integer
---@field target? integer|string

---Adds to an attribute of the `target`, or of the town, within its range.
---@param keys thorp.commands.add_attribute
---@return integer? made
function Commands:add_attribute(keys)
  return self:give("add_attribute", keys, {})
end

---@class thorp.commands.add_bill
---@field target integer|string
---@field job string
---@field times? integer
---@field until? integer
---In the bench's list, where 0 is worked on first. A new bill goes last.
---@field position? integer
---@field paused? boolean
---Of the input that the outputs are made of.
---@field material? string
---Of the input that the outputs are made of.
---@field least_quality? integer

---Orders a `job` from a bench: so many `times`, `until` the town has so many of its first output,
---or with neither for ever.
---@param keys thorp.commands.add_bill
---@return integer? made
function Commands:add_bill(keys)
  return self:give("add_bill", keys, {})
end

---@class thorp.commands.add_stock
---@field stock table<string, integer>
---@field target? integer|string
---@field at? thorp.Place
---@field faction? integer
---@field material? string
---@field quality? integer
---In percent.
---@field wear? number
---@field maker? integer|string
---From now.
---@field spoils_hours? number
---@field liquid? string
---Units of `liquid` in each vessel; full if absent.
---@field filled? integer

---Adds goods to a `target`, whatever its capacity, or `at` a cell.
---@param keys thorp.commands.add_stock
---@return integer? made
function Commands:add_stock(keys)
  return self:give("add_stock", keys, {"at"})
end

---@class thorp.commands.add_thought
---@field target integer|string
---@field thought string

---Has the `target` remember a thought.
---@param keys thorp.commands.add_thought
---@return integer? made
function Commands:add_thought(keys)
  return self:give("add_thought", keys, {})
end

---@class thorp.commands.allow
---@field target integer|string
---@field zone? integer|string
---Becomes an area that lasts while the `target` keeps to it. A job's `radius` still holds.
---@field rect? thorp.Area
---@field floor? integer

---Keeps a creature's errands, or a workplace's harvesting, planting and hunting, to a `zone` or a
---`rect`; with neither, frees it. A building without such work is refused one.
---@param keys thorp.commands.allow
---@return integer? made
function Commands:allow(keys)
  return self:give("allow", keys, {"rect"})
end

---@class thorp.commands.answer
---@field request integer
---@field result? "pass"|"fail"

---Ends a `request` on the next tick. The first answer counts, and later ones are refused.
---@param keys thorp.commands.answer
---@return integer? made
function Commands:answer(keys)
  return self:give("answer", keys, {})
end

---@class thorp.commands.attack
---@field target integer|string
---@field on integer|string

---Has the `target` attack the creature `on`, to the kill.
---@param keys thorp.commands.attack
---@return integer? made
function Commands:attack(keys)
  return self:give("attack", keys, {})
end

---@class thorp.commands.build
---@field type string
---Its top-left cell.
---@field at thorp.Place
---Quarter turns clockwise.
---@field rotation? integer
---@field size? thorp.Place
---@field faction? integer
---Labels what it makes. A `target` is a label or an entity's number.
---@field id? string
---Of what it makes.
---@field host_value? integer|string

---Lays out a site.
---@param keys thorp.commands.build
---@return integer? made
function Commands:build(keys)
  return self:give("build", keys, {"at", "size"})
end

---@class thorp.commands.build_road
---@field rect thorp.Area
---@field floor? integer
---The stock ones are `dirt_road`, the default, `stone_road`, `bridge` and `remove_road`.
---@field type? string
---@field faction? integer

---Posts a paving job on each suitable cell, at most 4,096.
---@param keys thorp.commands.build_road
---@return integer? made
function Commands:build_road(keys)
  return self:give("build_road", keys, {"rect"})
end

---@class thorp.commands.build_structure
---@field type string
---@field rect thorp.Area
---@field floor? integer
---@field faction? integer
---@field outline? boolean
---@field made_of? string

---Orders one on each cell of `rect` that suits, or of its `outline`. A wall displaces no order for
---a door or furniture.
---@param keys thorp.commands.build_structure
---@return integer? made
function Commands:build_structure(keys)
  return self:give("build_structure", keys, {"rect"})
end

---@class thorp.commands.cancel
---@field target? integer|string
---@field rect? thorp.Area
---@field floor? integer
---@field faction? integer

---Removes a site or calls off a demolition; or withdraws clearing, paving or a posted job. At most
---16,384 cells.
---@param keys? thorp.commands.cancel
---@return integer? made
function Commands:cancel(keys)
  return self:give("cancel", keys, {"rect"})
end

---@class thorp.commands.choose_work
---@field target integer|string
---@field job? string

---Picks one of a workplace's `choices`; without `job`, its default.
---@param keys thorp.commands.choose_work
---@return integer? made
function Commands:choose_work(keys)
  return self:give("choose_work", keys, {})
end

---@class thorp.commands.clear
---@field target? integer|string
---@field rect? thorp.Area
---@field floor? integer
---@field faction? integer
---@field plants? (string)[]

---Has plants, boulders and ore taken away, or only those in `plants`. What is ripe is kept. At most
---16,384 cells.
---@param keys? thorp.commands.clear
---@return integer? made
function Commands:clear(keys)
  return self:give("clear", keys, {"rect"})
end

---@class thorp.commands.demolish
---@field target integer|string

---Has builders take a building down.
---@param keys thorp.commands.demolish
---@return integer? made
function Commands:demolish(keys)
  return self:give("demolish", keys, {})
end

---@class thorp.commands.demolish_structure
---@field rect thorp.Area
---@field floor? integer
---@field faction? integer
---@field layers? ("floor"|"wall"|"door"|"furniture")[]

---Orders the faction's structures of those `layers` taken down; by default all but floors.
---@param keys thorp.commands.demolish_structure
---@return integer? made
function Commands:demolish_structure(keys)
  return self:give("demolish_structure", keys, {"rect"})
end

---@class thorp.commands.dig
---@field rect thorp.Area
---@field floor? integer
---@field into? string
---@field faction? integer

---Orders a rect dug `into` a terrain that some job lays, by default the first.
---@param keys thorp.commands.dig
---@return integer? made
function Commands:dig(keys)
  return self:give("dig", keys, {"rect"})
end

---@class thorp.commands.do_job
---@field target integer|string
---@field job integer|string

---Has it break off anything below `NEED_URGENT` for a bout of the `job`, whatever its profession.
---@param keys thorp.commands.do_job
---@return integer? made
function Commands:do_job(keys)
  return self:give("do_job", keys, {})
end

---@class thorp.commands.draft
---@field target integer|string
---@field to? thorp.Place

---Takes the `target` off its work to stand guard, where it is or at `to`. On the way there it stops
---for no fight.
---@param keys thorp.commands.draft
---@return integer? made
function Commands:draft(keys)
  return self:give("draft", keys, {"to"})
end

---@class thorp.commands.dump_liquid
---@field target integer|string

---Orders the vessels in a building or pile to be emptied.
---@param keys thorp.commands.dump_liquid
---@return integer? made
function Commands:dump_liquid(keys)
  return self:give("dump_liquid", keys, {})
end

---@class thorp.commands.equip
---@field target integer|string
---@field item string

---Has a creature put on an `item` that it carries.
---@param keys thorp.commands.equip
---@return integer? made
function Commands:equip(keys)
  return self:give("equip", keys, {})
end

---@class thorp.commands.ignite
---@field target integer|string

---Sets a building on fire.
---@param keys thorp.commands.ignite
---@return integer? made
function Commands:ignite(keys)
  return self:give("ignite", keys, {})
end

---@class thorp.commands.infect
---@field target integer|string
---@field disease? string

---Gives a creature the `disease`, or the first, even if it is immune.
---@param keys thorp.commands.infect
---@return integer? made
function Commands:infect(keys)
  return self:give("infect", keys, {})
end

---@class thorp.commands.keep_stock
---@field target integer|string
---@field goods string
---@field amount integer

---Sets a level at a building whose stocking is `adjustable`.
---@param keys thorp.commands.keep_stock
---@return integer? made
function Commands:keep_stock(keys)
  return self:give("keep_stock", keys, {})
end

---@class thorp.commands.lock
---@field target integer|string
---@field admits? (string)[]

---Locks a walkable building. With no `admits` nobody passes.
---@param keys thorp.commands.lock
---@return integer? made
function Commands:lock(keys)
  return self:give("lock", keys, {})
end

---@class thorp.commands.move
---@field target integer|string
---@field to thorp.Place

---Puts a creature on another cell at once.
---@param keys thorp.commands.move
---@return integer? made
function Commands:move(keys)
  return self:give("move", keys, {"to"})
end

---@class thorp.commands.order
---@field target integer|string
---@field goal string
---An entity for the slot `target`.
---@field on? integer|string
---@field priority? "LOWEST"|"WANT_NORMAL"|"WANT_URGENT"|"JOB_NORMAL"|"JOB_URGENT"|"NEED_NORMAL"|"NEED_URGENT"|"HIGHEST"
---A cell for the slot `point`, to which the stock goal `Go to` walks.
---@field to? thorp.Place

---Queues a goal for a creature. It interrupts from `NEED_URGENT` up.
---@param keys thorp.commands.order
---@return integer? made
function Commands:order(keys)
  return self:give("order", keys, {"to"})
end

---@class thorp.commands.paint
---@field rect thorp.Area
---@field terrain string
---@field floor? integer

---Changes terrain. Whoever it would bury steps back, or else moves to the nearest open cell, as
---goods do.
---@param keys thorp.commands.paint
---@return integer? made
function Commands:paint(keys)
  return self:give("paint", keys, {"rect"})
end

---@class thorp.commands.pause
---@field target integer|string

---Stops all work at a building. A finished house is still lived in, stocked and heated.
---@param keys thorp.commands.pause
---@return integer? made
function Commands:pause(keys)
  return self:give("pause", keys, {})
end

---@class thorp.commands.place
---@field type string
---Its top-left cell.
---@field at thorp.Place
---Quarter turns clockwise.
---@field rotation? integer
---@field size? thorp.Place
---@field faction? integer
---@field attributes? table<string, integer>
---@field statuses? (string)[]
---@field stock? table<string, integer>
---Labels what it makes. A `target` is a label or an entity's number.
---@field id? string
---Of what it makes.
---@field host_value? integer|string

---Puts up a finished building.
---@param keys thorp.commands.place
---@return integer? made
function Commands:place(keys)
  return self:give("place", keys, {"at", "size"})
end

---@class thorp.commands.place_structure
---@field type string
---@field rect thorp.Area
---@field floor? integer
---@field faction? integer
---@field outline? boolean
---@field made_of? string

---As `build_structure`, but at once and free.
---@param keys thorp.commands.place_structure
---@return integer? made
function Commands:place_structure(keys)
  return self:give("place_structure", keys, {"rect"})
end

---@class thorp.commands.plant
---@field type string
---@field rect thorp.Area
---@field floor? integer
---@field percent? number
---As a share of its life; random if absent.
---@field age? number

---Puts plants on the map at once.
---@param keys thorp.commands.plant
---@return integer? made
function Commands:plant(keys)
  return self:give("plant", keys, {"rect"})
end

---@class thorp.commands.post_job
---@field type string
---@field at? thorp.Place
---@field target? integer|string
---@field spots? integer
---@field urgency? integer
---@field profession? string
---@field faction? integer
---Labels what it makes. A `target` is a label or an entity's number.
---@field id? string
---Of what it makes.
---@field host_value? integer|string

---Posts a job, `at` a cell or on a `target`, that ends with one bout of work and a `job_done`
---event.
---@param keys thorp.commands.post_job
---@return integer? made
function Commands:post_job(keys)
  return self:give("post_job", keys, {"at"})
end

---@class thorp.commands.prioritise
---@field target? integer|string
---@field rect? thorp.Area
---@field floor? integer
---@field faction? integer
---@field off? boolean

---Puts the jobs of buildings, piles and plants, roadworks and posted jobs first on the board, or
---with `off` back in line. At most 16,384 cells; a building is in a rectangle if its entrance is.
---@param keys? thorp.commands.prioritise
---@return integer? made
function Commands:prioritise(keys)
  return self:give("prioritise", keys, {"rect"})
end

---@class thorp.commands.refuse_nomads

---Sends the waiting band away.
---@param keys? thorp.commands.refuse_nomads
---@return integer? made
function Commands:refuse_nomads(keys)
  return self:give("refuse_nomads", keys, {})
end

---@class thorp.commands.remove
---@field target integer|string

---Takes anything away at once. What it held falls to the ground; a pile's goods count as consumed.
---A job that serves a building or a pile is refused: it goes with what it serves.
---@param keys thorp.commands.remove
---@return integer? made
function Commands:remove(keys)
  return self:give("remove", keys, {})
end

---@class thorp.commands.remove_bill
---@field target integer|string
---@field bill integer

---Removes the bill with that number.
---@param keys thorp.commands.remove_bill
---@return integer? made
function Commands:remove_bill(keys)
  return self:give("remove_bill", keys, {})
end

---@class thorp.commands.remove_stock
---@field target integer|string
---@field stock table<string, integer>
---@field material? string
---@field least_quality? integer
---The percent that must be left of their wear and of their shelf life.
---@field least_condition? integer
---Only vessels that hold it.
---@field liquid? string
---Only vessels that hold nothing; with `liquid`, either.
---@field empty? boolean

---Uses up goods of a creature, building or pile, even if someone was coming for them.
---@param keys thorp.commands.remove_stock
---@return integer? made
function Commands:remove_stock(keys)
  return self:give("remove_stock", keys, {})
end

---@class thorp.commands.remove_structure
---@field rect thorp.Area
---@field floor? integer
---@field faction? integer
---@field layers? ("floor"|"wall"|"door"|"furniture")[]

---As `demolish_structure`, but at once, and nothing is given back.
---@param keys thorp.commands.remove_structure
---@return integer? made
function Commands:remove_structure(keys)
  return self:give("remove_structure", keys, {"rect"})
end

---@class thorp.commands.report_walk
---@field target integer|string
---@field at thorp.Place
---@field state? "walking"|"arrived"|"stuck"

---Says where the host has brought a steered creature, and whether that ends its walk.
---@param keys thorp.commands.report_walk
---@return integer? made
function Commands:report_walk(keys)
  return self:give("report_walk", keys, {"at"})
end

---@class thorp.commands.resume
---@field target integer|string

---Restarts a paused building.
---@param keys thorp.commands.resume
---@return integer? made
function Commands:resume(keys)
  return self:give("resume", keys, {})
end

---@class thorp.commands.set_attribute
---@field attribute string
---@field value integer
---@field target? integer|string

---Sets an attribute of the `target`, or of the town.
---@param keys thorp.commands.set_attribute
---@return integer? made
function Commands:set_attribute(keys)
  return self:give("set_attribute", keys, {})
end

---@class thorp.commands.set_bill
---@field target integer|string
---@field bill integer
---@field times? integer
---@field until? integer
---In the bench's list, where 0 is worked on first. A new bill goes last.
---@field position? integer
---@field paused? boolean
---@field forever? boolean

---Changes the bill with that number. New `times` or `until`, or `forever`, start its count again.
---@param keys thorp.commands.set_bill
---@return integer? made
function Commands:set_bill(keys)
  return self:give("set_bill", keys, {})
end

---@class thorp.commands.set_filter
---@field target integer|string
---@field refuses? (string)[]
---Outranks `refuses`. Goods in neither stay as they were.
---@field takes? (string)[]

---Changes which goods a shared store takes. What it `refuses` is hauled to wherever has room, and
---can be used meanwhile.
---@param keys thorp.commands.set_filter
---@return integer? made
function Commands:set_filter(keys)
  return self:give("set_filter", keys, {})
end

---@class thorp.commands.set_head_count
---@field profession string
---@field count integer
---Counts that faction apart. The profession then has no count for all factions, and one without
---`faction` ends those apart.
---@field faction? integer

---Hires from the pool, or dismisses to it, and keeps the count as people come and go.
---@param keys thorp.commands.set_head_count
---@return integer? made
function Commands:set_head_count(keys)
  return self:give("set_head_count", keys, {})
end

---@class thorp.commands.set_home
---@field target integer|string
---@field home? integer|string

---Gives it a home that it keeps.
---@param keys thorp.commands.set_home
---@return integer? made
function Commands:set_home(keys)
  return self:give("set_home", keys, {})
end

---@class thorp.commands.set_host_value
---@field target integer|string
---@field value integer|string

---Sets an entity's 64 bits for the host.
---@param keys thorp.commands.set_host_value
---@return integer? made
function Commands:set_host_value(keys)
  return self:give("set_host_value", keys, {})
end

---@class thorp.commands.set_limit
---@field goods string
---@field limit? integer
---@field unlimited? boolean
---For that faction's jobs, in place of the town's limit.
---@field faction? integer

---Stops production while the town holds that many. With neither `limit` nor `unlimited`, the
---content's applies again.
---@param keys thorp.commands.set_limit
---@return integer? made
function Commands:set_limit(keys)
  return self:give("set_limit", keys, {})
end

---@class thorp.commands.set_movement
---@field target integer|string
---@field movement? string

---Changes a creature's class; without `movement` it has none.
---@param keys thorp.commands.set_movement
---@return integer? made
function Commands:set_movement(keys)
  return self:give("set_movement", keys, {})
end

---@class thorp.commands.set_need
---@field target integer|string
---@field need string
---@field value number

---Sets a creature's need.
---@param keys thorp.commands.set_need
---@return integer? made
function Commands:set_need(keys)
  return self:give("set_need", keys, {})
end

---@class thorp.commands.set_profession
---@field target integer|string
---@field profession? string

---Gives it a profession that it keeps, and moves the head counts with it. Without one, the town may
---change it again.
---@param keys thorp.commands.set_profession
---@return integer? made
function Commands:set_profession(keys)
  return self:give("set_profession", keys, {})
end

---@class thorp.commands.set_schedule
---@field schedule string
---@field from integer
---@field to integer
---@field categories? ("ANY"|"NOURISHMENT"|"WORK"|"SLEEP"|"FREE_TIME"|"SCARED"|"MILITARY_DUTY")[]

---Gives the hours `from` to `to`, which may wrap, other `categories`, or without any the content's.
---A running goal is not cut short.
---@param keys thorp.commands.set_schedule
---@return integer? made
function Commands:set_schedule(keys)
  return self:give("set_schedule", keys, {})
end

---@class thorp.commands.set_staff
---@field target integer|string
---@field count integer

---Sets how many a workplace employs, up to its `workers`.
---@param keys thorp.commands.set_staff
---@return integer? made
function Commands:set_staff(keys)
  return self:give("set_staff", keys, {})
end

---@class thorp.commands.set_status
---@field status string
---@field target? integer|string
---For ever if absent; 0 removes it.
---@field hours? number

---Gives the `target`, or the town, a status.
---@param keys thorp.commands.set_status
---@return integer? made
function Commands:set_status(keys)
  return self:give("set_status", keys, {})
end

---@class thorp.commands.set_work_priority
---@field target integer|string
---@field work string
---@field priority? integer

---Sets its priority for a type of work: 1 is first, 4 last, and 0 never. It then takes such jobs
---from any profession's board. Without `priority`, the type's own holds again.
---@param keys thorp.commands.set_work_priority
---@return integer? made
function Commands:set_work_priority(keys)
  return self:give("set_work_priority", keys, {})
end

---@class thorp.commands.set_workplace
---@field target integer|string
---@field workplace? integer|string

---Gives it a workplace that it keeps, and that profession, in place of a worker who was not given
---it.
---@param keys thorp.commands.set_workplace
---@return integer? made
function Commands:set_workplace(keys)
  return self:give("set_workplace", keys, {})
end

---@class thorp.commands.spawn
---@field at thorp.Place
---@field kind? string
---@field stage? string
---@field profession? string
---@field faction? integer
---If absent, its partner's or parent's.
---@field home? integer|string
---@field workplace? integer|string
---@field movement? string
---One that its kind lacks is refused.
---@field needs? table<string, number>
---@field attributes? table<string, integer>
---@field statuses? (string)[]
---@field carrying? table<string, integer>
---@field equipped? (string)[]
---Levels.
---@field skills? table<string, integer>
---@field traits? (string)[]
---In years of life. It sets the stage, unless that is given. If absent, `listed_age`; 3 for a child
---and 9 for a student.
---@field age? number
---If absent, its partner's opposite, or else each in turn.
---@field sex? "female"|"male"
---The latest adult listed without `joins`. It needs no ids, so it suits a generated city.
---@field joins? "partner"|"child"
---Up to 200 bytes. What follows the first space is the family name. Drawn if absent.
---@field name? string
---The id of an adult listed earlier.
---@field partner? integer|string
---One or two such ids. The first is a minor's guardian.
---@field parents? (integer|string)[]
---Labels what it makes. A `target` is a label or an entity's number.
---@field id? string
---Of what it makes.
---@field host_value? integer|string

---Adds a creature. A stock citizen is a young adult labourer with a tool, a coat and full needs.
---@param keys thorp.commands.spawn
---@return integer? made
function Commands:spawn(keys)
  return self:give("spawn", keys, {"at"})
end

---@class thorp.commands.start_raid
---@field raid string
---@field count? integer
---@field at? thorp.Place

---Brings the raid now, unannounced, to the map's edge or to `at`.
---@param keys thorp.commands.start_raid
---@return integer? made
function Commands:start_raid(keys)
  return self:give("start_raid", keys, {"at"})
end

---@class thorp.commands.steer
---@field target integer|string
---@field off? boolean

---Lets the host move a creature, or with `off` gives it back.
---@param keys thorp.commands.steer
---@return integer? made
function Commands:steer(keys)
  return self:give("steer", keys, {})
end

---@class thorp.commands.trade
---@field target integer|string
---@field take table<string, integer>
---@field give? table<string, integer>

---Barters with the merchant at a trading post.
---@param keys thorp.commands.trade
---@return integer? made
function Commands:trade(keys)
  return self:give("trade", keys, {})
end

---@class thorp.commands.transfer_stock
---@field target integer|string
---@field stock table<string, integer>
---@field to? integer|string
---@field at? thorp.Place
---@field material? string
---@field least_quality? integer
---The percent that must be left of their wear and of their shelf life.
---@field least_condition? integer
---Only vessels that hold it.
---@field liquid? string
---Only vessels that hold nothing; with `liquid`, either.
---@field empty? boolean

---Moves goods `to` another holder, whatever its capacity, or to a pile `at` a cell.
---@param keys thorp.commands.transfer_stock
---@return integer? made
function Commands:transfer_stock(keys)
  return self:give("transfer_stock", keys, {"at"})
end

---@class thorp.commands.undraft
---@field target integer|string

---Lets it go back to its life.
---@param keys thorp.commands.undraft
---@return integer? made
function Commands:undraft(keys)
  return self:give("undraft", keys, {})
end

---@class thorp.commands.unequip
---@field target integer|string
---@field equipment string

---Has a creature take something off, and carry it.
---@param keys thorp.commands.unequip
---@return integer? made
function Commands:unequip(keys)
  return self:give("unequip", keys, {})
end

---@class thorp.commands.unlock
---@field target integer|string

---Lets everyone pass.
---@param keys thorp.commands.unlock
---@return integer? made
function Commands:unlock(keys)
  return self:give("unlock", keys, {})
end

---@class thorp.commands.unzone
---@field target? integer|string
---@field rect? thorp.Area
---@field floor? integer
---@field faction? integer

---Takes a `rect` out of the `target`, or out of all of the faction's zones; or removes the
---`target`.
---@param keys? thorp.commands.unzone
---@return integer? made
function Commands:unzone(keys)
  return self:give("unzone", keys, {"rect"})
end

---@class thorp.commands.wound
---@field target integer|string
---@field wound string
---@field damage number
---@field part? string

---Wounds the `target`, past any armour.
---@param keys thorp.commands.wound
---@return integer? made
function Commands:wound(keys)
  return self:give("wound", keys, {})
end

---@class thorp.commands.zone
---@field target? integer|string
---@field rect? thorp.Area
---@field floor? integer
---A `stockpile` unless it `grows` a plant. It cannot be changed.
---@field purpose? "stockpile"|"growing"|"area"
---Goods; all if empty.
---@field accepts? (string)[]
---It draws goods from lower ones. A store has 0, as has a new zone.
---@field priority? integer
---@field grows? string
---@field faction? integer
---Labels what it makes. A `target` is a label or an entity's number.
---@field id? string
---Of what it makes.
---@field host_value? integer|string

---Makes a zone; or, if the `id` or `target` names one, adds cells to it and changes what is given.
---@param keys? thorp.commands.zone
---@return integer? made
function Commands:zone(keys)
  return self:give("zone", keys, {"rect"})
end

return Commands
