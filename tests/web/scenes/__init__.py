"""Every page and dialog at its fullest. Each scene gives its page, and selectors for what it asks about.

Every module in this folder is imported, so a page's scenes need no entry anywhere else.
"""

import importlib
import pkgutil

ASKING = [".message", ".buttons :is(button, input)"]
HAND = [".dealer .card:first-child", ".in-play .card:last-child", ".in-play .total", ".asked .plate"]
DIALOG = ["dialog h2", "dialog .close"]
SCENES = {}


def scene(function):
    assert function.__name__ not in SCENES
    SCENES[function.__name__] = function
    return function


for module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{module.name}")
