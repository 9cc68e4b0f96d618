"""Thorp, a colony-simulation engine: citizens with needs, goals, jobs and paths, who can say why."""
from . import raw
from ._encoding import Cell, Rect
from ._entity import Entity
from ._errors import (ArgumentError, ClosedError, ContentError, Diagnostic, FileError, NotFoundError, OccupiedError,
                      RefusedError, SaveError, ThorpError)
from ._host import FAIL, PASS, Action, ActionCall
from ._rules import STOCK, Rules
from ._world import Batch, Event, World
from .raw import FOREVER, ClaimType, EntityKind, EventCode

__version__ = raw.VERSION
__all__ = ["Action", "ActionCall", "ArgumentError", "Batch", "Cell", "ClaimType", "ClosedError", "ContentError",
           "Diagnostic", "Entity", "EntityKind", "Event", "EventCode", "FAIL", "FOREVER", "FileError", "NotFoundError",
           "OccupiedError", "PASS", "Rect", "RefusedError", "Rules", "STOCK", "SaveError", "ThorpError", "World", "raw"]
