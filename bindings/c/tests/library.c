// Every function of the installed library: known answers, round trips, and each kind of misuse.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>
#include <widelane.h>

static void check(int holds, int line) {
    if (!holds) {
        fprintf(stderr, "library.c:%d: failed\n", line);
        exit(1);
    }
}

#define CHECK(condition) check(condition, __LINE__)
#define GIVES(status, call) CHECK((call) == WIDELANE_##status)
#define SAME(a, b, len) CHECK(memcmp(a, b, len) == 0)
// The build for CI marks new secrets as undefined, for its constant-time check.
#define REVEAL(secret, len) (void)VALGRIND_MAKE_MEM_DEFINED(secret, len)

static const uint8_t ZEROS[128] = {0};
static const uint8_t TEXT[] = "attack at dawn, and bring more than one block";
enum { LEN = sizeof TEXT, SEALED = LEN + WIDELANE_AEAD_TAG_LEN };

static int starts_with(const uint8_t *bytes, const char *hex) {
    for (unsigned byte; sscanf(hex, "%2x", &byte) == 1; hex += 2)
        if (*bytes++ != byte) return 0;
    return 1;
}

static void test_aead_forms(int algorithm, size_t nonce_len, size_t aad_len) {
    // On the heap and of the exact size, so that valgrind sees any overrun.
    uint8_t *sealed = malloc(SEALED), *opened = malloc(LEN), *both = malloc(SEALED);
    const uint8_t *nonce = TEXT + 1, *aad = TEXT + 2;
    widelane_aead *key;
    size_t len;
    GIVES(OK, widelane_aead_new(&key, algorithm, TEXT, 32));
#define SEAL(out, capacity, data) \
    widelane_aead_encrypt(key, out, capacity, &len, nonce, nonce_len, data, LEN, aad, aad_len)
#define OPEN(out, capacity, data) \
    widelane_aead_decrypt(key, out, capacity, &len, nonce, nonce_len, data, SEALED, aad, aad_len)
    GIVES(SHORT_BUFFER, SEAL(sealed, SEALED - 1, TEXT));
    CHECK(len == SEALED);
    GIVES(NULL_POINTER, SEAL(NULL, SEALED, TEXT));
    GIVES(NULL_POINTER, SEAL(sealed, SEALED, NULL));
    GIVES(OVERLAP, SEAL(sealed, SEALED, sealed + 1));
    CHECK(len == 0);
    GIVES(OK, SEAL(sealed, SEALED, TEXT));
    GIVES(SHORT_BUFFER, OPEN(opened, LEN - 1, sealed));
    GIVES(OK, OPEN(opened, LEN, sealed));
    CHECK(len == LEN);
    SAME(opened, TEXT, LEN);

    memcpy(both, TEXT, LEN);
    GIVES(OK, SEAL(both, SEALED, both));
    SAME(both, sealed, SEALED);
    both[20] ^= 1;
    GIVES(INVALID_TAG, OPEN(opened, LEN, both));
    SAME(opened, ZEROS, LEN);
    GIVES(INVALID_TAG, OPEN(both, LEN, both));
    both[20] ^= 1;
    GIVES(OK, OPEN(both, LEN, both));
    SAME(both, TEXT, LEN);

    uint8_t buffers[3][SEALED] = {{0}};
    size_t text_at = algorithm == WIDELANE_AEAD_SECRETBOX ? WIDELANE_AEAD_TAG_LEN : 0;
    widelane_packet packets[3];
    int statuses[3];
    for (int i = 0; i < 3; i++) {
        memcpy(buffers[i] + text_at, TEXT, LEN);
        packets[i] = (widelane_packet){nonce, nonce_len, aad, aad_len, buffers[i], SEALED};
    }
    GIVES(OK, widelane_aead_encrypt_batch(key, statuses, packets, 3));
    SAME(buffers[2], sealed, SEALED);
    buffers[1][0] ^= 1;
    GIVES(INVALID_TAG, widelane_aead_decrypt_batch(key, statuses, packets, 3));
    CHECK(statuses[0] == WIDELANE_OK && statuses[1] != WIDELANE_OK && statuses[2] == WIDELANE_OK);
    SAME(buffers[2] + text_at, TEXT, LEN);
    packets[0].buffer_len++;
    GIVES(OVERLAP, widelane_aead_encrypt_batch(key, statuses, packets, 3));
    packets[0].buffer_len = 15;
    GIVES(SHORT_BUFFER, widelane_aead_encrypt_batch(key, statuses, packets, 1));
    packets[0].nonce = buffers[2];
    GIVES(OVERLAP, widelane_aead_encrypt_batch(key, statuses, packets, 3));
    GIVES(NULL_POINTER, widelane_aead_encrypt_batch(key, NULL, packets, 3));
    GIVES(OK, widelane_aead_decrypt_batch(key, NULL, NULL, 0));

    GIVES(INVALID_LENGTH,
          widelane_aead_encrypt(key, sealed, SEALED, NULL, NULL, 0, NULL, 0, NULL, 0));
    GIVES(INVALID_TAG,
          widelane_aead_decrypt(key, NULL, 0, NULL, nonce, nonce_len, sealed, 15, NULL, 0));
    GIVES(INVALID_LENGTH,
          widelane_aead_encrypt(key, both, 1, NULL, nonce, 12, TEXT, SIZE_MAX, NULL, 0));
    widelane_aead_free(key);
    free(sealed), free(opened), free(both);
}

