from collections.abc import Sequence
from typing import final

from _typeshed import ReadableBuffer

__all__ = ["MessageHasher", "SigningKey", "VerifyingKey", "parameter_sets", "verify_batch"]

def parameter_sets() -> list[str]: ...

@final
class SigningKey:
    @staticmethod
    def generate(name: str) -> SigningKey: ...
    @staticmethod
    def from_seed(name: str, seed: ReadableBuffer) -> SigningKey: ...
    @staticmethod
    def from_bytes(name: str, data: ReadableBuffer) -> SigningKey: ...
    def to_bytes(self) -> bytes: ...
    def seed(self) -> bytes | None: ...
    @property
    def name(self) -> str: ...
    def verifying_key(self) -> VerifyingKey: ...
    def sign(
        self,
        message: ReadableBuffer,
        context: ReadableBuffer | None = None,
        *,
        deterministic: bool = False,
    ) -> bytes: ...
    def sign_mu(self, mu: ReadableBuffer, *, deterministic: bool = False) -> bytes: ...
    def sign_batch(
        self,
        messages: Sequence[ReadableBuffer],
        context: ReadableBuffer | None = None,
        *,
        deterministic: bool = False,
    ) -> list[bytes]: ...

@final
class VerifyingKey:
    @staticmethod
    def from_bytes(name: str, data: ReadableBuffer) -> VerifyingKey: ...
    def to_bytes(self) -> bytes: ...
    @property
    def name(self) -> str: ...
    def verify(
        self,
        signature: ReadableBuffer,
        message: ReadableBuffer,
        context: ReadableBuffer | None = None,
    ) -> None: ...
    def verify_mu(self, signature: ReadableBuffer, mu: ReadableBuffer) -> None: ...
    def mu(
        self,
        message: ReadableBuffer,
        context: ReadableBuffer | None = None,
        *,
        pre_hash: str | None = None,
    ) -> bytes: ...
    def hasher(self, context: ReadableBuffer | None = None) -> MessageHasher: ...

@final
class MessageHasher:
    def update(self, data: ReadableBuffer) -> None: ...
    def digest(self) -> bytes: ...

def verify_batch(
    keys: Sequence[VerifyingKey],
    signatures: Sequence[ReadableBuffer],
    messages: Sequence[ReadableBuffer],
    context: ReadableBuffer | None = None,
) -> list[bool]: ...
