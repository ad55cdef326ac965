"""Walking models, one file each. A subclass of `Avoiding` in a file here joins every model switch."""

import importlib
import pkgutil

from crowd.models.avoiding import Avoiding
from crowd.models.everyday import Everyday
from crowd.models.model import Model
from crowd.models.pushing import Pushing
from crowd.settings import Choice, Values

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

AVOIDING: dict[str, type[Avoiding]] = {
    model.__module__.rpartition(".")[2]: model
    for model in sorted(Avoiding.__subclasses__(), key=lambda model: model.published)
}
MODELS: dict[str, type[Model]] = {"pushing": Pushing, **AVOIDING}

WALKERS = Choice(
    name="walkers",
    about="For the pushing model: the paper's parameters, or ones calibrated to experiments",
    default="classic",
    options=("classic", "everyday"),
    needs=("model", "pushing"),
)


def model_of(settings: Values) -> Model:
    """The model that the settings `model` and `walkers` name."""
    model = MODELS[settings.get("model", "pushing")]
    return (Everyday if model is Pushing and settings.get("walkers") == "everyday" else model)(settings)
