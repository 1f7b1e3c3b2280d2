"""Cobblestone and age."""

import io
import signal
import subprocess

import pytest
from cryptography.cobblestone import Cobblestone128Decryptor, Cobblestone128Encryptor

from widelane import InvalidTag, age, cobblestone

KEY = bytes(range(16))
LENGTHS = [0, 1, 16383, 16384, 65536, 200_001]


class Trickle(io.RawIOBase):
    """A file that moves a few bytes at a time, and cannot seek."""

    def __init__(self, data=b""):
        self.inner = io.BytesIO(data)

    def read(self, size):
        return self.inner.read(min(size, 1000))

    def write(self, data):
        return self.inner.write(data[:1000])


class Failing:
    def read(self, size):
        raise ConnectionResetError

    def write(self, data):
        raise ConnectionResetError


def by_peer(kind, data):
    peer = kind(KEY, b"context")
    return peer.update(data) + peer.finalize()


@pytest.mark.parametrize("length", LENGTHS)
def test_cobblestone_goes_both_ways_with_cryptography(length, rng):
    data, file = rng.randbytes(length), Trickle()
    with cobblestone.Encryptor(KEY, file, b"context") as writer:
        writer.writelines([data[:7], memoryview(data)[7:]])
        writer.flush()
    for sealed in [file.inner.getvalue(), cobblestone.encrypt(KEY, data, b"context")]:
        assert by_peer(Cobblestone128Decryptor, sealed) == data
    sealed = by_peer(Cobblestone128Encryptor, data)
    assert cobblestone.decrypt(KEY, sealed, context=b"context") == data
    reader = cobblestone.Decryptor(KEY, Trickle(sealed), b"context")
    assert not reader.seekable()
    assert reader.read(5) + reader.read() == data

    for bad, context in [(sealed, b""), (sealed[:-1], b"context"), (sealed[:56], b"context")]:
        with pytest.raises(InvalidTag):
            cobblestone.decrypt(KEY, bad, context)
        with pytest.raises(InvalidTag):
            cobblestone.Decryptor(KEY, io.BytesIO(bad), context).read()


def test_a_decryptor_is_a_file(rng):
    data = "".join(f"line {number}\n" for number in range(9000)).encode()
    file = io.BytesIO(cobblestone.encrypt(KEY, data))
    with cobblestone.Decryptor(KEY, file) as reader:
        assert reader.seek(0, io.SEEK_END) == len(data)
        for position in rng.sample(range(len(data) - 100), 50):
            reader.seek(position)
            assert (reader.read(100), reader.tell()) == (data[position:][:100], position + 100)
        with pytest.raises(ValueError, match="negative"):
            reader.seek(-1)
        reader.seek(0)
        assert list(reader) == data.splitlines(keepends=True)
    assert not file.closed


def test_an_unfinished_message_is_refused():
    failed, forgotten = io.BytesIO(), io.BytesIO()
    with pytest.raises(ZeroDivisionError), cobblestone.Encryptor(KEY, failed) as writer:
        writer.write(bytes(100_000))
        raise ZeroDivisionError
    with pytest.raises(ValueError, match="closed"):
        writer.write(b"")
    with pytest.warns(UserWarning, match="never closed"):
        cobblestone.Encryptor(KEY, forgotten).write(bytes(100_000))
    for file in [failed, forgotten]:
        with pytest.raises(InvalidTag, match="cut short"):
            cobblestone.decrypt(KEY, file.getvalue())


def test_a_files_exception_comes_through():
    identity, writer = age.Identity.generate(), cobblestone.Encryptor(KEY, Failing())
    for call in [
        lambda: writer.write(bytes(100_000)),
        lambda: cobblestone.Decryptor(KEY, Failing()),
        lambda: age.encrypt_stream(identity.recipient(), io.BytesIO(), Failing()),
        lambda: age.decrypt_stream(identity, Failing(), io.BytesIO()),
    ]:
        with pytest.raises(ConnectionResetError):
            call()
    with pytest.raises(ValueError, match="earlier write failed"):
        writer.close()
    with pytest.raises(TypeError):
        age.decrypt_stream(identity, io.StringIO("text"), io.BytesIO())


def test_a_signal_stops_an_endless_stream():
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    recipient = age.Identity.generate().recipient()
    with (
        open("/dev/zero", "rb") as source,
        open("/dev/null", "wb") as sink,
        pytest.raises(KeyboardInterrupt),
    ):
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        age.encrypt_stream(recipient, source, sink)
    signal.signal(signal.SIGVTALRM, before)


def run(*command, data=None):
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


@pytest.mark.parametrize("armor", [False, True])
@pytest.mark.parametrize("length", LENGTHS)
def test_age_goes_both_ways_with_age(length, armor, rng, tmp_path):
    key, data, other = tmp_path / "key", rng.randbytes(length), age.Identity.generate()
    run("age-keygen", "-o", key)
    identity = age.Identity.from_bytes(key.read_bytes())
    recipient, sink = str(identity.recipient()), Trickle()
    age.encrypt_stream([other.recipient(), recipient], Trickle(data), sink, armor=armor)
    for sealed in [sink.inner.getvalue(), age.encrypt(recipient, data, armor=armor)]:
        assert sealed.startswith(b"-----BEGIN") == armor
        assert run("age", "-d", "-i", key, data=sealed) == data

    sealed, sink = run("age", "-r", recipient, *["-a"] * armor, data=data), io.BytesIO()
    age.decrypt_stream(identity, Trickle(sealed), sink)
    assert age.decrypt([other, identity], sealed) == sink.getvalue() == data
    with pytest.raises(InvalidTag, match="wrong key"):
        age.decrypt(other, sealed)


def test_age_names_what_is_wrong():
    identity, passphrase = age.Identity.generate(), age.Passphrase(b"zebras", work_factor=5)
    sealed, locked = age.encrypt(identity.recipient(), b"text"), age.encrypt(passphrase, b"text")
    assert age.decrypt(age.Passphrase("zebras"), locked) == b"text"
    for call, kind, words in [
        (lambda: age.decrypt(identity, sealed[:-1]), InvalidTag, "truncated"),
        (lambda: age.decrypt(identity, b"something else"), ValueError, "not an age file"),
        (lambda: age.decrypt(age.Passphrase("zebra"), locked), InvalidTag, "passphrase"),
        (lambda: age.decrypt(age.Passphrase("a", max_work_factor=4), locked), ValueError, "factor"),
        (lambda: age.encrypt([], b""), ValueError, "no recipients"),
        (lambda: age.encrypt([identity], b""), TypeError, "Recipient"),
        (lambda: age.Identity.from_bytes((identity.to_bytes() + b"\n") * 2), ValueError, "one key"),
    ]:
        with pytest.raises(kind, match=words):
            call()
