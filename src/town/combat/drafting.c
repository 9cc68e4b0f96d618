// Drafting: a colonist leaves its work, goes where it is sent, and holds that post.
#include "town/combat/combat.h"

#include "base/json_writer.h"
#include "town/panic/panic.h"

enum {
    WATCH_TICKS = 30
};

typedef struct post {
    cell at;
    bool marching;
} post;

static const table post_table = {
    .name = "post",
    .on = ON(SHEET),
    .size = sizeof(post),
    .fields = FIELDS(FIELD(post, at, FIELD_CELL), FIELD(post, marching, FIELD_BOOL)),
};

// NULL unless it is drafted.
static post *post_of(const world *w, const creature *c)
{
    return creature_is_drafted(w, c) ? sheet_part(w, &post_table, c->id) : NULL;
}

bool creature_is_marching(const world *w, const creature *c)
{
    const post *held = post_of(w, c);
    return held && held->marching;
}

typedef struct watch {
    const world *w;
    const creature *guard;
    cell at;
    int32_t radius;
} watch;

static bool is_in_view(void *context, entity_id id)
{
    const watch *view = context;
    const creature *other = creature_get(view->w, id);
    cell there = entity_position(view->w, id);
    return cell_distance(view->at, there) <= view->radius * STRAIGHT_STEP &&
           creatures_are_foes(view->w, view->guard, other) && !creature_is_downed(view->w, other) &&
           creature_is_exposed(view->w, other, NULL) && sight_is_clear(view->w, view->at, there);
}

static const creature *foe_in_view(const world *w, const creature *c, int32_t radius)
{
    const weapon_def *weapon = weapon_of(w, c);
    watch view = {w, c, entity_position(w, c->id), max_i32(radius, weapon ? weapon->range : 0)};
    listing best = {0};
    for (int32_t kind = rules_count(w->rules, &kind_section); kind > 0; kind--) {
        nearest_query query = {&creature_channel,      kind,       view.at,
                               view.radius + WALK_LEG, is_in_view, .context = &view,
                               .same_floor = true};
        listing found;
        if (camps_clash(w, (camp){kind, ANY_FACTION}, (camp){c->kind, c->faction}) &&
            index_nearest(w, &query, &found, 1) && (!best.id || listing_is_nearer(&found, &best))) {
            best = found;
        }
    }
    return creature_get(w, best.id);
}

static bool plan_guard(const seeker *s, const action *a, plan *out)
{
    (void)a;
    const post *held = post_of(s->w, s->c);
    out->way_length = out->way.length = 0;
    if (held && !cell_equal(held->at, s->at) && kind_def_of(s->w, s->c->kind)->speed > 0) {
        search_way(s, &held->at, 1, out);
    }
    return held || REFUSE(s->why, WHY_NOT_DRAFTED);
}

static outcome keep_watch(world *w, creature *c, const action *a)
{
    post *held = post_of(w, c);
    if (!held) {
        return ACTION_PASS;
    }
    if (!cell_equal(held->at, entity_position(w, c->id))) {
        return ACTION_REPLAN;
    }
    held->marching = false;
    const creature *foe = foe_in_view(w, c, *(const int32_t *)a->parameters);
    if (foe) {
        engage(w, c, foe);
    }
    return action_wait(w, c, WATCH_TICKS);
}

static outcome start_guard(world *w, creature *c, const action *a, const plan *p)
{
    post *held = post_of(w, c);
    action_note_progress(w, c);
    if (p->way.length > 0) {
        walk_begin(w, c, &p->way);
        return ACTION_RUNNING;
    }
    // One who is cut off from its post holds the ground where it is.
    if (held) {
        held->at = entity_position(w, c->id);
    }
    creature_set_inside(w, c, 0);
    return keep_watch(w, c, a);
}

static const action_kind guard_action = {
    .name = "guard",
    .survives_displacement = true,
    .shape = SHAPE(
        int32_t,
        {.name = "radius", .type = KEY_NUMBER, .min = 1, .max = FARTHEST_SIGHT, .fallback = 6}),
    .plan = plan_guard,
    .start = start_guard,
    .wake = keep_watch,
};

typedef struct draft_args {
    target target;
    cell to;
    bool has_post;
} draft_args;

