"""The run folder: episodes are the record, and scores are kept apart."""
