"""The engine's commands as methods.

Written by scripts/generate-bindings. Do not edit.
"""
from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Generic, Literal, TypeVar

from ._encoding import Argument, CellLike, RectLike, Target

Made = TypeVar("Made")


class Commands(ABC, Generic[Made]):
    @abstractmethod
    def _give(self, command: str, arguments: list[Argument]) -> Made: ...

    def accept_nomads(
        self,
    ) -> None:
        """
        Puts the waiting band on the map, as families.
        """
        self._give("accept_nomads", [
        ])

    def add_attribute(
        self,
        attribute: str,
        value: int,
        *,
        target: Target | None = None,
    ) -> None:
        """
        Adds to an attribute of the `target`, or of the town, within its range.
        """
        self._give("add_attribute", [
            ("attribute", "name", "one", attribute),
            ("value", "integer", "one", value),
            ("target", "entity", "one", target),
        ])

    def add_stock(
        self,
        stock: Mapping[str, int],
        *,
        target: Target | None = None,
        at: CellLike | None = None,
        faction: int | None = None,
    ) -> None:
        """
        Adds goods to a `target`, whatever its capacity, or `at` a cell.
        """
        self._give("add_stock", [
            ("stock", "integer", "map", stock),
            ("target", "entity", "one", target),
            ("at", "cell", "one", at),
            ("faction", "integer", "one", faction),
        ])

    def answer(
        self,
        request: int,
        *,
        result: Literal["pass", "fail"] | None = None,
    ) -> None:
        """
        Ends a `request` on the next tick. The first answer counts, and later ones are refused.
        """
        self._give("answer", [
            ("request", "integer", "one", request),
            ("result", "word", "one", result),
        ])

    def build(
        self,
        type: str,
        at: CellLike,
        *,
        rotation: int | None = None,
        size: CellLike | None = None,
        faction: int | None = None,
        id: str | None = None,
        host_value: int | None = None,
    ) -> Made:
        """
        Lays out a site.
        at: Its top-left cell.
        rotation: Quarter turns clockwise.
        id: Labels what it makes. A `target` is a label or an entity's number.
        host_value: Of what it makes.
        """
        return self._give("build", [
            ("type", "name", "one", type),
            ("at", "cell", "one", at),
            ("rotation", "integer", "one", rotation),
            ("size", "cell", "one", size),
            ("faction", "integer", "one", faction),
            ("id", "text", "one", id),
            ("host_value", "host_value", "one", host_value),
        ])

    def build_road(
        self,
        rect: RectLike,
        *,
        type: str | None = None,
        faction: int | None = None,
    ) -> None:
        """
        Posts a paving job on each suitable cell, at most 4,096.
        type: The stock ones are `dirt_road`, the default, `stone_road`, `bridge` and `remove_road`.
        """
        self._give("build_road", [
            ("rect", "rect", "one", rect),
            ("type", "name", "one", type),
            ("faction", "integer", "one", faction),
        ])

    def cancel(
        self,
        *,
        target: Target | None = None,
        rect: RectLike | None = None,
        faction: int | None = None,
    ) -> None:
        """
        Removes a site or calls off a demolition; or withdraws clearing, paving or a posted job. At most 16,384 cells.
        """
        self._give("cancel", [
            ("target", "entity", "one", target),
            ("rect", "rect", "one", rect),
            ("faction", "integer", "one", faction),
        ])

    def choose_work(
        self,
        target: Target,
        *,
        job: str | None = None,
    ) -> None:
        """
        Picks one of a workplace's `choices`; without `job`, its default.
        """
        self._give("choose_work", [
            ("target", "entity", "one", target),
            ("job", "name", "one", job),
        ])

    def clear(
        self,
        *,
        target: Target | None = None,
        rect: RectLike | None = None,
        faction: int | None = None,
        plants: Iterable[str] | None = None,
    ) -> None:
        """
        Has plants, boulders and ore taken away, or only those in `plants`. What is ripe is kept. At most 16,384 cells.
        """
        self._give("clear", [
            ("target", "entity", "one", target),
            ("rect", "rect", "one", rect),
            ("faction", "integer", "one", faction),
            ("plants", "name", "list", plants),
        ])

    def demolish(
        self,
        target: Target,
    ) -> None:
        """
        Has builders take a building down.
        """
        self._give("demolish", [
            ("target", "entity", "one", target),
        ])

    def ignite(
        self,
        target: Target,
    ) -> None:
        """
        Sets a building on fire.
        """
        self._give("ignite", [
            ("target", "entity", "one", target),
        ])

    def infect(
        self,
        target: Target,
        *,
        disease: str | None = None,
    ) -> None:
        """
        Gives a creature the `disease`, or the first, even if it is immune.
        """
        self._give("infect", [
            ("target", "entity", "one", target),
            ("disease", "name", "one", disease),
        ])

    def keep_stock(
        self,
        target: Target,
        goods: str,
        amount: int,
    ) -> None:
        """
        Sets a level at a building whose stocking is `adjustable`.
        """
        self._give("keep_stock", [
            ("target", "entity", "one", target),
            ("goods", "name", "one", goods),
            ("amount", "integer", "one", amount),
        ])

    def lock(
        self,
        target: Target,
        *,
        admits: Iterable[str] | None = None,
    ) -> None:
        """
        Locks a walkable building. With no `admits` nobody passes.
        """
        self._give("lock", [
            ("target", "entity", "one", target),
            ("admits", "name", "list", admits),
        ])

    def move(
        self,
        target: Target,
        to: CellLike,
    ) -> None:
        """
        Puts a creature on another cell at once.
        """
        self._give("move", [
            ("target", "entity", "one", target),
            ("to", "cell", "one", to),
        ])

    def order(
        self,
        target: Target,
        goal: str,
        *,
        on: Target | None = None,
        priority: Literal[
            "LOWEST", "WANT_NORMAL", "WANT_URGENT", "JOB_NORMAL", "JOB_URGENT", "NEED_NORMAL", "NEED_URGENT", "HIGHEST"
        ] | None = None,
        to: CellLike | None = None,
    ) -> None:
        """
        Queues a goal for a creature. It interrupts from `NEED_URGENT` up.
        on: An entity for the slot `target`.
        to: A cell for the slot `point`, to which the stock goal `Go to` walks.
        """
        self._give("order", [
            ("target", "entity", "one", target),
            ("goal", "name", "one", goal),
            ("on", "entity", "one", on),
            ("priority", "word", "one", priority),
            ("to", "cell", "one", to),
        ])

    def paint(
        self,
        rect: RectLike,
        terrain: str,
    ) -> None:
        """
        Changes terrain. Whoever it would bury steps back, or else moves to the nearest open cell, as goods do.
        """
        self._give("paint", [
            ("rect", "rect", "one", rect),
            ("terrain", "name", "one", terrain),
        ])

    def pause(
        self,
        target: Target,
    ) -> None:
        """
        Stops all work at a building. A finished house is still lived in, stocked and heated.
        """
        self._give("pause", [
            ("target", "entity", "one", target),
        ])

    def place(
        self,
        type: str,
        at: CellLike,
        *,
        rotation: int | None = None,
        size: CellLike | None = None,
        faction: int | None = None,
        attributes: Mapping[str, int] | None = None,
        statuses: Iterable[str] | None = None,
        stock: Mapping[str, int] | None = None,
        id: str | None = None,
        host_value: int | None = None,
    ) -> Made:
        """
        Puts up a finished building.
        at: Its top-left cell.
        rotation: Quarter turns clockwise.
        id: Labels what it makes. A `target` is a label or an entity's number.
        host_value: Of what it makes.
        """
        return self._give("place", [
            ("type", "name", "one", type),
            ("at", "cell", "one", at),
            ("rotation", "integer", "one", rotation),
            ("size", "cell", "one", size),
            ("faction", "integer", "one", faction),
            ("attributes", "integer", "map", attributes),
            ("statuses", "name", "list", statuses),
            ("stock", "integer", "map", stock),
            ("id", "text", "one", id),
            ("host_value", "host_value", "one", host_value),
        ])

    def plant(
        self,
        type: str,
        rect: RectLike,
        *,
        percent: float | None = None,
        age: float | None = None,
    ) -> None:
        """
        Puts plants on the map at once.
        age: As a share of its life; random if absent.
        """
        self._give("plant", [
            ("type", "name", "one", type),
            ("rect", "rect", "one", rect),
            ("percent", "decimal", "one", percent),
            ("age", "decimal", "one", age),
        ])

    def post_job(
        self,
        type: str,
        *,
        at: CellLike | None = None,
        target: Target | None = None,
        spots: int | None = None,
        urgency: int | None = None,
        profession: str | None = None,
        faction: int | None = None,
        id: str | None = None,
        host_value: int | None = None,
    ) -> Made:
        """
        Posts a job, `at` a cell or on a `target`, that ends with one bout of work and a `job_done` event.
        id: Labels what it makes. A `target` is a label or an entity's number.
        host_value: Of what it makes.
        """
        return self._give("post_job", [
            ("type", "name", "one", type),
            ("at", "cell", "one", at),
            ("target", "entity", "one", target),
            ("spots", "integer", "one", spots),
            ("urgency", "integer", "one", urgency),
            ("profession", "name", "one", profession),
            ("faction", "integer", "one", faction),
            ("id", "text", "one", id),
            ("host_value", "host_value", "one", host_value),
        ])

    def prioritise(
        self,
        *,
        target: Target | None = None,
        rect: RectLike | None = None,
        faction: int | None = None,
        off: bool | None = None,
    ) -> None:
        """
        Puts the jobs of buildings, piles and plants, roadworks and posted jobs first on the board, or with `off` back
        in line. At most 16,384 cells; a building is in a rectangle if its entrance is.
        """
        self._give("prioritise", [
            ("target", "entity", "one", target),
            ("rect", "rect", "one", rect),
            ("faction", "integer", "one", faction),
            ("off", "bool", "one", off),
        ])

    def refuse_nomads(
        self,
    ) -> None:
        """
        Sends the waiting band away.
        """
        self._give("refuse_nomads", [
        ])

    def remove(
        self,
        target: Target,
    ) -> None:
        """
        Takes anything away at once. What it held falls to the ground; a pile's goods count as consumed. A job that
        serves a building or a pile is refused: it goes with what it serves.
        """
        self._give("remove", [
            ("target", "entity", "one", target),
        ])

    def report_walk(
        self,
        target: Target,
        at: CellLike,
        *,
        state: Literal["walking", "arrived", "stuck"] | None = None,
    ) -> None:
        """
        Says where the host has brought a steered creature, and whether that ends its walk.
        """
        self._give("report_walk", [
            ("target", "entity", "one", target),
            ("at", "cell", "one", at),
            ("state", "word", "one", state),
        ])

    def resume(
        self,
        target: Target,
    ) -> None:
        """
        Restarts a paused building.
        """
        self._give("resume", [
            ("target", "entity", "one", target),
        ])

    def set_attribute(
        self,
        attribute: str,
        value: int,
        *,
        target: Target | None = None,
    ) -> None:
        """
        Sets an attribute of the `target`, or of the town.
        """
        self._give("set_attribute", [
            ("attribute", "name", "one", attribute),
            ("value", "integer", "one", value),
            ("target", "entity", "one", target),
        ])

    def set_head_count(
        self,
        profession: str,
        count: int,
    ) -> None:
        """
        Hires from the pool, or dismisses to it, and keeps the count as people come and go.
        """
        self._give("set_head_count", [
            ("profession", "name", "one", profession),
            ("count", "integer", "one", count),
        ])

    def set_host_value(
        self,
        target: Target,
        value: int,
    ) -> None:
        """
        Sets an entity's 64 bits for the host.
        """
        self._give("set_host_value", [
            ("target", "entity", "one", target),
            ("value", "host_value", "one", value),
        ])

    def set_limit(
        self,
        goods: str,
        *,
        limit: int | None = None,
        unlimited: bool | None = None,
    ) -> None:
        """
        Stops production while the town holds that many. With neither `limit` nor `unlimited`, the content's applies
        again.
        """
        self._give("set_limit", [
            ("goods", "name", "one", goods),
            ("limit", "integer", "one", limit),
            ("unlimited", "bool", "one", unlimited),
        ])

    def set_movement(
        self,
        target: Target,
        *,
        movement: str | None = None,
    ) -> None:
        """
        Changes a creature's class; without `movement` it has none.
        """
        self._give("set_movement", [
            ("target", "entity", "one", target),
            ("movement", "name", "one", movement),
        ])

    def set_need(
        self,
        target: Target,
        need: str,
        value: float,
    ) -> None:
        """
        Sets a creature's need.
        """
        self._give("set_need", [
            ("target", "entity", "one", target),
            ("need", "name", "one", need),
            ("value", "decimal", "one", value),
        ])

    def set_schedule(
        self,
        schedule: str,
        from_: int,
        to: int,
        *,
        categories: Iterable[Literal[
            "ANY", "NOURISHMENT", "WORK", "SLEEP", "FREE_TIME", "SCARED", "MILITARY_DUTY"
        ]] | None = None,
    ) -> None:
        """
        Gives the hours `from` to `to`, which may wrap, other `categories`, or without any the content's. A running goal
        is not cut short.
        """
        self._give("set_schedule", [
            ("schedule", "name", "one", schedule),
            ("from", "integer", "one", from_),
            ("to", "integer", "one", to),
            ("categories", "word", "list", categories),
        ])

    def set_staff(
        self,
        target: Target,
        count: int,
    ) -> None:
        """
        Sets how many a workplace employs, up to its `workers`.
        """
        self._give("set_staff", [
            ("target", "entity", "one", target),
            ("count", "integer", "one", count),
        ])

    def set_status(
        self,
        status: str,
        *,
        target: Target | None = None,
        hours: float | None = None,
    ) -> None:
        """
        Gives the `target`, or the town, a status.
        hours: For ever if absent; 0 removes it.
        """
        self._give("set_status", [
            ("status", "name", "one", status),
            ("target", "entity", "one", target),
            ("hours", "decimal", "one", hours),
        ])

    def spawn(
        self,
        at: CellLike,
        *,
        kind: str | None = None,
        stage: str | None = None,
        profession: str | None = None,
        faction: int | None = None,
        home: Target | None = None,
        workplace: Target | None = None,
        movement: str | None = None,
        needs: Mapping[str, float] | None = None,
        attributes: Mapping[str, int] | None = None,
        statuses: Iterable[str] | None = None,
        carrying: Mapping[str, int] | None = None,
        equipped: Iterable[str] | None = None,
        traits: Iterable[str] | None = None,
        age: float | None = None,
        sex: Literal["female", "male"] | None = None,
        joins: Literal["partner", "child"] | None = None,
        name: str | None = None,
        partner: Target | None = None,
        parents: Iterable[Target] | None = None,
        id: str | None = None,
        host_value: int | None = None,
    ) -> Made:
        """
        Adds a creature. A stock citizen is a young adult labourer with a tool, a coat and full needs.
        home: If absent, its partner's or parent's.
        needs: One that its kind lacks is refused.
        age: In years of life. It sets the stage, unless that is given. If absent, `listed_age`; 3 for a child and 9 for
        a student.
        sex: If absent, its partner's opposite, or else each in turn.
        joins: The latest adult listed without `joins`. It needs no ids, so it suits a generated city.
        name: Up to 200 bytes. What follows the first space is the family name. Drawn if absent.
        partner: The id of an adult listed earlier.
        parents: One or two such ids. The first is a minor's guardian.
        id: Labels what it makes. A `target` is a label or an entity's number.
        host_value: Of what it makes.
        """
        return self._give("spawn", [
            ("at", "cell", "one", at),
            ("kind", "name", "one", kind),
            ("stage", "name", "one", stage),
            ("profession", "name", "one", profession),
            ("faction", "integer", "one", faction),
            ("home", "entity", "one", home),
            ("workplace", "entity", "one", workplace),
            ("movement", "name", "one", movement),
            ("needs", "decimal", "map", needs),
            ("attributes", "integer", "map", attributes),
            ("statuses", "name", "list", statuses),
            ("carrying", "integer", "map", carrying),
            ("equipped", "name", "list", equipped),
            ("traits", "name", "list", traits),
            ("age", "decimal", "one", age),
            ("sex", "word", "one", sex),
            ("joins", "word", "one", joins),
            ("name", "text", "one", name),
            ("partner", "entity", "one", partner),
            ("parents", "entity", "list", parents),
            ("id", "text", "one", id),
            ("host_value", "host_value", "one", host_value),
        ])

    def steer(
        self,
        target: Target,
        *,
        off: bool | None = None,
    ) -> None:
        """
        Lets the host move a creature, or with `off` gives it back.
        """
        self._give("steer", [
            ("target", "entity", "one", target),
            ("off", "bool", "one", off),
        ])

    def trade(
        self,
        target: Target,
        take: Mapping[str, int],
        *,
        give: Mapping[str, int] | None = None,
    ) -> None:
        """
        Barters with the merchant at a trading post.
        """
        self._give("trade", [
            ("target", "entity", "one", target),
            ("take", "integer", "map", take),
            ("give", "integer", "map", give),
        ])

    def unlock(
        self,
        target: Target,
    ) -> None:
        """
        Lets everyone pass.
        """
        self._give("unlock", [
            ("target", "entity", "one", target),
        ])
