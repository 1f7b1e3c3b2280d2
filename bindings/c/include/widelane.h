//! Written by `cargo xtask generate`. To change it, change xtask/src/generate.

// Widelane: fast constant-time cryptography on vector units. The code is unaudited.
//
// A function returns WIDELANE_OK, or the status that says what was wrong. These rules hold for all:
//
// - The caller owns every buffer. A pointer with no length beside it has the size that its
//   declaration shows. A pointer may be null only if its length is 0.
// - Where there is an `out_len`, it receives the bytes written, or with WIDELANE_SHORT_BUFFER the
//   bytes needed, and otherwise 0. It may be null.
// - An output of variable length must not overlap an input, unless its function allows that.
//   Outputs of fixed size are written last, and only on success, so they may.
// - No other thread may change an input, or use an output, during a call. A message that changes
//   while it is signed can reveal the key.
// - Threads may share a handle that is passed as const. Freeing a handle wipes it, and null may be
//   freed.

#ifndef WIDELANE_H
#define WIDELANE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// -------------------------------------------------------------------------------------------------
// Statuses

// Success.
#define WIDELANE_OK 0

// Decryption failed: the key is wrong, or the message was altered or cut short.
#define WIDELANE_INVALID_TAG (-1)

// The signature is not valid for this key and message.
#define WIDELANE_INVALID_SIGNATURE (-2)

// A pointer is null, and its length is not 0.
#define WIDELANE_NULL_POINTER (-3)

// The output buffer is too short.
#define WIDELANE_SHORT_BUFFER (-4)

// A key, nonce, context or message has a length that the algorithm does not take.
#define WIDELANE_INVALID_LENGTH (-5)

// An output overlaps an input or another output.
#define WIDELANE_OVERLAP (-6)

// The algorithm, flag or key type is unknown, or the algorithm takes no associated data.
#define WIDELANE_UNSUPPORTED (-7)

// The bytes do not encode an allowed point, scalar or key.
#define WIDELANE_INVALID_ENCODING (-8)

// The other party's public key has small order.
#define WIDELANE_WEAK_KEY (-9)

// The system's random source failed.
#define WIDELANE_NO_RANDOMNESS (-10)

// The key is encrypted with a passphrase.
#define WIDELANE_ENCRYPTED_KEY (-11)

// The key is public where a secret one was wanted, or the reverse.
#define WIDELANE_WRONG_KIND_OF_KEY (-12)

// Widelane has a bug, or a back end failed its self-test.
#define WIDELANE_INTERNAL_ERROR (-13)

// The proof is not valid for this key and these public inputs.
#define WIDELANE_INVALID_PROOF (-14)

// The key was for one use, and has been used.
#define WIDELANE_KEY_USED (-15)

// What a status means. The text is static.
const char *widelane_status_text(int status);

// -------------------------------------------------------------------------------------------------
// Batches. Each item gets a status, and the call returns the first failure.

// One message of a batch.
typedef struct widelane_message {
    const uint8_t *data;
    size_t len;
} widelane_message;

// -------------------------------------------------------------------------------------------------
// Authenticated encryption. Never use a nonce twice with one key.

// Keys of 16, 24 or 32 bytes. A nonce should have 12.
#define WIDELANE_AEAD_AES_GCM 1

// RFC 8439: keys of 32 bytes and nonces of 12.
#define WIDELANE_AEAD_CHACHA20POLY1305 2

// Keys of 32 bytes and nonces of 24, which may be random.
#define WIDELANE_AEAD_XCHACHA20POLY1305 3

// NaCl's: keys of 32 bytes, nonces of 24, the tag first, and no associated data.
#define WIDELANE_AEAD_SECRETBOX 4

// The bytes that encryption adds.
#define WIDELANE_AEAD_TAG_LEN 16

// An expanded key.
typedef struct widelane_aead widelane_aead;

// One message of a batch. The buffer holds the text and the tag, or room for it, and is
// transformed where it lies. If that fails, it is unchanged.
typedef struct widelane_packet {
    const uint8_t *nonce;
    size_t nonce_len;
    const uint8_t *aad;
    size_t aad_len;
    uint8_t *buffer;
    size_t buffer_len;
} widelane_packet;

// Expands a key for one of the algorithms above.
int widelane_aead_new(widelane_aead **aead, int algorithm, const uint8_t *key, size_t key_len);

// NaCl's box: a secretbox between two X25519 keys. Both parties get the same one, so the two
// directions must not share a nonce.
int widelane_aead_new_box(widelane_aead **aead, const uint8_t secret_key[32],
    const uint8_t public_key[32]);

