// Hands this machine's town to the room, and loads the one that the room hands over.
#include "session/player.h"
#include "thorp/files.h"

static void enter(player *p)
{
    p->town = TOWN_IN_STEP;
    p->entered = true;
    p->held_epoch = p->epoch;
    p->setback = 0;
    p->reported_tick = player_tick(p);
    p->session->credit = 0;
    recorder_begin(p->session);
    player_flush(p);
}

static void announce_town(player *p, int64_t check, int64_t tick)
{
    p->uploaded = 0;
    size_t start = wire_begin(&p->outbox, PLAYER_TOWN);
    wire_put_number(&p->outbox, check);
    wire_put_number(&p->outbox, tick);
    wire_put_word(&p->outbox, p->upload.size);
    wire_end(&p->outbox, start);
}

void player_drop_upload(player *p)
{
    thorp_bytes_free(&p->upload);
    if (p->saving) {
        thorp_saving_destroy(p->saving);
        p->saving = NULL;
    }
}

// If the save has failed, the room asks again, or asks another.
void player_tend_saving(player *p)
{
    if (!p->saving || !thorp_saving_is_done(p->saving)) {
        return;
    }
    bool is_wanted = p->saving_check == p->newest_check && p->town == TOWN_IN_STEP;
    if (is_wanted && thorp_saving_end(p->saving, &p->upload, NULL) == THORP_OK) {
        announce_town(p, p->saving_check, p->saving_tick);
    }
    thorp_saving_destroy(p->saving);
    p->saving = NULL;
}

thorp_result player_send_town(player *p, int64_t check, thorp_error *error)
{
    player_drop_upload(p);
    if (check != 0 && p->session->def.never_stalls) {
        p->saving_check = check;
        p->saving_tick = player_tick(p);
        thorp_result begun = thorp_saving_begin(NULL, p->session->def.world, 0, &p->saving, error);
        player_tend_saving(p);
        return begun;
    }
    thorp_result result = thorp_world_save(p->session->def.world, &p->upload, error);
    result = result == THORP_OK ? thorp_save_compress(&p->upload, error) : result;
    if (result != THORP_OK) {
        return result;
    }
    announce_town(p, check, player_tick(p));
    if (check == 0) {
        p->position = 0;
        if (!p->end_tick && p->def.ticks) {
            p->end_tick = player_tick(p) + p->def.ticks;
        }
        p->horizon = player_tick(p);
        enter(p);
    }
    return THORP_OK;
}

void player_destroy_rules(const player *p, thorp_rules *rules)
{
    const thorp_rules_maker *maker = &p->def.rules_maker;
    if (rules && maker->destroy) {
        maker->destroy(maker->context, rules);
    } else {
        thorp_rules_destroy(rules);
    }
}

static thorp_result make_rules(const player *p, const thorp_bytes *save, thorp_rules **out,
                               thorp_error *error)
{
    const thorp_rules_maker *maker = &p->def.rules_maker;
    if (maker->make) {
        thorp_rules *made = NULL;
        thorp_error_set(error, THORP_ERROR_CONTENT, "Its content cannot be used.");
        thorp_result result = maker->make(maker->context, save->data, save->size, &made, error);
        *out = result == THORP_OK ? made : NULL;
        return result;
    }
    thorp_result result = thorp_rules_create(&p->session->def.allocator, out, error);
    result =
        result == THORP_OK ? thorp_rules_add_save(*out, save->data, save->size, error) : result;
    return result == THORP_OK ? thorp_rules_finish(*out, error) : result;
}

static bool suits_room(const player *p, const thorp_rules *rules)
{
    return rules && thorp_rules_fingerprint(rules) == p->content;
}

// `made` receives any rules that had to be made for it, even on failure.
static thorp_result load(const player *p, const thorp_bytes *save, thorp_rules **made,
                         thorp_world **out, thorp_error *error)
{
    thorp_world_def def = p->world_def;
    def.rules = suits_room(p, def.rules) ? def.rules : p->taken_rules;
    if (!suits_room(p, def.rules) && p->def.take_content) {
        thorp_result result = make_rules(p, save, made, error);
        if (result != THORP_OK) {
            return result;
        }
        // Whatever their fingerprint: the Thorp that kept the room may have reckoned it otherwise.
        def.rules = *made;
    } else if (!suits_room(p, def.rules)) {
        return thorp_error_set(error, THORP_ERROR_CONTENT, "Its content is not the room's.");
    }
    thorp_result result = thorp_world_load(&def, save->data, save->size, out, error);
    if (result == THORP_OK && thorp_world_tick(*out) != p->download_tick) {
        thorp_world_destroy(*out);
        return thorp_error_set(error, THORP_ERROR_DAMAGED, "It is of the wrong tick.");
    }
    return result;
}

// A bundle is a help, so one that cannot be made stops nothing.
static void offer_bundle(const player *p, const thorp_bytes *agreed)
{
    const thorp_session_def *def = &p->session->def;
    thorp_bytes mine;
    if (p->download_compares && p->def.desync &&
        thorp_world_save(def->world, &mine, NULL) == THORP_OK) {
        p->def.desync(def->context, p->download_tick, &mine, agreed);
        thorp_bytes_free(&mine);
    }
}

thorp_result player_load_town(player *p, thorp_error *error)
{
    thorp_bytes save;
    if (!buffer_hand_over(&p->download, &save)) {
        return error_memory(error);
    }
    thorp_rules *made = NULL;
    thorp_world *world = NULL;
    thorp_result result = thorp_save_decompress(&save, error);
    result = result == THORP_OK ? load(p, &save, &made, &world, error) : result;
    if (result == THORP_OK) {
        offer_bundle(p, &save);
    }
    thorp_bytes_free(&save);
    if (result != THORP_OK) {
        player_destroy_rules(p, made);
        return thorp_error_set(error, result, "The room's town cannot be loaded. %s",
                               error->message);
    }
    p->entered = true;
    session_replace_world(p->session, world);
    if (made) {
        player_destroy_rules(p, p->taken_rules);
        p->taken_rules = made;
    }
    wire_send(&p->outbox, PLAYER_READY, player_tick(p));
    enter(p);
    return THORP_OK;
}
