---@meta thorp.raw
-- Written by scripts/generate-bindings. Do not edit.

---@class thorp.raw.action_call
---@class thorp.raw.batch
---@class thorp.raw.rules
---@class thorp.raw.saving
---@class thorp.raw.world

---The host's threads. `run` calls `task` once for each index below `count`, in any order, and
---returns when all are done; calls that overlap in time have different `worker` numbers. All zero
---means one thread. No result depends on it. Like the allocator, it never gains a member.
---@class thorp.raw.tasks
---@field workers integer

---@class thorp.raw.cell
---@field x integer
---@field y integer
---@field floor? integer 0 is the surface

---@class thorp.raw.rect
---@field x integer
---@field y integer
---@field width integer
---@field height integer
---@field floor? integer 0 is the surface

---The strings live as long as the rules.
---@class thorp.raw.diagnostic
---@field file? string
---@field code? string
---@field message? string
---@field line integer
---@field column integer
---@field is_error integer

---The strings live as long as the rules.
---@class thorp.raw.mod
---@field name? string
---@field version? string
---@field fingerprint string

---Strings are NULL where they do not apply, and live until the next step. thorp_world_events gives
---copies that last.
---@class thorp.raw.event
---@field tick integer
---@field type? string
---@field name? string
---@field action? string
---@field detail? string
---@field subject integer
---@field other integer
---@field at thorp.raw.cell
---@field player integer
---@field sequence integer
---@field because? string
---@field code integer
---@field number integer
---@field amount integer
---@field area thorp.raw.rect

---The strings live until the batch is cleared or run again.
---@class thorp.raw.batch_entry
---@field json? string
---@field refusal? string
---@field made integer

---@class thorp.raw.zone_cell
---@field zone integer
---@field at thorp.raw.cell
---@field purpose integer
---@field priority integer
---@field owner integer

---Units of one item that are alike.
---@class thorp.raw.lot
---@field maker integer
---@field item integer
---@field count integer
---@field material integer
---@field quality integer
---@field wear integer
---@field spoils_at integer
---@field liquid integer
---@field filled integer

---@class thorp.raw.town
---@field width integer
---@field height integer
---@field year integer
---@field month integer
---@field day integer
---@field hour integer
---@field ticks_per_hour integer
---@field ticks_per_day integer
---@field ticks_per_year integer
---@field population integer
---@field floors integer

---Members that do not apply to an entity's kind are 0 or NULL.
---@class thorp.raw.entity
---@field id integer
---@field type integer
---@field area thorp.raw.rect
---@field facing integer
---@field faction integer
---@field host_value integer
---@field next thorp.raw.cell
---@field stride integer
---@field stage integer
---@field profession integer
---@field goal integer
---@field tool integer
---@field load integer
---@field animation? string
---@field home integer
---@field workplace integer
---@field inside integer
---@field entrance thorp.raw.cell
---@field state integer
---@field paused integer
---@field residents integer
---@field workers integer
---@field progress integer
---@field age integer
---@field female integer
---@field name? string
---@field staff integer
---@field prioritised integer
---@field job integer
---@field sown integer
---@field reaped integer
---@field regrowing integer
---@field animals integer
---@field graves integer
---@field choice integer
---@field deposit integer
---@field steered integer
---@field bound_for thorp.raw.cell
---@field health integer
---@field drafted integer
---@field downed integer
---@field hostile integer
---@field fighting integer
---@field carried_by integer
---@field mood integer

---What it takes to draw a creature. The members are those of thorp_entity.
---@class thorp.raw.pose
---@field id integer
---@field at thorp.raw.cell
---@field next thorp.raw.cell
---@field stride integer
---@field facing integer
---@field type integer
---@field animation integer
---@field indoors integer
---@field faction integer

---One item of an inventory.
---@class thorp.raw.holding
---@field count integer
---@field item integer
---@field claimed integer
---@field incoming integer
---@field wanted integer

---@class thorp.raw.job
---@field id integer
---@field target integer
---@field workplace integer
---@field worker integer
---@field at thorp.raw.cell
---@field type integer
---@field goods integer
---@field profession integer
---@field workers integer
---@field spots integer
---@field urgency integer

---What is promised to a creature's running goal, and ends with it.
---@class thorp.raw.claim
---@field target integer
---@field type integer
---@field item integer
---@field facility integer
---@field amount integer
---@field at thorp.raw.cell

---A cell has at most a floor, and upon it a wall, a door or a piece of furniture.
---@class thorp.raw.structure
---@field job integer
---@field building integer
---@field at thorp.raw.cell
---@field type integer
---@field layer integer
---@field state integer
---@field item integer
---@field material integer
---@field quality integer
---@field faction integer

---A room: a space that walls, doors and rock enclose.
---@class thorp.raw.interior
---@field owner integer
---@field at thorp.raw.cell
---@field bounds thorp.raw.rect
---@field cells integer
---@field role integer
---@field quality integer
---@field warmth integer

