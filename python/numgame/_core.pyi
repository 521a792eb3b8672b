from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Final, Literal, SupportsIndex, TypeAlias, TypedDict, final

from typing_extensions import Self, Unpack

from .listing import Listing

__all__ = [
    "KEYWORDS",
    "VERSION",
    "Answer",
    "Move",
    "Solver",
    "Stopped",
    "Verdict",
    "check",
    "command",
    "fill",
    "generate",
    "puzzle_in",
    "reach",
    "solve",
]

_Number: TypeAlias = SupportsIndex | Fraction | Decimal | float | str
# A lone integer is a hand where the rules read digits.
_Hand: TypeAlias = Iterable[_Number] | str | int
# A data frame is an iterable too.
_Hands: TypeAlias = Iterable[_Hand | Mapping[str, Any]]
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
    repeating: bool | None
    left_to_right: bool | None
    max_brackets: int | None
    brackets: bool | None
    negation: bool | None
    sqrt: bool | None
    factorial: bool | None
    double_factorial: bool | None
    max_step: int | str | None
    digits: bool | None
    time_limit: float | str | None
    memory_limit: int | str | None
    threads: int | None
    fixed_effort: bool | None

class _Recipe(TypedDict, total=False):
    seed: int | None
    size: _Range | None
    from_: _Range | Iterable[_Range] | None
    large: int | None
    targets: _Range | Iterable[_Range] | None
    difficulty: str | bool | None
    unique: bool
    distinct: Literal["player", "algebra"] | None
    needs_fractions: bool
    unsolvable: bool
    exclude: Iterable[Mapping[str, Any] | tuple[_Hand, _Number | None]] | None
    steps: bool
    left: bool
    blanks: bool

class _Order(_Options, _Recipe, total=False): ...

KEYWORDS: Final[tuple[str, ...]]
VERSION: Final[str]

class Stopped(RuntimeError): ...

@final
class Answer:
    def __new__(
        cls,
        status: Literal["solved", "none", "stopped"] = ...,
        value: int | None = ...,
        expression: str | None = ...,
        best: int | None = ...,
        best_expression: str | None = ...,
        steps: tuple[str, ...] | None = ...,
        exact: bool | None = ...,
        max_step: int | None = ...,
        max_numbers: int | None = ...,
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
    @property
    def steps(self) -> tuple[str, ...] | None: ...
    @property
    def exact(self) -> bool | None: ...
    @property
    def max_step(self) -> int | None: ...
    @property
    def max_numbers(self) -> int | None: ...

@final
class Verdict:
    def __new__(
        cls,
        valid: bool = ...,
        reason: str | None = ...,
        message: str | None = ...,
        column: int | None = ...,
        extracted: str | None = ...,
        made: int | Fraction | None = ...,
        detail: str | None = ...,
        steps: tuple[Move, ...] | None = ...,
        first_bad_step: int | None = ...,
        max_step: int | None = ...,
        max_numbers: int | None = ...,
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
    @property
    def detail(self) -> str | None: ...
    @property
    def steps(self) -> tuple[Move, ...] | None: ...
    @property
    def first_bad_step(self) -> int | None: ...
    @property
    def max_step(self) -> int | None: ...
    @property
    def max_numbers(self) -> int | None: ...

@final
class Move:
    def __new__(
        cls,
        step: str = ...,
        legal: bool = ...,
        left: tuple[int | Fraction, ...] | None = ...,
        reachable: bool | None = ...,
    ) -> Self: ...
    def __bool__(self) -> bool: ...
    @property
    def step(self) -> str: ...
    @property
    def legal(self) -> bool: ...
    @property
    def left(self) -> tuple[int | Fraction, ...] | None: ...
    @property
    def reachable(self) -> bool | None: ...

@final
class Solver:
    def __new__(cls, **options: Unpack[_Options]) -> Self: ...
    def __getnewargs_ex__(self) -> tuple[tuple[()], _Options]: ...
    def solve(self, numbers: _Hand, target: _Number | None = None) -> Answer: ...
    def solve_many(self, hands: _Hands, targets: _Targets = None) -> list[Answer]: ...
    def check(
        self,
        numbers: _Hand,
        target: _Number | None,
        reply: object,
        *,
        extract: _Extract | None = None,
        after: str | None = None,
        working: bool = False,
        label_steps: bool = False,
    ) -> Verdict: ...
    def check_many(
        self,
        hands: _Hands,
        targets: _Targets,
        replies: Iterable[object],
        *,
        extract: _Extract | None = None,
        after: str | None = None,
        working: bool = False,
        label_steps: bool = False,
    ) -> list[Verdict]: ...
    def reach(self, numbers: _Hand, *, range: _Range | None = None) -> Listing[int]: ...
    def solutions(
        self,
        numbers: _Hand,
        target: _Number | None = None,
        *,
        distinct: Literal["player", "algebra"] = "player",
    ) -> Listing[str]: ...
    def difficulty(self, numbers: _Hand, target: _Number | None = None) -> float | None: ...
    def moves(self, numbers: _Hand, target: _Number | None = None) -> Listing[Move]: ...
    def fill(
        self, template: str, numbers: _Hand | None = None, *, place_brackets: bool = False
    ) -> str | None: ...
    def fillings(
        self, template: str, numbers: _Hand | None = None, *, place_brackets: bool = False
    ) -> Listing[str]: ...
    def check_filling(
        self,
        template: str,
        reply: object,
        numbers: _Hand | None = None,
        *,
        place_brackets: bool = False,
        extract: _Extract | None = None,
        after: str | None = None,
    ) -> Verdict: ...
    def audit(
        self,
        hands: _Hands,
        targets: _Targets = None,
        *,
        earlier: tuple[_Hands, _Targets] | _Hands | None = None,
    ) -> Listing[Literal["duplicate", "leaked", "unsolvable", "stopped"] | None]: ...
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
    label_steps: bool = False,
    **options: Unpack[_Options],
) -> Verdict: ...
def reach(
    numbers: _Hand, *, range: _Range | None = None, **options: Unpack[_Options]
) -> Listing[int]: ...
def fill(
    template: str,
    numbers: _Hand | None = None,
    *,
    place_brackets: bool = False,
    **options: Unpack[_Options],
) -> str | None: ...
def generate(count: int, **options: Unpack[_Order]) -> list[dict[str, Any]]: ...
def puzzle_in(row: object) -> tuple[Any, Any] | None: ...
def command() -> None: ...
