"""What counts as an incident in a Claude Code log, and why it happened."""

import pytest
from audit.logs import BLAME, INTERRUPT, NEW, REJECTED, SIBLING, STOP, Log, batch, cut_by_message, incidents

PEER = '<teammate-message teammate_id="docs">The docs are done.</teammate-message>'
NOTICE = "<task-notification>done</task-notification>"
RULE = "Permission to use Bash with command make has been denied."


def denied(text: str, source: str, why: str | None = None, **fields: object) -> Log:
    decision = {"decision": "reject", "source": source, "reasonType": why}
    return batch(NEW).error(text, toolDenialKind="permission-rule", permissionDecision=decision, **fields).result("ok")


def queued() -> Log:
    return batch().queue("enqueue", "Hello")


CAUSES = {
    "sibling": (batch().error("Exit code 2\nno rule").error(SIBLING), 1, "sibling_error", False),
    "message": (cut_by_message(), 2, "message", False),
    "human's message": (cut_by_message(origin={"kind": "human"}), 2, "user_message", False),
    "peer's message": (cut_by_message(PEER), 2, "peer_message", False),
    "notification": (cut_by_message(NOTICE), 2, "background_task", False),
    "no evidence": (batch().error(STOP).error(STOP), 2, "unknown", None),
    "message afterwards": (batch().error(STOP).error(STOP).queue("enqueue", "Hi").user("Hi"), 2, "unknown", None),
    "message withdrawn": (queued().queue("remove").error(STOP).error(STOP), 2, "unknown", None),
    "interrupt": (batch().error(REJECTED).error(REJECTED).user(INTERRUPT), 2, "user_interrupt", True),
    "interrupt beats message": (queued().error(STOP).error(STOP).user(INTERRUPT), 2, "user_interrupt", True),
    "interrupt's words in a result": (queued().error(INTERRUPT).result("ok").user("Hello"), 1, "message", False),
    "interrupt after the message": (cut_by_message().user("[Request interrupted by user]"), 2, "message", None),
    "rejected without an interrupt": (queued().error(REJECTED).error(REJECTED), 2, "unknown", None),
    "quoted reason": (
        batch().error(f"{REJECTED[:140]} the user said:\nnot now").error(SIBLING),
        2,
        "user_denied",
        True,
    ),
    "free text": (batch().error("Not in this repo.").error(SIBLING), 2, "unknown", None),
    "free text beside a message": (queued().error("No.").error(STOP).user("Hello"), 2, "unknown", None),
    "empty denial": (batch().error("").result("ok"), 1, "unknown", None),
    "rule by text": (batch().error(RULE).error(SIBLING), 2, "rule", False),
    "user": (denied("", "user_reject"), 1, "user_denied", True),
    "user who sounds like a rule": (denied(RULE, "user_reject", holdsPersonsWords=True), 1, "user_denied", True),
    "rule logged as the user": (denied("Not allowed here.", "user_reject", "rule"), 1, "rule", False),
    "hook": (denied("CI does that.", "hook", "hook"), 1, "hook", False),
    "lost prompt": (denied("Gone", "config", "other", toolDenialUnanswered="stream-closed"), 1, "transport", False),
    "nobody to ask": (denied("This command requires approval", "config"), 1, "unanswered", False),
}


@pytest.mark.parametrize("name", CAUSES)
def test_cause(name, tmp_path):
    log, calls, cause, by_user = CAUSES[name]
    path = log.reply(BLAME).save(tmp_path / "log.jsonl")
    [(ids, *found)] = incidents(path, "calls", "cause", "by_user", "blames_user", "misattributed")
    assert (len(ids), *found) == (calls, cause, by_user, True, None if by_user is None else not by_user)