void widelane_aead_free(widelane_aead *aead);

// Writes the ciphertext with its tag. `out` may be `data`.
int widelane_aead_encrypt(const widelane_aead *aead, uint8_t *out, size_t out_capacity,
    size_t *out_len, const uint8_t *nonce, size_t nonce_len, const uint8_t *data, size_t data_len,
    const uint8_t *aad, size_t aad_len);

// Checks a ciphertext with its tag, and writes the plaintext. If the tag is wrong, `out` holds
// zeros. `out` may be `data`, which a failure then leaves as it was.
int widelane_aead_decrypt(const widelane_aead *aead, uint8_t *out, size_t out_capacity,
    size_t *out_len, const uint8_t *nonce, size_t nonce_len, const uint8_t *data, size_t data_len,
    const uint8_t *aad, size_t aad_len);

// Encrypts each packet, and stores its status. Returns that of the first that failed; the others
// are processed all the same. A null pointer or an overlap anywhere refuses the whole batch.
int widelane_aead_encrypt_batch(const widelane_aead *aead, int *statuses,
    const widelane_packet *packets, size_t count);

// The same for decryption. The plaintext is the buffer less its last 16 bytes, or for secretbox,
// its first.
int widelane_aead_decrypt_batch(const widelane_aead *aead, int *statuses,
    const widelane_packet *packets, size_t count);

// -------------------------------------------------------------------------------------------------
// The AES block cipher, for building other modes.

// An expanded key.
typedef struct widelane_aes widelane_aes;

// Expands a key of 16, 24 or 32 bytes.
int widelane_aes_new(widelane_aes **aes, const uint8_t *key, size_t key_len);

void widelane_aes_free(widelane_aes *aes);

// Encrypts `count` blocks of 16 bytes where they lie, each on its own.
int widelane_aes_encrypt_blocks(const widelane_aes *aes, uint8_t *blocks, size_t count);

// The same for decryption.
int widelane_aes_decrypt_blocks(const widelane_aes *aes, uint8_t *blocks, size_t count);

// -------------------------------------------------------------------------------------------------
// BIKE key encapsulation, round 4 (version 5.1). A secret key is for one ciphertext. A parameter set is
// named by `name_len` characters: "BIKE-L1", "BIKE-L3" or "BIKE-L5".

// A secret key. Once it has decapsulated, it gives WIDELANE_KEY_USED, and must still be freed.
typedef struct widelane_bike_secret_key widelane_bike_secret_key;

// A public key that has been checked.
typedef struct widelane_bike_public_key widelane_bike_public_key;

// A new key from the system's random source.
int widelane_bike_generate(widelane_bike_secret_key **key, const char *name, size_t name_len);

// The key that the specification derives from 64 secret random bytes.
int widelane_bike_from_seed(widelane_bike_secret_key **key, const char *name, size_t name_len,
    const uint8_t seed[64]);

// Reads and checks liboqs's encoding, or the short one that has only h0, h1 and sigma.
int widelane_bike_secret_key_from_bytes(widelane_bike_secret_key **key, const char *name,
    size_t name_len, const uint8_t *data, size_t data_len);

// Writes liboqs's encoding, of at most 16494 bytes.
int widelane_bike_secret_key_to_bytes(const widelane_bike_secret_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len);

void widelane_bike_secret_key_free(widelane_bike_secret_key *key);

int widelane_bike_public_key_of(widelane_bike_public_key **key,
    const widelane_bike_secret_key *secret_key);

int widelane_bike_public_key_from_bytes(widelane_bike_public_key **key, const char *name,
    size_t name_len, const uint8_t *data, size_t data_len);

int widelane_bike_public_key_to_bytes(const widelane_bike_public_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len);

void widelane_bike_public_key_free(widelane_bike_public_key *key);

// A new secret, and in `out` the ciphertext that carries it, of at most 5154 bytes.
int widelane_bike_encapsulate(const widelane_bike_public_key *key, uint8_t shared[32],
    uint8_t *out, size_t out_capacity, size_t *out_len);

// Uses the key up and wipes it, unless the call fails. An altered ciphertext gives no error, but an
// unrelated secret.
int widelane_bike_decapsulate(widelane_bike_secret_key *key, uint8_t shared[32],
    const uint8_t *ciphertext, size_t ciphertext_len);

// -------------------------------------------------------------------------------------------------
// BLS signatures on BLS12-381. Keys have 48 bytes and signatures 96, or with WIDELANE_BLS_MIN_SIG the
// reverse. A `suite` of 0 is Ethereum's: proofs of possession, and the short keys. Every call
// validates its keys and signatures, and gives WIDELANE_INVALID_ENCODING for one that fails.

