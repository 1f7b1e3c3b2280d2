from collections.abc import Iterable
from typing import Self, TypeAlias, final

from _typeshed import ReadableBuffer, SupportsRead, SupportsWrite

__all__ = [
    "Identity",
    "Passphrase",
    "Recipient",
    "decrypt",
    "decrypt_stream",
    "encrypt",
    "encrypt_stream",
]

_Recipients: TypeAlias = Passphrase | Recipient | str | Iterable[Recipient | str]
_Identities: TypeAlias = Passphrase | Identity | str | Iterable[Identity | str]

@final
class Identity:
    def __new__(cls, text: str) -> Self: ...
    @staticmethod
    def generate(*, post_quantum: bool = False) -> Identity: ...
    @staticmethod
    def from_bytes(data: ReadableBuffer) -> Identity: ...
    def to_bytes(self) -> bytes: ...
    def recipient(self) -> Recipient: ...

@final
class Recipient:
    def __new__(cls, text: str) -> Self: ...
    @staticmethod
    def from_bytes(data: ReadableBuffer) -> Recipient: ...
    def to_bytes(self) -> bytes: ...

@final
class Passphrase:
    def __new__(
        cls, passphrase: ReadableBuffer | str, *, work_factor: int = 18, max_work_factor: int = 22
    ) -> Self: ...

def encrypt(recipients: _Recipients, data: ReadableBuffer, *, armor: bool = False) -> bytes: ...
def decrypt(identities: _Identities, data: ReadableBuffer) -> bytes: ...
def encrypt_stream(
    recipients: _Recipients,
    source: SupportsRead[bytes],
    sink: SupportsWrite[bytes],
    *,
    armor: bool = False,
) -> None: ...
def decrypt_stream(
    identities: _Identities, source: SupportsRead[bytes], sink: SupportsWrite[bytes]
) -> None: ...