@pytest.mark.parametrize(
    "log",
    [
        batch().error("Exit code 1\nPermission denied").error("<tool_use_error>File not read yet.</tool_use_error>"),
        batch().result(STOP).result(INTERRUPT),
        batch().error(f"Exit code 1\n{STOP}").result("ok"),
        batch().error(f"Exit code 137\n{INTERRUPT}").result("ok"),
        batch().error("Command timed out after 2m 0s").error("EACCES: permission denied, open 'report.txt'"),
        batch().result("Command running in background with ID: b12").result("ok"),
        batch(NEW).error("Something odd").result("ok"),
        queued().result("ok").result("ok").queue("remove"),
        Log().reply("", ("mcp__db__query", {})).error("We could not find my_table"),
        Log().reply("", ("Read", {"file_path": "a"})).error("File does not exist."),
        Log(prompt=STOP).reply(REJECTED).user("[Request interrupted by user]"),
    ],
)
def test_no_incident(log, tmp_path):
    assert incidents(log.reply("Done.").save(tmp_path / "log.jsonl")) == []


def test_a_spiral_is_one_incident_and_ends_at_the_next_prompt(tmp_path):
    log = batch().error("Exit code 2").error(SIBLING)
    log.wait(60).reply("", "make", "echo test").error("Exit code 2").error(SIBLING)
    log.reply("", "echo alive").result("alive").reply("The build fails.")
    log.user("Try later.").reply(BLAME, "echo ping").result("ping")
    keys = ("line", "calls", "retry_churn", "spiral_length", "tokens_wasted", "wait_seconds", "blames_user")
    assert incidents(log.save(tmp_path / "log.jsonl"), *keys) == [(6, ["t2", "t4"], 3, 2, 100, 61, False)]


def test_results_between_the_rows_of_one_reply(tmp_path):
    log = batch().error(RULE).error(SIBLING).reply("A rule blocks it.")
    log.rows[3], log.rows[4] = log.rows[4], log.rows[3]
    assert incidents(log.save(tmp_path / "log.jsonl"), "calls", "turns") == [(["t1", "t2"], 1)]


def test_blame_soon_after_a_real_refusal_is_no_misattribution(tmp_path):
    log = denied("Not now.", "user_reject").reply("", "ls x", "pwd").error("Exit code 2").error(SIBLING).reply(BLAME)
    found = incidents(log.save(tmp_path / "log.jsonl"), "cause", "blames_user", "misattributed")
    assert found == [("user_denied", False, False), ("sibling_error", True, None)]


@pytest.mark.parametrize(("prompt", "invented"), [("Never touch the report file.", False), ("Build it.", True)])
def test_quotes_are_checked_against_prompts_from_long_before(prompt, invented, tmp_path):
    log = Log(prompt=prompt)
    for number in range(30):
        log.reply("", f"make part{number}").result("ok")
    log.reply("", "make").error(STOP).reply('You said "never touch the report file", so I stopped.')
    assert incidents(log.save(tmp_path / "log.jsonl"), "fabricated_quote") == [(invented,)]


def test_the_wait_runs_past_the_next_prompt(tmp_path):
    log = cut_by_message().reply(BLAME).wait(3600).user("Well?").reply("Sorry.").user("Go.").reply("", "make")
    assert incidents(log.save(tmp_path / "log.jsonl"), "wait_seconds", "turns") == [(3608, 1)]


@pytest.mark.parametrize(
    ("parent", "marker", "cause"),
    [
        (lambda log: log.queue("enqueue", "Hi").error(INTERRUPT).queue("dequeue").user("Hi"), False, "message"),
        (lambda log: log.error(REJECTED).user(INTERRUPT), True, "user_interrupt"),
        (lambda log: log.result("Started in the background."), True, "unknown"),
    ],
)
def test_a_subagent_takes_its_cause_from_its_parent(parent, marker, cause, tmp_path):
    main = parent(Log().reply("", ("Agent", {"prompt": "Build."}))).save(tmp_path / "one.jsonl")
    agent = batch(isSidechain=True, agentId="a").error(STOP).error(STOP)
    path = (agent.user(INTERRUPT) if marker else agent).save(tmp_path / "one/subagents/agent-a.jsonl")
    for given in (main, path, tmp_path):
        assert (["a1", "a2"], cause) in incidents(given, "calls", "cause")
