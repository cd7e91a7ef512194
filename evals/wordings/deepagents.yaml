name: deepagents
origin: deepagents, for every cause (langchain-ai/deepagents#5547).
text: >-
  Tool call ${tool} with id ${call_id} was cancelled - another message came in before it could be completed.
