import hashlib

import nacl.bindings as sodium
import pytest
from cryptography.hazmat.primitives import serialization as files
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from widelane import InvalidSignature, ed25519, key_file, ristretto255, x25519
from widelane.ristretto255 import Point, Scalar

ORDER = 2**252 + 27742317777372353535851937790883648493


@pytest.mark.parametrize("count", [0, 1, 41])
def test_x25519_agrees_with_libsodium(count, rng):
    scalars, points = ([rng.randbytes(32) for _ in range(count)] for _ in range(2))
    ours = [x25519.SecretKey.from_bytes(scalar) for scalar in scalars]
    theirs = [x25519.PublicKey.from_bytes(point) for point in points]
    publics = [key.public_key() for key in ours]
    assert [key.to_bytes() for key in publics] == list(map(sodium.crypto_scalarmult_base, scalars))
    assert x25519.public_key_batch(ours) == publics

    shared = list(map(sodium.crypto_scalarmult, scalars, points))
    assert list(map(x25519.SecretKey.exchange, ours, theirs)) == shared
    for index in range(0, count, 5):
        theirs[index], shared[index] = x25519.PublicKey.from_bytes(bytes(32)), None
        with pytest.raises(ValueError, match="small order"):
            ours[index].exchange(theirs[index])
    assert x25519.exchange_batch(ours, theirs) == shared


@pytest.mark.parametrize("count", [0, 1, 70])
def test_ed25519_agrees_with_cryptography(count, rng):
    seed, messages = rng.randbytes(32), [rng.randbytes(3 * length) for length in range(count)]
    key, peer = ed25519.SigningKey.from_seed(seed), Ed25519PrivateKey.from_private_bytes(seed)
    public, signatures = key.verifying_key(), [peer.sign(message) for message in messages]
    assert (key.to_bytes(), public.to_bytes()) == (seed, peer.public_key().public_bytes_raw())
    assert key.sign_batch(messages) == [key.sign(message) for message in messages] == signatures

    for index in range(1, count, 3):
        signatures[index] = signatures[index - 1][: 64 - index % 2]
    verdicts = [index % 3 != 1 for index in range(count)]
    assert ed25519.verify_batch([public] * count, signatures, messages) == verdicts
    for signature, message, is_valid in zip(signatures, messages, verdicts, strict=True):
        for verifier in [public, public.prepare()]:
            if is_valid:
                verifier.verify(signature, message)
            else:
                with pytest.raises(InvalidSignature):
                    verifier.verify(signature, message)
    converted = sodium.crypto_sign_ed25519_pk_to_curve25519(public.to_bytes())
    assert public.to_x25519() == key.to_x25519().public_key()
    assert public.to_x25519().to_bytes() == converted


def test_variants_and_rules():
    key, digest = ed25519.SigningKey.generate(), hashlib.sha512(b"abc").digest()
    state = sodium.crypto_sign_ed25519ph_state()
    sodium.crypto_sign_ed25519ph_update(state, b"abc")
    _, secret = sodium.crypto_sign_seed_keypair(key.to_bytes())
    assert key.sign(digest, prehashed=True) == sodium.crypto_sign_ed25519ph_final_create(
        state, secret
    )

    signature = key.sign(b"abc", context=b"login")
    key.verifying_key().verify(signature, b"abc", context=b"login")
    with pytest.raises(InvalidSignature):
        key.verifying_key().verify(signature, b"abc")

    identity = (1).to_bytes(32, "little")
    keys = [ed25519.VerifyingKey.from_bytes(identity, rule=rule) for rule in ("strict", "zip215")]
    assert ed25519.verify_batch(keys, [identity + bytes(32)] * 2, [b""] * 2) == [False, True]


def test_bad_arguments_are_named():
    key = ed25519.SigningKey.generate()
    for call, words in [
        (lambda: ed25519.SigningKey.from_seed(bytes(64)), "seed has 64 bytes"),
        (lambda: ed25519.VerifyingKey.from_bytes(bytes(32), rule="lax"), "strict, zip215"),
        (lambda: ed25519.VerifyingKey.from_bytes(bytes(32)).validate(), "allowed point"),
        (lambda: key.sign(b"", context=bytes(256)), "255 bytes"),
        (lambda: key.sign(b"", prehashed=True), "digest has 0 bytes"),
        (lambda: ed25519.verify_batch([], [b""], []), "differ in length"),
        (lambda: x25519.PublicKey.from_bytes(bytes(31)), "31 bytes"),
        (lambda: x25519.exchange_batch([key.to_x25519()], []), "differ in length"),
        (lambda: Point.from_bytes(b"\xff" * 32), "allowed point"),
        (lambda: Scalar.from_bytes(ORDER.to_bytes(32, "little")), "order"),
        (lambda: key_file.parse_public_key(key_file.to_pem(key)), "secret key, not a public"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()
    for call in [
        lambda: key.to_x25519().exchange(bytes(32)),
        lambda: key_file.to_pem(b""),
        lambda: Point.GENERATOR * 1.5,
        lambda: Point.GENERATOR + 1,
    ]:
        with pytest.raises(TypeError):
            call()


def test_ristretto255_follows_the_integers(rng):
    # Twice the generator, from RFC 9496.
    double = "6a493210f7499cd17fecb510ae0cea23a110e8d5b901f8acadd3095c73a3b919"
    assert (2 * Point.GENERATOR).to_bytes().hex() == double
    a, b = rng.getrandbits(300), -rng.getrandbits(300)
    x, y = Scalar(a), Scalar(b)
    assert (
        int(x * y + 5 - (3 - y) * -x.invert()) == (a * b + 5 + (3 - b) * pow(a, -1, ORDER)) % ORDER
    )
    p, q = Point.mul_base(x), Point.from_bytes(Point.mul_base(b).to_bytes())
    assert y * p == q * a == Point.GENERATOR * (a * b)
    assert p + -p == p - p == Point.IDENTITY != p
    for total in [ristretto255.Point.multiscalar_mul, ristretto255.Point.multiscalar_mul_vartime]:
        assert total([y, 7], [p, q]) == Point.mul_base(a * b + 7 * b)
        assert total([], []) == Point.IDENTITY


@pytest.mark.parametrize("kind", [Ed25519PrivateKey, X25519PrivateKey])
def test_key_files_are_cryptographys(kind):
    peer = kind.generate()
    for encoding, write in [
        (files.Encoding.PEM, key_file.to_pem),
        (files.Encoding.DER, key_file.to_der),
    ]:
        secret = peer.private_bytes(encoding, files.PrivateFormat.PKCS8, files.NoEncryption())
        public = peer.public_key().public_bytes(encoding, files.PublicFormat.SubjectPublicKeyInfo)
        assert key_file.parse_secret_key(secret).to_bytes() == peer.private_bytes_raw()
        assert write(key_file.parse_secret_key(secret)) == secret
        assert write(key_file.parse_public_key(public)) == public
    if kind is Ed25519PrivateKey:
        line = peer.public_key().public_bytes(files.Encoding.OpenSSH, files.PublicFormat.OpenSSH)
        assert key_file.to_openssh(key_file.parse_public_key(line)) == line