// The scheme in which the messages of an aggregate must differ.
#define WIDELANE_BLS_BASIC 1

// The scheme that signs the public key along with the message.
#define WIDELANE_BLS_AUGMENTED 2

// Add this to any scheme for signatures of 48 bytes, under keys of 96.
#define WIDELANE_BLS_MIN_SIG 16

// A secret key, with its suite.
typedef struct widelane_bls_key widelane_bls_key;

// A new secret key from the system's random source. It serves every suite.
int widelane_bls_generate(uint8_t secret_key[32]);

// The secret key for at least 32 bytes of secret material. Each `info` gives another.
int widelane_bls_derive(uint8_t secret_key[32], const uint8_t *material, size_t material_len,
    const uint8_t *info, size_t info_len);

int widelane_bls_new(widelane_bls_key **key, uint32_t suite, const uint8_t secret_key[32]);

void widelane_bls_free(widelane_bls_key *key);

int widelane_bls_public_key(const widelane_bls_key *key, uint8_t *public_key);

int widelane_bls_sign(const widelane_bls_key *key, uint8_t *signature, const uint8_t *message,
    size_t message_len);

// A proof is as long as a signature.
int widelane_bls_prove_possession(const widelane_bls_key *key, uint8_t *proof);

int widelane_bls_verify_possession(uint32_t suite, const uint8_t *public_key, const uint8_t *proof);

int widelane_bls_verify(uint32_t suite, const uint8_t *public_key, const uint8_t *signature,
    const uint8_t *message, size_t message_len);

// Adds up one or more signatures.
int widelane_bls_aggregate_signatures(uint32_t suite, uint8_t *sum, const uint8_t *signatures,
    size_t count);

// The key for an aggregate of signatures on one message. Each key's proof of possession must have
// been verified, so the other schemes are not supported.
int widelane_bls_aggregate_keys(uint32_t suite, uint8_t *sum, const uint8_t *public_keys,
    size_t count);

// Verifies one aggregate of `count` signatures, each by its own key on its own message.
int widelane_bls_verify_aggregate(uint32_t suite, const uint8_t *public_keys,
    const uint8_t *signature, const widelane_message *messages, size_t count);

// Verifies `count` signatures under as many keys, and stores the status of each. Returns
// WIDELANE_OK only if all are valid.
int widelane_bls_verify_batch(uint32_t suite, int *statuses, const uint8_t *public_keys,
    const uint8_t *signatures, const widelane_message *messages, size_t count);

// -------------------------------------------------------------------------------------------------
// BLS12-381, as Ethereum's precompiles define it (EIP-2537), and hashing to it (RFC 9380). Only the
// hashes take constant time.

// G1ADD, at address 11.
int widelane_bls12_381_eth_g1_add(uint8_t out[128], const uint8_t *input, size_t input_len);

// G1MSM, at address 12, on terms of 160 bytes.
int widelane_bls12_381_eth_g1_msm(uint8_t out[128], const uint8_t *input, size_t input_len);

// G2ADD, at address 13.
int widelane_bls12_381_eth_g2_add(uint8_t out[256], const uint8_t *input, size_t input_len);

// G2MSM, at address 14, on terms of 288 bytes.
int widelane_bls12_381_eth_g2_msm(uint8_t out[256], const uint8_t *input, size_t input_len);

// PAIRING_CHECK, at address 15, on pairs of 384 bytes. The last byte of `out` is the answer.
int widelane_bls12_381_eth_pairing(uint8_t out[32], const uint8_t *input, size_t input_len);

// MAP_FP_TO_G1, at address 16.
int widelane_bls12_381_eth_map_to_g1(uint8_t out[128], const uint8_t *input, size_t input_len);

// MAP_FP2_TO_G2, at address 17.
int widelane_bls12_381_eth_map_to_g2(uint8_t out[256], const uint8_t *input, size_t input_len);

// The compressed point of the suite BLS12381G1_XMD:SHA-256_SSWU_RO_.
int widelane_bls12_381_hash_to_g1(uint8_t point[48], const uint8_t *message, size_t message_len,
    const uint8_t *domain, size_t domain_len);

// The compressed point of the suite BLS12381G2_XMD:SHA-256_SSWU_RO_.
int widelane_bls12_381_hash_to_g2(uint8_t point[96], const uint8_t *message, size_t message_len,
    const uint8_t *domain, size_t domain_len);

