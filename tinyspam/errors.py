"""The errors that input can cause."""

from __future__ import annotations


class TinyspamError(Exception):
    """The base of every error that input can cause."""


class CorpusError(TinyspamError):
    """A file of messages cannot be read."""


class ModelFileError(TinyspamError):
    """A model file cannot be read or written."""


class RecipeError(TinyspamError):
    """A stage, a parameter or a combination of stages does not exist."""


class PluginError(RecipeError):
    """A plugin is missing or broken."""


class LimitError(TinyspamError):
    """Input is past one of the limits in `tinyspam.limits`."""