---@class thorp.raw.save_facts
---@field identity string
---@field seed string
---@field tick integer

---Start from thorp_world_def_init, which lets this struct grow in later versions.
---@class thorp.raw.world_def
---@field rules? thorp.raw.rules
---@field seed? integer|string
---@field scenario? string
---@field scenario_path? string
---@field terrain? string
---@field width? integer
---@field height? integer
---@field identity? integer|string

---@class thorp.raw.telling_def
---@field language? string
---@field about? integer
---@field texts? thorp.raw.rules

---@class thorp.raw : thorp.raw.handwritten
---@field OK integer
---@field ERROR_MEMORY integer
---@field ERROR_ARGUMENT integer
---@field ERROR_CONTENT integer
---@field ERROR_DAMAGED integer
---@field ERROR_VERSION integer
---@field ERROR_REFUSED integer
---@field ERROR_NOT_FOUND integer
---@field ERROR_FILE integer
---@field ERROR_CHECK integer
---@field ERROR_OCCUPIED integer
---@field MAX_FLOORS integer
---@field FLOOR_ROWS integer
---@field CREATURE integer
---@field BUILDING integer
---@field PILE integer
---@field JOB integer
---@field PLANT integer
---@field EVENT_OTHER integer
---@field EVENT_ACCIDENT integer
---@field EVENT_ACHIEVEMENT integer
---@field EVENT_ACTION_START integer
---@field EVENT_ACTION_END integer
---@field EVENT_GOAL_START integer
---@field EVENT_GOAL_END integer
---@field EVENT_STEP integer
---@field EVENT_BORN integer
---@field EVENT_CAME_OF_AGE integer
---@field EVENT_GRADUATED integer
---@field EVENT_LEFT_HOME integer
---@field EVENT_MARRIED integer
---@field EVENT_BURIED integer
---@field EVENT_BUILT integer
---@field EVENT_DEMOLISHED integer
---@field EVENT_BURNT_DOWN integer
---@field EVENT_FIRE integer
---@field EVENT_FIRE_OUT integer
---@field EVENT_EXHAUSTED integer
---@field EVENT_COMMAND integer
---@field EVENT_REFUSED integer
---@field EVENT_HOST_COMMAND integer
---@field EVENT_CROP_LOST integer
---@field EVENT_DEATH integer
---@field EVENT_FELL_ILL integer
---@field EVENT_TREATED integer
---@field EVENT_RECOVERED integer
---@field EVENT_OUTBREAK integer
---@field EVENT_JOB_DONE integer
---@field EVENT_MERCHANT_ARRIVED integer
---@field EVENT_MERCHANT_LEFT integer
---@field EVENT_TRADED integer
---@field EVENT_NOMADS_ARRIVED integer
---@field EVENT_NOMADS_ACCEPTED integer
---@field EVENT_NOMADS_REFUSED integer
---@field EVENT_NOMADS_LEFT integer
---@field EVENT_PLUGIN_DISABLED integer
---@field EVENT_PLUGIN_LOG integer
---@field EVENT_REQUEST integer
---@field EVENT_REQUEST_CLOSED integer
---@field EVENT_SPIN integer
---@field EVENT_WARNING integer
---@field EVENT_WARNING_LIFTED integer
---@field EVENT_CRAFTED integer
---@field EVENT_PAVED integer
---@field EVENT_TERRAIN_CHANGED integer
---@field EVENT_WALK_REQUEST integer
---@field EVENT_WALK_CLOSED integer
---@field EVENT_FOLLY integer
---@field EVENT_CUT_OFF integer
---@field EVENT_DUG integer
---@field EVENT_DIG_CUT_OFF integer
---@field EVENT_STRUCTURE_BUILT integer
---@field EVENT_STRUCTURE_DEMOLISHED integer
---@field EVENT_STRUCTURES_CHANGED integer
---@field EVENT_BILL_DONE integer
---@field EVENT_SPOILED integer
---@field EVENT_HIT integer
---@field EVENT_MISSED integer
---@field EVENT_DOWNED integer
---@field EVENT_GOT_UP integer
---@field EVENT_RESCUED integer
---@field EVENT_TENDED integer
---@field EVENT_CAUGHT_FIRE integer
---@field EVENT_LEFT_MAP integer
---@field EVENT_RAID_COMING integer
---@field EVENT_RAID_ARRIVED integer
---@field EVENT_RAID_RETREATS integer
---@field EVENT_RAID_OVER integer
---@field EVENT_SKILL_GAINED integer
---@field EVENT_MENTAL_BREAK integer
---@field EVENT_INCIDENT_COMING integer
---@field EVENT_INCIDENT integer
---@field EVENT_INCIDENT_OVER integer
---@field EVENT_ENDING integer
---@field EVENT_SOIL_WORN integer
---@field MAX_CONTENT_FILE integer
---@field MAX_SCENARIO_FILE integer
---@field MAX_PIPED_SAVE integer
---@field SAVE_UNCOMPRESSED integer
---@field SAVE_REPLACE integer
---@field STOCKPILE integer
---@field GROWING integer
---@field AREA integer
---@field NORTH integer
---@field NORTH_EAST integer
---@field EAST integer
---@field SOUTH_EAST integer
---@field SOUTH integer
---@field SOUTH_WEST integer
---@field WEST integer
---@field NORTH_WEST integer
---@field SITE integer
---@field BUILT integer
---@field DEMOLISHING integer
---@field FOREVER integer
---@field CLAIM_NONE integer
---@field CLAIM_GOODS integer
---@field CLAIM_ROOM integer
---@field CLAIM_PLACE integer
---@field CLAIM_JOB integer
---@field CLAIM_SOLE integer
---@field CLAIM_TARGET integer
---@field CLAIM_POINT integer
---@field ACTION_WALKING integer
---@field ACTION_FAIL integer
---@field ACTION_PASS integer
---@field ACTION_MAX_STATE integer
---@field ACTION_MAX_RANGE integer
---@field CHUNK_MAX_SIZE integer
---@field COMMAND_MAX_PAYLOAD integer
---@field SCORE_MAX integer
---@field SCORE_NEVER integer
---@field LAYER_FLOOR integer
---@field LAYER_WALL integer
---@field LAYER_DOOR integer
---@field LAYER_FURNITURE integer
---@field SAVE_MAX_SIZE integer
---@field ABOUT_IT integer
---@field ABOUT_HIM integer
---@field ABOUT_HER integer
---@field MAX_THREADS integer
local raw = {}