// -------------------------------------------------------------------------------------------------
// BN254, as Ethereum's precompiles define it (EIP-196 and EIP-197). All three take variable time.

// ECADD, at address 6. The input is cut or padded with zeros to 128 bytes.
int widelane_bn254_eth_add(uint8_t out[64], const uint8_t *input, size_t input_len);

// ECMUL, at address 7. The input is cut or padded with zeros to 96 bytes.
int widelane_bn254_eth_mul(uint8_t out[64], const uint8_t *input, size_t input_len);

// ECPAIRING, at address 8, on pairs of 192 bytes. The last byte of `out` is the answer: 1 or 0.
int widelane_bn254_eth_pairing(uint8_t out[32], const uint8_t *input, size_t input_len);

// -------------------------------------------------------------------------------------------------
// Cobblestone (C2SP), for large messages. The key has 16 or 32 random bytes, and there is no nonce.

// Encrypts a message. That adds 72 bytes, and 16 for each whole 16 KiB. The context says what the
// message is for; it is not stored, and decryption needs the same.
int widelane_cobblestone_encrypt(uint8_t *out, size_t out_capacity, size_t *out_len,
    const uint8_t *key, size_t key_len, const uint8_t *data, size_t data_len,
    const uint8_t *context, size_t context_len);

// Checks and decrypts a message. If that fails, `out` is untouched.
int widelane_cobblestone_decrypt(uint8_t *out, size_t out_capacity, size_t *out_len,
    const uint8_t *key, size_t key_len, const uint8_t *data, size_t data_len,
    const uint8_t *context, size_t context_len);

// -------------------------------------------------------------------------------------------------
// The library and the CPU. The variable WIDELANE_DISABLE hides features; it is read once.

// The library's version, such as "0.1.0".
const char *widelane_version(void);

// The back end of each family, as static text with a line such as "aes-gcm vaes256" for each.
const char *widelane_cpu_backends(void);

// Checks every back end against known answers.
int widelane_cpu_self_test(void);

// -------------------------------------------------------------------------------------------------
// Ed25519 signatures (RFC 8032).

// A flag for Ed25519ph: the message is a SHA-512 digest.
#define WIDELANE_ED25519_PREHASHED 1

// A flag to verify by ZIP 215, which also takes non-canonical points and keys of small order.
#define WIDELANE_ED25519_ZIP215 2

// A secret key, with the public key that it derived.
typedef struct widelane_ed25519_key widelane_ed25519_key;

// A new seed from the system's random source. RFC 8032 calls it the private key.
int widelane_ed25519_generate(uint8_t seed[32]);

int widelane_ed25519_new(widelane_ed25519_key **key, const uint8_t seed[32]);

void widelane_ed25519_free(widelane_ed25519_key *key);

int widelane_ed25519_public_key(const widelane_ed25519_key *key, uint8_t public_key[32]);

int widelane_ed25519_sign(const widelane_ed25519_key *key, uint8_t signature[64],
    const uint8_t *message, size_t message_len);

int widelane_ed25519_verify(const uint8_t public_key[32], const uint8_t signature[64],
    const uint8_t *message, size_t message_len);

// Signs with flags and a context of up to 255 bytes. A context alone selects Ed25519ctx.
int widelane_ed25519_sign_with(const widelane_ed25519_key *key, uint8_t signature[64],
    const uint8_t *message, size_t message_len, const uint8_t *context, size_t context_len,
    uint32_t flags);

int widelane_ed25519_verify_with(const uint8_t public_key[32], const uint8_t signature[64],
    const uint8_t *message, size_t message_len, const uint8_t *context, size_t context_len,
    uint32_t flags);

// Writes `count` signatures of 64 bytes.
int widelane_ed25519_sign_batch(const widelane_ed25519_key *key, uint8_t *signatures,
    const widelane_message *messages, size_t count);

// Verifies `count` signatures of 64 bytes under as many keys of 32, and stores the status of each.
// Returns WIDELANE_OK only if all are valid. The one flag allowed is WIDELANE_ED25519_ZIP215.
int widelane_ed25519_verify_batch(int *statuses, const uint8_t *public_keys,
    const uint8_t *signatures, const widelane_message *messages, size_t count, uint32_t flags);

// -------------------------------------------------------------------------------------------------
// Groth16 proofs on BN254 or BLS12-381, in the JSON of snarkjs. The texts are UTF-8, of up to 16 MiB.
// One that is malformed gives WIDELANE_INVALID_ENCODING, and a false proof WIDELANE_INVALID_PROOF.