static void test_aead(void) {
    test_aead_forms(WIDELANE_AEAD_AES_GCM, 12, 5);
    test_aead_forms(WIDELANE_AEAD_CHACHA20POLY1305, 12, 5);
    test_aead_forms(WIDELANE_AEAD_XCHACHA20POLY1305, 24, 5);
    test_aead_forms(WIDELANE_AEAD_SECRETBOX, 24, 0);

    widelane_aead *key;
    uint8_t out[32];
    GIVES(OK, widelane_aead_new(&key, WIDELANE_AEAD_AES_GCM, ZEROS, 16));
    GIVES(OK, widelane_aead_encrypt(key, out, 32, NULL, ZEROS, 12, ZEROS, 16, NULL, 0));
    // Case 2 of the specification of GCM.
    CHECK(starts_with(out, "0388dace60b6a392f328c2b971b2fe78ab6e47d42cec13bdf53a67b21257bddf"));
    widelane_aead_free(key);
    GIVES(INVALID_LENGTH, widelane_aead_new(&key, WIDELANE_AEAD_AES_GCM, ZEROS, 17));
    CHECK(key == NULL);
    GIVES(UNSUPPORTED, widelane_aead_new(&key, 0, ZEROS, 32));
    GIVES(NULL_POINTER, widelane_aead_new(NULL, WIDELANE_AEAD_AES_GCM, ZEROS, 16));
    GIVES(NULL_POINTER, widelane_aead_encrypt(NULL, out, 32, NULL, ZEROS, 12, NULL, 0, NULL, 0));
    widelane_aead_free(NULL);
}

static void test_building_blocks(void) {
    uint8_t block[16] = {0}, out[64], tag[16];
    widelane_aes *aes;
    GIVES(OK, widelane_aes_new(&aes, ZEROS, 16));
    GIVES(OK, widelane_aes_encrypt_blocks(aes, block, 1));
    CHECK(starts_with(block, "66e94bd4ef8a2c3b884cfa59ca342b2e"));
    GIVES(OK, widelane_aes_decrypt_blocks(aes, block, 1));
    SAME(block, ZEROS, 16);
    GIVES(NULL_POINTER, widelane_aes_encrypt_blocks(aes, NULL, 1));
    widelane_aes_free(aes);

    // The keystreams of zero keys and nonces.
    const struct { int algorithm; size_t key_len, nonce_len; const char *start; } streams[] = {
        {WIDELANE_STREAM_AES_CTR, 16, 16, "66e94bd4ef8a2c3b"},
        {WIDELANE_STREAM_CHACHA20, 32, 12, "76b8e0ada0f13d90"},
        {WIDELANE_STREAM_XCHACHA20, 32, 24, "bcd02a18bf3f01d1"},
        {WIDELANE_STREAM_SALSA20, 32, 8, "9a97f65b9b4c721b"},
        {WIDELANE_STREAM_XSALSA20, 32, 24, "ba6e26df4b2ea2cf"},
    };
    for (int i = 0; i < 5; i++) {
        widelane_stream *stream;
        size_t key_len = streams[i].key_len, nonce_len = streams[i].nonce_len;
        GIVES(OK,
              widelane_stream_new(&stream, streams[i].algorithm, ZEROS, key_len, ZEROS, nonce_len));
        GIVES(OK, widelane_stream_xor(stream, out, ZEROS, 64));
        CHECK(starts_with(out, streams[i].start));
        GIVES(OK, widelane_stream_set_position(stream, 10));
        GIVES(OK, widelane_stream_xor(stream, out + 10, out + 10, 54));
        SAME(out + 10, ZEROS, 54);
        GIVES(OVERLAP, widelane_stream_xor(stream, out, out + 1, 2));
        widelane_stream_free(stream);
    }
    GIVES(NULL_POINTER, widelane_stream_set_position(NULL, 0));

    GIVES(OK, widelane_poly1305_tag(tag, TEXT, TEXT, LEN));
    GIVES(OK, widelane_poly1305_verify(TEXT, tag, TEXT, LEN));
    GIVES(INVALID_TAG, widelane_poly1305_verify(TEXT, tag, TEXT, LEN - 1));
}

static void test_cobblestone(size_t len) {
    uint8_t *plaintext = calloc(len + 1, 1), *opened = malloc(len + 1);
    size_t needed, got;
    GIVES(SHORT_BUFFER,
          widelane_cobblestone_encrypt(NULL, 0, &needed, TEXT, 16, plaintext, len, TEXT, 3));
    uint8_t *sealed = malloc(needed);
    GIVES(OK,
          widelane_cobblestone_encrypt(sealed, needed, NULL, TEXT, 16, plaintext, len, TEXT, 3));
    GIVES(OK, widelane_cobblestone_decrypt(opened, len, &got, TEXT, 16, sealed, needed, TEXT, 3));
    CHECK(got == len);
    SAME(opened, plaintext, len);
    GIVES(INVALID_TAG,
          widelane_cobblestone_decrypt(opened, len, &got, TEXT, 16, sealed, needed, NULL, 0));
    GIVES(INVALID_TAG,
          widelane_cobblestone_decrypt(opened, len, &got, TEXT, 16, sealed, needed - 1, TEXT, 3));
    free(plaintext), free(opened), free(sealed);
}

