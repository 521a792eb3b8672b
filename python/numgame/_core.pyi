from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Final, Literal, SupportsIndex, TypeAlias, TypedDict, final

from typing_extensions import Self, Unpack

__all__ = [
    "VERSION",
    "Answer",
    "Solver",
    "Stopped",
    "Verdict",
    "check",
    "generate",
    "puzzle_in",
    "reach",
    "solve",
]

_Number: TypeAlias = SupportsIndex | Fraction | Decimal | float | str
# A lone integer is a hand where the rules read digits.
_Hand: TypeAlias = Iterable[_Number] | str | int
_Targets: TypeAlias = Iterable[_Number] | _Number | None
_Range: TypeAlias = range | int | str
_Extract: TypeAlias = Literal["marked", "tags", "lenient"]

class _Options(TypedDict, total=False):
    game: str | None
    goal: str | None
    use: str | None
    intermediates: str | None
    with_ops: str | None
    ops: str | None
    in_order: bool | None
    any_order: bool | None
    concat: bool | None
    decimal_point: bool | None
    left_to_right: bool | None
    max_brackets: int | None
    brackets: bool | None
    negation: bool | None
    sqrt: bool | None
    factorial: bool | None
    max_step: int | str | None
    digits: bool | None
    time_limit: float | str | None
    memory_limit: int | str | None
    threads: int | None

class _Recipe(TypedDict, total=False):
    seed: int | None
    size: _Range | None
    from_: _Range | list[int] | None
    large: int | None
    targets: _Range | None
    difficulty: str | None
    unique: bool
    distinct: Literal["player", "algebra"] | None
    needs_fractions: bool
    unsolvable: bool
    exclude: Iterable[Mapping[str, Any] | tuple[_Hand, _Number | None]] | None
    steps: bool

class _Order(_Options, _Recipe, total=False): ...

VERSION: Final[str]

class Stopped(RuntimeError): ...

@final
class Answer:
    def __new__(
        cls,
        status: str,
        value: int | None,
        expression: str | None,
        best: int | None,
        best_expression: str | None,
    ) -> Self: ...
    def __bool__(self) -> bool: ...
    @property
    def status(self) -> Literal["solved", "none", "stopped"]: ...
    @property
    def value(self) -> int | None: ...
    @property
    def expression(self) -> str | None: ...
    @property
    def best(self) -> int | None: ...
    @property
    def best_expression(self) -> str | None: ...

@final
class Verdict:
    def __new__(
        cls,
        valid: bool,
        reason: str | None,
        message: str | None,
        column: int | None,
        extracted: str | None,
        made: int | Fraction | None,
    ) -> Self: ...
    def __bool__(self) -> bool: ...
    @property
    def valid(self) -> bool: ...
    @property
    def reason(self) -> str | None: ...
    @property
    def message(self) -> str | None: ...
    @property
    def column(self) -> int | None: ...
    @property
    def extracted(self) -> str | None: ...
    @property
    def made(self) -> int | Fraction | None: ...

@final
class Solver:
    def __new__(cls, **options: Unpack[_Options]) -> Self: ...
    def __getnewargs_ex__(self) -> tuple[tuple[()], _Options]: ...
    def solve(self, numbers: _Hand, target: _Number | None = None) -> Answer: ...
    def solve_many(self, hands: Iterable[_Hand], targets: _Targets = None) -> list[Answer]: ...
    def check(
        self,
        numbers: _Hand,
        target: _Number | None,
        reply: object,
        *,
        extract: _Extract | None = None,
        after: str | None = None,
        working: bool = False,
    ) -> Verdict: ...
    def check_many(
        self,
        hands: Iterable[_Hand],
        targets: _Targets,
        replies: Iterable[object],
        *,
        extract: _Extract | None = None,
        after: str | None = None,
        working: bool = False,
    ) -> list[Verdict]: ...
    def reach(self, numbers: _Hand, *, range: _Range | None = None) -> list[int]: ...
    def generate(self, count: int, **recipe: Unpack[_Recipe]) -> list[dict[str, Any]]: ...

def solve(numbers: _Hand, target: _Number | None = None, **options: Unpack[_Options]) -> Answer: ...
def check(
    numbers: _Hand,
    target: _Number | None,
    reply: object,
    *,
    extract: _Extract | None = None,
    after: str | None = None,
    working: bool = False,
    **options: Unpack[_Options],
) -> Verdict: ...
def reach(
    numbers: _Hand, *, range: _Range | None = None, **options: Unpack[_Options]
) -> list[int]: ...
def generate(count: int, **options: Unpack[_Order]) -> list[dict[str, Any]]: ...
def puzzle_in(row: Mapping[str, Any]) -> tuple[Any, Any]: ...
