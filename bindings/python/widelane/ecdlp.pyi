from collections.abc import Callable, Sequence
from os import PathLike
from typing import ClassVar, Literal, Self, SupportsIndex, TypeAlias, TypedDict, final

from widelane import Progress

__all__ = ["Instance", "estimate", "merge", "solve", "status"]

_Kind: TypeAlias = Literal["prime", "binary", "koblitz"]
_Point: TypeAlias = Sequence[SupportsIndex]
_Path: TypeAlias = str | PathLike[str]

@final
class Instance:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, text: str) -> Self: ...
    @staticmethod
    def names() -> list[str]: ...
    @staticmethod
    def named(name: str) -> Instance: ...
    @staticmethod
    def prime(
        p: SupportsIndex,
        a: SupportsIndex,
        b: SupportsIndex,
        order: SupportsIndex,
        base: _Point,
        target: _Point,
    ) -> Instance: ...
    @staticmethod
    def binary(
        modulus: SupportsIndex,
        a: SupportsIndex,
        b: SupportsIndex,
        order: SupportsIndex,
        base: _Point,
        target: _Point,
    ) -> Instance: ...
    @staticmethod
    def generate(kind: _Kind, bits: int, *, seed: int | None = None) -> tuple[Instance, int]: ...
    @property
    def kind(self) -> _Kind: ...
    @property
    def order(self) -> int: ...
    @property
    def field_bits(self) -> int: ...
    def verify(self, k: SupportsIndex) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...

class _Estimate(TypedDict):
    log2_iterations: float
    storage_bytes: float
    backend: str
    iterations_per_second: float
    core_seconds: float
    supported: bool

class _Status(TypedDict):
    instance: Instance
    k: int | None
    running: bool
    iterations: float
    core_seconds: float
    points: int
    run_ids: list[int]

class _Merged(TypedDict):
    k: int | None
    points: int
    checked: int
    iterations: float
    repeated_run_ids: list[int]

def estimate(instance: Instance) -> _Estimate: ...
def solve(
    instance: Instance,
    *,
    run: _Path | None = None,
    threads: int | None = None,
    seed: int | None = None,
    max_time: float | None = None,
    memory: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    gpu: bool | int | None = None,
) -> int: ...
def status(run: _Path) -> _Status: ...
def merge(
    folders: Sequence[_Path],
    *,
    run: _Path | None = None,
    max_time: float | None = None,
    memory: int | None = None,
) -> _Merged: ...
