import asyncio
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    GenerateConfig,
    ModelOutput,
    get_model,
)
from inspect_ai.tool import ToolCall, ToolInfo, ToolParam, ToolParams

from cancelbench.errors import InputError


def ask(name: str, *inputs: object, tools: tuple[ToolInfo, ...] = (), **config: object) -> list[ModelOutput]:
    model = get_model(name, config=GenerateConfig(**config), memoize=False)

    async def together() -> list[ModelOutput]:
        return await asyncio.gather(*[model.generate(each, tools) for each in inputs])

    return asyncio.run(together())


def test_the_package_imports_nothing_heavy() -> None:
    code = "import sys, cancelbench.embedded; print({'numpy', 'inspect_ai', 'ctranslate2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_cut_reply_says_so_and_usage_counts_the_prefix(tiny: Path) -> None:
    messages = [ChatMessageSystem(content="Be brief."), ChatMessageUser(content="Hi")]
    outputs = ask(f"embedded/{tiny}", messages, messages, max_tokens=5, temperature=0)
    assert [output.stop_reason for output in outputs] == ["max_tokens"] * 2
    usages = [output.usage for output in outputs]
    assert sorted((u.input_tokens_cache_read, u.input_tokens_cache_write) for u in usages) == [(0, 19), (19, 0)]
    assert {(u.input_tokens, u.output_tokens, u.total_tokens) for u in usages} == {(21, 5, 45)}


def test_the_context_bounds_prompt_and_reply(tiny: Path) -> None:
    fits, too_long = ask(f"embedded/{tiny}", "a" * 490, "a" * 493, temperature=0)
    assert (fits.stop_reason, fits.usage.total_tokens) == ("max_tokens", 512)
    assert (too_long.stop_reason, too_long.completion) == ("model_length", "")


def test_replies_are_sampled_independently(tiny: Path) -> None:
    outputs = [output for _ in range(2) for output in ask(f"embedded/{tiny}", "Hi", "Hi", max_tokens=60)]
    assert len({output.completion for output in outputs}) == 4


def test_impossible_sampling_is_refused(tiny: Path) -> None:
    with pytest.raises(InputError, match="temperature"):
        ask(f"embedded/{tiny}", "Hi", temperature=-1)


def test_cancelling_leaves_no_thread_at_work(smollm: str) -> None:
    model = get_model(smollm, memoize=False)

    async def interrupt() -> list[object]:
        tasks = [asyncio.ensure_future(model.generate("Write a long story. " * n)) for n in range(1, 17)]
        await asyncio.sleep(0.2)
        for task in tasks:
            task.cancel()
        return await asyncio.gather(*tasks, return_exceptions=True)

    assert {type(result) for result in asyncio.run(interrupt())} == {asyncio.CancelledError}
    for thread in threading.enumerate():
        if thread.name == "embedded-model":
            thread.join()
    assert asyncio.run(model.generate("Hi", config=GenerateConfig(max_tokens=2))).usage.output_tokens == 2


def test_the_real_model_answers_in_an_eval(smollm: str, tmp_path: Path) -> None:
    task = Task(dataset=[Sample(input="What is the capital of France? Answer in one sentence.")])
    [log] = eval(task, model=smollm, temperature=0, log_dir=str(tmp_path), display="none")
    output = log.samples[0].output
    assert (output.completion, output.stop_reason) == ("The capital of France is Paris.", "stop")


def test_the_real_model_calls_a_tool(smollm: str) -> None:
    parameters = ToolParams(properties={"file_path": ToolParam(type="string")}, required=["file_path"])
    messages = [
        ChatMessageUser(content="Read a.txt"),
        ChatMessageAssistant(content="", tool_calls=[ToolCall("1", "Read", {"file_path": "a.txt"})]),
        ChatMessageTool(content="Hello", tool_call_id="1"),
        ChatMessageUser(content="Read b.txt"),
    ]
    tools = (ToolInfo(name="Read", description="Reads a file.", parameters=parameters),)
    [output] = ask(smollm, messages, tools=tools, temperature=0)
    assert output.stop_reason == "tool_calls"
    assert [(call.function, call.arguments) for call in output.message.tool_calls] == [("Read", {"file_path": "b.txt"})]