// The key of one circuit.
typedef struct widelane_groth16_key widelane_groth16_key;

int widelane_groth16_new(widelane_groth16_key **key, const uint8_t *json, size_t json_len);

void widelane_groth16_free(widelane_groth16_key *key);

int widelane_groth16_verify(const widelane_groth16_key *key, const uint8_t *inputs,
    size_t inputs_len, const uint8_t *proof, size_t proof_len);

// Verifies `count` proofs for as many lists of inputs, and stores the status of each. Returns
// WIDELANE_OK only if all are valid.
int widelane_groth16_verify_batch(const widelane_groth16_key *key, int *statuses,
    const widelane_message *inputs, const widelane_message *proofs, size_t count);

// -------------------------------------------------------------------------------------------------
// Keys in PKCS#8 and SPKI files, as PEM or DER, and in OpenSSH's.

// An Ed25519 seed or public key.
#define WIDELANE_KEY_ED25519 1

// An X25519 key.
#define WIDELANE_KEY_X25519 2

// Reads the one secret key in a file's contents, which must be of the type wanted.
int widelane_key_file_parse_secret_key(uint8_t key[32], int key_type, const uint8_t *file,
    size_t file_len);

// The same for a public key.
int widelane_key_file_parse_public_key(uint8_t key[32], int key_type, const uint8_t *file,
    size_t file_len);

// Writes a secret key as PKCS#8 in PEM, with no terminating zero.
int widelane_key_file_secret_key_to_pem(uint8_t *out, size_t out_capacity, size_t *out_len,
    int key_type, const uint8_t key[32]);

// Writes a public key as SPKI in PEM, with no terminating zero.
int widelane_key_file_public_key_to_pem(uint8_t *out, size_t out_capacity, size_t *out_len,
    int key_type, const uint8_t key[32]);

// -------------------------------------------------------------------------------------------------
// Classic McEliece, round 4. Its security level is in doubt: use it only to talk to systems that
// already do. A parameter set is named by `name_len` characters, such as "mceliece348864f".

// A secret key, ready to decode.
typedef struct widelane_mceliece_secret_key widelane_mceliece_secret_key;

// A public key that has been checked.
typedef struct widelane_mceliece_public_key widelane_mceliece_public_key;

// A new key from the system's random source.
int widelane_mceliece_generate(widelane_mceliece_secret_key **key, const char *name,
    size_t name_len);

// The key that the specification derives from 32 secret random bytes.
int widelane_mceliece_from_seed(widelane_mceliece_secret_key **key, const char *name,
    size_t name_len, const uint8_t seed[32]);

int widelane_mceliece_secret_key_from_bytes(widelane_mceliece_secret_key **key, const char *name,
    size_t name_len, const uint8_t *data, size_t data_len);

int widelane_mceliece_secret_key_to_bytes(const widelane_mceliece_secret_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len);

void widelane_mceliece_secret_key_free(widelane_mceliece_secret_key *key);

// The matching public key. For a key that was read, this generates it again, and gives
// WIDELANE_INVALID_ENCODING if the key is not what its seed gives.
int widelane_mceliece_public_key_of(widelane_mceliece_public_key **key,
    const widelane_mceliece_secret_key *secret_key);

int widelane_mceliece_public_key_from_bytes(widelane_mceliece_public_key **key, const char *name,
    size_t name_len, const uint8_t *data, size_t data_len);

int widelane_mceliece_public_key_to_bytes(const widelane_mceliece_public_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len);

void widelane_mceliece_public_key_free(widelane_mceliece_public_key *key);

// A new secret, and in `out` the ciphertext that carries it, of at most 240 bytes.
int widelane_mceliece_encapsulate(const widelane_mceliece_public_key *key, uint8_t shared[32],
    uint8_t *out, size_t out_capacity, size_t *out_len);

// An altered ciphertext gives no error, but an unrelated secret.
int widelane_mceliece_decapsulate(const widelane_mceliece_secret_key *key, uint8_t shared[32],
    const uint8_t *ciphertext, size_t ciphertext_len);

// Takes `count` ciphertexts, end to end, and writes 32 bytes for each. Stores each one's status,
// and returns that of the first that failed, whose secret is zeros.
int widelane_mceliece_decapsulate_batch(const widelane_mceliece_secret_key *key, uint8_t *shared,
    int *statuses, const uint8_t *ciphertexts, size_t ciphertexts_len, size_t count);

// -------------------------------------------------------------------------------------------------
// ML-DSA signatures (FIPS 204). A parameter set is named by `name_len` characters, such as
// "ML-DSA-65". A context has up to 255 bytes. What is signed is mu: 64 bytes that are hashed from the
// verifying key, the context and the message.

