"""Actions, conditions and job scores written in Python."""
from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from . import raw
from ._calls import guarded
from ._encoding import CellLike, Json, Target, cell, integer, json_value, text, wrong_type
from ._entity import Entity
from ._errors import RefusedError, must
from ._handles import Handle
from ._rules import Rules
from ._world import World, world_at

PASS = raw.ACTION_PASS
FAIL = raw.ACTION_FAIL


@dataclass(frozen=True)
class Action:
    """`start` and `wake` return PASS, FAIL, the ticks until `wake`, or what `ActionCall.walk` gave.

    Without `wake`, `start` is called again. A save made in the middle of the action opens only under the same
    `state_size` and `state_version`.
    """
    start: Callable[[ActionCall], int]
    wake: Callable[[ActionCall], int] | None = None
    cancel: Callable[[ActionCall], None] | None = None
    state_size: int = 0
    state_version: int = 0


class ActionCall:
    """What an action is given. `state` starts as zeroes, and is saved with the world."""

    def __init__(self, world: World, call: raw.ActionCall, state_size: int) -> None:
        self.world = world
        self.creature = Entity(world, call.creature)
        self.state = memoryview(bytearray(ctypes.string_at(call.state, state_size) if state_size else b""))
        self.parameters: Json = _parameters(call.parameters)
        self._job, self._target = call.job, call.target
        self._handle = Handle("the action's call", None)
        self._handle.pointer.value = ctypes.addressof(call)

    @property
    def job(self) -> Entity | None:
        return self.world._entity_or_none(self._job)

    @property
    def target(self) -> Entity | None:
        """An order's `on`, or else what the job is at."""
        return self.world._entity_or_none(self._target)

    @contextmanager
    def _open(self) -> Iterator[Any]:
        with self.world._handle.changing(), self._handle.reading() as pointer:
            yield ctypes.cast(pointer, ctypes.POINTER(raw.ActionCall))

    def walk(self, target: Target | None = None, *, to: CellLike | None = None, within: int = 0) -> int:
        """Sets off for an entity or a cell. Return the answer: the action then wakes on arrival."""
        if (target is None) == (to is None):
            raise TypeError("walk takes either a target or a cell in `to`")
        id = 0 if target is None else self.world.entity(target).record.id
        with self._open() as call:
            return raw.action_walk(call, id, cell((0, 0) if to is None else to, "to"), integer(within, "within"))

    def claim(self, slot: str, type: raw.ClaimType, target: Target | None = None, *, goods: str | None = None,
              facility: str | None = None, amount: int = 0, at: CellLike = (0, 0)) -> bool:
        """Fills a slot, where later actions find it. False if that cannot be promised."""
        rules = self.world.rules
        claim = raw.Claim(target=0 if target is None else self.world.entity(target).id, type=raw.ClaimType(type),
                          item=0 if goods is None else rules.number("goods", goods),
                          facility=0 if facility is None else rules.number("facilities", facility),
                          amount=integer(amount, "amount"), at=cell(at, "at"))
        with self._open() as call:
            try:
                must(raw.action_claim, call, text(slot, "slot"), claim, ctypes.sizeof(claim))
            except RefusedError:
                return False
        return True


def _parameters(pointer: int | None) -> Json:
    written = json_value(pointer)
    return written if isinstance(written, dict) else {}


@contextmanager
def _calling_from(address: int, rules: Rules, read_only: bool) -> Iterator[World]:
    """The engine also calls back from a world that it is still making, and from an audit's copy."""
    known = world_at(address)
    world = known or World.__new__(World)
    if not known:
        world._begin(rules, None)
        world._handle.pointer.value = address
    handle = world._handle
    was_read_only, handle.is_read_only = handle.is_read_only, read_only
    try:
        with handle.reading():
            yield world
    finally:
        handle.is_read_only = was_read_only
        if not known:
            handle.close()


