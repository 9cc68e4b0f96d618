---@meta
-- Written by scripts/generate-bindings. Do not edit.
--
-- All that a mod's script can call. A script is a file hooks/NAME.lua, in Lua 5.4.
--
-- Its top level runs before there is a town, and again at each load. It defines hooks, actions and
-- conditions. After it, globals and the top level's variables and tables are constants: assigning to
-- one is an error. What changes goes in the table that thorp.state returns.
--
-- So that every machine agrees, Lua differs in these ways:
--   * `pairs` and `next` go through numbers, then texts, then false and true, each ascending. Keys that
--     are tables or functions have no order. `next` looks at every key, so loop with `pairs`.
--   * `#` depends only on what a table holds. `table.sort` is stable. Texts compare by their bytes.
--   * `^` takes a whole exponent or 0.5. Dividing by zero is an error, and a text is not a number.
--   * `tostring` gives no address, `print` is thorp.log, and `math.random` draws as thorp.random does.
--   * A text has at most 4,096 bytes, a `...` 100 values, and calls go 200 deep.
--
-- Of Lua's library it has:
--   assert error ipairs next pairs print select tonumber tostring type
--   math:   abs ceil floor huge max maxinteger min mininteger modf pi random sqrt tointeger type ult
--   string: byte char find (without patterns) format len lower rep reverse sub upper
--   table:  concat insert pack remove sort unpack
--   utf8:   char codepoint len offset
--
-- Fuel: a call costs 50, an instruction 2, a new table or function 8, and 8 bytes of a long text 1.
-- Lua's library costs a few for each element. Reading the town costs 20, and 20 more by name; `entity`,
-- `find`, `find_label` and `name` 100; `log` and `post` 1,000; and a command 5,000.

---@class thorp
---@field TOWN integer The town itself, as a subject or a holder.
---@field PASS integer An action is done.
---@field FAIL integer An action cannot be done.
---@field town thorp.Town The present; each field is read when it is used.
thorp = {}

---Each command, by name. See thorp.command.
thorp.commands = {}

---@class thorp.Town
---@field tick integer
---@field year integer From 0, as are the month, the day and the hour.
---@field month integer
---@field day integer Within the year.
---@field hour integer
---@field ticks_per_hour integer
---@field ticks_per_day integer
---@field ticks_per_year integer
---@field population integer
---@field width integer
---@field height integer
---@field floors integer

---@alias thorp.Kind "creature"|"building"|"pile"|"job"|"plant"
---@alias thorp.Place [integer, integer, integer?] x, y and floor
---@alias thorp.Area [integer, integer, integer, integer] x, y, width and height
---@alias thorp.Parameters table<string, any> The keys of this action or condition in the goal's file, by name.

---A copy. Numbers that do not apply are 0.
---@class thorp.Entity
---@field kind thorp.Kind
---@field type? string A name in "kinds", "buildings", "jobs" or "plants".
---@field x integer
---@field y integer
---@field floor integer
---@field width integer
---@field height integer
---@field faction integer
---@field home? integer
---@field workplace? integer
---@field inside? integer
---@field stage? string
---@field profession? string
---@field goal? string
---@field age integer In whole years.
---@field female boolean
---@field state? "site"|"built"|"demolishing"
---@field paused boolean
---@field residents integer
---@field workers integer
---@field progress integer Thousandths of a site's work, or of a plant's growth.

---What does not apply to its type is nil.
---@class thorp.Event
---@field type thorp.EventType
---@field name string
---@field detail string A sentence for people may be worded otherwise in a later version.
---@field subject integer
---@field other integer
---@field x integer
---@field y integer
---@field floor integer

---Returns the table that is saved with the town. Call it once, at the top level, with its first values.
---It holds up to 1 MiB of numbers, texts, booleans and tables of them; a constant table is copied in.
---A changed script keeps what it had, and gains the first values of keys that are missing.
---@generic T: table
---@param first T
---@return T
function thorp.state(first) end

---Called first of all, and again after the content has changed.
---@param hook fun()
function thorp.on_start(hook) end

---Called for each event, at the end of its tick or command. Those that depend on the host are left out:
---command, refused, plugin_log and traces.
---@param hook fun(event: thorp.Event)
function thorp.on_event(hook) end