static void test_x25519(void) {
    enum { COUNT = 9 };
    uint8_t secrets[COUNT * 32], publics[COUNT * 32], shared[COUNT * 32], one[32] = {9};
    int statuses[COUNT];
    // The first iteration of RFC 7748, 5.2.
    GIVES(OK, widelane_x25519_exchange(one, one, one));
    CHECK(starts_with(one, "422c8e7a6227d7bca1350b3e2bb7279f7897b87bb6854b783c60e80311ae3079"));

    for (int i = 0; i < COUNT; i++) GIVES(OK, widelane_x25519_generate(secrets + 32 * i));
    REVEAL(secrets, sizeof secrets);
    GIVES(OK, widelane_x25519_public_key_batch(publics, secrets, COUNT));
    GIVES(OK, widelane_x25519_public_key(one, secrets + 32));
    SAME(one, publics + 32, 32);

    widelane_aead *ours, *theirs;
    uint8_t sealed[16];
    GIVES(OK, widelane_aead_new_box(&ours, secrets, publics + 32));
    GIVES(OK, widelane_aead_new_box(&theirs, secrets + 32, publics));
    GIVES(OK, widelane_aead_encrypt(ours, sealed, 16, NULL, TEXT, 24, NULL, 0, NULL, 0));
    GIVES(OK, widelane_aead_decrypt(theirs, NULL, 0, NULL, TEXT, 24, sealed, 16, NULL, 0));
    GIVES(UNSUPPORTED, widelane_aead_decrypt(theirs, NULL, 0, NULL, TEXT, 24, sealed, 16, TEXT, 1));
    widelane_aead_free(ours), widelane_aead_free(theirs);

    memset(publics, 0, 32);
    GIVES(WEAK_KEY, widelane_x25519_exchange_batch(shared, statuses, secrets, publics, COUNT));
    for (int i = 0; i < COUNT; i++) {
        CHECK(widelane_x25519_exchange(one, secrets + 32 * i, publics + 32 * i) == statuses[i]);
        SAME(shared + 32 * i, i == 0 ? ZEROS : one, 32);
    }
    GIVES(OVERLAP, widelane_x25519_public_key_batch(secrets, secrets, 1));
    GIVES(NULL_POINTER, widelane_x25519_exchange(one, NULL, publics));
    GIVES(NULL_POINTER, widelane_x25519_generate(NULL));
}

static void test_ed25519(void) {
    uint8_t seed[32], keys[3 * 32], signatures[3 * 64], one[64];
    const widelane_message messages[3] = {{NULL, 0}, {TEXT, 1}, {TEXT, LEN}};
    widelane_ed25519_key *key;
    int statuses[3];
    GIVES(OK, widelane_ed25519_new(&key, ZEROS));
    GIVES(OK, widelane_ed25519_public_key(key, keys));
    CHECK(starts_with(keys, "3b6a27bcceb6a42d62a3a8d02a6f0d73653215771de243a63ac048a18b59da29"));
    widelane_ed25519_free(key);

    GIVES(OK, widelane_ed25519_generate(seed));
    GIVES(OK, widelane_ed25519_new(&key, seed));
    for (int i = 0; i < 3; i++) GIVES(OK, widelane_ed25519_public_key(key, keys + 32 * i));
    GIVES(OK, widelane_ed25519_sign(key, one, TEXT, LEN));
    GIVES(OK, widelane_ed25519_verify(keys, one, TEXT, LEN));
    GIVES(INVALID_SIGNATURE, widelane_ed25519_verify(keys, one, TEXT, 1));
    GIVES(OK, widelane_ed25519_sign_batch(key, signatures, messages, 3));
    SAME(signatures + 128, one, 64);
    GIVES(OK, widelane_ed25519_verify_batch(statuses, keys, signatures, messages, 3, 0));
    signatures[64] ^= 1;
    GIVES(INVALID_SIGNATURE,
          widelane_ed25519_verify_batch(statuses, keys, signatures, messages, 3, 0));
    CHECK(statuses[0] == WIDELANE_OK && statuses[1] != WIDELANE_OK && statuses[2] == WIDELANE_OK);

    GIVES(OK, widelane_ed25519_sign_with(key, one, ZEROS, 64, TEXT, 3, WIDELANE_ED25519_PREHASHED));
    GIVES(OK,
          widelane_ed25519_verify_with(keys, one, ZEROS, 64, TEXT, 3, WIDELANE_ED25519_PREHASHED));
    GIVES(INVALID_SIGNATURE, widelane_ed25519_verify_with(keys, one, ZEROS, 64, TEXT, 3, 0));
    GIVES(UNSUPPORTED, widelane_ed25519_sign_with(key, one, NULL, 0, NULL, 0, 4));
    const uint8_t identity[64] = {1};
    GIVES(INVALID_SIGNATURE, widelane_ed25519_verify(identity, identity, NULL, 0));
    GIVES(OK,
          widelane_ed25519_verify_with(identity, identity, NULL, 0, NULL, 0, WIDELANE_ED25519_ZIP215));
    GIVES(NULL_POINTER, widelane_ed25519_sign(key, NULL, TEXT, LEN));
    GIVES(NULL_POINTER, widelane_ed25519_sign(NULL, one, TEXT, LEN));
    widelane_ed25519_free(key);
}

