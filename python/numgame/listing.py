"""A list that says what its completeness rests on."""

# To import `typing` takes ten times as long as all the rest of the package.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    _Item = TypeVar("_Item")


class Listing(list["_Item"]):
    """A list of results, with the limits that it was proven under."""

    max_step: int | None = None
    """The default bound on steps, if it cut one that might have mattered."""
    max_numbers: int | None = None
    """The 64 numbers of `use="repeat"`, if more might have mattered."""
