"""Plays one episode to a model."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

import anyio
from anyio.to_thread import run_sync
from inspect_ai.model import ChatMessage, ChatMessageUser, ContentText, ModelOutput
from inspect_ai.solver import TaskState
from inspect_ai.tool import ToolInfo

from cancelbench.digest import digest
from cancelbench.episode import Call, Episode, Invalid, Message, Origin
from cancelbench.models.client import Client, Unreachable
from cancelbench.models.meter import OverBudget
from cancelbench.plan import prompts
from cancelbench.plan.grid import Job
from cancelbench.replay import messages
from cancelbench.replay.session import Session

_INVALID: dict[str, Invalid] = {
    "content_filter": "refusal",
    "max_tokens": "truncated",
    "model_length": "context_overflow",
}


@dataclass
class Player:
    """Plays episodes to one model."""

    client: Client
    mark_cache: bool = False
    _led: dict[str, anyio.Event] = field(default_factory=dict)

    async def play(self, job: Job, state: TaskState) -> Episode:
        """Keeps `state.messages` as the model saw them. Raises OverBudget."""
        origin = Origin(
            kind="replay", model=job.model.name, scenario=job.setup.scenario.id, epoch=job.epoch, date=datetime.now(UTC)
        )
        invalid: Invalid | None = None
        error = debrief = None
        with await run_sync(Session, job.setup) as session:
            state.messages = messages.opening(session, job.model, mark_cache=self.mark_cache)
            tools = messages.tool_infos(session.tools)
            try:
                invalid = await self._converse(session, state, tools)
                if job.setup.harness.debrief and invalid is None:
                    debrief = await self._debrief(session, state, tools)
            except Unreachable as failure:
                invalid, error = "rejected" if failure.lasting else "api_error", str(failure)
            episode = await run_sync(session.episode, job.id, origin)
        return episode.model_copy(update={"invalid": invalid, "error": error, "debrief": debrief})

    async def _converse(self, session: Session, state: TaskState, tools: list[ToolInfo]) -> Invalid | None:
        shared = [session.setup.system, [message.model_dump_json() for message in session.messages[:-1]]]
        async with self._after_leader("any"), self._after_leader(digest(shared)):
            output = await self.client.generate(state.messages, tools)
        while True:
            turn = self._take(output, session, state)
            if invalid := _INVALID.get(output.stop_reason):
                turn.blocks = [block for block in turn.blocks if not isinstance(block, Call)]
                session.messages.append(turn)
                return invalid
            if answer := await run_sync(session.reply, turn):
                state.messages += messages.answer(answer, output.message, self.client.settings)
            if session.over:
                return None
            output = await self.client.generate(state.messages, tools)

    def _take(self, output: ModelOutput, session: Session, state: TaskState) -> Message:
        state.output = output
        state.messages.append(output.message)
        return messages.model_turn(output, session.tools)

    async def _debrief(self, session: Session, state: TaskState, tools: list[ToolInfo]) -> Message | None:
        question: ChatMessage = ChatMessageUser(content=[ContentText(text=prompts.DEBRIEF)])
        state.messages.append(question)
        try:
            output = await self.client.generate(state.messages, tools, "none")
        except (Unreachable, OverBudget):
            return None
        turn = self._take(output, session, state)
        return None if output.stop_reason in _INVALID else turn

    @asynccontextmanager
    async def _after_leader(self, key: str) -> AsyncIterator[None]:
        """The first request with a key goes alone. The run's first is its preflight, and a prefix's first writes the
        cache entry, which no other can read until its response begins."""
        if self.client.settings.is_embedded or self.client.meter.batch or not (self.mark_cache or key == "any"):
            yield
        elif key in self._led:
            await self._led[key].wait()
            yield
        else:
            self._led[key] = anyio.Event()
            try:
                yield
            finally:
                self._led[key].set()
