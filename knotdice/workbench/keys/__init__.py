"""The bench's keys: what they do at the moment, and their page in the dialog of keys."""
