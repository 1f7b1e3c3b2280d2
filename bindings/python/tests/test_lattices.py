"""ML-DSA and ML-KEM beside `cryptography`, and beside PQClean's code in pqcrypto."""

import hashlib
import importlib

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import mldsa as their_mldsa
from cryptography.hazmat.primitives.asymmetric import mlkem as their_mlkem

from widelane import InvalidSignature, age, key_file, mldsa, mlkem

PEM = serialization.Encoding.PEM


def private_class(module, name):
    return getattr(module, name.replace("-", "") + "PrivateKey")


def pqclean(kind, name):
    return importlib.import_module(f"pqcrypto.{kind}.{name.lower().replace('-', '_')}")


def assert_same_files(ours, our_public, theirs):
    secret = theirs.private_bytes(
        PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = theirs.public_key().public_bytes(PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    assert (key_file.to_pem(ours), key_file.to_pem(our_public)) == (secret, public)
    assert (key_file.parse_secret_key(secret), key_file.parse_public_key(public)) == (
        ours,
        our_public,
    )
    assert theirs.private_bytes_raw() == ours.seed()
    assert theirs.public_key().public_bytes_raw() == our_public.to_bytes()


@pytest.mark.parametrize("name", mldsa.parameter_sets())
def test_keys_and_signatures_go_both_ways(name):
    ours = mldsa.SigningKey.generate(name)
    theirs = private_class(their_mldsa, name).from_seed_bytes(ours.seed())
    public = ours.verifying_key()
    assert_same_files(ours, public, theirs)

    messages = [bytes([i]) * (23 * i) for i in range(20)]
    for context in [b"", b"c" * 255]:
        signatures = [theirs.sign(message, context) for message in messages]
        assert (
            mldsa.verify_batch([public] * 20, signatures, messages, context=context) == [True] * 20
        )
        for message, signature in zip(
            messages, ours.sign_batch(messages, context=context), strict=True
        ):
            theirs.public_key().verify(signature, message, context)
        mu = public.mu(b"message", context=context)
        public.verify(theirs.sign_mu(mu), b"message", context)
        theirs.public_key().verify(ours.sign_mu(mu), b"message", context)


@pytest.mark.parametrize("name", mldsa.parameter_sets())
def test_expanded_signing_keys_go_both_ways(name):
    peer = pqclean("sign", name)
    public, secret = peer.generate_keypair()
    key = mldsa.SigningKey.from_bytes(name, secret)
    assert (key.seed(), key.name, key.verifying_key().to_bytes()) == (None, name, public)
    assert key_file.parse_secret_key(key_file.to_der(key)).to_bytes() == secret
    key = mldsa.SigningKey.generate(name)
    key.verifying_key().verify(peer.sign(key.to_bytes(), b"message"), b"message")


def test_the_forms_of_signing():
    key, message = mldsa.SigningKey.from_seed("ml-dsa-44", bytes(32)), bytes(50_000)
    public, signature = key.verifying_key(), key.sign(message, deterministic=True)
    assert key.sign(b"") != key.sign(b"")
    assert len(set(key.sign_batch([b"", b""]))) == 2
    assert key.sign_batch([message], deterministic=True) == [signature]
    hasher = public.hasher()
    hasher.update(memoryview(message)[:7])
    hasher.update(message[7:])
    assert key.sign_mu(hasher.digest(), deterministic=True) == signature

    mu = public.mu(hashlib.sha512(message).digest(), pre_hash="SHA2-512")
    public.verify_mu(key.sign_mu(mu), mu)
    for bad in [key.sign_mu(mu), signature[1:]]:
        with pytest.raises(InvalidSignature):
            public.verify(bad, message)


def test_bad_arguments_are_named():
    key = mldsa.SigningKey.generate("ML-DSA-44")
    public = key.verifying_key()
    for call, words in [
        (lambda: key.sign(b"", context=bytes(256)), "at most 255 bytes"),
        (lambda: public.verify(b"", b"", context=bytes(256)), "at most 255 bytes"),
        (lambda: key.sign_mu(bytes(63)), "must have 64"),
        (lambda: public.mu(bytes(16), pre_hash="MD5"), "no such hash"),
        (lambda: public.mu(bytes(31), pre_hash="SHA2-256"), "must have 32"),
        (lambda: mldsa.verify_batch([public], [], []), "differ in length"),
        (lambda: mldsa.SigningKey.generate("ML-KEM-768"), "the sets are ML-DSA-44"),
        (lambda: mldsa.SigningKey.from_bytes("ML-DSA-44", b"\xff" * 2560), "out of range"),
        (lambda: mlkem.PublicKey.from_bytes("ML-KEM-512", b"\xff" * 800), "out of range"),
        (lambda: mlkem.SecretKey.from_bytes("ML-KEM-512", bytes(1632)), "belong together"),
        (lambda: mlkem.SecretKey.from_seed("ML-KEM-512", bytes(32)), "must have 64"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()


# The peer lacks the smallest set.
@pytest.mark.parametrize("name", mlkem.parameter_sets()[1:])
def test_keys_and_ciphertexts_go_both_ways(name):
    ours = mlkem.SecretKey.generate(name)
    theirs = private_class(their_mlkem, name).from_seed_bytes(ours.seed())
    assert_same_files(ours, ours.public_key(), theirs)
    shared, ciphertext = theirs.public_key().encapsulate()
    altered = bytes([ciphertext[0] ^ 1]) + ciphertext[1:]
    assert ours.decapsulate_batch([ciphertext, altered]) == [shared, theirs.decapsulate(altered)]
    sent = [ours.public_key().encapsulate(), *mlkem.encapsulate_batch([ours.public_key()] * 9)]
    assert len(set(sent)) == 10
    assert all(theirs.decapsulate(ciphertext) == shared for shared, ciphertext in sent)


@pytest.mark.parametrize("name", mlkem.parameter_sets())
def test_expanded_secret_keys_serve_us(name):
    peer = pqclean("kem", name)
    public, secret = peer.generate_keypair()
    key, (ciphertext, shared) = mlkem.SecretKey.from_bytes(name, secret), peer.encrypt(public)
    assert key.public_key() == mlkem.PublicKey.from_bytes(name, public)
    assert (key.decapsulate(ciphertext), key.to_bytes(), key.seed()) == (shared, secret, None)


def test_age_takes_post_quantum_keys_but_not_beside_others():
    identity = age.Identity.generate(post_quantum=True)
    recipient = str(identity.recipient())
    assert recipient.startswith("age1pq1")
    sealed = age.encrypt(recipient, b"notes")
    assert age.decrypt(identity.to_bytes().decode(), sealed) == b"notes"
    with pytest.raises(ValueError, match="cannot share a file"):
        age.encrypt([recipient, age.Identity.generate().recipient()], b"notes")