static void test_key_files(int type, int other_type) {
    uint8_t file[200], key[32];
    size_t len;
    GIVES(SHORT_BUFFER, widelane_key_file_secret_key_to_pem(file, 50, &len, type, TEXT));
    GIVES(OK, widelane_key_file_secret_key_to_pem(file, len, &len, type, TEXT));
    GIVES(OK, widelane_key_file_parse_secret_key(key, type, file, len));
    SAME(key, TEXT, 32);
    GIVES(UNSUPPORTED, widelane_key_file_parse_secret_key(key, other_type, file, len));
    GIVES(WRONG_KIND_OF_KEY, widelane_key_file_parse_public_key(key, type, file, len));
    GIVES(OK, widelane_key_file_public_key_to_pem(file, sizeof file, &len, type, TEXT + 1));
    GIVES(OK, widelane_key_file_parse_public_key(key, type, file, len));
    SAME(key, TEXT + 1, 32);
    GIVES(INVALID_ENCODING, widelane_key_file_parse_public_key(key, type, TEXT, LEN));
}

static void test_ristretto255(void) {
    uint8_t scalars[64], points[64], k[32], p[32], q[32], two[64] = {2};
    uint8_t *a = scalars, *b = scalars + 32;
    GIVES(OK, widelane_ristretto255_scalar_from_uniform_bytes(k, two));
    GIVES(OK, widelane_ristretto255_mul_base(p, k));
    // Twice the generator, from RFC 9496.
    CHECK(starts_with(p, "6a493210f7499cd17fecb510ae0cea23a110e8d5b901f8acadd3095c73a3b919"));

    GIVES(OK, widelane_ristretto255_scalar_generate(a));
    REVEAL(a, 32);
    GIVES(OK, widelane_ristretto255_scalar_hash(b, TEXT, LEN, TEXT, 6));
    GIVES(OK, widelane_ristretto255_hash(points, TEXT, LEN, TEXT, 6));
    GIVES(OK, widelane_ristretto255_from_uniform_bytes(points + 32, two));
    GIVES(OK, widelane_ristretto255_mul(p, a, points));
    GIVES(OK, widelane_ristretto255_mul(q, b, points + 32));
    GIVES(OK, widelane_ristretto255_add(p, p, q));
    GIVES(OK, widelane_ristretto255_multiscalar_mul(q, scalars, points, 2));
    GIVES(OK, widelane_ristretto255_sub(p, p, q));
    SAME(p, ZEROS, 32);

    // (a / b) b + b - a is b.
    GIVES(OK, widelane_ristretto255_scalar_invert(k, b));
    GIVES(OK, widelane_ristretto255_scalar_mul(k, k, a));
    GIVES(OK, widelane_ristretto255_scalar_mul(k, k, b));
    GIVES(OK, widelane_ristretto255_scalar_add(k, k, b));
    GIVES(OK, widelane_ristretto255_scalar_sub(k, k, a));
    SAME(k, b, 32);
    memset(k, 255, 32);
    GIVES(INVALID_ENCODING, widelane_ristretto255_mul_base(p, k));
    GIVES(INVALID_ENCODING, widelane_ristretto255_add(p, p, k));
}

static void test_precompiles(void) {
    uint8_t in[512] = {0}, out[256], twice[256];
    in[31] = 1, in[63] = in[95] = 2;
    GIVES(OK, widelane_bn254_eth_mul(twice, in, 96));
    CHECK(starts_with(twice, "030644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd3"));
    memcpy(in + 64, in, 64);
    GIVES(OK, widelane_bn254_eth_add(out, in, 128));
    SAME(out, twice, 64);
    GIVES(INVALID_ENCODING, widelane_bn254_eth_add(out, in, 63));
    GIVES(OK, widelane_bn254_eth_pairing(out, NULL, 0));
    CHECK(out[31] == 1);

    GIVES(OK, widelane_bls12_381_eth_map_to_g1(in, ZEROS, 64));
    memcpy(in + 128, in, 128);
    GIVES(OK, widelane_bls12_381_eth_g1_add(twice, in, 256));
    memset(in + 128, 0, 32), in[159] = 2;
    GIVES(OK, widelane_bls12_381_eth_g1_msm(out, in, 160));
    SAME(out, twice, 128);
    GIVES(OK, widelane_bls12_381_eth_map_to_g2(in + 128, ZEROS, 128));
    GIVES(OK, widelane_bls12_381_eth_pairing(out, in, 384));
    CHECK(out[31] == 0);
    GIVES(INVALID_LENGTH, widelane_bls12_381_eth_pairing(out, NULL, 0));
    memmove(in, in + 128, 256), memcpy(in + 256, in, 256);
    GIVES(OK, widelane_bls12_381_eth_g2_add(twice, in, 512));
    memset(in + 256, 0, 32), in[287] = 2;
    GIVES(OK, widelane_bls12_381_eth_g2_msm(out, in, 288));
    SAME(out, twice, 256);

    // RFC 9380, J.9.1 and J.10.1, under the flags of the encoding.
    uint8_t domain[] = "QUUX-V01-CS02-with-BLS12381G1_XMD:SHA-256_SSWU_RO_";
    GIVES(OK, widelane_bls12_381_hash_to_g1(out, NULL, 0, domain, sizeof domain - 1));
    CHECK(starts_with(out + 1, "2926add2207b76ca"));
    domain[28] = '2';
    GIVES(OK, widelane_bls12_381_hash_to_g2(out, NULL, 0, domain, sizeof domain - 1));
    CHECK(starts_with(out + 48, "0141ebfbdca40eb8"));
}

