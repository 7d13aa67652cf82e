#include "rooms.h"

#include "net/wire/allowance.h"
#include "net/wire/bytes.h"
#include "net/wire/links.h"

#include <sodium.h>

#define SWEEP_NS (250 * LTI_MS)

enum {
    REQUESTS_PER_SECOND = 10, /* to open or to join */
    REQUEST_BURST = 40
};

typedef struct room room;

typedef struct member {
    bool is_here, is_behind;
    char name[RELAY_NAME_BYTES];
    lti_address address; /* zero if it is hidden */
    room *room;
    int seat;         /* a guest's number in its room */
    int last_refusal; /* that was logged, plus 1 */
    int64_t roomless_ns;
    lti_allowance bytes, requests;
} member;

struct room {
    member *host; /* NULL if the room is free */
    member *guests[LTI_ROOM_GUESTS];
    uint8_t id[LTI_ROOM_ID_BYTES], secret[LTI_ROOM_SECRET_BYTES];
    long long serial; /* its name in the log: the id would let a reader in */
};

struct relay_rooms {
    relay_rooms_desc desc;
    member *members;
    room *rooms;
    long long serial;
    int64_t now_ns, swept_ns;
};

relay_rooms *relay_rooms_create(const relay_rooms_desc *desc)
{
    relay_rooms *all = lt_alloc(1, sizeof *all);
    if (!all)
        return NULL;
    all->desc = *desc;
    all->members = lt_alloc((size_t)desc->numbers, sizeof *all->members);
    all->rooms = lt_alloc((size_t)desc->limits.rooms, sizeof *all->rooms);
    if (all->members && all->rooms)
        return all;
    relay_rooms_destroy(all);
    return NULL;
}

void relay_rooms_destroy(relay_rooms *all)
{
    if (!all)
        return;
    lt_free(all->members);
    lt_free(all->rooms);
    lt_free(all);
}

static int number_of(const relay_rooms *all, const member *who)
{
    return (int)(who - all->members);
}

/* One who misses this would be wrong about its room, so it is expelled at the next sweep. */
static void tell(relay_rooms *all, member *who, const uint8_t *data, size_t size)
{
    who->is_behind |= !all->desc.send(all->desc.user, number_of(all, who), data, size, true);
}

static void tell_left(relay_rooms *all, member *who, int seat)
{
    tell(all, who, (const uint8_t[]){ LTI_ROOM_LEFT, (uint8_t)seat }, 2);
}

static void refuse(relay_rooms *all, member *who, lti_room_refusal why)
{
    tell(all, who, (const uint8_t[]){ LTI_ROOM_REFUSED, (uint8_t)why }, 2);
    if (who->last_refusal != (int)why + 1)
        lt_log(LT_LOG_INFO, "refused %s: %s", who->name, lti_room_refusal_text(why));
    who->last_refusal = (int)why + 1;
}

static void unseat(relay_rooms *all, member *guest)
{
    lt_log(LT_LOG_INFO, "room %lld: %s left", guest->room->serial, guest->name);
    guest->room->guests[guest->seat] = NULL;
    guest->room = NULL;
    guest->roomless_ns = all->now_ns;
}

static void close_room(relay_rooms *all, room *its)
{
    for (int seat = 0; seat < LTI_ROOM_GUESTS; seat++)
        if (its->guests[seat]) {
            tell_left(all, its->guests[seat], 0);
            unseat(all, its->guests[seat]);
        }
    lt_log(LT_LOG_INFO, "room %lld: closed", its->serial);
    its->host->room = NULL;
    its->host->roomless_ns = all->now_ns;
    *its = (room){ 0 };
}

void relay_rooms_remove(relay_rooms *all, int number)
{
    member *who = &all->members[number];
    if (who->room && who->room->host == who) {
        close_room(all, who->room);
    } else if (who->room) {
        tell_left(all, who->room->host, who->seat);
        unseat(all, who);
    }
    *who = (member){ 0 };
}

void relay_rooms_expel(relay_rooms *all, int number, lti_room_refusal why)
{
    if (!all->members[number].is_here)
        return;
    refuse(all, &all->members[number], why);
    relay_rooms_remove(all, number);
    all->desc.close(all->desc.user, number);
}

void relay_rooms_add(relay_rooms *all, int number, const char *name, lti_address address)
{
    member *who = &all->members[number];
    *who = (member){ .is_here = true, .address = address, .roomless_ns = all->now_ns };
    snprintf(who->name, sizeof who->name, "%s", name);
    int count = 0, neighbours = 0;
    for (const member *each = all->members; each < all->members + all->desc.numbers; each++) {
        count += each->is_here;
        neighbours += each->is_here && strcmp(each->name, who->name) == 0;
    }
    if (count > all->desc.limits.members)
        relay_rooms_expel(all, number, LTI_ROOM_NO_MORE_MEMBERS);
    else if (neighbours > all->desc.limits.per_address)
        relay_rooms_expel(all, number, LTI_ROOM_CROWDED_ADDRESS);
}

void relay_rooms_advance(relay_rooms *all, int64_t now_ns)
{
    all->now_ns = now_ns;
    if (now_ns - all->swept_ns < SWEEP_NS)
        return;
    all->swept_ns = now_ns;
    for (int number = 0; number < all->desc.numbers; number++) {
        const member *who = &all->members[number];
        if (who->is_behind)
            relay_rooms_expel(all, number, LTI_ROOM_TOO_SLOW);
        else if (!who->room && now_ns - who->roomless_ns > 1000 * LTI_MS * RELAY_LOBBY_SECONDS)
            relay_rooms_expel(all, number, LTI_ROOM_IDLE);
    }
}

