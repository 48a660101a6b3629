"""An app is a state, a function that applies an action, and a function that draws the state."""

from kodizi.kit.app.model import Action, App, Refusal
from kodizi.kit.app.sliders import Slider, with_sliders

__all__ = ["Action", "App", "Refusal", "Slider", "with_sliders"]