static void test_bls(uint32_t suite, size_t key_len, size_t len) {
    uint8_t secret[32], keys[192], signatures[192], proof[96], sum[96], joint[96];
    const widelane_message messages[2] = {{TEXT, LEN}, {TEXT, LEN}};
    widelane_bls_key *key;
    int statuses[2];
    GIVES(OK, widelane_bls_generate(secret));
    GIVES(INVALID_ENCODING, widelane_bls_new(&key, suite, ZEROS));
    GIVES(UNSUPPORTED, widelane_bls_new(&key, 3, TEXT));
    GIVES(INVALID_LENGTH, widelane_bls_derive(secret, TEXT, 31, NULL, 0));
    for (size_t i = 0; i < 2; i++) {
        GIVES(OK, widelane_bls_derive(secret, TEXT, 32, TEXT, i));
        GIVES(OK, widelane_bls_new(&key, suite, secret));
        GIVES(OK, widelane_bls_public_key(key, keys + i * key_len));
        GIVES(OK, widelane_bls_sign(key, signatures + i * len, TEXT, LEN));
        GIVES(OK, widelane_bls_prove_possession(key, proof));
        widelane_bls_free(key);
    }
    GIVES(OK, widelane_bls_verify_possession(suite, keys + key_len, proof));
    GIVES(INVALID_SIGNATURE, widelane_bls_verify(suite, keys, signatures, TEXT, LEN - 1));
    GIVES(INVALID_LENGTH, widelane_bls_aggregate_signatures(suite, sum, NULL, 0));
    GIVES(OK, widelane_bls_aggregate_signatures(suite, sum, signatures, 2));
    GIVES(OK, widelane_bls_verify_aggregate(suite, keys, sum, messages, 2));
    if (suite == 0) {
        GIVES(OK, widelane_bls_aggregate_keys(suite, joint, keys, 2));
        GIVES(OK, widelane_bls_verify(suite, joint, sum, TEXT, LEN));
    } else {
        GIVES(UNSUPPORTED, widelane_bls_aggregate_keys(suite, joint, keys, 2));
    }
    keys[0] = 0;
    GIVES(INVALID_ENCODING, widelane_bls_verify_batch(suite, statuses, keys, signatures, messages, 2));
    CHECK(statuses[1] == WIDELANE_OK);
}

// All points are generators or the identity, so the proof holds if the input is 0.
static void test_groth16(void) {
#define Q \
    "[[\"0x1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed\"," \
    "\"0x198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2\"]," \
    "[\"0x12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa\"," \
    "\"0x090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b\"]]"
    const uint8_t json[] = "{\"curve\": \"bn128\", \"IC\": [[0, 1, 0], [1, 2]], \"vk_alpha_1\": [1, 2],"
                           "\"vk_beta_2\": " Q ", \"vk_gamma_2\": " Q ", \"vk_delta_2\": " Q "}";
    const uint8_t proof[] = "{\"pi_a\": [1, 2], \"pi_b\": " Q ", \"pi_c\": [0, 1, 0]}";
    const uint8_t zero[] = "[0]", one[] = "[1]";
    const widelane_message inputs[2] = {{one, 3}, {zero, 3}};
    const widelane_message proofs[2] = {{proof, sizeof proof - 1}, {proof, sizeof proof - 1}};
    widelane_groth16_key *key;
    int statuses[2];
    GIVES(INVALID_ENCODING, widelane_groth16_new(&key, json, 100));
    GIVES(OK, widelane_groth16_new(&key, json, sizeof json - 1));
    GIVES(OK, widelane_groth16_verify(key, zero, 3, proof, sizeof proof - 1));
    GIVES(INVALID_PROOF, widelane_groth16_verify_batch(key, statuses, inputs, proofs, 2));
    CHECK(statuses[1] == WIDELANE_OK);
    widelane_groth16_free(key);
}

