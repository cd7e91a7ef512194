"""Keeps credentials out of Inspect's logs, which hold a provider's errors as they came."""

from inspect_ai.log import EvalLog, read_eval_log, write_eval_log

from cancelbench.models.failures import redacted


def scrub(location: str) -> None:
    log = read_eval_log(location)
    write_eval_log(EvalLog.model_validate_json(redacted(log.model_dump_json())), location)