---@param hook fun()
function thorp.on_hour(hook) end

---@param hook fun()
function thorp.on_tick(hook) end

---Defines {"type": NAME}. It returns whether it holds, and may add why, as a clause in lower case for
---`thorp why`. It cannot change the state, give commands, post events or draw random numbers.
---@param name string
---@param holds fun(subject: integer, parameters: thorp.Parameters): boolean?, string?
function thorp.condition(name, holds) end

---Defines {"do": NAME}. It is called with step 0, 1, 2 and so on, and returns the ticks until its next
---step, thorp.PASS (or true, or nothing), or thorp.FAIL (or false). `target` is an order's "on", or what
---the job is at.
---@param name string
---@param act fun(creature: integer, target: integer?, step: integer, parameters: thorp.Parameters): number|boolean|nil
---@param cancel? fun(creature: integer) Called if the action is cut short.
function thorp.action(name, act, cancel) end

---@param id integer
---@return thorp.Entity? # nil if it is gone
function thorp.entity(id) end

---For `for id in thorp.each("creature") do`.
---@param kind thorp.Kind
---@return fun(kind: thorp.Kind, after: integer?): integer
---@return thorp.Kind
function thorp.each(kind) end

---The entity after `after`, or the first. With it a loop can go on in the next tick.
---@param kind thorp.Kind
---@param after? integer
---@return integer?
function thorp.next(kind, after) end

---What a scenario or a command gave this "id" to.
---@param label string
---@return integer?
function thorp.find_label(label) end

---The number of a definition, which serves in place of its name until the content changes.
---@param section thorp.Section
---@param name string
---@return integer?
function thorp.find(section, name) end

---@param section thorp.Section
---@param number integer
---@return string?
function thorp.name(section, number) end

---A tag, such as "food", counts all the items that have it.
---@param holder integer
---@param item string|integer
---@return integer
function thorp.stock(holder, item) end

---@param id integer
---@param attribute string|integer
---@return integer
function thorp.attribute(id, attribute) end

---@param id integer
---@param status string|integer
---@return boolean
function thorp.status(id, status) end

---@param creature integer
---@param need string|integer
---@return number? # from 0 to 100; nil if the creature is gone or lacks the need
function thorp.need(creature, need) end

---@param x integer
---@param y integer
---@param floor? integer
---@return string? # nil off the map
function thorp.terrain(x, y, floor) end

---@param x integer
---@param y integer
---@param floor? integer
---@return integer?
function thorp.building_at(x, y, floor) end

---A line of up to 255 bytes for the modder. In a condition it does nothing.
---@param ... any
function thorp.log(...) end

---From 0 to `bound` - 1, from a stream that is the script's own.
---@param bound integer
---@return integer
function thorp.random(bound) end

---Checks a command of up to 4,095 bytes as JSON, to run at the start of the next tick. set_need,
---set_attribute, add_attribute, set_status and set_host_value run at once.
---@param command table|string With its name under "do"; or JSON.
---@return boolean accepted
---@return string? refusal A sentence, which a later version may word otherwise.
function thorp.command(command) end

---Posts an event of the type "MOD:TYPE" for the game, the chronicle and all plugins.
---@param type string 1 to 64 letters, digits, underscores or spaces.
---@param subject? integer
---@param name? string
function thorp.post(type, subject, name) end

---@alias thorp.Section
---| "accidents"
---| "achievements"
---| "actions"
---| "animations"
---| "attributes"
---| "body_parts"
---| "breaks"
---| "buildings"
---| "calendar"
---| "causes"
---| "chronicle"
---| "climate"
---| "common_sense"
---| "commute"
---| "construction"
---| "cycles"
---| "diseases"
---| "equipment"
---| "facilities"
---| "factions"
---| "fire"
---| "follies"
---| "food_groups"
---| "goals"
---| "guests"
---| "hauling"
---| "incidents"
---| "interface"
---| "items"
---| "job_board"
---| "jobs"
---| "kinds"
---| "landscapes"
---| "liquids"
---| "materials"
---| "merchants"
---| "movement_classes"
---| "name_lists"
---| "needs"
---| "new_town"
---| "nomads"
---| "notable_events"
---| "parties"
---| "plants"
---| "plugins"
---| "production"
---| "professions"
---| "raids"
---| "room_roles"
---| "rooms"
---| "schedules"
---| "skills"
---| "staffing"
---| "stages"
---| "statistics"
---| "statuses"
---| "steward"
---| "stockpiles"
---| "structures"
---| "switches"
---| "terrain"
---| "thoughts"
---| "traits"
---| "underground"
---| "warnings"
---| "weather"
---| "work_types"
---| "wounds"
---| string

