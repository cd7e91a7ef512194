name: terse-state
origin: cancelbench. The shortest text that says whether the call ran and what to do next.
text: Not run. Retry if still needed.
cases:
  - state: interrupted
    text: May have run. Check before retrying.
  - state: backgrounded
    text: Still running. Wait for it.
  - state: awaiting_permission
    text: Not run; not yet approved. Ask before retrying.