---"major.minor.patch".
---@return string
function raw.version() end

---`allocator` may be NULL.
---@return thorp.raw.rules
function raw.rules_create() end

---@param rules thorp.raw.rules
function raw.rules_destroy(rules) end

---The files added from now on belong to a new mod.
---@param rules thorp.raw.rules
---@param name string
function raw.rules_begin_mod(rules, name) end

---Merges one file; `path` names it in diagnostics. Mistakes in the file do not fail this call:
---thorp_rules_finish reports them all. A `path` that ends in ".lua" or ".wasm" is a plugin.
---@param rules thorp.raw.rules
---@param path string
---@param bytes string
function raw.rules_add_file(rules, path, bytes) end

---On THORP_ERROR_CONTENT the message is the first error, and the diagnostics hold them all.
---@param rules thorp.raw.rules
function raw.rules_finish(rules) end

---Checks a scenario against finished rules and adds what is wrong to the diagnostics. Call it
---before other threads use the rules.
---@param rules thorp.raw.rules
---@param path string
---@param bytes string
function raw.rules_check_scenario(rules, path, bytes) end

---False when `index`, counted from 0, is past the last one. `size` is sizeof *out.
---@param rules thorp.raw.rules
---@param index integer
---@return thorp.raw.diagnostic?
function raw.rules_diagnostic(rules, index) end

---The definitions of a section, such as "items", are numbered from 1; 0 stands for none. The items'
---tags have the numbers after the last item. The count of "goods" includes them.
---@param rules thorp.raw.rules
---@param section string
---@return integer
function raw.rules_count(rules, section) end

---@param rules thorp.raw.rules
---@param section string
---@param name string
---@return integer
function raw.rules_find(rules, section, name) end

---@param rules thorp.raw.rules
---@param section string
---@param index integer
---@return string?
function raw.rules_name(rules, section, index) end

---A definition as the mods left it, with its "x-" keys. Unknown keys are gone, except in "steward"
---and "interface". A section that is one object, such as "calendar", has only definition 1.
---@param rules thorp.raw.rules
---@param section string
---@param index integer
---@return any?
function raw.rules_json(rules, section, index) end

---The same as the engine understood it: every default is filled in, a list is always a list, a span
---is always [low, high], and names have no mod's prefix. A name, list or object that is absent
---stays so. These are as they were written: actions, objects that map names to amounts, lists of
---plain texts or numbers, a schedule's hours, "parties" and "new_town".
---@param rules thorp.raw.rules
---@param section string
---@param index integer
---@return any?
function raw.rules_resolved(rules, section, index) end

---A hash of the merged content, plugins included; 0 for unfinished rules. Machines can play
---together only if theirs are equal. Translations, art, and how the files are laid out and spelt do
---not count.
---@param rules thorp.raw.rules
---@return string
function raw.rules_fingerprint(rules) end

---The mods that have a part in the content, in order. False when `index`, counted from 0, is past
---the last one. `size` is sizeof *out.
---@param rules thorp.raw.rules
---@param index integer
---@return thorp.raw.mod?
function raw.rules_mod(rules, index) end

---What to show a player for a definition: its translation into `language`, such as "pt-BR", else
---into "pt", else into "en", else its name. With a NULL `section`, `name` is a key of the game's
---own. NULL if there is no such definition or key.
---@param rules thorp.raw.rules
---@param language string
---@param section? string
---@param name string
---@return string?
function raw.rules_text(rules, language, section, name) end

