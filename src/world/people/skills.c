#include "world/skills.h"

#include "base/json_writer.h"
#include "world/board.h"
#include "world/lots.h"
#include "world/sheet.h"

enum {
    MOST_LEVELS = 100,

    // In hundredths of a grade. Only luck gives the best, and only to a master.
    MASTERS_QUALITY = 400,
    BAD_LUCK = 100,
    GOOD_LUCK = 130,
};

typedef struct skill_def {
    name_list jobs;
    int32_t levels;
    int32_t hours; // of practice for level 1; level n takes n times that
    int32_t novice_percent, master_percent;
} skill_def;

static const skill_def *skill_def_of(const rules *r, int32_t skill)
{
    return rules_def(r, &skill_section, skill);
}

static void link_skills(reader *r)
{
    for (int32_t skill = 1; skill <= rules_count(r->rules, &skill_section); skill++) {
        job_types_group(r, &skill_section, skill, skill_def_of(r->rules, skill)->jobs,
                        offsetof(job_def, skill));
    }
}

#define KEY_SPEED(member, usual)                                                                   \
    KEY(skill_def, member, KEY_NUMBER, .min = 1, .max = 1000, .fallback = (usual))

const section skill_section = {
    .name = "skills",
    .noun = "skill",
    .most = 64,
    .link = link_skills,
    .shape = SHAPE(skill_def, KEY(skill_def, jobs, KEY_NAMES, .section = &job_section),
                   KEY(skill_def, levels, KEY_NUMBER, .min = 1, .max = MOST_LEVELS, .fallback = 20),
                   KEY(skill_def, hours, KEY_HOURS, .max = 1000, .fallback = 4000),
                   KEY_SPEED(novice_percent, 100), KEY_SPEED(master_percent, 200)),
};

// Of a kind, and of a listed creature.
static const shape levels_shape = {
    .size = sizeof(amount_list),
    .keys = (const key[]){
        {.name = "skills", .type = KEY_AMOUNTS, .section = &skill_section, .max = MOST_LEVELS},
        {0}}};
static const section talent_section = {.extends = &kind_section, .shape = &levels_shape};

typedef struct skill_row {
    int32_t level;
    int32_t practice; // ticks towards the next
} skill_row;

static const table skill_table = {
    .name = "skills",
    .on = ON(SHEET),
    .keyed_by = &skill_section,
    .size = sizeof(skill_row),
    .fields = FIELDS(FIELD(skill_row, level, FIELD_NUMBER, .max = MOST_LEVELS),
                     FIELD(skill_row, practice, FIELD_NUMBER, .max = NUMBER_LIMIT)),
};

static int32_t level_of(const world *w, entity_id id, int32_t skill)
{
    const skill_row *rows = skill ? sheet_part(w, &skill_table, id) : NULL;
    return rows ? min_i32(rows[skill].level, skill_def_of(w->rules, skill)->levels) : 0;
}

int32_t skill_mastery(const world *w, const creature *c, int32_t skill)
{
    return skill ? level_of(w, c->id, skill) * 100 / skill_def_of(w->rules, skill)->levels : 0;
}

int32_t skill_speed(const world *w, const creature *c, int32_t skill)
{
    if (!skill) {
        return 100;
    }
    const skill_def *def = skill_def_of(w->rules, skill);
    return def->novice_percent +
           (def->master_percent - def->novice_percent) * skill_mastery(w, c, skill) / 100;
}

int32_t skill_quality(const world *w, const creature *c, int32_t job_type)
{
    int32_t skill = job_def_of(w, job_type)->skill;
    dice d = world_dice(w, c->id, "quality");
    int32_t hundredths =
        skill_mastery(w, c, skill) * MASTERS_QUALITY / 100 + dice_between(&d, -BAD_LUCK, GOOD_LUCK);
    return skill ? clamp_i32(hundredths / 100, 0, QUALITY_BEST) : 0;
}

void skill_practise(world *w, const creature *c, int32_t skill, int32_t ticks)
{
    skill_row *rows = skill ? sheet_edit(w, &skill_table, c) : NULL;
    if (!rows) {
        return;
    }
    const skill_def *def = skill_def_of(w->rules, skill);
    skill_row *row = &rows[skill];
    int32_t before = row->level;
    int64_t practice = (int64_t)row->practice + ticks;
    while (row->level < def->levels && practice >= (int64_t)def->hours * (row->level + 1)) {
        practice -= (int64_t)def->hours * ++row->level;
    }
    row->practice = row->level < def->levels ? clamp_i32(practice, 0, NUMBER_LIMIT) : 0;
    if (row->level > before) {
        world_emit(w, (thorp_event){.type = "skill_gained",
                                    .name = rules_name(w->rules, &skill_section, skill),
                                    .subject = c->id,
                                    .at = entity_position(w, c->id),
                                    .amount = row->level});
        world_announce(w, &topic_circumstances_changed, (notice){.subject = c->id});
    }
}

static void hear_worked(world *w, const notice *n)
{
    const job_def *def = job_def_of(w, n->name);
    const creature *c = def->skill ? creature_get(w, n->subject) : NULL;
    if (c) {
        skill_practise(w, c, def->skill, def->hours);
    }
}

static void set_levels(world *w, entity_id id, const void *keys)
{
    const amount_list *levels = keys;
    skill_row *rows = levels->count ? sheet_edit(w, &skill_table, creature_get(w, id)) : NULL;
    for (int32_t i = 0; rows && i < levels->count; i++) {
        rows[levels->items[i].name] = (skill_row){.level = levels->items[i].value};
    }
}

static void hear_created(world *w, const notice *n)
{
    const creature *c = creature_get(w, n->subject);
    if (c) {
        set_levels(w, c->id, rules_def(w->rules, &talent_section, c->kind));
    }
}

typedef struct skill_question {
    int32_t skill, how, value;
} skill_question;

static bool skill_compares(const world *w, const entity *subject, const condition *c, reasons *why)
{
    const skill_question *q = c->parameters;
    return compare_and_say(WHY_SKILL, rules_name(w->rules, &skill_section, q->skill),
                           level_of(w, subject->id, q->skill), q->how, q->value, 1, why);
}

// With Mountaincore's keys.
static const condition_kind skill_condition = {
    .name = "SKILL",
    .shape = SHAPE(skill_question,
                   KEY_AS("skillName", skill_question, skill, KEY_NAME, .section = &skill_section,
                          .required = true),
                   KEY_OPERATOR(skill_question, how),
                   KEY(skill_question, value, KEY_NUMBER, .max = MOST_LEVELS, .required = true),
                   {.name = "targetQuantity", .type = KEY_IGNORED}),
    .holds = skill_compares,
};

static void describe_skills(const world *w, entity_id id, text *out)
{
    int32_t count = rules_count(w->rules, &skill_section);
    if (count > 0 && creature_get(w, id)) {
        json_open_object(out, "skills");
        for (int32_t skill = 1; skill <= count; skill++) {
            json_write_integer(out, rules_name(w->rules, &skill_section, skill),
                               level_of(w, id, skill));
        }
        json_close_object(out);
    }
}

const mechanism skill_mechanism = {
    .sections = LIST(section, &skill_section, &talent_section),
    .tables = LIST(table, &skill_table),
    .conditions = LIST(condition_kind, &skill_condition),
    .listeners = LISTENERS({&topic_worked, hear_worked}, {&topic_created, hear_created}),
    .creature_keys = {&levels_shape, .apply = set_levels},
    .describe = describe_skills,
};