static void note_post(reader *r, const json *object, void *out)
{
    (void)r;
    ((draft_args *)out)->has_post = !json_absent(thorp_json_get(object, "to"));
}

static bool check_draft(const world *w, const void *args, reasons *why)
{
    const draft_args *draft = args;
    if (!body_check_target(w, draft->target, why)) {
        return false;
    }
    const creature *c = creature_get(w, draft->target.id);
    if (!temper_of(w, c).drafted_goal) {
        return REFUSE(why, WHY_CANNOT_BE_DRAFTED, rules_name(w->rules, &kind_section, c->kind));
    }
    seeker s = seeker_for(w, c, NULL);
    return creature_can_fight(w, c, why) &&
           (!draft->has_post ||
            (creature_check_standing_room(w, draft->to, why) &&
             (seeker_region_at(&s, draft->to) == s.region || REFUSE(why, WHY_NO_PATH))));
}

static void set_drafted(world *w, creature *c, bool drafted, post given)
{
    sheet *page = sheet_for(w, c);
    if (page) {
        page->drafted = drafted;
        *(post *)part_of(w, &post_table, page->id) = given;
        fear_of(w, c)->until = 0;
        disengage(w, c);
        mind_interrupt(w, c);
        world_announce(w, &topic_circumstances_changed, (notice){.subject = c->id});
    }
}

static entity_id run_draft(world *w, const void *args)
{
    const draft_args *draft = args;
    creature *c = creature_get(w, draft->target.id);
    if (draft->has_post || !creature_is_drafted(w, c)) {
        set_drafted(
            w, c, true,
            (post){draft->has_post ? draft->to : entity_position(w, c->id), draft->has_post});
    }
    return 0;
}

static const command_kind draft_command = {
    .name = "draft",
    .shape = SHAPE_FINISHED(draft_args, note_post, KEY_TARGET(draft_args, target, true),
                            KEY(draft_args, to, KEY_CUSTOM, .read = read_map_cell)),
    .check = check_draft,
    .run = run_draft,
};

static bool check_undraft(const world *w, const void *args, reasons *why)
{
    return body_check_target(w, *(const target *)args, why);
}

static entity_id run_undraft(world *w, const void *args)
{
    creature *c = creature_get(w, ((const target *)args)->id);
    if (creature_is_drafted(w, c)) {
        set_drafted(w, c, false, (post){0});
    }
    return 0;
}

static const command_kind undraft_command = {
    .name = "undraft", .shape = &target_shape, .check = check_undraft, .run = run_undraft};

static bool is_drafted(const world *w, const entity *subject, const condition *c, reasons *why)
{
    (void)c;
    const creature *who = creature_get(w, subject->id);
    bool drafted = who && creature_is_drafted(w, who);
    SAY(why, drafted ? WHY_DRAFTED : WHY_NOT_DRAFTED);
    return drafted;
}

static const condition_kind drafted_condition = {
    .name = "DRAFTED", .shape = &empty_shape, .holds = is_drafted};

// The new content may have no way to undraft them.
static void hear_content_changed(world *w, const notice *n)
{
    (void)n;
    FOR_EACH_ENTITY(w, ENTITY_SHEET, id) {
        creature *c = sheet_creature(w, id);
        if (creature_is_drafted(w, c) &&
            !(temper_of(w, c).drafted_goal && body_def_of(w->rules, c->kind))) {
            set_drafted(w, c, false, (post){0});
        }
    }
}

static void describe_draft(const world *w, entity_id id, text *out)
{
    const creature *c = creature_get(w, id);
    if (c && temper_of(w, c).drafted_goal) {
        json_write_bool(out, "drafted", creature_is_drafted(w, c));
        if (post_of(w, c)) {
            json_write_cell(out, "post", post_of(w, c)->at);
        }
    }
}

static void present_draft(const world *w, thorp_entity *out)
{
    const creature *c = creature_get(w, out->id);
    out->drafted = c && creature_is_drafted(w, c);
}

const mechanism draft_mechanism = {
    .tables = LIST(table, &post_table),
    .commands = LIST(command_kind, &draft_command, &undraft_command),
    .conditions = LIST(condition_kind, &drafted_condition),
    .actions = LIST(action_kind, &guard_action),
    .listeners = LISTENERS({&topic_content_changed, hear_content_changed}),
    .describe = describe_draft,
    .present = present_draft,
};