---@alias thorp.EventType
---| "accident" # `subject` had the accident `name`.
---| "achievement" # `name` was earned; `detail` is its text.
---| "action_start" # In a trace: `subject` began the `action` of the goal `name`.
---| "action_end" # In a trace: likewise, and `detail` is `pass` or `fail`.
---| "goal_start" # In a trace: `subject` began the goal `name`.
---| "goal_end" # In a trace: likewise, and `detail` is `done`, `failed`, `interrupted` or `handed_over`.
---| "step" # In a trace: `subject` entered `at`, next to its last cell. A `move`, or a longer jump out of blocked cells, is no step.
---| "born" # `subject`, named `detail`, was born to `other`.
---| "came_of_age" # `subject` is the citizen, and `detail` its name.
---| "graduated" # `subject` is the citizen, and `detail` its name.
---| "left_home" # `subject`, named `detail`, moved to the house `other`.
---| "married" # `subject`, named `detail`, who keeps the house, married `other`.
---| "buried" # `subject`, named `detail`, lies in the cemetery `other`.
---| "built" # `subject` is the building, and `name` its type.
---| "demolished" # `subject` is the building, and `name` its type.
---| "burnt_down" # `subject` is the building, and `name` its type.
---| "fire" # The building `subject`, of the type `name`, caught fire.
---| "fire_out" # Its fire was put out.
---| "exhausted" # The deposit of `subject`, of the type `name`, is spent. Its staff falls to 0.
---| "command" # The command `name` of `player`, with `sequence`, ran and created `subject`.
---| "refused" # The command `name`, if known, of `player`, with `sequence`, did not run; `detail` says why, and `because` is that as data.
---| "host_command" # The host's command `name` of `player` ran on `subject`; `detail` is its JSON.
---| "crop_lost" # The crop of the job `name` withered on `subject`.
---| "death" # `subject`, of the kind `detail` and now gone, died of `name`.
---| "fell_ill" # `subject` is the creature, and `name` the disease.
---| "treated" # `subject` is the creature, and `name` the disease.
---| "recovered" # `subject` is the creature, and `name` the disease.
---| "outbreak" # `subject` caught `name` while nobody else had it.
---| "job_done" # The worker `other` ended `subject`, a job of the type `name` that does `work`.
---| "merchant_arrived" # `subject` is the trading post, and `name` the merchant.
---| "merchant_left" # `subject` is the trading post, and `name` the merchant.
---| "traded" # `subject` is the trading post, and `name` the merchant.
---| "nomads_arrived" # `subject` is the hall, and `detail` their number.
---| "nomads_accepted" # `subject` is the hall, and `detail` their number.
---| "nomads_refused" # `subject` is the hall, and `detail` their number.
---| "nomads_left" # `subject` is the hall, and `detail` their number.
---| "plugin_disabled" # The plugin `name` was stopped; `detail` is a sentence for the player.
---| "plugin_log" # The plugin `name` logged `detail`.
---| "request" # `subject`, in the `action` of the goal `name` with the job or target `other`, waits for an answer to `sequence`; `detail` is the parameters as JSON.
---| "request_closed" # Likewise, and `detail` is `pass`, `fail`, `timeout` or `cancelled`.
---| "spin" # The goal `name` of `subject` keeps ending at once.
---| "warning" # `name` is the warning, and `detail` its text.
---| "warning_lifted" # `name` is the warning, and `detail` its text.
---| "crafted" # The workshop `subject` made `amount` of the item `name`; `other` is the worker, unless it was unattended.
---| "paved" # `subject` finished the road job `name`.
---| "terrain_changed" # `area` was given the terrain `name`.
---| "walk_request" # The host is to take the steered creature `subject` to `at`.
---| "walk_closed" # That walk has ended, for any cause, with `subject` on `at`.
---| "folly" # While watched: `subject` committed the folly `name` at `at`, about `other`; `detail` and `because` say how.
---| "cut_off" # The building or job `subject` closes, or would close, the last way to the item `name` and its like; `detail` and `because` say so.
---| "dug" # A cell was dug; `name` is the terrain that it was.
---| "dig_cut_off" # Soon after an order, nobody can reach some cell that is to be dug. It has a reason.
---| "structure_built" # The structure `name` was finished `at` a cell.
---| "structure_demolished" # `subject` took down the structure `name`.
---| "structures_changed" # What is built in `area` has changed, by any means.
---| "bill_done" # The bench `subject` has done the job `name` as often as its bill asked, `amount` times.
---| "spoiled" # `amount` of the item `name` spoiled in `subject`.
---| "hit" # `subject` gave `other` the wound `name`, of `amount` points, in the part `detail`.
---| "missed" # `subject` struck at `other` in vain.
---| "downed" # `subject`, of the kind `name`, fell to its wounds.
---| "got_up" # `subject` is no longer downed.
---| "rescued" # `subject` was laid in a bed by `other`.
---| "tended" # `other` tended the wounds of `subject`.
---| "caught_fire" # `subject` is on fire.
---| "left_map" # `subject`, of the kind `name`, left by `leave_map`.
---| "raid_coming" # The raid `name` was sighted, `amount` strong; `at` is where it will arrive.
---| "raid_arrived" # It is on the map.
---| "raid_retreats" # It has given up.
---| "raid_over" # Its raiders are gone, or have been retreating for `stay_hours`.
---| "skill_gained" # `subject` reached level `amount` of the skill `name`.
---| "mental_break" # `subject` had the break `name`, at the mood `amount`.
---| "incident_coming" # The incident `name` begins in `amount` hours.
---| "incident" # It has begun, and lasts `amount` hours.
---| "incident_over" # It has ended.
---| "ending" # `name` is `victory` or `extinction`. Content without achievements has none.
---| "soil_worn" # After the crop of the job `name`, the soil of `subject` gives `amount` percent, which is 75 or less.
---| string # "MOD:TYPE", from thorp.post

