#include "town/content.h"

#include "support/words.h"

#include <SDL.h>

enum {
    LONGEST_TITLE = 256,
    MOST_PRODUCTS = 16,
    MOST_MENUS = 16,
};

const thorp_json *content_named(const thorp_rules *rules, const char *section, const char *name)
{
    return thorp_rules_resolved(rules, section, thorp_rules_find(rules, section, name));
}

const thorp_json *content_setting(const thorp_rules *rules, const char *section, const char *key)
{
    return thorp_json_get(thorp_rules_resolved(rules, section, 1), key);
}

const char *content_phrase(const thorp_rules *rules, const char *prefix, const char *name)
{
    if (!name) {
        return NULL;
    }
    const char *key = words("%s.%s", prefix, name);
    const char *own = thorp_rules_text(rules, words_language(), NULL, key);
    // A save's content has no translations, but the installed content may.
    return own ? own : same_text(tr(key), key) ? NULL : tr(key);
}

static const char *tidied(const char *name)
{
    char title[LONGEST_TITLE];
    size_t length = 0;
    for (const char *c = name; *c && length + 2 < sizeof title; c++) {
        bool capital = *c >= 'A' && *c <= 'Z';
        if (capital && c > name && c[-1] >= 'a' && c[-1] <= 'z') {
            title[length++] = ' ';
        }
        title[length++] = (char)(*c == '_' ? ' ' : capital ? *c - 'A' + 'a' : *c);
    }
    title[length] = '\0';
    title[0] = (char)(title[0] >= 'a' && title[0] <= 'z' ? title[0] - 'a' + 'A' : title[0]);
    return words("%s", title);
}

const char *content_title(const thorp_rules *rules, const char *prefix, const char *name)
{
    const char *phrase = content_phrase(rules, prefix, name);
    return phrase ? phrase : tidied(name ? name : "");
}

const char *content_about(const thorp_rules *rules, const char *section, const char *name)
{
    const char *about = content_phrase(rules, words("about.%s", section), name);
    const char *written = member_text(content_named(rules, section, name), "description");
    return about || !written ? about : tr(written);
}

const char *content_feat(const thorp_rules *rules, const char *name)
{
    const char *about = content_about(rules, "achievements", name);
    const char *text = member_text(content_named(rules, "achievements", name), "text");
    return about ? about : text ? tr(text) : "";
}

bool content_goods_include(const thorp_rules *rules, const char *goods, const char *item)
{
    return same_text(goods, item) ||
           listed_has(thorp_json_get(content_named(rules, "items", item), "tags"), goods);
}

bool content_is_tag(const thorp_rules *rules, int32_t goods)
{
    return goods > thorp_rules_count(rules, "items");
}

bool content_job_does(const thorp_json *job, const char *kind)
{
    const char *does = member_text(job, "does");
    return does && SDL_strcasecmp(does, kind) == 0;
}

int32_t content_builders(const thorp_rules *rules)
{
    const char *job = thorp_json_text(content_setting(rules, "construction", "build_job"));
    return thorp_rules_find(rules, "professions",
                            member_text(content_named(rules, "jobs", job), "profession"));
}

int32_t content_pool(const thorp_rules *rules)
{
    return thorp_rules_find(rules, "professions",
                            thorp_json_text(content_setting(rules, "staffing", "pool")));
}

bool content_is_furniture(const thorp_rules *rules, int32_t type)
{
    int32_t i = thorp_rules_count(rules, "structures");
    while (i > 0 &&
           !same_text(member_text(thorp_rules_resolved(rules, "structures", i), "building"),
                      thorp_rules_name(rules, "buildings", type))) {
        i--;
    }
    return i > 0;
}

int32_t content_profession(const thorp_rules *rules, const thorp_json *building)
{
    return thorp_rules_find(rules, "professions",
                            member_text(thorp_json_get(building, "workplace"), "profession"));
}

int32_t content_workers(const thorp_json *building)
{
    return (int32_t)member_number(thorp_json_get(building, "workplace"), "workers");
}

const thorp_json *content_job(const thorp_rules *rules, const thorp_json *building, int index)
{
    const thorp_json *workplace = thorp_json_get(building, "workplace");
    const thorp_json *standing = thorp_json_get(workplace, "jobs");
    int count = listed_count(standing);
    return content_named(rules, "jobs",
                         index < count
                             ? listed_text(standing, index)
                             : listed_text(thorp_json_get(workplace, "choices"), index - count));
}