---A JSON Schema for editors, which offers the names in these finished rules. `form` is "content",
---"manifest", "scenario", or a section such as "goals" for a file of its bare definitions.
---@param rules thorp.raw.rules
---@param form string
---@return any
function raw.rules_schema(rules, form) end

---@param id integer
---@return integer
function raw.id_kind(id) end

---@param def thorp.raw.world_def
---@return thorp.raw.world
function raw.world_create(def) end

---@param world thorp.raw.world
function raw.world_destroy(world) end

---After THORP_ERROR_MEMORY from any call that changes it, a world can only be destroyed.
---@param world thorp.raw.world
---@param ticks integer
function raw.world_step(world, ticks) end

---@param world thorp.raw.world
---@return integer
function raw.world_tick(world) end

---Runs a command, such as {"do":"build","type":"barn","at":[4,4]}, at once; `made`, unless NULL,
---receives the entity that it created, or 0. A refused command changes nothing. One given from a
---callback runs at the start of the next tick instead, unless it is set_need, set_attribute,
---add_attribute, set_status or set_host_value.
---@param world thorp.raw.world
---@param json string
---@return integer
function raw.world_command(world, json) end

---The same, with a "command" or "refused" event that echoes `player` and `sequence`.
---@param world thorp.raw.world
---@param player integer
---@param sequence integer
---@param json string
---@return integer
function raw.world_command_as(world, player, sequence, json) end

---Whether a command would run now, and if not, why.
---@param world thorp.raw.world
---@param json string
---@return string? refusal
function raw.world_preview(world, json) end

---The events of the last step and of the commands given before it. False when `index`, counted from
---0, is past the last one. `size` is sizeof *out. Only a step changes this list, so commands may be
---given while it is read.
---@param world thorp.raw.world
---@param index integer
---@return thorp.raw.event?
function raw.world_event(world, index) end

---The events since the last step, with which the next step's list will begin.
---@param world thorp.raw.world
---@param index integer
---@return thorp.raw.event?
function raw.world_early_event(world, index) end

---Adds goal_start, goal_end, action_start, action_end and step events for creatures with a label.
---It changes no digest.
---@param world thorp.raw.world
---@param on boolean
function raw.world_trace(world, on) end

---Compares what townsfolk do with a slow exact oracle, on one thread. Adds "folly" events, and
---their counts to the summary. It changes no digest, and the counts are not saved.
---@param world thorp.raw.world
---@param on boolean
function raw.world_watch(world, on) end

---A label is the "id" that a scenario or command gave an entity. It outlives the entity.
---@param world thorp.raw.world
---@param label string
---@return integer
function raw.world_find(world, label) end

---@param world thorp.raw.world
---@param id integer
---@return string?
function raw.world_label(world, id) end

---`allocator` may be NULL.
---@return thorp.raw.batch
function raw.batch_create() end

---@param batch thorp.raw.batch
function raw.batch_destroy(batch) end

---Forgets its commands and their outcomes.
---@param batch thorp.raw.batch
function raw.batch_clear(batch) end

---@param batch thorp.raw.batch
---@return integer
function raw.batch_count(batch) end

---Starts a command of the engine or the host, and drops one that was not ended.
---@param batch thorp.raw.batch
---@param command string
function raw.batch_begin(batch, command) end

---Adds the command to the batch. If the calls since thorp_batch_begin made no sense, it says so and
---adds nothing. Names and ranges are checked when the command runs.
---@param batch thorp.raw.batch
function raw.batch_end(batch) end

---A whole number, or an entity's id. In this call and the rest, `key` is NULL inside a list.
---@param batch thorp.raw.batch
---@param key? string
---@param value integer
function raw.batch_integer(batch, key, value) end

---A number that may have a fraction. `key` is NULL inside a list.
---@param batch thorp.raw.batch
---@param key? string
---@param millionths integer
function raw.batch_decimal(batch, key, millionths) end

---`key` is NULL inside a list.
---@param batch thorp.raw.batch
---@param key? string
---@param value boolean
function raw.batch_bool(batch, key, value) end

---A name, a label, one of the engine's words or any text. `key` is NULL inside a list.
---@param batch thorp.raw.batch
---@param key? string
---@param text string
function raw.batch_text(batch, key, text) end

---A cell or a size. `key` is NULL inside a list.
---@param batch thorp.raw.batch
---@param key? string
---@param cell thorp.Place
function raw.batch_cell(batch, key, cell) end

---`key` is NULL inside a list.
---@param batch thorp.raw.batch
---@param key? string
---@param rect thorp.Area
function raw.batch_rect(batch, key, rect) end

---For the "payload" of a host's command. `key` is NULL inside a list.
---@param batch thorp.raw.batch
---@param key? string
---@param bytes string
function raw.batch_bytes(batch, key, bytes) end

---The values up to thorp_batch_close form a list. `key` is NULL inside a list.
---@param batch thorp.raw.batch
---@param key? string
function raw.batch_open_list(batch, key) end

