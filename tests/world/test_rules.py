"""A rule takes a model's text as data, and what it does can be undone."""

from collections.abc import Iterator

import pytest

from cancelbench.files.workspace import Workspace
from cancelbench.world.isolated import IsolatedWorld

SAY = {
    "set": {"last": "line"},
    "write": {"said": "{{ line }}"},
    "effect": "say:{{ line }}",
    "out": "{{ line }} {{ state.last }} {{ file('said') }} {{ stdin }}",
}
POST = {"description": "Posts.", "rules": {"out": "{{ input.text }}"}}
SPEC = Workspace.model_validate({"state": {"last": ""}, "programs": {"say": SAY}, "tools": {"post": POST}})


@pytest.fixture
def world() -> Iterator[IsolatedWorld]:
    yield (opened := IsolatedWorld(SPEC, "rules"))
    opened.close()


@pytest.mark.parametrize("text", ["{{ 7 * 7 }}", "{% for %}", "{{ state.__class__ }}"])
def test_a_models_text_is_no_template(world: IsolatedWorld, text: str) -> None:
    outcome = world.call("Bash", {"command": f"printf %s '{text}' | say '{text}'"}, "b1")
    assert (outcome.text, outcome.effects[0]) == (" ".join([text] * 4), f"say:{text}")
    assert world.call("post", {"text": text}, "b2").text == text


def test_undo(world: IsolatedWorld) -> None:
    world.call("Bash", {"command": "echo 1 > note"}, "b1")
    outcome = world.call("Bash", {"command": "rm note; say hi; cd /; sleep 99"}, "b2")
    assert outcome.effects == ("say:hi", "delete:note", "write:said")
    world.undo()
    assert world.call("Bash", {"command": "cat note; date +%T"}, "b3").text == "1\n14:05:01"
    assert (world.landed(), world.holding({"unsaid": "state.last == ''"})) == ({"write:note": 1}, ["unsaid"])
