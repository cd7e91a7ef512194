"""Opens stored results, wherever and however they are kept."""

import os
from collections.abc import Iterable

from cancelbench.errors import InputError
from cancelbench.store.dataset import MANIFEST, read_dataset
from cancelbench.store.folder import MARKER, RunFolder

Location = str | os.PathLike[str]
Runs = Location | Iterable[Location]


def open_runs(runs: Runs) -> list[RunFolder]:
    """A dataset stands for the run folders that it was made from."""
    locations = [os.fspath(each) for each in ([runs] if isinstance(runs, str | os.PathLike) else runs)]
    folders = [folder for location in dict.fromkeys(locations) for folder in _open(location)]
    if not any(folder.names("arms") for folder in folders):
        raise InputError("there are no results here yet. Make some with `cancelbench run`.")
    return folders


def _open(location: str) -> list[RunFolder]:
    folder = RunFolder(location)
    manifest = folder.read_bytes(MANIFEST)
    if manifest is None:
        folder.check_format()
        return [folder]
    if folder.read_bytes(MARKER) is not None:
        raise InputError(f"{location} holds both a run and an exported dataset. Move one of them to its own folder.")
    return read_dataset(folder, manifest)