/* With no id, a free one. */
static room *find_room(relay_rooms *all, const uint8_t *id)
{
    for (room *each = all->rooms; each < all->rooms + all->desc.limits.rooms; each++)
        if (id ? each->host && crypto_verify_16(each->id, id) == 0 : !each->host)
            return each;
    return NULL;
}

static void open_room(relay_rooms *all, member *who, const uint8_t *id, const uint8_t *secret)
{
    room *its = find_room(all, id);
    if (its && crypto_verify_16(its->secret, secret) != 0) {
        refuse(all, who, LTI_ROOM_TAKEN);
        return;
    }
    if (its) /* its host has called again, from another port */
        close_room(all, its);
    its = find_room(all, NULL);
    if (!its) {
        refuse(all, who, LTI_ROOM_NO_MORE_ROOMS);
        return;
    }
    *its = (room){ .host = who, .serial = ++all->serial };
    memcpy(its->id, id, sizeof its->id);
    memcpy(its->secret, secret, sizeof its->secret);
    who->room = its;
    tell(all, who, (const uint8_t[]){ LTI_ROOM_OPENED }, 1);
    lt_log(LT_LOG_INFO, "room %lld: opened by %s", its->serial, who->name);
}

static void introduce(relay_rooms *all, member *to, const member *other, int seat)
{
    uint8_t message[LTI_ROOM_ARRIVED_BYTES] = { LTI_ROOM_ARRIVED, (uint8_t)seat };
    if (to->address.port)
        lti_store_address(message + 2, other->address);
    lti_store_u32(message + LTI_ROOM_RATE_AT, (uint32_t)all->desc.limits.bytes_per_second);
    tell(all, to, message, sizeof message);
}

static void join_room(relay_rooms *all, member *who, const uint8_t *id)
{
    room *its = find_room(all, id);
    int seat = 0;
    while (its && seat < LTI_ROOM_GUESTS && its->guests[seat])
        seat++;
    if (!its || seat == LTI_ROOM_GUESTS) {
        refuse(all, who, its ? LTI_ROOM_FULL : LTI_ROOM_UNKNOWN);
        return;
    }
    its->guests[seat] = who;
    who->room = its;
    who->seat = seat;
    introduce(all, its->host, who, seat);
    introduce(all, who, its->host, 0);
    lt_log(LT_LOG_INFO, "room %lld: %s joined", its->serial, who->name);
}

/* What has nowhere to go is dropped: its sender may not have heard yet that the other has left. */
static void forward(relay_rooms *all, const member *from, const uint8_t *data, size_t size)
{
    const room *its = from->room;
    int seat = data[0] & LTI_ROOM_NUMBER, reliable = data[0] & LTI_ROOM_RELIABLE;
    if (!its || seat >= LTI_ROOM_GUESTS)
        return;
    const member *to = from == its->host ? its->guests[seat] : its->host;
    if (!to)
        return;
    uint8_t message[LTI_MAX_LINK_MESSAGE];
    memcpy(message, data, size);
    message[0] = (uint8_t)(reliable | (from == its->host ? 0 : from->seat));
    all->desc.send(all->desc.user, number_of(all, to), message, size, reliable);
}

static void kick(relay_rooms *all, const member *who, int seat)
{
    member *guest = who->room && who->room->host == who ? who->room->guests[seat] : NULL;
    if (guest) {
        tell_left(all, guest, 0);
        unseat(all, guest);
    }
}

static void hear_request(relay_rooms *all, member *who, const uint8_t *data)
{
    if (!lti_allowance_take(&who->requests, all->now_ns, 1, REQUESTS_PER_SECOND, REQUEST_BURST)) {
        relay_rooms_expel(all, number_of(all, who), LTI_ROOM_TOO_FAST);
        return;
    }
    if (data[1])
        who->address = (lti_address){ 0 };
    if (data[0] == LTI_ROOM_OPEN)
        open_room(all, who, data + 2, data + LTI_ROOM_JOIN_BYTES);
    else
        join_room(all, who, data + 2);
}

void relay_rooms_hear(relay_rooms *all, int number, const uint8_t *data, size_t size)
{
    member *who = &all->members[number];
    if (!who->is_here)
        return;
    int64_t rate = all->desc.limits.bytes_per_second, cost = (int64_t)size + LTI_ROOM_MESSAGE_COST;
    bool fits = size > 0 && size <= LTI_MAX_LINK_MESSAGE;
    bool is_request = fits && ((data[0] == LTI_ROOM_OPEN && size == LTI_ROOM_OPEN_BYTES) ||
                               (data[0] == LTI_ROOM_JOIN && size == LTI_ROOM_JOIN_BYTES));
    if (!lti_allowance_take(&who->bytes, all->now_ns, cost, rate, rate * LTI_ROOM_BURST_SECONDS))
        relay_rooms_expel(all, number, LTI_ROOM_TOO_FAST);
    else if (fits && data[0] < LTI_ROOM_OPEN)
        forward(all, who, data, size);
    else if (is_request && !who->room)
        hear_request(all, who, data);
    else if (size == 2 && data[0] == LTI_ROOM_KICK && data[1] < LTI_ROOM_GUESTS)
        kick(all, who, data[1]);
    else
        relay_rooms_expel(all, number, LTI_ROOM_BAD_MESSAGE);
}