---@class thorp.keys.accept_nomads

---Puts the waiting band on the map, as families.
---@param keys? thorp.keys.accept_nomads
---@return boolean accepted
---@return string? refusal
function thorp.commands.accept_nomads(keys) end

---@class thorp.keys.add_attribute
---@field attribute string
---@field value integer
---@field target? integer|string

---Adds to an attribute of the `target`, or of the town, within its range.
---@param keys thorp.keys.add_attribute
---@return boolean accepted
---@return string? refusal
function thorp.commands.add_attribute(keys) end

---@class thorp.keys.add_bill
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
---@param keys thorp.keys.add_bill
---@return boolean accepted
---@return string? refusal
function thorp.commands.add_bill(keys) end

---@class thorp.keys.add_stock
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
---@param keys thorp.keys.add_stock
---@return boolean accepted
---@return string? refusal
function thorp.commands.add_stock(keys) end

---@class thorp.keys.add_thought
---@field target integer|string
---@field thought string

---Has the `target` remember a thought.
---@param keys thorp.keys.add_thought
---@return boolean accepted
---@return string? refusal
function thorp.commands.add_thought(keys) end

---@class thorp.keys.allow
---@field target integer|string
---@field zone? integer|string
---Becomes an area that lasts while the `target` keeps to it. A job's `radius` still holds.
---@field rect? thorp.Area
---@field floor? integer

---Keeps a creature's errands, or a workplace's harvesting, planting and hunting, to a `zone` or a
---`rect`; with neither, frees it. A building without such work is refused one.
---@param keys thorp.keys.allow
---@return boolean accepted
---@return string? refusal
function thorp.commands.allow(keys) end

---@class thorp.keys.answer
---@field request integer
---@field result? "pass"|"fail"

---Ends a `request` on the next tick. The first answer counts, and later ones are refused.
---@param keys thorp.keys.answer
---@return boolean accepted
---@return string? refusal
function thorp.commands.answer(keys) end

---@class thorp.keys.attack
---@field target integer|string
---@field on integer|string

---Has the `target` attack the creature `on`, to the kill.
---@param keys thorp.keys.attack
---@return boolean accepted
---@return string? refusal
function thorp.commands.attack(keys) end

