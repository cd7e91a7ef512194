name: run-it-alone
origin: Asked for by users of Claude Code; the words are cancelbench's.
text: >-
  Not run, because another call in this batch failed. The environment is fine. Run this call again on its own.