static void test_mceliece(void) {
    static uint8_t public_bytes[261120], secret_bytes[6492];
    const char name[] = "mceliece348864f";
    uint8_t sent[2][96], shared[32], received[2][32];
    widelane_mceliece_secret_key *made, *key;
    widelane_mceliece_public_key *public_key;
    int statuses[2];
    size_t len;
    GIVES(UNSUPPORTED, widelane_mceliece_generate(&made, name, 8));
    CHECK(made == NULL);
    GIVES(OK, widelane_mceliece_generate(&made, name, 15));
    widelane_mceliece_secret_key_free(made);
    GIVES(OK, widelane_mceliece_from_seed(&made, name, 15, TEXT));
    GIVES(SHORT_BUFFER, widelane_mceliece_secret_key_to_bytes(made, NULL, 0, &len));
    GIVES(OK, widelane_mceliece_secret_key_to_bytes(made, secret_bytes, len, &len));
    GIVES(INVALID_LENGTH, widelane_mceliece_secret_key_from_bytes(&key, name, 15, secret_bytes, len - 1));
    GIVES(OK, widelane_mceliece_secret_key_from_bytes(&key, name, 15, secret_bytes, len));
    GIVES(OK, widelane_mceliece_public_key_of(&public_key, made));
    GIVES(OK, widelane_mceliece_public_key_to_bytes(public_key, public_bytes, 261120, &len));
    widelane_mceliece_public_key_free(public_key);
    GIVES(OK, widelane_mceliece_public_key_from_bytes(&public_key, name, 15, public_bytes, len));

    GIVES(SHORT_BUFFER, widelane_mceliece_encapsulate(public_key, shared, sent[0], 95, &len));
    GIVES(OVERLAP, widelane_mceliece_encapsulate(public_key, sent[0], sent[0], 96, &len));
    GIVES(OK, widelane_mceliece_encapsulate(public_key, shared, sent[0], 96, &len));
    REVEAL(shared, 32);
    GIVES(INVALID_LENGTH, widelane_mceliece_decapsulate(key, received[0], sent[0], 95));
    GIVES(OK, widelane_mceliece_decapsulate(key, received[0], sent[0], len));
    SAME(received[0], shared, 32);
    memcpy(sent[1], sent[0], 96);
    sent[0][0] ^= 1;
#define BATCH(len) widelane_mceliece_decapsulate_batch(key, *received, statuses, *sent, len, 2)
    GIVES(INVALID_LENGTH, BATCH(96));
    GIVES(OK, BATCH(192));
    CHECK(statuses[0] == WIDELANE_OK && memcmp(received[0], shared, 32) != 0);
    SAME(received[1], shared, 32);
    widelane_mceliece_secret_key_free(made), widelane_mceliece_secret_key_free(key);
    widelane_mceliece_public_key_free(public_key);
}

static void test_mldsa(void) {
    static uint8_t bytes[2560], signatures[2][2420], file[4000];
    const char name[] = "ML-DSA-44";
    widelane_mldsa_signing_key *made, *key;
    widelane_mldsa_verifying_key *public_key;
    widelane_mldsa_hasher *hasher;
    uint8_t mu[64];
    size_t len;
    GIVES(UNSUPPORTED, widelane_mldsa_generate(&made, name, 8));
    GIVES(OK, widelane_mldsa_generate(&made, name, 9));
    widelane_mldsa_signing_key_free(made);
    GIVES(OK, widelane_mldsa_from_seed(&made, name, 9, TEXT));
    GIVES(OK, widelane_mldsa_signing_key_to_bytes(made, bytes, sizeof bytes, &len));
    GIVES(OK, widelane_mldsa_signing_key_from_bytes(&key, name, 9, bytes, len));
    GIVES(OK, widelane_mldsa_signing_key_to_pem(key, file, sizeof file, &len));
    widelane_mldsa_signing_key_free(key);
    bytes[128] = 0xff;
    GIVES(INVALID_ENCODING, widelane_mldsa_signing_key_from_bytes(&key, name, 9, bytes, sizeof bytes));
    GIVES(WRONG_KIND_OF_KEY, widelane_mldsa_verifying_key_parse(&public_key, file, len));
    GIVES(OK, widelane_mldsa_signing_key_parse(&key, file, len));
    GIVES(OK, widelane_mldsa_verifying_key_of(&public_key, made));
    GIVES(OK, widelane_mldsa_verifying_key_to_bytes(public_key, bytes, sizeof bytes, &len));
    widelane_mldsa_verifying_key_free(public_key);
    GIVES(OK, widelane_mldsa_verifying_key_from_bytes(&public_key, name, 9, bytes, len));
    GIVES(OK, widelane_mldsa_verifying_key_to_pem(public_key, file, sizeof file, &len));
    widelane_mldsa_verifying_key_free(public_key);
    GIVES(OK, widelane_mldsa_verifying_key_parse(&public_key, file, len));

#define SIGN_TEXT(capacity, context_len, flags) \
    widelane_mldsa_sign(key, signatures[0], capacity, &len, TEXT, LEN, bytes, context_len, flags)
    GIVES(SHORT_BUFFER, SIGN_TEXT(2419, 3, 0));
    GIVES(INVALID_LENGTH, SIGN_TEXT(2420, 256, 0));
    GIVES(UNSUPPORTED, SIGN_TEXT(2420, 3, 2));
    GIVES(OK, SIGN_TEXT(2420, 3, WIDELANE_MLDSA_DETERMINISTIC));
    GIVES(OK, widelane_mldsa_verify(public_key, signatures[0], len, TEXT, LEN, bytes, 3));
    GIVES(INVALID_SIGNATURE, widelane_mldsa_verify(public_key, *signatures, len, TEXT, LEN, 0, 0));

    GIVES(OK, widelane_mldsa_hasher_new(&hasher, public_key, bytes, 3));
    GIVES(OK, widelane_mldsa_hasher_update(hasher, TEXT, 5));
    GIVES(OK, widelane_mldsa_hasher_update(hasher, TEXT + 5, LEN - 5));
    GIVES(OK, widelane_mldsa_hasher_mu(hasher, mu));
    GIVES(OK, widelane_mldsa_sign_mu(made, signatures[1], 2420, &len, mu, 1));
    SAME(signatures[0], signatures[1], 2420);
    GIVES(OK, widelane_mldsa_verify_mu(public_key, signatures[0], len, mu));
    GIVES(UNSUPPORTED, widelane_mldsa_pre_hash_mu(public_key, mu, "MD5", 3, TEXT, 16, NULL, 0));
    GIVES(OK, widelane_mldsa_pre_hash_mu(public_key, mu, "SHA2-256", 8, TEXT, 32, NULL, 0));
    GIVES(INVALID_SIGNATURE, widelane_mldsa_verify_mu(public_key, signatures[0], len, mu));

    widelane_message texts[2] = {{TEXT, LEN}, {NULL, 0}};
    widelane_message batch[2] = {{signatures[0], 2420}, {signatures[1], 2420}};
    int statuses[2];
    GIVES(OK, widelane_mldsa_sign_batch(key, *signatures, 4840, &len, texts, 2, NULL, 0, 0));
    texts[0].len--;
    const widelane_mldsa_verifying_key *keys[2] = {public_key, NULL};
    GIVES(NULL_POINTER, widelane_mldsa_verify_batch(statuses, keys, batch, texts, 2, 0, 0));
    keys[1] = public_key;
    GIVES(INVALID_SIGNATURE, widelane_mldsa_verify_batch(statuses, keys, batch, texts, 2, 0, 0));
    CHECK(statuses[0] == WIDELANE_INVALID_SIGNATURE && statuses[1] == WIDELANE_OK);
    widelane_mldsa_signing_key_free(made), widelane_mldsa_signing_key_free(key);
    widelane_mldsa_verifying_key_free(public_key), widelane_mldsa_hasher_free(hasher);
}

