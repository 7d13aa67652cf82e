#include "door.h"

#include "bytes.h"
#include "rooms.h"

#include <sodium.h>

#define COOKIE_PERIOD_NS (10000 * LTI_MS) /* a cookie is good for this one and the next */

_Static_assert(LTI_DOOR_KEY_BYTES == crypto_shorthash_KEYBYTES, "the key is a short hash's");
_Static_assert(sizeof(lti_answer) < sizeof(lti_knock), "a forged knock gains nothing");

/* `purpose` keeps a knock's proof from serving as a ticket. */
static void sign(const uint8_t *key, char purpose, const uint8_t value[8], uint8_t signature[8])
{
    uint8_t text[9] = { (uint8_t)purpose };
    memcpy(text + 1, value, 8);
    crypto_shorthash(signature, text, sizeof text, key);
}

static void make_cookie(const lti_door *door, lti_address from, int64_t now_ns, uint8_t cookie[8])
{
    uint8_t text[10];
    lti_store_address(text, from);
    lti_store_u32(text + 6, (uint32_t)(now_ns / COOKIE_PERIOD_NS));
    crypto_shorthash(cookie, text, sizeof text, door->secret);
}

lti_door lti_door_make(const uint8_t *key)
{
    lti_door door = { .is_relay = !key };
    if (key)
        memcpy(door.key, key, sizeof door.key);
    randombytes_buf(door.secret, sizeof door.secret);
    return door;
}

lti_knock lti_door_knock(const lti_door *door)
{
    lti_knock knock = { .version = LTI_NET_VERSION };
    memcpy(knock.mark, LTI_KNOCK_MARK, sizeof knock.mark);
    randombytes_buf(knock.nonce, sizeof knock.nonce);
    sign(door->key, 'k', knock.nonce, knock.proof);
    return knock;
}

uint32_t lti_door_ticket(const lti_door *door, const lti_answer *answer)
{
    static const uint8_t no_key[LTI_DOOR_KEY_BYTES] = { 0 };
    uint8_t ticket[8];
    sign(answer->is_relay ? no_key : door->key, 't', answer->cookie, ticket);
    return lti_load_u32(ticket);
}

lti_answer lti_door_answer(const lti_door *door, const lti_knock *knock, lti_address from,
                           int64_t now_ns)
{
    lti_answer answer = { .version = LTI_NET_VERSION, .is_relay = door->is_relay };
    memcpy(answer.mark, LTI_ANSWER_MARK, sizeof answer.mark);
    memcpy(answer.nonce, knock->nonce, sizeof answer.nonce);
    uint8_t proof[8];
    sign(door->key, 'k', knock->nonce, proof);
    answer.wrong_code = !door->is_relay && sodium_memcmp(proof, knock->proof, sizeof proof) != 0;
    if (!answer.wrong_code)
        make_cookie(door, from, now_ns, answer.cookie);
    return answer;
}

bool lti_door_admits(const lti_door *door, uint32_t ticket, lti_address from, int64_t now_ns)
{
    for (int age = 0; age < 2; age++) {
        lti_answer answer = { .is_relay = door->is_relay };
        make_cookie(door, from, now_ns - age * COOKIE_PERIOD_NS, answer.cookie);
        if (lti_door_ticket(door, &answer) == ticket)
            return true;
    }
    return false;
}