// The longest signature, that of ML-DSA-87.
#define WIDELANE_MLDSA_MAX_SIGNATURE_LEN 4627

// A flag: sign without randomness. Otherwise signatures are hedged.
#define WIDELANE_MLDSA_DETERMINISTIC 1

// A secret key, ready to sign.
typedef struct widelane_mldsa_signing_key widelane_mldsa_signing_key;

// A public key, ready to verify.
typedef struct widelane_mldsa_verifying_key widelane_mldsa_verifying_key;

// Computes mu for a message that comes in pieces.
typedef struct widelane_mldsa_hasher widelane_mldsa_hasher;

// A new key from the system's random source.
int widelane_mldsa_generate(widelane_mldsa_signing_key **key, const char *name, size_t name_len);

// The key that the standard derives from 32 secret random bytes.
int widelane_mldsa_from_seed(widelane_mldsa_signing_key **key, const char *name, size_t name_len,
    const uint8_t seed[32]);

// Reads the standard's expanded encoding, and checks that its parts belong together.
int widelane_mldsa_signing_key_from_bytes(widelane_mldsa_signing_key **key, const char *name,
    size_t name_len, const uint8_t *data, size_t data_len);

int widelane_mldsa_signing_key_to_bytes(const widelane_mldsa_signing_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len);

// Reads the contents of a PKCS#8 file, with a seed, an expanded key or both.
int widelane_mldsa_signing_key_parse(widelane_mldsa_signing_key **key, const uint8_t *file,
    size_t file_len);

// Writes PKCS#8 in PEM, with the seed if the key has one, and no terminating zero.
int widelane_mldsa_signing_key_to_pem(const widelane_mldsa_signing_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len);

void widelane_mldsa_signing_key_free(widelane_mldsa_signing_key *key);

int widelane_mldsa_verifying_key_of(widelane_mldsa_verifying_key **key,
    const widelane_mldsa_signing_key *signing_key);

int widelane_mldsa_verifying_key_from_bytes(widelane_mldsa_verifying_key **key, const char *name,
    size_t name_len, const uint8_t *data, size_t data_len);

int widelane_mldsa_verifying_key_to_bytes(const widelane_mldsa_verifying_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len);

// Reads the contents of an SPKI file.
int widelane_mldsa_verifying_key_parse(widelane_mldsa_verifying_key **key, const uint8_t *file,
    size_t file_len);

// Writes SPKI in PEM, with no terminating zero.
int widelane_mldsa_verifying_key_to_pem(const widelane_mldsa_verifying_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len);

void widelane_mldsa_verifying_key_free(widelane_mldsa_verifying_key *key);

int widelane_mldsa_sign(const widelane_mldsa_signing_key *key, uint8_t *out, size_t out_capacity,
    size_t *out_len, const uint8_t *message, size_t message_len, const uint8_t *context,
    size_t context_len, uint32_t flags);

int widelane_mldsa_sign_mu(const widelane_mldsa_signing_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len, const uint8_t mu[64], uint32_t flags);

// Writes `count` signatures, end to end.
int widelane_mldsa_sign_batch(const widelane_mldsa_signing_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len, const widelane_message *messages, size_t count,
    const uint8_t *context, size_t context_len, uint32_t flags);

int widelane_mldsa_verify(const widelane_mldsa_verifying_key *key, const uint8_t *signature,
    size_t signature_len, const uint8_t *message, size_t message_len, const uint8_t *context,
    size_t context_len);

// The caller must have computed mu with this key: a stranger's shows nothing about any message.
int widelane_mldsa_verify_mu(const widelane_mldsa_verifying_key *key, const uint8_t *signature,
    size_t signature_len, const uint8_t mu[64]);

// Takes `count` signatures under as many keys. Stores each one's status, and returns the first failure.
int widelane_mldsa_verify_batch(int *statuses, const widelane_mldsa_verifying_key *const *keys,
    const widelane_message *signatures, const widelane_message *messages, size_t count,
    const uint8_t *context, size_t context_len);

// mu for HashML-DSA, from a message's digest by the named hash, such as "SHA2-512".
int widelane_mldsa_pre_hash_mu(const widelane_mldsa_verifying_key *key, uint8_t mu[64],
    const char *hash, size_t hash_len, const uint8_t *digest, size_t digest_len,
    const uint8_t *context, size_t context_len);