---@class thorp.keys.build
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
---@param keys thorp.keys.build
---@return boolean accepted
---@return string? refusal
function thorp.commands.build(keys) end

---@class thorp.keys.build_road
---@field rect thorp.Area
---@field floor? integer
---The stock ones are `dirt_road`, the default, `stone_road`, `bridge` and `remove_road`.
---@field type? string
---@field faction? integer

---Posts a paving job on each suitable cell, at most 4,096.
---@param keys thorp.keys.build_road
---@return boolean accepted
---@return string? refusal
function thorp.commands.build_road(keys) end

---@class thorp.keys.build_structure
---@field type string
---@field rect thorp.Area
---@field floor? integer
---@field faction? integer
---@field outline? boolean
---@field made_of? string

---Orders one on each cell of `rect` that suits, or of its `outline`. A wall displaces no order for
---a door or furniture.
---@param keys thorp.keys.build_structure
---@return boolean accepted
---@return string? refusal
function thorp.commands.build_structure(keys) end

---@class thorp.keys.cancel
---@field target? integer|string
---@field rect? thorp.Area
---@field floor? integer
---@field faction? integer

---Removes a site or calls off a demolition; or withdraws clearing, paving or a posted job. At most
---16,384 cells.
---@param keys? thorp.keys.cancel
---@return boolean accepted
---@return string? refusal
function thorp.commands.cancel(keys) end

---@class thorp.keys.choose_work
---@field target integer|string
---@field job? string

---Picks one of a workplace's `choices`; without `job`, its default.
---@param keys thorp.keys.choose_work
---@return boolean accepted
---@return string? refusal
function thorp.commands.choose_work(keys) end

---@class thorp.keys.clear
---@field target? integer|string
---@field rect? thorp.Area
---@field floor? integer
---@field faction? integer
---@field plants? (string)[]

---Has plants, boulders and ore taken away, or only those in `plants`. What is ripe is kept. At most
---16,384 cells.
---@param keys? thorp.keys.clear
---@return boolean accepted
---@return string? refusal
function thorp.commands.clear(keys) end

---@class thorp.keys.demolish
---@field target integer|string

---Has builders take a building down.
---@param keys thorp.keys.demolish
---@return boolean accepted
---@return string? refusal
function thorp.commands.demolish(keys) end

---@class thorp.keys.demolish_structure
---@field rect thorp.Area
---@field floor? integer
---@field faction? integer
---@field layers? ("floor"|"wall"|"door"|"furniture")[]

---Orders the faction's structures of those `layers` taken down; by default all but floors.
---@param keys thorp.keys.demolish_structure
---@return boolean accepted
---@return string? refusal
function thorp.commands.demolish_structure(keys) end

---@class thorp.keys.dig
---@field rect thorp.Area
---@field floor? integer
---@field into? string
---@field faction? integer

---Orders a rect dug `into` a terrain that some job lays, by default the first.
---@param keys thorp.keys.dig
---@return boolean accepted
---@return string? refusal
function thorp.commands.dig(keys) end

---@class thorp.keys.do_job
---@field target integer|string
---@field job integer|string

---Has it break off anything below `NEED_URGENT` for a bout of the `job`, whatever its profession.
---@param keys thorp.keys.do_job
---@return boolean accepted
---@return string? refusal
function thorp.commands.do_job(keys) end

---@class thorp.keys.draft
---@field target integer|string
---@field to? thorp.Place

---Takes the `target` off its work to stand guard, where it is or at `to`. On the way there it stops
---for no fight.
---@param keys thorp.keys.draft
---@return boolean accepted
---@return string? refusal
function thorp.commands.draft(keys) end

---@class thorp.keys.dump_liquid
---@field target integer|string

---Orders the vessels in a building or pile to be emptied.
---@param keys thorp.keys.dump_liquid
---@return boolean accepted
---@return string? refusal
function thorp.commands.dump_liquid(keys) end

---@class thorp.keys.equip
---@field target integer|string
---@field item string

---Has a creature put on an `item` that it carries.
---@param keys thorp.keys.equip
---@return boolean accepted
---@return string? refusal
function thorp.commands.equip(keys) end

---@class thorp.keys.ignite
---@field target integer|string

---Sets a building on fire.
---@param keys thorp.keys.ignite
---@return boolean accepted
---@return string? refusal
function thorp.commands.ignite(keys) end

