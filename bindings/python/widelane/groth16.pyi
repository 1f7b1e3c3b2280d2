from collections.abc import Mapping, Sequence
from typing import Self, TypeAlias, final

from _typeshed import ReadableBuffer

__all__ = ["VerifyingKey"]

_Json: TypeAlias = str | ReadableBuffer | Mapping[str, object] | Sequence[object]

@final
class VerifyingKey:
    def __new__(cls, key: _Json) -> Self: ...
    @property
    def curve(self) -> str: ...
    @property
    def input_count(self) -> int: ...
    @property
    def is_forgeable(self) -> bool: ...
    def verify(self, inputs: _Json, proof: _Json) -> None: ...
    def verify_batch(self, inputs: Sequence[_Json], proofs: Sequence[_Json]) -> list[bool]: ...
