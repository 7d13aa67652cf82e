#include "seal.h"

#include "wire/bytes.h"

#include <sodium.h>

enum {
    HEAD_BYTES = LTI_SEAL_BYTES - crypto_aead_chacha20poly1305_ietf_ABYTES,
    SIGNED_BYTES = 1 + LTI_KEY_BYTES /* of a greeting */
};

_Static_assert(LTI_GREETING_BYTES == 1 + crypto_kx_PUBLICKEYBYTES + crypto_auth_BYTES, "as sent");

lti_secrets lti_secrets_from(const uint8_t code[LTI_CODE_BYTES])
{
    static const char context[crypto_kdf_CONTEXTBYTES] = "latido1";
    uint8_t master[crypto_kdf_KEYBYTES];
    crypto_generichash(master, sizeof master, code, LTI_CODE_BYTES, NULL, 0);
    lti_secrets secrets;
    crypto_kdf_derive_from_key(secrets.door, sizeof secrets.door, 1, context, master);
    crypto_kdf_derive_from_key(secrets.room, sizeof secrets.room, 2, context, master);
    crypto_kdf_derive_from_key(secrets.greeting, sizeof secrets.greeting, 3, context, master);
    crypto_kdf_derive_from_key(secrets.sealing, sizeof secrets.sealing, 4, context, master);
    sodium_memzero(master, sizeof master);
    return secrets;
}

static void join_greetings(const uint8_t *hello, const uint8_t *welcome,
                           uint8_t both[2 * SIGNED_BYTES])
{
    memcpy(both, welcome, SIGNED_BYTES);
    memcpy(both + SIGNED_BYTES, hello, SIGNED_BYTES);
}

static bool agree(lti_seal *seal, const lti_secrets *secrets, bool is_host)
{
    uint8_t in[LTI_KEY_BYTES], out[LTI_KEY_BYTES];
    const uint8_t *guest = seal->hello + 1, *host = seal->welcome + 1;
    int failed = is_host ? crypto_kx_server_session_keys(in, out, host, seal->private_key, guest)
                         : crypto_kx_client_session_keys(in, out, guest, seal->private_key, host);
    if (failed)
        return false;
    const uint8_t *key = secrets->sealing;
    crypto_generichash(seal->receive_key, LTI_KEY_BYTES, in, sizeof in, key, LTI_KEY_BYTES);
    crypto_generichash(seal->send_key, LTI_KEY_BYTES, out, sizeof out, key, LTI_KEY_BYTES);
    sodium_memzero(in, sizeof in);
    sodium_memzero(out, sizeof out);
    sodium_memzero(seal->private_key, sizeof seal->private_key);
    seal->has_keys = true;
    return true;
}

void lti_seal_hello(lti_seal *seal, const lti_secrets *secrets)
{
    *seal = (lti_seal){ .hello = { LTI_HELLO } };
    crypto_kx_keypair(seal->hello + 1, seal->private_key);
    crypto_auth(seal->hello + SIGNED_BYTES, seal->hello, SIGNED_BYTES, secrets->greeting);
}

bool lti_seal_welcome(lti_seal *seal, const lti_secrets *secrets,
                      const uint8_t hello[LTI_GREETING_BYTES])
{
    if (crypto_auth_verify(hello + SIGNED_BYTES, hello, SIGNED_BYTES, secrets->greeting) != 0)
        return false;
    *seal = (lti_seal){ .welcome = { LTI_WELCOME } };
    memcpy(seal->hello, hello, LTI_GREETING_BYTES);
    crypto_kx_keypair(seal->welcome + 1, seal->private_key);
    uint8_t both[2 * SIGNED_BYTES];
    join_greetings(hello, seal->welcome, both);
    crypto_auth(seal->welcome + SIGNED_BYTES, both, sizeof both, secrets->greeting);
    return agree(seal, secrets, true);
}

bool lti_seal_welcomed(lti_seal *seal, const lti_secrets *secrets,
                       const uint8_t welcome[LTI_GREETING_BYTES])
{
    uint8_t both[2 * SIGNED_BYTES];
    join_greetings(seal->hello, welcome, both);
    if (crypto_auth_verify(welcome + SIGNED_BYTES, both, sizeof both, secrets->greeting) != 0)
        return false;
    if (seal->has_keys)
        return true;
    memcpy(seal->welcome, welcome, LTI_GREETING_BYTES);
    return agree(seal, secrets, false);
}

bool lti_seal_close(lti_seal *seal, lti_packet_kind kind, const uint8_t *plain, size_t size,
                    uint8_t *packet)
{
    if (!seal->has_keys || seal->sent == UINT32_MAX)
        return false;
    uint8_t nonce[crypto_aead_chacha20poly1305_ietf_NPUBBYTES] = { 0 };
    lti_store_u32(nonce, ++seal->sent);
    packet[0] = (uint8_t)kind;
    memcpy(packet + 1, nonce, 4);
    crypto_aead_chacha20poly1305_ietf_encrypt(packet + HEAD_BYTES, NULL, plain, size, packet,
                                              HEAD_BYTES, NULL, nonce, seal->send_key);
    return true;
}

/* Whether the number is new, which it then is no longer. */
static bool note_number(lti_seal *seal, uint32_t number)
{
    if (number > seal->newest && number - seal->newest >= LTI_REPLAY_WINDOW) {
        memset(seal->seen, 0, sizeof seal->seen);
        seal->newest = number;
    }
    while (seal->newest < number) {
        uint32_t bit = ++seal->newest % LTI_REPLAY_WINDOW;
        seal->seen[bit / 8] &= (uint8_t) ~(1u << bit % 8);
    }
    uint32_t bit = number % LTI_REPLAY_WINDOW;
    if (seal->newest - number >= LTI_REPLAY_WINDOW || seal->seen[bit / 8] & 1u << bit % 8)
        return false;
    seal->seen[bit / 8] |= (uint8_t)(1u << bit % 8);
    return true;
}

bool lti_seal_open(lti_seal *seal, const uint8_t *packet, size_t size, uint8_t *plain)
{
    if (!seal->has_keys || size < LTI_SEAL_BYTES)
        return false;
    uint8_t nonce[crypto_aead_chacha20poly1305_ietf_NPUBBYTES] = { 0 };
    memcpy(nonce, packet + 1, 4);
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, packet + HEAD_BYTES,
                                                     size - HEAD_BYTES, packet, HEAD_BYTES, nonce,
                                                     seal->receive_key) == 0 &&
           note_number(seal, lti_load_u32(nonce));
}
