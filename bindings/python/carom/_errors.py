class Error(Exception):
    """The base of Carom's errors. The call that raised it changed nothing."""


class InvalidArgumentError(Error, ValueError):
    """NaN, infinity, a negative size, or an array of the wrong shape or length."""


class InvalidShapeError(Error, ValueError):
    """The shape has no area, or crosses itself."""


class StaleIdError(Error, LookupError):
    """The body or the ball was removed, or never existed."""


class LimitExceededError(Error):
    """A stated limit was passed."""


class OutOfMemoryError(Error, MemoryError):
    pass


class UnsupportedError(Error):
    """Not on this machine, or not for this kind of shape."""


class FileError(Error, OSError):
    """A file cannot be opened, read or written."""


class BadFormatError(Error, ValueError):
    """A file's content is wrong."""


class ClosedError(Error, ValueError):
    """The world or the simulation has been closed."""


class BusyError(Error, RuntimeError):
    """A change would overlap another call on the same world or simulation."""
