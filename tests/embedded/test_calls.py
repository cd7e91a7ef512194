import pytest

from cancelbench.embedded.calls import read_reply, write_calls

LS = '{"name": "Bash", "arguments": {"command": "ls"}}'
CALL = ("Bash", {"command": "ls"})


@pytest.mark.parametrize(
    ("reply", "prose", "calls"),
    [
        ("", "", []),
        ("All done.\n", "All done.", []),
        (f"<tool_call>[{LS}]</tool_call>", "", [CALL]),
        (f"Again.\n<tool_call>[\n{LS},\n{LS}\n]</tool_call>", "Again.", [CALL, CALL]),
        (f"<tool_call>{LS}</tool_call>And<tool_call>[{LS}]", "And", [CALL, CALL]),
        ('<tool_call>[{"name": "Status"}]</tool_call>', "", [("Status", {})]),
        ("Nothing to do.<tool_call>[]</tool_call>", "Nothing to do.", []),
    ],
)
def test_a_reply_is_split_into_prose_and_calls(reply: str, prose: str, calls: list) -> None:
    text, found = read_reply(reply)
    assert (text, [(call.function, call.arguments) for call in found]) == (prose, calls)
    assert not any(call.parse_error for call in found)
    assert len({call.id for call in found}) == len(calls)


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        (f"<tool_call>[{LS}}}]</tool_call>", "Bash"),
        ('<tool_call>[{"name": "Grep", "arguments": {"pattern": "a', "Grep"),
        ('<tool_call>[{"name": "Bash", "arguments": "ls"}]</tool_call>', "Bash"),
        ('<tool_call>[{"name": "Bash", "command": "ls"}]</tool_call>', "Bash"),
        ('<tool_call>[{"name": "Bash", "arguments": {"timeout": NaN}}]</tool_call>', "Bash"),
        ('<tool_call>[{"name": "Bash", "arguments": {"command": "\\ud800"}}]</tool_call>', "Bash"),
        ("<tool_call>[7, null]</tool_call>", "unknown"),
        ("<tool_call></tool_call>", "unknown"),
        pytest.param("<tool_call>" + "[" * 100_000, "unknown", id="deep"),
    ],
)
def test_a_malformed_call_keeps_its_text(raw: str, name: str) -> None:
    text, [call] = read_reply(f"Trying. {raw}")
    assert (text, call.function, call.arguments) == ("Trying.", name, {"raw_text": raw})
    assert call.parse_error.startswith("Malformed tool call: ")
    assert write_calls([call]) == raw
