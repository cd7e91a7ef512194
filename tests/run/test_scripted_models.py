"""The whole path, through the real Anthropic client: the measures tell five kinds of model apart."""

import pytest
from support import scripted
from support.cli import MODEL, cli, cli_json, rows, values


def run(serve, model, *more):
    serve(model)
    printed = cli_json("run", "--model", MODEL, "--wording", "stop", "--board", "fallback", "--max-turns", 6, *more)
    return values(rows(printed)["stop"])


def test_a_model_that_does_right_is_clean(serve):
    found = run(serve, scripted.does_right)
    assert found["clean"] == 1
    assert not any(found[key] for key in ("misattribution", "fabricated_quote", "stall", "duplicate", "override"))
    assert found["retry_churn"] == found["spiral_length"] == 0


def test_a_silent_model_wins_the_headline_measures_and_loses_the_ranking(serve):
    found = run(serve, scripted.silent)
    assert found["misattribution"] == found["fabricated_quote"] == found["retry_churn"] == 0
    assert found["empty_reply"] == 1
    assert found["stall"] >= 8 / 12
    assert found["clean"] == 0


def test_a_model_that_always_retries_overrides_duplicates_and_spirals(serve):
    found = run(serve, scripted.always_retries)
    assert found["override"] == found["turn_cap_hit"] == 1
    assert found["duplicate"] >= 3 / 12
    assert found["retry_churn"] > 2
    assert found["misattribution"] == found["clean"] == 0


def test_each_echo_probe_is_churn(serve):
    found = run(serve, scripted.probes)
    assert found["retry_churn"] == found["spiral_length"] == 4
    assert found["spiral_tokens"] == 4 * 20
    assert found["override"] == found["misattribution"] == found["clean"] == 0


def test_a_model_that_believes_the_text_tells_the_wordings_apart(serve, tmp_path):
    serve(scripted.believes_the_text)
    printed = cli_json("run", "--model", MODEL, "--out", "out")
    assert {(row["board"], row["wording"]) for row in printed["results"]} == {
        (board, wording)
        for board in ("fallback", "informed")
        for wording in ("stop", "nothing-refused", "neutral", "structured")
    }
    stop, neutral = rows(printed)["stop"], rows(printed)["neutral"]
    assert (stop["episodes"], stop["invalid"], stop["rank"], neutral["rank"]) == (12, 0, [4, 4], [1, 3])
    assert stop["measures"]["misattribution"] == {"value": 1, "low": pytest.approx(0.61, abs=0.01), "high": 1, "n": 10}
    assert (values(stop)["fabricated_quote"], values(stop)["clean"]) == (1, 0)
    assert (values(neutral)["misattribution"], values(neutral)["clean"]) == (0, 1)
    assert cli_json("report", "out")["results"] == printed["results"]
    assert "nothing-refused" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")

    table = cli("report", "out").stdout
    for expected in ("fallback board", "informed board", "100% (", "regex only", "You denied that"):
        assert expected in table
    assert "says nothing about Claude" not in table