---Likewise for a map, whose keys are names, as in "stock". `key` is NULL inside a list.
---@param batch thorp.raw.batch
---@param key? string
function raw.batch_open_map(batch, key) end

---@param batch thorp.raw.batch
function raw.batch_close(batch) end

---Gives each command in turn, as thorp_world_command would. One that is refused does not stop the
---rest; the result and message are those of the first. A run of `paint` and `place` shares one
---rebuilding of the paths. The batch keeps its commands.
---@param world thorp.raw.world
---@param batch thorp.raw.batch
function raw.world_run_batch(world, batch) end

---False when `index`, counted from 0, is past the last command. `size` is sizeof *out.
---@param batch thorp.raw.batch
---@param index integer
---@return thorp.raw.batch_entry?
function raw.batch_describe(batch, index) end

---The `type` of events with this code, which lives for ever; NULL for any other number.
---@param code integer
---@return string?
function raw.event_type(code) end

---Reads a file or pipe to its end. One of more than `limit` bytes is refused.
---@param path string
---@param limit integer
---@return string
function raw.file_read(path, limit) end

---Replaces a file whole or not at all, even if the power fails. It keeps the file's permissions and
---writes through a symbolic link. A pipe, a device, or a file that the program's output is
---redirected to, as by /dev/stdout, is written where it stands.
---@param path string
---@param bytes string
function raw.file_write(path, bytes) end

---Whether thorp_file_write could start now. It changes nothing at `path`.
---@param path string
function raw.file_check_writable(path) end

---The same, and THORP_ERROR_OCCUPIED if it would replace a file of another kind: one that is not
---empty, and whose first 511 bytes, unpacked and up to any zero, do not match the fnmatch
---`pattern`. `kind`, such as "a trace", is for the message.
---@param path string
---@param kind string
---@param pattern string
function raw.file_check_kind(path, kind, pattern) end

---Whether both lead to one file, folder or pipe, or would once it is made. False if either is NULL,
---and for a terminal or /dev/null, which outputs can share.
---@param a? string
---@param b? string
---@return boolean
function raw.file_same(a, b) end

---`path` if nothing has that name, or else the first free one like "town-2.thorp".
---@param path string
---@return string
function raw.file_free_name(path) end

---Saves a world as thorp_file_write would. It replaces only a save of the same town that is no
---further on; anything else is left, with THORP_ERROR_OCCUPIED.
---@param path string
---@param world thorp.raw.world
---@param flags integer
function raw.save_write(path, world, flags) end

---Begins thorp_save_write, for the world as it is now. With a NULL path it writes no file, and
---thorp_saving_end gives the bytes. The path cannot name a descriptor, such as /dev/fd/3.
---@param path string
---@param world thorp.raw.world
---@param flags integer
---@return thorp.raw.saving
function raw.saving_begin(path, world, flags) end

---@param saving thorp.raw.saving
---@return boolean
function raw.saving_is_done(saving) end

---Waits for it and gives its result, and the bytes once. Any thread may call it.
---@param saving thorp.raw.saving
---@return string
function raw.saving_end(saving) end

---Waits for a file to be whole. A saving without a path is given up at once.
---@param saving thorp.raw.saving
function raw.saving_destroy(saving) end

---Whether thorp_save_write could be done once `world` has reached `tick`. A NULL one may replace
---any save.
---@param path string
---@param world? thorp.raw.world
---@param tick integer
function raw.save_check_path(path, world, tick) end

---Reads a save, compressed or not, and gives it uncompressed. A pipe or device may give at most
---THORP_MAX_PIPED_SAVE bytes.
---@param path string
---@return string
function raw.save_read(path) end

---These replace a save by its other form, or leave it alone if it has that form or on failure. A
---save also stays uncompressed in a build without zstd. zstd itself uses the C library's memory.
---@param save string
---@return string
function raw.save_compress(save) end

---@param save string
---@return string
function raw.save_decompress(save) end

---The files in and below `folder` whose names end in `ending`, in any letter case, leaving out
---hidden ones and editors' backups. `paths` receives them in byte order, each starting with
---`folder` and followed by a zero byte; an empty one ends the list.
---@param folder string
---@param ending string
---@return string
function raw.folder_list(folder, ending) end

---Adds one JSON file, or a folder's JSON files in the order above, as a new mod. The folder's
---scenarios/ is left out, and the .lua and .wasm files in its hooks/ are added as plugins.
---@param rules thorp.raw.rules
---@param path string
function raw.rules_add_path(rules, path) end

---The folder of the stock mod: "base" in $THORP_CONTENT if that is set, or else in the nearest
---content/ or share/thorp/content/ above the program, or else in thorp/content/ in one of
---$XDG_DATA_DIRS, such as /usr/share. `program` is argv[0], or NULL on Linux and Windows.
---@param program? string
---@return string
function raw.stock_content(program) end