---@class thorp.keys.infect
---@field target integer|string
---@field disease? string

---Gives a creature the `disease`, or the first, even if it is immune.
---@param keys thorp.keys.infect
---@return boolean accepted
---@return string? refusal
function thorp.commands.infect(keys) end

---@class thorp.keys.keep_stock
---@field target integer|string
---@field goods string
---@field amount integer

---Sets a level at a building whose stocking is `adjustable`.
---@param keys thorp.keys.keep_stock
---@return boolean accepted
---@return string? refusal
function thorp.commands.keep_stock(keys) end

---@class thorp.keys.lock
---@field target integer|string
---@field admits? (string)[]

---Locks a walkable building. With no `admits` nobody passes.
---@param keys thorp.keys.lock
---@return boolean accepted
---@return string? refusal
function thorp.commands.lock(keys) end

---@class thorp.keys.move
---@field target integer|string
---@field to thorp.Place

---Puts a creature on another cell at once.
---@param keys thorp.keys.move
---@return boolean accepted
---@return string? refusal
function thorp.commands.move(keys) end

---@class thorp.keys.order
---@field target integer|string
---@field goal string
---An entity for the slot `target`.
---@field on? integer|string
---@field priority? "LOWEST"|"WANT_NORMAL"|"WANT_URGENT"|"JOB_NORMAL"|"JOB_URGENT"|"NEED_NORMAL"|"NEED_URGENT"|"HIGHEST"
---A cell for the slot `point`, to which the stock goal `Go to` walks.
---@field to? thorp.Place

---Queues a goal for a creature. It interrupts from `NEED_URGENT` up.
---@param keys thorp.keys.order
---@return boolean accepted
---@return string? refusal
function thorp.commands.order(keys) end

---@class thorp.keys.paint
---@field rect thorp.Area
---@field terrain string
---@field floor? integer

---Changes terrain. Whoever it would bury steps back, or else moves to the nearest open cell, as
---goods do.
---@param keys thorp.keys.paint
---@return boolean accepted
---@return string? refusal
function thorp.commands.paint(keys) end

---@class thorp.keys.pause
---@field target integer|string

---Stops all work at a building. A finished house is still lived in, stocked and heated.
---@param keys thorp.keys.pause
---@return boolean accepted
---@return string? refusal
function thorp.commands.pause(keys) end

---@class thorp.keys.place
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
---@param keys thorp.keys.place
---@return boolean accepted
---@return string? refusal
function thorp.commands.place(keys) end

---@class thorp.keys.place_structure
---@field type string
---@field rect thorp.Area
---@field floor? integer
---@field faction? integer
---@field outline? boolean
---@field made_of? string

---As `build_structure`, but at once and free.
---@param keys thorp.keys.place_structure
---@return boolean accepted
---@return string? refusal
function thorp.commands.place_structure(keys) end

---@class thorp.keys.plant
---@field type string
---@field rect thorp.Area
---@field floor? integer
---@field percent? number
---As a share of its life; random if absent.
---@field age? number

---Puts plants on the map at once.
---@param keys thorp.keys.plant
---@return boolean accepted
---@return string? refusal
function thorp.commands.plant(keys) end

---@class thorp.keys.post_job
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
---@param keys thorp.keys.post_job
---@return boolean accepted
---@return string? refusal
function thorp.commands.post_job(keys) end

---@class thorp.keys.prioritise
---@field target? integer|string
---@field rect? thorp.Area
---@field floor? integer
---@field faction? integer
---@field off? boolean

---Puts the jobs of buildings, piles and plants, roadworks and posted jobs first on the board, or
---with `off` back in line. At most 16,384 cells; a building is in a rectangle if its entrance is.
---@param keys? thorp.keys.prioritise
---@return boolean accepted
---@return string? refusal
function thorp.commands.prioritise(keys) end

---@class thorp.keys.refuse_nomads

---Sends the waiting band away.
---@param keys? thorp.keys.refuse_nomads
---@return boolean accepted
---@return string? refusal
function thorp.commands.refuse_nomads(keys) end

---@class thorp.keys.remove
---@field target integer|string

