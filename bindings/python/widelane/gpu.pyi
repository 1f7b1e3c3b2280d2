from typing import TypedDict

__all__ = ["check", "devices"]

class _Device(TypedDict):
    number: int
    name: str
    driver: str
    is_gpu: bool
    compute_units: int
    memory_bytes: int

class _Speed(TypedDict):
    device: _Device
    iterations_per_second: float
    walks: int
    products_per_second: float
    curves: int

def check(number: int | None = None) -> _Speed: ...
def devices() -> list[_Device]: ...