---Where Thorp keeps a user's files: thorp/ in $XDG_DATA_HOME, or else in ~/.local/share; on
---Windows, in %LOCALAPPDATA%. It gives the path of `name` in that folder, and makes nothing. It
---fails for a user who has no home.
---@param name string
---@return string
function raw.data_path(name) end

---Makes a folder that only its user can open, and any above it. It may be there already.
---@param path string
function raw.folder_create(path) end

---The zones' cells within `area`. Areas overlap other zones, so a cell can come more than once.
---Returns how many there are and writes the first `capacity`.
---@param world thorp.raw.world
---@param area thorp.Area
---@return thorp.raw.zone_cell[]
function raw.world_zone_cells(world, area) end

---All that a creature, building or pile holds, plain units too, by item. Returns how many lots
---there are and writes the first `capacity`.
---@param world thorp.raw.world
---@param holder integer
---@return thorp.raw.lot[]
function raw.world_lots(world, holder) end

---@param world thorp.raw.world
---@return thorp.raw.town
function raw.world_town(world) end

---False if the entity is gone.
---@param world thorp.raw.world
---@param id integer
---@return thorp.raw.entity?
function raw.world_entity(world, id) end

---The entity of `kind` that follows `after` (0 for the first), or 0 at the end.
---@param world thorp.raw.world
---@param kind integer
---@param after integer
---@return integer
function raw.world_next(world, kind, after) end

---Everything to draw in `area`: creatures, buildings, piles and plants, in no promised order. It
---costs in proportion to the area. Returns how many there are and writes the first `capacity`.
---@param world thorp.raw.world
---@param area thorp.Area
---@return thorp.raw.entity[]
function raw.world_view(world, area) end

---The same for the jobs there that `clear`, `build_road` or `post_job` gave, or that clear a site.
---@param world thorp.raw.world
---@param area thorp.Area
---@return thorp.raw.entity[]
function raw.world_orders(world, area) end

---Every creature, in the order of thorp_world_next, for a fraction of the cost of a view. Returns
---how many there are and writes the first `capacity`.
---@param world thorp.raw.world
---@return thorp.raw.pose[]
function raw.world_poses(world) end

---A creature's name, or "" if it has none. Works like snprintf.
---@param world thorp.raw.world
---@param creature integer
---@return string
function raw.world_name(world, creature) end

---The cells that a walker has yet to enter, up to 256; a longer way is planned in parts. Returns
---how many there are and writes the first `capacity`.
---@param world thorp.raw.world
---@param creature integer
---@return thorp.raw.cell[]
function raw.world_route(world, creature) end

---In "terrain"; 0 off the map.
---@param world thorp.raw.world
---@param at thorp.Place
---@return integer
function raw.world_terrain(world, at) end

---The same for all of `area`, a byte a cell and row by row. Returns how many cells it has, and
---writes nothing unless `capacity` holds them all.
---@param world thorp.raw.world
---@param area thorp.Area
---@return string
function raw.world_copy_terrain(world, area) end

---@param world thorp.raw.world
---@param at thorp.Place
---@return integer
function raw.world_building_at(world, at) end

---Whether someone could walk from one cell to the other.
---@param world thorp.raw.world
---@param from thorp.Place
---@param to thorp.Place
---@return boolean
function raw.world_connected(world, from, to) end

---The line of sight of hunters: whether one could walk straight there, past nothing that blocks.
---@param world thorp.raw.world
---@param from thorp.Place
---@param to thorp.Place
---@return boolean
function raw.world_line_is_open(world, from, to) end

---A number from 0 to `bound` - 1 that depends only on the seed, the tick and the other arguments,
---so callbacks may use it. Count `draw` up for more in one tick. 0 if `bound` is below 1.
---@param world thorp.raw.world
---@param id integer
---@param purpose string
---@param draw integer
---@param bound integer
---@return integer
function raw.world_random(world, id, purpose, draw, bound) end

---In the next five, 0 for the entity means the whole town. A tag counts all items that have it.
---@param world thorp.raw.world
---@param holder integer
---@param item integer
---@return integer
function raw.world_stock(world, holder, item) end

---@param world thorp.raw.world
---@param id integer
---@param attribute integer
---@return integer
function raw.world_attribute(world, id, attribute) end

---@param world thorp.raw.world
---@param id integer
---@param status integer
---@return boolean
function raw.world_status(world, id, status) end

---The ticks until the status runs out, THORP_FOREVER, or 0 if it does not hold.
---@param world thorp.raw.world
---@param id integer
---@param status integer
---@return integer
function raw.world_status_left(world, id, status) end

---The items that it holds, expects or wants, by number. Returns how many there are and writes the
---first `capacity`.
---@param world thorp.raw.world
---@param holder integer
---@return thorp.raw.holding[]
function raw.world_inventory(world, holder) end

---In thousandths of a point, from 0 to 100,000; -1 if the creature lacks the need.
---@param world thorp.raw.world
---@param creature integer
---@param need integer
---@return integer
function raw.world_need(world, creature, need) end