def _action(rules: Rules, name: str, action: Action) -> raw.ActionDef:
    size = integer(action.state_size, "state_size", signed=False)

    def run(function: Callable[[ActionCall], Any], pointer: Any) -> Any:
        with _calling_from(pointer.contents.world, rules, read_only=False) as world:
            call = ActionCall(world, pointer.contents, size)
            state = call.state
            try:
                answer = function(call)
            finally:
                call._handle.close()
            if call.state is not state:
                raise AttributeError("change `state` in place, as in call.state[:] = ...")
            ctypes.memmove(pointer.contents.state, state.tobytes(), size)
            return answer

    def answering(function: Callable[[ActionCall], int]) -> Callable[..., int]:
        def answer(pointer: Any) -> int:
            given = run(function, pointer)
            if isinstance(given, bool):  # False would pass, and True wait
                raise wrong_type(f'the answer of the action "{name}"', "PASS, FAIL or ticks", given)
            return integer(given, f'the answer of the action "{name}"')
        return guarded(answer, FAIL)

    definition = raw.ActionDef()
    raw.action_def_init(definition, ctypes.sizeof(definition))
    definition.state_size, definition.state_version = size, integer(action.state_version, "state_version")
    definition.start = raw.ActionDefStart(answering(_callable(action.start, name)))
    definition.wake = raw.ActionDefWake(answering(_callable(action.wake or action.start, name)))
    if action.cancel:
        definition.cancel = raw.ActionDefCancel(guarded(partial(run, _callable(action.cancel, name)), None))
    return definition


def _condition(rules: Rules, name: str, test: Callable[[Entity, Json], Any]) -> raw.ConditionDef:
    def explain(_: object, address: int, subject: int, parameters: int, reason: int | None = None,
                capacity: int = 0) -> bool:
        with _calling_from(address, rules, read_only=True) as world:
            answer = test(Entity(world, subject), _parameters(parameters))
        holds, why = answer if isinstance(answer, tuple) else (answer, None)
        if holds not in (False, True):
            raise wrong_type(f'the answer of the condition "{name}"', "a bool", holds)
        why = f'{name} {"holds" if holds else "does not hold"}' if why is None else why
        clause = text(why, f'the reason of the condition "{name}"')
        if reason and capacity:
            whole = clause[:capacity - 1].decode(errors="ignore").encode() + b"\0"
            ctypes.memmove(reason, whole, len(whole))
        return bool(holds)

    definition = raw.ConditionDef()
    raw.condition_def_init(definition, ctypes.sizeof(definition))
    definition.holds = raw.ConditionDefHolds(guarded(explain, False))
    definition.explain = raw.ConditionDefExplain(guarded(explain, False))
    return definition


def _score(rules: Rules, name: str, rate: Callable[[Entity, Entity], int | None]) -> raw.ScoreDef:
    def score(_: object, address: int, creature: int, job: int) -> int:
        with _calling_from(address, rules, read_only=True) as world:
            cells = rate(Entity(world, creature), Entity(world, job))
        return raw.SCORE_NEVER if cells is None else integer(cells, f'the answer of the score "{name}"')

    definition = raw.ScoreDef()
    raw.score_def_init(definition, ctypes.sizeof(definition))
    definition.score = raw.ScoreDefScore(guarded(score, raw.SCORE_NEVER))
    return definition


def _callable(function: Any, name: str) -> Any:
    if not callable(function):
        raise wrong_type(f'"{name}"', "a function", function)
    return function


def register(rules: Rules, actions: Mapping[str, Any], conditions: Mapping[str, Any],
             scores: Mapping[str, Any]) -> list[object]:
    """Returns what must live as long as the rules."""
    definitions: list[tuple[str, Callable[..., int], Any]] = [
        *((name, raw.rules_add_action, _action(rules, name, each if isinstance(each, Action) else Action(each)))
          for name, each in actions.items()),
        *((name, raw.rules_add_condition, _condition(rules, name, _callable(each, name)))
          for name, each in conditions.items()),
        *((name, raw.rules_add_score, _score(rules, name, _callable(each, name))) for name, each in scores.items()),
    ]
    for name, add, definition in definitions:
        definition.name = text(name, "a callback's name")
        must(add, rules._pointer, definition)
    return list(definitions)