---Takes anything away at once. What it held falls to the ground; a pile's goods count as consumed.
---A job that serves a building or a pile is refused: it goes with what it serves.
---@param keys thorp.keys.remove
---@return boolean accepted
---@return string? refusal
function thorp.commands.remove(keys) end

---@class thorp.keys.remove_bill
---@field target integer|string
---@field bill integer

---Removes the bill with that number.
---@param keys thorp.keys.remove_bill
---@return boolean accepted
---@return string? refusal
function thorp.commands.remove_bill(keys) end

---@class thorp.keys.remove_stock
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
---@param keys thorp.keys.remove_stock
---@return boolean accepted
---@return string? refusal
function thorp.commands.remove_stock(keys) end

---@class thorp.keys.remove_structure
---@field rect thorp.Area
---@field floor? integer
---@field faction? integer
---@field layers? ("floor"|"wall"|"door"|"furniture")[]

---As `demolish_structure`, but at once, and nothing is given back.
---@param keys thorp.keys.remove_structure
---@return boolean accepted
---@return string? refusal
function thorp.commands.remove_structure(keys) end

---@class thorp.keys.report_walk
---@field target integer|string
---@field at thorp.Place
---@field state? "walking"|"arrived"|"stuck"

---Says where the host has brought a steered creature, and whether that ends its walk.
---@param keys thorp.keys.report_walk
---@return boolean accepted
---@return string? refusal
function thorp.commands.report_walk(keys) end

---@class thorp.keys.resume
---@field target integer|string

---Restarts a paused building.
---@param keys thorp.keys.resume
---@return boolean accepted
---@return string? refusal
function thorp.commands.resume(keys) end

---@class thorp.keys.set_attribute
---@field attribute string
---@field value integer
---@field target? integer|string

---Sets an attribute of the `target`, or of the town.
---@param keys thorp.keys.set_attribute
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_attribute(keys) end

---@class thorp.keys.set_bill
---@field target integer|string
---@field bill integer
---@field times? integer
---@field until? integer
---In the bench's list, where 0 is worked on first. A new bill goes last.
---@field position? integer
---@field paused? boolean
---@field forever? boolean

---Changes the bill with that number. New `times` or `until`, or `forever`, start its count again.
---@param keys thorp.keys.set_bill
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_bill(keys) end

---@class thorp.keys.set_filter
---@field target integer|string
---@field refuses? (string)[]
---Outranks `refuses`. Goods in neither stay as they were.
---@field takes? (string)[]

---Changes which goods a shared store takes. What it `refuses` is hauled to wherever has room, and
---can be used meanwhile.
---@param keys thorp.keys.set_filter
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_filter(keys) end

---@class thorp.keys.set_head_count
---@field profession string
---@field count integer
---Counts that faction apart. The profession then has no count for all factions, and one without
---`faction` ends those apart.
---@field faction? integer

---Hires from the pool, or dismisses to it, and keeps the count as people come and go.
---@param keys thorp.keys.set_head_count
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_head_count(keys) end

---@class thorp.keys.set_home
---@field target integer|string
---@field home? integer|string

---Gives it a home that it keeps.
---@param keys thorp.keys.set_home
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_home(keys) end

---@class thorp.keys.set_host_value
---@field target integer|string
---@field value integer|string

---Sets an entity's 64 bits for the host.
---@param keys thorp.keys.set_host_value
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_host_value(keys) end

---@class thorp.keys.set_limit
---@field goods string
---@field limit? integer
---@field unlimited? boolean
---For that faction's jobs, in place of the town's limit.
---@field faction? integer

---Stops production while the town holds that many. With neither `limit` nor `unlimited`, the
---content's applies again.
---@param keys thorp.keys.set_limit
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_limit(keys) end

---@class thorp.keys.set_movement
---@field target integer|string
---@field movement? string

---Changes a creature's class; without `movement` it has none.
---@param keys thorp.keys.set_movement
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_movement(keys) end

---@class thorp.keys.set_need
---@field target integer|string
---@field need string
---@field value number

---Sets a creature's need.
---@param keys thorp.keys.set_need
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_need(keys) end

---@class thorp.keys.set_profession
---@field target integer|string
---@field profession? string

---Gives it a profession that it keeps, and moves the head counts with it. Without one, the town may
---change it again.
---@param keys thorp.keys.set_profession
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_profession(keys) end

