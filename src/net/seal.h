/* All that is secret, by libsodium's own constructions.
 *
 * Each side makes a key pair for one connection and sends the public half, authenticated under the
 * invite's code. crypto_kx gives a key for each direction, which is then hashed under the code.
 * Messages are sealed with ChaCha20-Poly1305, with their number as the nonce. */
#ifndef LATIDO_NET_SEAL_H
#define LATIDO_NET_SEAL_H

#include "invite.h"
#include "wire/links.h"
#include "wire/rooms.h"

/* A packet's first byte. */
typedef enum lti_packet_kind {
    LTI_HELLO = 1, /* the guest's public key, and a code of authentication */
    LTI_WELCOME,   /* the host's, and one that covers both */
    LTI_LOOSE,     /* from here on sealed: an unreliable message */
    LTI_PIECE,     /* of the stream of reliable messages */
    LTI_STATUS
} lti_packet_kind;

enum {
    LTI_KEY_BYTES = 32,
    LTI_GREETING_BYTES = 1 + LTI_KEY_BYTES + 32,
    LTI_SEAL_BYTES = 1 + 4 + 16, /* kind, number, tag */
    LTI_REPLAY_WINDOW = 2048
};

/* What follows from a code. None tells anything of another. */
typedef struct lti_secrets {
    uint8_t door[LTI_DOOR_KEY_BYTES];
    uint8_t room[LTI_ROOM_ID_BYTES]; /* the only one that a relay learns */
    uint8_t greeting[LTI_KEY_BYTES];
    uint8_t sealing[LTI_KEY_BYTES];
} lti_secrets;

/* One side of one connection. */
typedef struct lti_seal {
    uint8_t hello[LTI_GREETING_BYTES], welcome[LTI_GREETING_BYTES];
    uint8_t private_key[LTI_KEY_BYTES]; /* a guest's, until it is welcomed */
    uint8_t send_key[LTI_KEY_BYTES], receive_key[LTI_KEY_BYTES];
    bool has_keys;
    uint32_t sent, newest;
    uint8_t seen[LTI_REPLAY_WINDOW / 8];
} lti_seal;

lti_secrets lti_secrets_from(const uint8_t code[LTI_CODE_BYTES]);

/* A guest starts with this, and sends seal->hello. */
void lti_seal_hello(lti_seal *seal, const lti_secrets *secrets);

/* A host starts with this, if the hello is genuine, and sends seal->welcome. */
bool lti_seal_welcome(lti_seal *seal, const lti_secrets *secrets,
                      const uint8_t hello[LTI_GREETING_BYTES]);

/* Whether this is a genuine answer to the guest's hello. The first such gives it its keys. */
bool lti_seal_welcomed(lti_seal *seal, const lti_secrets *secrets,
                       const uint8_t welcome[LTI_GREETING_BYTES]);

/* Writes size + LTI_SEAL_BYTES. False once the numbers have run out, after years of play. */
bool lti_seal_close(lti_seal *seal, lti_packet_kind kind, const uint8_t *plain, size_t size,
                    uint8_t *packet);

/* Writes size - LTI_SEAL_BYTES. False for a forgery or a repeat. */
bool lti_seal_open(lti_seal *seal, const uint8_t *packet, size_t size, uint8_t *plain);

#endif
