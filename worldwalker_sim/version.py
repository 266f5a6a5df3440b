"""Apart from `__init__.py`, so that the writers need not import the API."""

__version__ = "0.2.0"
