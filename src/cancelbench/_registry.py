"""What Inspect loads through the `inspect_ai` entry point."""
