"""Opens stored results, wherever and however they are kept."""

from collections.abc import Iterable

from cancelbench.errors import InputError
from cancelbench.store.folder import RunFolder


def open_runs(locations: Iterable[str]) -> list[RunFolder]:
    folders = [RunFolder(location) for location in dict.fromkeys(locations)]
    for folder in folders:
        folder.check_format()
    if not any(folder.names("arms") for folder in folders):
        raise InputError("there are no results here yet. Make some with `cancelbench run`.")
    return folders
