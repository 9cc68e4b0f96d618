// A game that is no village. A meteor holes a space station, the air runs out, and the only one who
// can weld the hole is whoever can pass the locked airlock.
//
// It shows a grid, an action and a command of the game's own, two factions, a door, and a save in
// the middle of the action. Usage: station station.json
#include <thorp/thorp.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 30,
    HEIGHT = 7,
    METEOR_TICK = 60,
    LAST_TICK = 2400,
};

static const char *const plan[HEIGHT] = {
    "##############################", //
    "#.........#.........#........#", //
    "#.........#.........#........#", //
    "#............................#", //
    "#.........#.........#........#", //
    "#.........#.........#........#", //
    "##############################",
};

// The crew is faction 0. The smuggler has a locker of her own, which the crew leaves alone.
static const char scenario[] =
    "{\"buildings\": ["
    "  {\"id\": \"airlock\", \"type\": \"airlock\", \"at\": [20, 3]},"
    "  {\"id\": \"crew locker\", \"type\": \"locker\", \"at\": [12, 1],"
    "   \"stock\": {\"canister\": 6}},"
    "  {\"id\": \"contraband\", \"type\": \"locker\", \"at\": [2, 1], \"faction\": 1,"
    "   \"stock\": {\"canister\": 6}}],"
    " \"creatures\": ["
    "  {\"id\": \"engineer\", \"at\": [3, 4], \"movement\": \"keycard\"},"
    "  {\"id\": \"cook\", \"at\": [18, 4], \"needs\": {\"OXYGEN\": 60}},"
    "  {\"id\": \"smuggler\", \"at\": [13, 4], \"faction\": 1,"
    "   \"needs\": {\"OXYGEN\": 60}}]}";

