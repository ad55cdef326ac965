"""Walking models, one file each."""