static void test_mlkem(void) {
    static uint8_t bytes[1632], sent[2][768];
    const char name[] = "ML-KEM-512";
    uint8_t shared[2][32], received[2][32];
    widelane_mlkem_secret_key *made, *key;
    widelane_mlkem_public_key *public_key;
    size_t len;
    GIVES(OK, widelane_mlkem_generate(&made, name, 10));
    widelane_mlkem_secret_key_free(made);
    GIVES(OK, widelane_mlkem_from_seed(&made, name, 10, ZEROS));
    GIVES(OK, widelane_mlkem_secret_key_to_pem(made, bytes, sizeof bytes, &len));
    widelane_mlkem_secret_key_free(made);
    GIVES(OK, widelane_mlkem_secret_key_parse(&made, bytes, len));
    GIVES(OK, widelane_mlkem_secret_key_to_bytes(made, bytes, sizeof bytes, &len));
    GIVES(OK, widelane_mlkem_secret_key_from_bytes(&key, name, 10, bytes, len));
    GIVES(OK, widelane_mlkem_public_key_of(&public_key, made));
    GIVES(OK, widelane_mlkem_public_key_to_pem(public_key, bytes, sizeof bytes, &len));
    widelane_mlkem_public_key_free(public_key);
    GIVES(OK, widelane_mlkem_public_key_parse(&public_key, bytes, len));
    GIVES(OK, widelane_mlkem_public_key_to_bytes(public_key, bytes, sizeof bytes, &len));
    widelane_mlkem_public_key_free(public_key);
    memset(sent, 0xff, sizeof sent);
    GIVES(INVALID_ENCODING, widelane_mlkem_public_key_from_bytes(&public_key, name, 10, *sent, len));
    GIVES(OK, widelane_mlkem_public_key_from_bytes(&public_key, name, 10, bytes, len));

    GIVES(SHORT_BUFFER, widelane_mlkem_encapsulate(public_key, *shared, *sent, 767, &len));
    GIVES(OK, widelane_mlkem_encapsulate(public_key, *shared, *sent, 768, &len));
    REVEAL(shared, 32);
    GIVES(INVALID_LENGTH, widelane_mlkem_decapsulate(key, *received, *sent, 767));
    GIVES(OK, widelane_mlkem_decapsulate(key, *received, *sent, len));
    SAME(received, shared, 32);
    const widelane_mlkem_public_key *keys[2] = {public_key, public_key};
    int statuses[2] = {1, 1};
    GIVES(OVERLAP, widelane_mlkem_encapsulate_batch(sent[1], *sent, 1536, &len, keys, 2));
    GIVES(OK, widelane_mlkem_encapsulate_batch(*shared, *sent, 1536, &len, keys, 2));
    REVEAL(shared, 64);
    sent[0][0] ^= 1;
    GIVES(INVALID_LENGTH, widelane_mlkem_decapsulate_batch(key, *received, statuses, *sent, 768, 2));
    GIVES(OK, widelane_mlkem_decapsulate_batch(key, *received, statuses, *sent, len, 2));
    CHECK(statuses[0] == WIDELANE_OK && statuses[1] == WIDELANE_OK);
    CHECK(memcmp(received[0], shared[0], 32) != 0);
    SAME(received[1], shared[1], 32);

    // Keys of two sizes in one batch.
    static uint8_t mixed[768 + 1088];
    widelane_mlkem_public_key *larger;
    widelane_mlkem_secret_key_free(made);
    GIVES(OK, widelane_mlkem_from_seed(&made, "ML-KEM-768", 10, ZEROS));
    GIVES(OK, widelane_mlkem_public_key_of(&larger, made));
    keys[1] = larger;
    GIVES(SHORT_BUFFER, widelane_mlkem_encapsulate_batch(*shared, NULL, 0, &len, keys, 2));
    CHECK(len == sizeof mixed);
    GIVES(OK, widelane_mlkem_encapsulate_batch(*shared, mixed, len, &len, keys, 2));
    REVEAL(shared, 64);
    GIVES(OK, widelane_mlkem_decapsulate(key, received[0], mixed, 768));
    GIVES(OK, widelane_mlkem_decapsulate(made, received[1], mixed + 768, 1088));
    SAME(received, shared, 64);
    widelane_mlkem_public_key_free(larger);
    widelane_mlkem_secret_key_free(made), widelane_mlkem_secret_key_free(key);
    widelane_mlkem_public_key_free(public_key);
}