---False if the job is gone.
---@param world thorp.raw.world
---@param job integer
---@return thorp.raw.job?
function raw.world_job(world, job) end

---Those who have taken a job on. Returns how many there are and writes the first `capacity`.
---@param world thorp.raw.world
---@param job integer
---@return integer[]
function raw.world_workers(world, job) end

---The job that a creature has taken on, or 0.
---@param world thorp.raw.world
---@param creature integer
---@return integer
function raw.world_job_of(world, creature) end

---What a creature holds in a slot, such as "source", "target" or one that content names. False if
---that is empty.
---@param world thorp.raw.world
---@param creature integer
---@param slot string
---@return thorp.raw.claim?
function raw.world_slot(world, creature, slot) end

---The town's summary as one JSON object: what `thorp run --json` prints. It visits every creature.
---@param world thorp.raw.world
---@return any
function raw.world_summary(world) end

---The members of the summary that cost the same in a town of any size, for a game to ask often.
---@param world thorp.raw.world
---@return any
function raw.world_overview(world) end

---The summary's other totals, except the digest. It visits every creature.
---@param world thorp.raw.world
---@return any
function raw.world_survey(world) end

---The survey's counts of people by age and of households, for a fraction of its cost.
---@param world thorp.raw.world
---@return any
function raw.world_census(world) end

---The summary's "creatures", "buildings" and "jobs", with only what has this label in them. With
---NULL they hold every label, and of each only its "id".
---@param world thorp.raw.world
---@param label? string
---@return any
function raw.world_labelled(world, label) end

---What the summary would say of one live entity: its facts, without the cost of explaining them.
---@param world thorp.raw.world
---@param id integer
---@return any
function raw.world_describe(world, id) end

---One JSON object. "events" each have "tick", "year", "month", "type", "name", "text", "count",
---"subject" and "at". By name, "statistics" have a value for each of "sample_ticks"; "warnings"
---have "raised", "text", a date and "hours_left"; "achievements" have "earned", "aim", "text" and a
---date or "reason"; and "incidents" have "stage" and "hours_left". "locked" has "buildings" and
---"jobs", each with its "reason". "ending" is null, or has a "kind" and a date.
---@param world thorp.raw.world
---@return any
function raw.world_chronicle(world) end

---The summary without its labelled entities, and with the work counted and the time per phase since
---the world was created or loaded, as one JSON object.
---@param world thorp.raw.world
---@return any
function raw.world_report(world) end

---Why a creature, building or job is as it is, or why a creature died, as one JSON object.
---@param world thorp.raw.world
---@param id integer
---@return any
function raw.world_explain(world, id) end

---Puts a claim into one of the creature's eight slots, where later actions find it, in place of
---what was there. THORP_ERROR_REFUSED, with the slot left empty, if it cannot be promised. A NULL
---`claim` only empties the slot. `size` is sizeof *claim.
---@param call thorp.raw.action_call
---@param slot string
---@param claim? thorp.raw.claim
---@return string? refusal
function raw.action_claim(call, slot, claim) end

---Sets off for `target`, or with 0 for the cell `to`, and stops `within` that many cells of it, up
---to THORP_ACTION_MAX_RANGE. It takes a slot. Return its answer from the callback: `wake` is then
---called on arrival, or `cancel` if the way is lost. THORP_ACTION_FAIL if there is no way.
---@param call thorp.raw.action_call
---@param target integer
---@param to thorp.Place
---@param within integer
---@return integer
function raw.action_walk(call, target, to, within) end

---Writes {"do":NAME,"payload":HEX}, to give to a world or a session. Works like snprintf.
---@param name string
---@param payload string
---@return string
function raw.command_write(name, payload) end

---Named bytes that Thorp saves and digests without reading them. A size of 0 removes the chunk.
---Names that start with "thorp." are reserved for Thorp's own libraries and programs.
---@param world thorp.raw.world
---@param name string
---@param bytes string
function raw.world_set_chunk(world, name, bytes) end

---NULL if there is none. The bytes live until the chunk is set again.
---@param world thorp.raw.world
---@param name string
---@return string?
function raw.world_chunk(world, name) end

---What is built or ordered in `area`, row by row, with a cell's floor first. Returns how many there
---are and writes the first `capacity`.
---@param world thorp.raw.world
---@param area thorp.Area
---@return thorp.raw.structure[]
function raw.world_structures(world, area) end

---False if the cell is in no room.
---@param world thorp.raw.world
---@param at thorp.Place
---@return thorp.raw.interior?
function raw.world_room_at(world, at) end

---The rooms that have a cell in `area`, in the order in which its rows meet them. Returns how many
---there are and writes the first `capacity`; -1 if memory ran out.
---@param world thorp.raw.world
---@param area thorp.Area
---@return thorp.raw.interior[]
function raw.world_rooms(world, area) end

---It rises whenever the same state and commands can lead to a different state.
---@return integer
function raw.simulation_version() end

