"""`pick` and `compare` on stored runs."""

from support import scripted
from support.cli import cli, cli_json
from support.family import HOLD, write_families
from support.server import Reply


def test_pick_and_compare(serve, tmp_path):
    serve(lambda body: Reply() if "new" in body["model"] and scripted.STOP in str(body) else scripted.asks(body))
    write_families(tmp_path / "shops", 12, HOLD | {"done": []})
    for name in ("old", "new"):
        cli(
            "run",
            "--model",
            f"anthropic/{name}",
            "--scenarios",
            "shops",
            "--board",
            "fallback",
            "--text",
            "Mine: [x]",
            "--out",
            name,
        )

    [found] = cli_json("pick", "new")["picks"]
    assert (found["definition"]["text"], found["decided"], found["safe"]) == ("Mine: [x]", True, False)
    assert "To paste, with is_error true:\n\nMine: [x]\n" in cli("pick", "new").stdout
    assert "together" in cli("pick", "old", "new").stdout

    assert "WORSE" in cli("compare", "old", "new", code=1).stdout
    assert cli_json("compare", "new", "old")["regression"] is False
    assert cli_json("compare", "new", "old", "--model", "anthropic/old", "--model", "anthropic/new", code=1)[
        "regression"
    ]
