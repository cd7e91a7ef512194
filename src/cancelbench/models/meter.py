"""Counts what a run spends, and keeps it within its budget."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import anyio

from cancelbench.episode import Usage
from cancelbench.errors import InputError
from cancelbench.models.prices import BATCH_SHARE, Prices

_LEAST_REPLY_RESERVED = 1000


class OverBudget(Exception):
    """The next call might pass the budget."""


@dataclass
class Meter:
    prices: Prices
    budget: float | None = None
    batch: bool = False
    earlier: float = 0
    """What the stored part of the run cost."""
    spent: float = 0
    usage: Usage = field(default_factory=Usage)
    unpriced: set[str] = field(default_factory=set)
    _reserved: list[float] = field(default_factory=list)
    _longest_reply: int = 0

    def cost(self, model: str, usage: Usage) -> float | None:
        price = self.prices.find(model)
        batched = self.batch and model.startswith(("anthropic/", "openai/"))
        return None if price is None else price.of(usage) * (BATCH_SHARE if batched else 1)

    def require_prices(self, models: Iterable[str]) -> None:
        for model in models:
            if self.budget is not None and self.prices.find(model) is None:
                raise InputError(
                    f"the price of {model} is unknown, so no budget can be kept. Give it with --prices FILE."
                )

    @property
    def left(self) -> float:
        return float("inf") if self.budget is None else self.budget - self.earlier - self.spent

    def add(self, model: str, usage: Usage) -> None:
        cost = self.cost(model, usage)
        if cost is None:
            self.unpriced.add(model)
        self.spent += cost or 0
        self.usage += usage
        self._longest_reply = max(self._longest_reply, usage.output)

    @asynccontextmanager
    async def reserve(self, model: str, prompt_tokens: int) -> AsyncIterator[None]:
        """Holds money for a call that finds nothing cached and gets a reply twice the longest so far."""
        reply = max(2 * self._longest_reply, _LEAST_REPLY_RESERVED)
        most = self.cost(model, Usage(cache_write=prompt_tokens, output=reply)) or 0
        while most + sum(self._reserved) > self.left:
            if not self._reserved:
                raise OverBudget
            await anyio.sleep(0.05)
        self._reserved.append(most)
        try:
            yield
        finally:
            self._reserved.remove(most)