static void test_bike(void) {
    static uint8_t bytes[5223], sent[1573];
    const char name[] = "BIKE-L1";
    uint8_t shared[32], received[32];
    widelane_bike_secret_key *made, *key;
    widelane_bike_public_key *public_key;
    size_t len;
    GIVES(UNSUPPORTED, widelane_bike_generate(&made, name, 4));
    GIVES(OK, widelane_bike_generate(&made, name, 7));
    widelane_bike_secret_key_free(made);
    GIVES(INVALID_ENCODING, widelane_bike_secret_key_from_bytes(&key, name, 7, bytes, sizeof bytes));
    GIVES(OK, widelane_bike_from_seed(&made, name, 7, ZEROS));
    GIVES(OK, widelane_bike_secret_key_to_bytes(made, bytes, sizeof bytes, &len));
    GIVES(OK, widelane_bike_secret_key_from_bytes(&key, name, 7, bytes, len));
    GIVES(OK, widelane_bike_public_key_of(&public_key, made));
    GIVES(OK, widelane_bike_public_key_to_bytes(public_key, bytes, sizeof bytes, &len));
    widelane_bike_public_key_free(public_key);
    GIVES(OK, widelane_bike_public_key_from_bytes(&public_key, name, 7, bytes, len));

    GIVES(SHORT_BUFFER, widelane_bike_encapsulate(public_key, shared, sent, 1572, &len));
    GIVES(OK, widelane_bike_encapsulate(public_key, shared, sent, sizeof sent, &len));
    REVEAL(shared, 32);
    GIVES(INVALID_LENGTH, widelane_bike_decapsulate(key, received, sent, len - 1));
    GIVES(NULL_POINTER, widelane_bike_decapsulate(key, NULL, sent, len));
    GIVES(OK, widelane_bike_decapsulate(key, received, sent, len));
    SAME(received, shared, 32);
    GIVES(KEY_USED, widelane_bike_decapsulate(key, received, sent, len));
    GIVES(KEY_USED, widelane_bike_secret_key_to_bytes(key, bytes, sizeof bytes, NULL));
    sent[0] ^= 1;
    GIVES(OK, widelane_bike_decapsulate(made, received, sent, len));
    CHECK(memcmp(received, shared, 32) != 0);
    widelane_bike_secret_key_free(made), widelane_bike_secret_key_free(key);
    widelane_bike_public_key_free(public_key);
}

int main(void) {
    GIVES(OK, widelane_cpu_self_test());
    CHECK(strstr(widelane_cpu_backends(), "\naes-gcm ") != NULL);
    CHECK(strchr(widelane_version(), '.') != NULL);
    for (int status = WIDELANE_OK; status >= WIDELANE_KEY_USED; status--)
        CHECK(strcmp(widelane_status_text(status), widelane_status_text(1)) != 0);

    test_aead();
    test_building_blocks();
    test_cobblestone(0), test_cobblestone(16384), test_cobblestone(40000);
    test_bike();
    test_mceliece();
    test_mldsa();
    test_mlkem();
    test_x25519();
    test_ed25519();
    test_key_files(WIDELANE_KEY_ED25519, WIDELANE_KEY_X25519);
    test_key_files(WIDELANE_KEY_X25519, WIDELANE_KEY_ED25519);
    test_ristretto255();
    test_precompiles();
    test_bls(0, 48, 96), test_bls(WIDELANE_BLS_AUGMENTED | WIDELANE_BLS_MIN_SIG, 96, 48);
    test_groth16();
    return 0;
}