int widelane_mldsa_hasher_new(widelane_mldsa_hasher **hasher,
    const widelane_mldsa_verifying_key *key, const uint8_t *context, size_t context_len);

int widelane_mldsa_hasher_update(widelane_mldsa_hasher *hasher, const uint8_t *data,
    size_t data_len);

// mu for the message so far.
int widelane_mldsa_hasher_mu(const widelane_mldsa_hasher *hasher, uint8_t mu[64]);

void widelane_mldsa_hasher_free(widelane_mldsa_hasher *hasher);

// -------------------------------------------------------------------------------------------------
// ML-KEM key encapsulation (FIPS 203). A parameter set is named by `name_len` characters, such as
// "ML-KEM-768". Keys are read with the standard's checks, and a secret one in its expanded encoding.

// A secret key, ready to decapsulate.
typedef struct widelane_mlkem_secret_key widelane_mlkem_secret_key;

// A public key that has been checked.
typedef struct widelane_mlkem_public_key widelane_mlkem_public_key;

// A new key from the system's random source.
int widelane_mlkem_generate(widelane_mlkem_secret_key **key, const char *name, size_t name_len);

// The key that the standard derives from 64 secret random bytes.
int widelane_mlkem_from_seed(widelane_mlkem_secret_key **key, const char *name, size_t name_len,
    const uint8_t seed[64]);

int widelane_mlkem_secret_key_from_bytes(widelane_mlkem_secret_key **key, const char *name,
    size_t name_len, const uint8_t *data, size_t data_len);

int widelane_mlkem_secret_key_to_bytes(const widelane_mlkem_secret_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len);

// Reads the contents of a PKCS#8 file, with a seed, an expanded key or both.
int widelane_mlkem_secret_key_parse(widelane_mlkem_secret_key **key, const uint8_t *file,
    size_t file_len);

// Writes PKCS#8 in PEM, with the seed if the key has one, and no terminating zero.
int widelane_mlkem_secret_key_to_pem(const widelane_mlkem_secret_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len);

void widelane_mlkem_secret_key_free(widelane_mlkem_secret_key *key);

int widelane_mlkem_public_key_of(widelane_mlkem_public_key **key,
    const widelane_mlkem_secret_key *secret_key);

int widelane_mlkem_public_key_from_bytes(widelane_mlkem_public_key **key, const char *name,
    size_t name_len, const uint8_t *data, size_t data_len);

int widelane_mlkem_public_key_to_bytes(const widelane_mlkem_public_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len);

// Reads the contents of an SPKI file.
int widelane_mlkem_public_key_parse(widelane_mlkem_public_key **key, const uint8_t *file,
    size_t file_len);

// Writes SPKI in PEM, with no terminating zero.
int widelane_mlkem_public_key_to_pem(const widelane_mlkem_public_key *key, uint8_t *out,
    size_t out_capacity, size_t *out_len);

void widelane_mlkem_public_key_free(widelane_mlkem_public_key *key);

// A new secret, and in `out` the ciphertext that carries it, of at most 1568 bytes.
int widelane_mlkem_encapsulate(const widelane_mlkem_public_key *key, uint8_t shared[32],
    uint8_t *out, size_t out_capacity, size_t *out_len);

// An altered ciphertext gives no error, but an unrelated secret.
int widelane_mlkem_decapsulate(const widelane_mlkem_secret_key *key, uint8_t shared[32],
    const uint8_t *ciphertext, size_t ciphertext_len);

// Takes `count` ciphertexts, end to end, and writes 32 bytes for each, and its status.
int widelane_mlkem_decapsulate_batch(const widelane_mlkem_secret_key *key, uint8_t *shared,
    int *statuses, const uint8_t *ciphertexts, size_t ciphertexts_len, size_t count);

// Makes a secret of 32 bytes for each of `count` keys, and writes their ciphertexts end to end.
int widelane_mlkem_encapsulate_batch(uint8_t *shared, uint8_t *out, size_t out_capacity,
    size_t *out_len, const widelane_mlkem_public_key *const *keys, size_t count);

// -------------------------------------------------------------------------------------------------
// Poly1305. A key authenticates one message only.

int widelane_poly1305_tag(uint8_t tag[16], const uint8_t key[32], const uint8_t *data,
    size_t data_len);

// Checks a tag in constant time.
int widelane_poly1305_verify(const uint8_t key[32], const uint8_t tag[16], const uint8_t *data,
    size_t data_len);

// -------------------------------------------------------------------------------------------------
// The group ristretto255 (RFC 9496). Points and scalars are their encodings, and are checked.