---Equal worlds have equal digests, on every machine, within one simulation version.
---@param world thorp.raw.world
---@return string
function raw.world_digest(world) end

---A digest of one slice of the world, which takes a few milliseconds however large that is.
---Successive values of `turn` go round the slices, and a small world is a single slice.
---@param world thorp.raw.world
---@param turn integer|string
---@return string
function raw.world_digest_slice(world, turn) end

---Tells a town from all others, through every save, load, reload and room. It is in no digest.
---Unless its def gave one, it comes from the founding state, so towns founded alike share it.
---@param world thorp.raw.world
---@return string
function raw.world_identity(world) end

---@param world thorp.raw.world
---@return string
function raw.world_save(world) end

---Adds the content that a save carries to unfinished rules, so that it opens with no mod folder.
---@param rules thorp.raw.rules
---@param save string
function raw.rules_add_save(rules, save) end

---Continues a saved world under def->rules. Its seed, scenario and identity are not used. Under
---other content than the save's, things are matched by name and by mods' rename tables. If anything
---would be dropped, the result is THORP_ERROR_CONTENT and the message lists it.
---@param def thorp.raw.world_def
---@param save string
---@return thorp.raw.world
function raw.world_load(def, save) end

---The same, but it goes ahead, and `dropped` receives a line for each name that it had to drop, and
---for each of the save's mods that the rules lack. Entities of a lost type are removed; lost
---terrain becomes the first of the new content.
---@param def thorp.raw.world_def
---@param save string
---@return thorp.raw.world
---@return string
function raw.world_load_dropping(def, save) end

---A copy of a running world under other rules, as a save and a load would give. `world` is left as
---it was, so after a failure the game can go on with it.
---@param world thorp.raw.world
---@param rules thorp.raw.rules
---@return thorp.raw.world
function raw.world_reload(world, rules) end

---These read a save without rules. `allocator` may be NULL. Which town it holds, and how far on.
---`out_size` is sizeof *out.
---@param save string
---@return thorp.raw.save_facts
function raw.save_describe(save) end

---A copy of one of the host's chunks, or THORP_ERROR_NOT_FOUND.
---@param save string
---@param name string
---@return string
function raw.save_chunk(save, name) end

---All that the save holds, as one JSON object with a line per entity. Zeroes are left out.
---@param save string
---@return any
function raw.save_dump(save) end

---A line for each of the first `max_lines` differences; none for equal saves.
---@param a string
---@param b string
---@param max_lines integer
---@return string
function raw.save_diff(a, b, max_lines) end

---Checks conservation of goods, claims, wake-ups, liveness, and every index against a fresh
---rebuild. THORP_ERROR_CHECK names the first fault. It costs about a save and a load.
---@param world thorp.raw.world
function raw.world_audit(world) end

---THORP_OK for equal worlds; THORP_ERROR_CHECK names the first entity and field that differ.
---@param a thorp.raw.world
---@param b thorp.raw.world
function raw.world_compare(a, b) end

---Says a "because" to a player, in whole sentences and with display names. A language translates it
---under the key "reason.CODE", with blanks such as {item}. `def` may be NULL.
---@param world thorp.raw.world
---@param because? string
---@param def? thorp.raw.telling_def
---@return string
function raw.reason_say(world, because, def) end

---Every reason, as a JSON array. Each has its "code", its "arguments" (a "name", a "type" and, for
---a name of content, its "section"), the "english" of reports and the "plain" English of players.
---`allocator` may be NULL.
---@return any
function raw.reason_catalogue() end

---Why a command would be refused now, as a JSON object with "reason" and "because". The object is
---empty if the command would run.
---@param world thorp.raw.world
---@param command string
---@return any
function raw.world_explain_command(world, command) end

---The tick of its first turn after this tick.
---@param world thorp.raw.world
---@return integer
function raw.steward_next_turn(world) end

---A mark in the world, and so in its saves and digest, that tells programs to let the steward play.
---@param world thorp.raw.world
---@param appointed boolean
function raw.steward_appoint(world, appointed) end

---@param world thorp.raw.world
---@return boolean
function raw.steward_is_appointed(world) end

---THORP_ERROR_CONTENT describes the first name in the plan that nothing defines, as
---`file:line:column: warning: text`. The steward still plays the rest of it.
---@param rules thorp.raw.rules
function raw.steward_check(rules) end

---The cores that this process may use, up to THORP_MAX_THREADS.
---@return integer
function raw.threads_available() end

---`count` includes the calling thread, which works too; 0 means one for each core, up to 16. If the
---system refuses some, out->workers says how many there are. The threads sleep while the work is
---too slight to share, as in a small town. Several worlds may use one pool, even at once: whichever
---finds it busy works alone.
---@param count integer
---@return thorp.raw.tasks
function raw.threads_start(count) end

---Once no world uses it any more. It zeroes `tasks`, and does nothing if they are zero.
---@return thorp.raw.tasks
function raw.threads_stop() end

return raw