static void must(thorp_result result, const thorp_error *error)
{
    if (result != THORP_OK) {
        (void)fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

// From a callback, the command runs on the next tick.
static void give(thorp_world *world, const char *command)
{
    thorp_error error;
    must(thorp_world_command(world, command, NULL, &error), &error);
}

// The game's own state is in a chunk, which changes at once. Content reads a copy in an attribute.
static void change_leak(thorp_world *world, int64_t change)
{
    thorp_error error;
    char command[128];
    const char *saved = thorp_world_chunk(world, "leak", NULL);
    char leak[24]; // as text, so that its bytes are the same on every machine
    (void)snprintf(leak, sizeof leak, "%lld", (saved ? strtoll(saved, NULL, 10) : 0) + change);
    must(thorp_world_set_chunk(world, "leak", leak, strlen(leak) + 1, &error), &error);
    (void)snprintf(command, sizeof command,
                   "{\"do\": \"set_attribute\", \"attribute\": \"leak\", \"value\": %s}", leak);
    give(world, command);
}

// The "meteor" command. Its payload is three bytes: x, y and the size of the hole.
static const char *check_meteor(const thorp_world *world, const thorp_command_call *call)
{
    if (call->payload_size != 3) {
        return "a meteor is three bytes";
    }
    thorp_cell at = {call->payload[0], call->payload[1]};
    return thorp_world_terrain(world, at) ? NULL : "it misses the station";
}

static void strike(thorp_world *world, const thorp_command_call *call)
{
    char command[128];
    (void)snprintf(
        command, sizeof command,
        "{\"do\": \"post_job\", \"type\": \"patch_hull\", \"at\": [%d, %d], \"host_value\": %d}",
        call->payload[0], call->payload[1], call->payload[2]);
    give(world, command);
    change_leak(world, call->payload[2]);
}

// The "Weld" action: one seam for each unit of the hole's size, which is the job's host value.
typedef struct weld_state {
    uint8_t seams;
} weld_state;

static int32_t weld(const thorp_action_call *call)
{
    weld_state *state = call->state;
    thorp_entity hole;
    if (!thorp_world_entity(call->world, call->job, &hole, sizeof hole)) {
        return THORP_ACTION_FAIL;
    }
    if (state->seams++ < hole.host_value) {
        return (int32_t)thorp_json_scaled(thorp_json_get(call->parameters, "ticks_per_seam"), 1, 1);
    }
    change_leak(call->world, -hole.host_value);
    return THORP_ACTION_PASS;
}

static thorp_rules *load_rules(const char *path)
{
    static char content[1 << 16];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    size_t size = fread(content, 1, sizeof content, file);
    (void)fclose(file);

    thorp_error error;
    thorp_rules *rules = NULL;
    thorp_action_def action;
    thorp_action_def_init(&action, sizeof action);
    action.name = "Weld";
    action.state_size = sizeof(weld_state);
    action.state_version = 1;
    action.start = weld;
    action.wake = weld;
    thorp_command_def command;
    thorp_command_def_init(&command, sizeof command);
    command.name = "meteor";
    command.check = check_meteor;
    command.run = strike;
    must(thorp_rules_create(NULL, &rules, &error), &error);
    must(thorp_rules_add_action(rules, &action, &error), &error);
    must(thorp_rules_add_command(rules, &command, &error), &error);
    must(thorp_rules_add_file(rules, path, content, size, &error), &error);
    must(thorp_rules_finish(rules, &error), &error);
    return rules;
}

static thorp_world *launch(const thorp_rules *rules)
{
    uint8_t grid[HEIGHT * WIDTH];
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        const char *terrain = plan[i / WIDTH][i % WIDTH] == '#' ? "hull" : "deck";
        grid[i] = (uint8_t)thorp_rules_find(rules, "terrain", terrain);
    }
    thorp_error error;
    thorp_world *world = NULL;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = rules;
    def.terrain = grid;
    def.width = WIDTH;
    def.height = HEIGHT;
    def.scenario = scenario;
    def.scenario_size = strlen(scenario);
    must(thorp_world_create(&def, &world, &error), &error);
    thorp_world_trace(world, true);
    return world;
}

static void draw(const thorp_world *world)
{
    char picture[HEIGHT][WIDTH + 1];
    thorp_entity seen[16];
    int32_t count =
        thorp_world_view(world, (thorp_rect){0, 0, WIDTH, HEIGHT}, seen, 16, sizeof *seen);
    for (int y = 0; y < HEIGHT; y++) {
        memcpy(picture[y], plan[y], WIDTH + 1);
    }
    for (int32_t i = 0; i < count && i < 16; i++) {
        const char *label = thorp_world_label(world, seen[i].id);
        bool is_person = thorp_id_kind(seen[i].id) == THORP_CREATURE;
        picture[seen[i].area.y][seen[i].area.x] = (char)(is_person && label ? label[0] : '+');
    }
    for (int y = 0; y < HEIGHT; y++) {
        puts(picture[y]);
    }
}

static void say_why_not(const thorp_world *world, const char *who, const char *goal)
{
    thorp_error error;
    thorp_bytes text;
    thorp_json *why = NULL;
    must(thorp_world_explain(world, thorp_world_find(world, who), &text, &error), &error);
    must(thorp_json_take(&text, &why, &error), &error);
    int32_t number = thorp_rules_find(thorp_world_rules(world), "goals", goal);
    const thorp_json *entry = thorp_json_at(thorp_json_get(why, "goals"), number - 1);
    printf("The %s does not help: %s.\n", who, thorp_json_text(thorp_json_get(entry, "reason")));
    thorp_json_destroy(why);
}

// Prints what the last step brought. True if someone began to weld.
static bool narrate(const thorp_world *world)
{
    bool welding = false;
    thorp_event e;
    for (int32_t i = 0; thorp_world_event(world, i, &e, sizeof e); i++) {
        const char *who = thorp_world_label(world, e.subject);
        if (!strcmp(e.type, "action_start") && !strcmp(e.action, "Weld")) {
            printf("The %s starts to weld at %d,%d.\n", who, e.at.x, e.at.y);
            welding = true;
        } else if (!strcmp(e.type, "job_done")) {
            printf("The %s has patched the hull.\n", thorp_world_label(world, e.other));
        } else if (!strcmp(e.type, "death")) {
            printf("The %s dies of %s.\n", who, e.name);
        }
    }
    return welding;
}

static thorp_world *save_and_load(const thorp_world *world)
{
    thorp_error error;
    thorp_bytes save;
    thorp_world *loaded = NULL;
    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.rules = thorp_world_rules(world);
    must(thorp_world_save(world, &save, &error), &error);
    must(thorp_world_load(&def, save.data, save.size, &loaded, &error), &error);
    thorp_bytes_free(&save);
    return loaded;
}

static void step_to(thorp_world *world, int64_t tick)
{
    thorp_error error;
    must(thorp_world_step(world, tick - thorp_world_tick(world), &error), &error);
}

static void take_stock(const thorp_world *world)
{
    thorp_town station;
    int32_t canister = thorp_rules_find(thorp_world_rules(world), "items", "canister");
    thorp_world_town(world, &station, sizeof station);
    printf("%d are alive. Canisters left: %d of the crew's, %d of the smuggler's.\n",
           station.population,
           (int)thorp_world_stock(world, thorp_world_find(world, "crew locker"), canister),
           (int)thorp_world_stock(world, thorp_world_find(world, "contraband"), canister));
}

int main(int count, char **arguments)
{
    thorp_rules *rules = load_rules(count > 1 ? arguments[1] : "station.json");
    thorp_world *world = launch(rules);
    char meteor[64];
    thorp_command_write("meteor", (uint8_t[]){29, 2, 6}, 3, meteor, sizeof meteor);
    step_to(world, METEOR_TICK);
    give(world, meteor);
    step_to(world, METEOR_TICK + 1);
    puts("A meteor holes the engine room.");
    say_why_not(world, "cook", "Repair");

    thorp_world *loaded = NULL;
    while (thorp_world_tick(world) < LAST_TICK) {
        step_to(world, thorp_world_tick(world) + 1);
        if (narrate(world) && !loaded) {
            step_to(world, thorp_world_tick(world) + 100);
            draw(world);
            loaded = save_and_load(world);
        }
    }
    take_stock(world);

    thorp_error error;
    if (loaded) {
        step_to(loaded, LAST_TICK);
        must(thorp_world_compare(world, loaded, &error), &error);
        puts("The game saved in the middle of the weld ended the same way.");
    }
    must(thorp_world_audit(world, &error), &error);
    thorp_world_destroy(loaded);
    thorp_world_destroy(world);
    thorp_rules_destroy(rules);
    return EXIT_SUCCESS;
}