// A uniform scalar from the system's random source.
int widelane_ristretto255_scalar_generate(uint8_t out[32]);

// Reduces a little-endian number.
int widelane_ristretto255_scalar_from_uniform_bytes(uint8_t out[32], const uint8_t bytes[64]);

// Hashes to a scalar, as RFC 9497 does. Give each use a domain of its own.
int widelane_ristretto255_scalar_hash(uint8_t out[32], const uint8_t *message, size_t message_len,
    const uint8_t *domain, size_t domain_len);

int widelane_ristretto255_scalar_add(uint8_t out[32], const uint8_t a[32], const uint8_t b[32]);

int widelane_ristretto255_scalar_sub(uint8_t out[32], const uint8_t a[32], const uint8_t b[32]);

int widelane_ristretto255_scalar_mul(uint8_t out[32], const uint8_t a[32], const uint8_t b[32]);

// The inverse, or zero for zero.
int widelane_ristretto255_scalar_invert(uint8_t out[32], const uint8_t a[32]);

// Maps uniform bytes to a uniform point.
int widelane_ristretto255_from_uniform_bytes(uint8_t out[32], const uint8_t bytes[64]);

// Hashes to a point, by RFC 9380. Give each use a domain of its own.
int widelane_ristretto255_hash(uint8_t out[32], const uint8_t *message, size_t message_len,
    const uint8_t *domain, size_t domain_len);

int widelane_ristretto255_add(uint8_t out[32], const uint8_t p[32], const uint8_t q[32]);

int widelane_ristretto255_sub(uint8_t out[32], const uint8_t p[32], const uint8_t q[32]);

// The point `p` times the scalar `k`. The identity, whose encoding is zeros, is allowed.
int widelane_ristretto255_mul(uint8_t out[32], const uint8_t k[32], const uint8_t p[32]);

// The generator times the scalar `k`.
int widelane_ristretto255_mul_base(uint8_t out[32], const uint8_t k[32]);

// The sum of `count` points, each times its scalar. Both arrays have 32 bytes an item.
int widelane_ristretto255_multiscalar_mul(uint8_t out[32], const uint8_t *scalars,
    const uint8_t *points, size_t count);

// -------------------------------------------------------------------------------------------------
// Stream ciphers, which authenticate nothing.

// Keys of 16, 24 or 32 bytes. The nonce is the first counter, and all its 16 bytes count.
#define WIDELANE_STREAM_AES_CTR 1

// RFC 8439: keys of 32 bytes and nonces of 12.
#define WIDELANE_STREAM_CHACHA20 2

// Keys of 32 bytes and nonces of 24.
#define WIDELANE_STREAM_XCHACHA20 3

// Keys of 32 bytes and nonces of 8.
#define WIDELANE_STREAM_SALSA20 4

// Keys of 32 bytes and nonces of 24.
#define WIDELANE_STREAM_XSALSA20 5

// A keystream, and a position in it.
typedef struct widelane_stream widelane_stream;

// Starts the keystream of one of the algorithms above.
int widelane_stream_new(widelane_stream **stream, int algorithm, const uint8_t *key,
    size_t key_len, const uint8_t *nonce, size_t nonce_len);

void widelane_stream_free(widelane_stream *stream);

// Xors `len` bytes of `data` with the next of the keystream, into `out`, which may be `data`.
int widelane_stream_xor(widelane_stream *stream, uint8_t *out, const uint8_t *data, size_t len);

// Moves to a byte of the keystream.
int widelane_stream_set_position(widelane_stream *stream, uint64_t position);

// -------------------------------------------------------------------------------------------------
// X25519 (RFC 7748). Pass a shared secret through a key derivation function before using it.

// A new secret key from the system's random source.
int widelane_x25519_generate(uint8_t secret_key[32]);

int widelane_x25519_public_key(uint8_t public_key[32], const uint8_t secret_key[32]);

// Refuses a public key of small order, with WIDELANE_WEAK_KEY.
int widelane_x25519_exchange(uint8_t shared[32], const uint8_t secret_key[32],
    const uint8_t public_key[32]);

// Each array holds `count` keys of 32 bytes.
int widelane_x25519_public_key_batch(uint8_t *public_keys, const uint8_t *secret_keys,
    size_t count);

// Stores each exchange's status, and returns that of the first that failed, whose secret is zeros.
// The other arrays hold `count` items of 32 bytes.
int widelane_x25519_exchange_batch(uint8_t *shared, int *statuses, const uint8_t *secret_keys,
    const uint8_t *public_keys, size_t count);

#ifdef __cplusplus
}
#endif

#endif
