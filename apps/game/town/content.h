// What the interface reads from content: menus, what buildings do, and words about things.
#ifndef GAME_TOWN_CONTENT_H
#define GAME_TOWN_CONTENT_H

#include "support/json.h"

#include <thorp/query.h>

// A definition by name, or NULL.
const thorp_json *content_named(const thorp_rules *rules, const char *section, const char *name);
// A key of a section that is one object.
const thorp_json *content_setting(const thorp_rules *rules, const char *section, const char *key);
// The translation of "prefix.name", or NULL.
const char *content_phrase(const thorp_rules *rules, const char *prefix, const char *name);
// The same, or else the name tidied: "FindMeal" and "find_meal" as "Find meal".
const char *content_title(const thorp_rules *rules, const char *prefix, const char *name);
// A sentence or two about a definition, or NULL.
const char *content_about(const thorp_rules *rules, const char *section, const char *name);
// What an achievement asks for.
const char *content_feat(const thorp_rules *rules, const char *name);

// A tag stands for all items that have it.
bool content_is_tag(const thorp_rules *rules, int32_t goods);
bool content_goods_include(const thorp_rules *rules, const char *goods, const char *item);
// Whether a definition in "jobs" does that, in any letter case.
bool content_job_does(const thorp_json *job, const char *kind);
// The profession that puts up buildings, and the one that head counts draw on; or 0.
int32_t content_builders(const thorp_rules *rules);
int32_t content_pool(const thorp_rules *rules);

// Whether a type of building only comes with a structure.
bool content_is_furniture(const thorp_rules *rules, int32_t type);

// Below, a `building` is a definition in "buildings".
int32_t content_profession(const thorp_rules *rules, const thorp_json *building);
int32_t content_workers(const thorp_json *building);
// Its standing jobs and then its choices, from 0; NULL past the last.
const thorp_json *content_job(const thorp_rules *rules, const thorp_json *building, int index);
// How far its work or its good reaches, in cells; or 0.
int32_t content_radius(const thorp_rules *rules, const thorp_json *building);
// Whether its workers harvest or plant round it.
bool content_tends_plants(const thorp_rules *rules, const thorp_json *building);
// Writes the names of the items that it makes, and returns how many.
int content_products(const thorp_rules *rules, const thorp_json *building, const char **items,
                     int most);

// Menus are numbered from 0. The last is "other", for whatever the content's menus leave out.
int content_menu_count(const thorp_rules *rules);
const char *content_menu_name(const thorp_rules *rules, int menu);
int content_menu_of_building(const thorp_rules *rules, int32_t type);
// The first that has a flag such as "paving" or "digging".
int content_menu_with(const thorp_rules *rules, const char *flag);

#endif