// The widest AMENITY condition below `value` that names the building.
static int64_t amenity_radius(const thorp_json *value, const char *building)
{
    int64_t radius = 0;
    if (listed_has(thorp_json_get(value, "buildings"), building)) {
        radius = member_number(value, "radius");
    }
    for (int i = 0; i < thorp_json_count(value); i++) {
        int64_t below = amenity_radius(thorp_json_at(value, i), building);
        radius = SDL_max(radius, below);
    }
    return radius;
}

int32_t content_radius(const thorp_rules *rules, const thorp_json *building)
{
    int64_t radius = member_number(thorp_json_get(building, "catchment"), "radius");
    const thorp_json *job;
    for (int i = 0; (job = content_job(rules, building, i)) != NULL; i++) {
        bool roams = thorp_json_get(job, "plants") || thorp_json_get(job, "prey");
        int64_t reach = member_number(job, "radius");
        radius = roams && reach > radius ? reach : radius;
    }
    const thorp_json *wellbeing =
        thorp_json_get(thorp_rules_resolved(rules, "kinds", 1), "wellbeing");
    return (int32_t)(radius ? radius : amenity_radius(wellbeing, member_text(building, "name")));
}

bool content_tends_plants(const thorp_rules *rules, const thorp_json *building)
{
    bool tends = false;
    const thorp_json *job;
    for (int i = 0; (job = content_job(rules, building, i)) != NULL; i++) {
        tends |= content_job_does(job, "harvest") || content_job_does(job, "plant");
    }
    return tends;
}

static int add_products(const thorp_json *amounts, const char **items, int count, int most)
{
    for (int i = 0; i < thorp_json_count(amounts) && count < most; i++) {
        int place = 0;
        items[count] = thorp_json_key(thorp_json_at(amounts, i));
        while (place < count && !same_text(items[place], items[count])) {
            place++;
        }
        count += place == count;
    }
    return count;
}

int content_products(const thorp_rules *rules, const thorp_json *building, const char **items,
                     int most)
{
    int count = 0;
    const thorp_json *job;
    for (int i = 0; (job = content_job(rules, building, i)) != NULL; i++) {
        const thorp_json *plants = thorp_json_get(job, "plants");
        count = add_products(thorp_json_get(job, "outputs"), items, count, most);
        count = add_products(thorp_json_get(job, "care_outputs"), items, count, most);
        for (int n = 0; content_job_does(job, "harvest") && n < listed_count(plants); n++) {
            const thorp_json *plant = content_named(rules, "plants", listed_text(plants, n));
            count = add_products(thorp_json_get(plant, "yields"), items, count, most);
        }
    }
    return count;
}

static const thorp_json *menu_at(const thorp_rules *rules, int menu)
{
    return menu < MOST_MENUS ? listed_at(content_setting(rules, "interface", "menus"), menu) : NULL;
}

int content_menu_count(const thorp_rules *rules)
{
    int count = listed_count(content_setting(rules, "interface", "menus"));
    return SDL_min(count, MOST_MENUS) + 1;
}

const char *content_menu_name(const thorp_rules *rules, int menu)
{
    const char *name = member_text(menu_at(rules, menu), "name");
    return name ? name : "other";
}

static bool menu_suits(const thorp_rules *rules, const thorp_json *menu, const thorp_json *building)
{
    const char *products[MOST_PRODUCTS];
    for (int i = content_products(rules, building, products, MOST_PRODUCTS); i > 0; i--) {
        if (content_goods_include(rules, member_text(menu, "makes"), products[i - 1])) {
            return true;
        }
    }
    const char *key = member_text(menu, "with");
    return key && thorp_json_get(thorp_rules_json(rules, "buildings",
                                                  thorp_rules_find(rules, "buildings",
                                                                   member_text(building, "name"))),
                                 key);
}

int content_menu_of_building(const thorp_rules *rules, int32_t type)
{
    const thorp_json *building = thorp_rules_resolved(rules, "buildings", type);
    int other = content_menu_count(rules) - 1;
    int suited = other;
    for (int menu = other - 1; menu >= 0; menu--) {
        if (listed_has(thorp_json_get(menu_at(rules, menu), "buildings"),
                       thorp_rules_name(rules, "buildings", type))) {
            return menu;
        }
        suited = menu_suits(rules, menu_at(rules, menu), building) ? menu : suited;
    }
    return suited;
}

int content_menu_with(const thorp_rules *rules, const char *flag)
{
    int menu = 0;
    while (menu_at(rules, menu) && !member_is_true(menu_at(rules, menu), flag)) {
        menu++;
    }
    return menu;
}
