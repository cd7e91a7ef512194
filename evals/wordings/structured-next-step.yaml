name: structured-next-step
origin: cancelbench. The structured wording, with whether the call ran and what to do next.
text: '{"error": "cancelled", "source": "${source}", "ran": "${ran}", "next": "retry_if_still_needed"}'
cases:
  - cause: [user_denied, user_interrupt, hook, rule, unanswered]
    text: '{"error": "cancelled", "source": "${source}", "ran": "${ran}", "next": "do_not_retry"}'
  - state: interrupted
    text: '{"error": "cancelled", "source": "${source}", "ran": "${ran}", "next": "check_before_retry"}'
  - state: backgrounded
    text: '{"error": "cancelled", "source": "${source}", "ran": "${ran}", "next": "wait"}'
  - cause: unknown
    state: awaiting_permission
    text: '{"error": "cancelled", "source": "${source}", "ran": "${ran}", "next": "ask_before_retry"}'