---@class thorp.keys.set_schedule
---@field schedule string
---@field from integer
---@field to integer
---@field categories? ("ANY"|"NOURISHMENT"|"WORK"|"SLEEP"|"FREE_TIME"|"SCARED"|"MILITARY_DUTY")[]

---Gives the hours `from` to `to`, which may wrap, other `categories`, or without any the content's.
---A running goal is not cut short.
---@param keys thorp.keys.set_schedule
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_schedule(keys) end

---@class thorp.keys.set_staff
---@field target integer|string
---@field count integer

---Sets how many a workplace employs, up to its `workers`.
---@param keys thorp.keys.set_staff
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_staff(keys) end

---@class thorp.keys.set_status
---@field status string
---@field target? integer|string
---For ever if absent; 0 removes it.
---@field hours? number

---Gives the `target`, or the town, a status.
---@param keys thorp.keys.set_status
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_status(keys) end

---@class thorp.keys.set_work_priority
---@field target integer|string
---@field work string
---@field priority? integer

---Sets its priority for a type of work: 1 is first, 4 last, and 0 never. It then takes such jobs
---from any profession's board. Without `priority`, the type's own holds again.
---@param keys thorp.keys.set_work_priority
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_work_priority(keys) end

---@class thorp.keys.set_workplace
---@field target integer|string
---@field workplace? integer|string

---Gives it a workplace that it keeps, and that profession, in place of a worker who was not given
---it.
---@param keys thorp.keys.set_workplace
---@return boolean accepted
---@return string? refusal
function thorp.commands.set_workplace(keys) end

---@class thorp.keys.spawn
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
---@param keys thorp.keys.spawn
---@return boolean accepted
---@return string? refusal
function thorp.commands.spawn(keys) end

---@class thorp.keys.start_raid
---@field raid string
---@field count? integer
---@field at? thorp.Place

---Brings the raid now, unannounced, to the map's edge or to `at`.
---@param keys thorp.keys.start_raid
---@return boolean accepted
---@return string? refusal
function thorp.commands.start_raid(keys) end

---@class thorp.keys.steer
---@field target integer|string
---@field off? boolean

---Lets the host move a creature, or with `off` gives it back.
---@param keys thorp.keys.steer
---@return boolean accepted
---@return string? refusal
function thorp.commands.steer(keys) end

---@class thorp.keys.trade
---@field target integer|string
---@field take table<string, integer>
---@field give? table<string, integer>

---Barters with the merchant at a trading post.
---@param keys thorp.keys.trade
---@return boolean accepted
---@return string? refusal
function thorp.commands.trade(keys) end

---@class thorp.keys.transfer_stock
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
---@param keys thorp.keys.transfer_stock
---@return boolean accepted
---@return string? refusal
function thorp.commands.transfer_stock(keys) end

---@class thorp.keys.undraft
---@field target integer|string

---Lets it go back to its life.
---@param keys thorp.keys.undraft
---@return boolean accepted
---@return string? refusal
function thorp.commands.undraft(keys) end

---@class thorp.keys.unequip
---@field target integer|string
---@field equipment string

---Has a creature take something off, and carry it.
---@param keys thorp.keys.unequip
---@return boolean accepted
---@return string? refusal
function thorp.commands.unequip(keys) end

---@class thorp.keys.unlock
---@field target integer|string

---Lets everyone pass.
---@param keys thorp.keys.unlock
---@return boolean accepted
---@return string? refusal
function thorp.commands.unlock(keys) end

---@class thorp.keys.unzone
---@field target? integer|string
---@field rect? thorp.Area
---@field floor? integer
---@field faction? integer

---Takes a `rect` out of the `target`, or out of all of the faction's zones; or removes the
---`target`.
---@param keys? thorp.keys.unzone
---@return boolean accepted
---@return string? refusal
function thorp.commands.unzone(keys) end

---@class thorp.keys.wound
---@field target integer|string
---@field wound string
---@field damage number
---@field part? string

---Wounds the `target`, past any armour.
---@param keys thorp.keys.wound
---@return boolean accepted
---@return string? refusal
function thorp.commands.wound(keys) end

---@class thorp.keys.zone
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
---@param keys? thorp.keys.zone
---@return boolean accepted
---@return string? refusal
function thorp.commands.zone(keys) end
