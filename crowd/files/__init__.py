"""Files that users open and save."""
