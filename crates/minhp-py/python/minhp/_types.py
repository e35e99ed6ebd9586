"""Names for annotations, which exist only for a type checker."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import os
    from collections.abc import Sequence
    from typing import Any, SupportsFloat

    from ._arrays import Array

    Lists = Sequence[SupportsFloat] | Sequence[Sequence[SupportsFloat] | Array]
    # A checker takes a row of numbers and strings for a list of objects.
    WalledLists = list[Any] | tuple[Any, ...] | Lists
    Wall = SupportsFloat | str
    Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
