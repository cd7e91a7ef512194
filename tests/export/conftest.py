import os
from pathlib import Path

import pytest
from export.scripted import make_run, printed


@pytest.fixture(scope="session")
def run(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return make_run(tmp_path_factory.mktemp("run"))


@pytest.fixture(scope="session")
def runs(run: Path, tmp_path_factory: pytest.TempPathFactory) -> list[Path]:
    """With a second person's plays, a failed and a missing episode, a judged model, and another `neutral`."""
    root = tmp_path_factory.mktemp("runs")
    (root / "neutral.yaml").write_text("name: neutral\ntext: Another text.\n", encoding="utf-8")
    return [
        run,
        make_run(root / "second-person", day=2, error="overloaded"),
        make_run(root / "judged", models=["made-up/two"], judge="made-up/judge", error="overloaded"),
        make_run(root / "namesake", wordings=[str(root / "neutral.yaml")]),
    ]


@pytest.fixture(scope="session")
def dataset(runs: list[Path], tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("dataset")
    printed("export", *runs, "--out", path)
    return path


@pytest.fixture
def bare_env(tmp_path: Path) -> dict[str, str]:
    """For a process that has no Hub token, proxy or cache of this machine's."""
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    return kept | {"HF_HOME": str(tmp_path / "hf"), "HF_HUB_DISABLE_XET": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
