from pathlib import Path

from hypothesis import settings

from crowd.arcade import challenge

challenge.OWN_FOLDER = Path(__file__).parent / "no challenges"  # never the user's

settings.register_profile("quick", max_examples=25, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")
