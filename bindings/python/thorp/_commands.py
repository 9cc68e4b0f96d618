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

    def add_bill(
        self,
        target: Target,
        job: str,
        *,
        times: int | None = None,
        until: int | None = None,
        position: int | None = None,
        paused: bool | None = None,
        material: str | None = None,
        least_quality: int | None = None,
    ) -> None:
        """
        Orders a `job` from a bench: so many `times`, `until` the town has so many of its first output, or with neither
        for ever.
        position: In the bench's list, where 0 is worked on first. A new bill goes last.
        material: Of the input that the outputs are made of.
        least_quality: Of the input that the outputs are made of.
        """
        self._give("add_bill", [
            ("target", "entity", "one", target),
            ("job", "name", "one", job),
            ("times", "integer", "one", times),
            ("until", "integer", "one", until),
            ("position", "integer", "one", position),
            ("paused", "bool", "one", paused),
            ("material", "name", "one", material),
            ("least_quality", "integer", "one", least_quality),
        ])

    def add_stock(
        self,
        stock: Mapping[str, int],
        *,
        target: Target | None = None,
        at: CellLike | None = None,
        faction: int | None = None,
        material: str | None = None,
        quality: int | None = None,
        wear: float | None = None,
        maker: Target | None = None,
        spoils_hours: float | None = None,
        liquid: str | None = None,
        filled: int | None = None,
    ) -> None:
        """
        Adds goods to a `target`, whatever its capacity, or `at` a cell.
        wear: In percent.
        spoils_hours: From now.
        filled: Units of `liquid` in each vessel; full if absent.
        """
        self._give("add_stock", [
            ("stock", "integer", "map", stock),
            ("target", "entity", "one", target),
            ("at", "cell", "one", at),
            ("faction", "integer", "one", faction),
            ("material", "name", "one", material),
            ("quality", "integer", "one", quality),
            ("wear", "decimal", "one", wear),
            ("maker", "entity", "one", maker),
            ("spoils_hours", "decimal", "one", spoils_hours),
            ("liquid", "name", "one", liquid),
            ("filled", "integer", "one", filled),
        ])

    def add_thought(
        self,
        target: Target,
        thought: str,
    ) -> None:
        """
        Has the `target` remember a thought.
        """
        self._give("add_thought", [
            ("target", "entity", "one", target),
            ("thought", "name", "one", thought),
        ])

    def allow(
        self,
        target: Target,
        *,
        zone: Target | None = None,
        rect: RectLike | None = None,
        floor: int | None = None,
    ) -> None:
        """
        Keeps a creature's errands, or a workplace's harvesting, planting and hunting, to a `zone` or a `rect`; with
        neither, frees it. A building without such work is refused one.
        rect: Becomes an area that lasts while the `target` keeps to it. A job's `radius` still holds.
        """
        self._give("allow", [
            ("target", "entity", "one", target),
            ("zone", "entity", "one", zone),
            ("rect", "rect", "one", rect),
            ("floor", "integer", "one", floor),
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

    def attack(
        self,
        target: Target,
        on: Target,
    ) -> None:
        """
        Has the `target` attack the creature `on`, to the kill.
        """
        self._give("attack", [
            ("target", "entity", "one", target),
            ("on", "entity", "one", on),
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
        floor: int | None = None,
        type: str | None = None,
        faction: int | None = None,
    ) -> None:
        """
        Posts a paving job on each suitable cell, at most 4,096.
        type: The stock ones are `dirt_road`, the default, `stone_road`, `bridge` and `remove_road`.
        """
        self._give("build_road", [
            ("rect", "rect", "one", rect),
            ("floor", "integer", "one", floor),
            ("type", "name", "one", type),
            ("faction", "integer", "one", faction),
        ])

    def build_structure(
        self,
        type: str,
        rect: RectLike,
        *,
        floor: int | None = None,
        faction: int | None = None,
        outline: bool | None = None,
        made_of: str | None = None,
    ) -> None:
        """
        Orders one on each cell of `rect` that suits, or of its `outline`. A wall displaces no order for a door or
        furniture.
        """
        self._give("build_structure", [
            ("type", "name", "one", type),
            ("rect", "rect", "one", rect),
            ("floor", "integer", "one", floor),
            ("faction", "integer", "one", faction),
            ("outline", "bool", "one", outline),
            ("made_of", "name", "one", made_of),
        ])

    def cancel(
        self,
        *,
        target: Target | None = None,
        rect: RectLike | None = None,
        floor: int | None = None,
        faction: int | None = None,
    ) -> None:
        """
        Removes a site or calls off a demolition; or withdraws clearing, paving or a posted job. At most 16,384 cells.
        """
        self._give("cancel", [
            ("target", "entity", "one", target),
            ("rect", "rect", "one", rect),
            ("floor", "integer", "one", floor),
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
        floor: int | None = None,
        faction: int | None = None,
        plants: Iterable[str] | None = None,
    ) -> None:
        """
        Has plants, boulders and ore taken away, or only those in `plants`. What is ripe is kept. At most 16,384 cells.
        """
        self._give("clear", [
            ("target", "entity", "one", target),
            ("rect", "rect", "one", rect),
            ("floor", "integer", "one", floor),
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

    def demolish_structure(
        self,
        rect: RectLike,
        *,
        floor: int | None = None,
        faction: int | None = None,
        layers: Iterable[Literal["floor", "wall", "door", "furniture"]] | None = None,
    ) -> None:
        """
        Orders the faction's structures of those `layers` taken down; by default all but floors.
        """
        self._give("demolish_structure", [
            ("rect", "rect", "one", rect),
            ("floor", "integer", "one", floor),
            ("faction", "integer", "one", faction),
            ("layers", "word", "list", layers),
        ])

    def dig(
        self,
        rect: RectLike,
        *,
        floor: int | None = None,
        into: str | None = None,
        faction: int | None = None,
    ) -> None:
        """
        Orders a rect dug `into` a terrain that some job lays, by default the first.
        """
        self._give("dig", [
            ("rect", "rect", "one", rect),
            ("floor", "integer", "one", floor),
            ("into", "name", "one", into),
            ("faction", "integer", "one", faction),
        ])

    def do_job(
        self,
        target: Target,
        job: Target,
    ) -> None:
        """
        Has it break off anything below `NEED_URGENT` for a bout of the `job`, whatever its profession.
        """
        self._give("do_job", [
            ("target", "entity", "one", target),
            ("job", "entity", "one", job),
        ])

    def draft(
        self,
        target: Target,
        *,
        to: CellLike | None = None,
    ) -> None:
        """
        Takes the `target` off its work to stand guard, where it is or at `to`. On the way there it stops for no fight.
        """
        self._give("draft", [
            ("target", "entity", "one", target),
            ("to", "cell", "one", to),
        ])

    def dump_liquid(
        self,
        target: Target,
    ) -> None:
        """
        Orders the vessels in a building or pile to be emptied.
        """
        self._give("dump_liquid", [
            ("target", "entity", "one", target),
        ])

    def equip(
        self,
        target: Target,
        item: str,
    ) -> None:
        """
        Has a creature put on an `item` that it carries.
        """
        self._give("equip", [
            ("target", "entity", "one", target),
            ("item", "name", "one", item),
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
        *,
        floor: int | None = None,
    ) -> None:
        """
        Changes terrain. Whoever it would bury steps back, or else moves to the nearest open cell, as goods do.
        """
        self._give("paint", [
            ("rect", "rect", "one", rect),
            ("terrain", "name", "one", terrain),
            ("floor", "integer", "one", floor),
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

    def place_structure(
        self,
        type: str,
        rect: RectLike,
        *,
        floor: int | None = None,
        faction: int | None = None,
        outline: bool | None = None,
        made_of: str | None = None,
    ) -> None:
        """
        As `build_structure`, but at once and free.
        """
        self._give("place_structure", [
            ("type", "name", "one", type),
            ("rect", "rect", "one", rect),
            ("floor", "integer", "one", floor),
            ("faction", "integer", "one", faction),
            ("outline", "bool", "one", outline),
            ("made_of", "name", "one", made_of),
        ])

    def plant(
        self,
        type: str,
        rect: RectLike,
        *,
        floor: int | None = None,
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
            ("floor", "integer", "one", floor),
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
        floor: int | None = None,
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
            ("floor", "integer", "one", floor),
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

    def remove_bill(
        self,
        target: Target,
        bill: int,
    ) -> None:
        """
        Removes the bill with that number.
        """
        self._give("remove_bill", [
            ("target", "entity", "one", target),
            ("bill", "integer", "one", bill),
        ])

    def remove_stock(
        self,
        target: Target,
        stock: Mapping[str, int],
        *,
        material: str | None = None,
        least_quality: int | None = None,
        least_condition: int | None = None,
        liquid: str | None = None,
        empty: bool | None = None,
    ) -> None:
        """
        Uses up goods of a creature, building or pile, even if someone was coming for them.
        least_condition: The percent that must be left of their wear and of their shelf life.
        liquid: Only vessels that hold it.
        empty: Only vessels that hold nothing; with `liquid`, either.
        """
        self._give("remove_stock", [
            ("target", "entity", "one", target),
            ("stock", "integer", "map", stock),
            ("material", "name", "one", material),
            ("least_quality", "integer", "one", least_quality),
            ("least_condition", "integer", "one", least_condition),
            ("liquid", "name", "one", liquid),
            ("empty", "bool", "one", empty),
        ])

    def remove_structure(
        self,
        rect: RectLike,
        *,
        floor: int | None = None,
        faction: int | None = None,
        layers: Iterable[Literal["floor", "wall", "door", "furniture"]] | None = None,
    ) -> None:
        """
        As `demolish_structure`, but at once, and nothing is given back.
        """
        self._give("remove_structure", [
            ("rect", "rect", "one", rect),
            ("floor", "integer", "one", floor),
            ("faction", "integer", "one", faction),
            ("layers", "word", "list", layers),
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

    def set_bill(
        self,
        target: Target,
        bill: int,
        *,
        times: int | None = None,
        until: int | None = None,
        position: int | None = None,
        paused: bool | None = None,
        forever: bool | None = None,
    ) -> None:
        """
        Changes the bill with that number. New `times` or `until`, or `forever`, start its count again.
        position: In the bench's list, where 0 is worked on first. A new bill goes last.
        """
        self._give("set_bill", [
            ("target", "entity", "one", target),
            ("bill", "integer", "one", bill),
            ("times", "integer", "one", times),
            ("until", "integer", "one", until),
            ("position", "integer", "one", position),
            ("paused", "bool", "one", paused),
            ("forever", "bool", "one", forever),
        ])

    def set_filter(
        self,
        target: Target,
        *,
        refuses: Iterable[str] | None = None,
        takes: Iterable[str] | None = None,
    ) -> None:
        """
        Changes which goods a shared store takes. What it `refuses` is hauled to wherever has room, and can be used
        meanwhile.
        takes: Outranks `refuses`. Goods in neither stay as they were.
        """
        self._give("set_filter", [
            ("target", "entity", "one", target),
            ("refuses", "name", "list", refuses),
            ("takes", "name", "list", takes),
        ])

    def set_head_count(
        self,
        profession: str,
        count: int,
        *,
        faction: int | None = None,
    ) -> None:
        """
        Hires from the pool, or dismisses to it, and keeps the count as people come and go.
        faction: Counts that faction apart. The profession then has no count for all factions, and one without `faction`
        ends those apart.
        """
        self._give("set_head_count", [
            ("profession", "name", "one", profession),
            ("count", "integer", "one", count),
            ("faction", "integer", "one", faction),
        ])

    def set_home(
        self,
        target: Target,
        *,
        home: Target | None = None,
    ) -> None:
        """
        Gives it a home that it keeps.
        """
        self._give("set_home", [
            ("target", "entity", "one", target),
            ("home", "entity", "one", home),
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
        faction: int | None = None,
    ) -> None:
        """
        Stops production while the town holds that many. With neither `limit` nor `unlimited`, the content's applies
        again.
        faction: For that faction's jobs, in place of the town's limit.
        """
        self._give("set_limit", [
            ("goods", "name", "one", goods),
            ("limit", "integer", "one", limit),
            ("unlimited", "bool", "one", unlimited),
            ("faction", "integer", "one", faction),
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

    def set_profession(
        self,
        target: Target,
        *,
        profession: str | None = None,
    ) -> None:
        """
        Gives it a profession that it keeps, and moves the head counts with it. Without one, the town may change it
        again.
        """
        self._give("set_profession", [
            ("target", "entity", "one", target),
            ("profession", "name", "one", profession),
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

    def set_work_priority(
        self,
        target: Target,
        work: str,
        *,
        priority: int | None = None,
    ) -> None:
        """
        Sets its priority for a type of work: 1 is first, 4 last, and 0 never. It then takes such jobs from any
        profession's board. Without `priority`, the type's own holds again.
        """
        self._give("set_work_priority", [
            ("target", "entity", "one", target),
            ("work", "name", "one", work),
            ("priority", "integer", "one", priority),
        ])

    def set_workplace(
        self,
        target: Target,
        *,
        workplace: Target | None = None,
    ) -> None:
        """
        Gives it a workplace that it keeps, and that profession, in place of a worker who was not given it.
        """
        self._give("set_workplace", [
            ("target", "entity", "one", target),
            ("workplace", "entity", "one", workplace),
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
        skills: Mapping[str, int] | None = None,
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
        skills: Levels.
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
            ("skills", "integer", "map", skills),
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

    def start_raid(
        self,
        raid: str,
        *,
        count: int | None = None,
        at: CellLike | None = None,
    ) -> None:
        """
        Brings the raid now, unannounced, to the map's edge or to `at`.
        """
        self._give("start_raid", [
            ("raid", "name", "one", raid),
            ("count", "integer", "one", count),
            ("at", "cell", "one", at),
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

    def transfer_stock(
        self,
        target: Target,
        stock: Mapping[str, int],
        *,
        to: Target | None = None,
        at: CellLike | None = None,
        material: str | None = None,
        least_quality: int | None = None,
        least_condition: int | None = None,
        liquid: str | None = None,
        empty: bool | None = None,
    ) -> None:
        """
        Moves goods `to` another holder, whatever its capacity, or to a pile `at` a cell.
        least_condition: The percent that must be left of their wear and of their shelf life.
        liquid: Only vessels that hold it.
        empty: Only vessels that hold nothing; with `liquid`, either.
        """
        self._give("transfer_stock", [
            ("target", "entity", "one", target),
            ("stock", "integer", "map", stock),
            ("to", "entity", "one", to),
            ("at", "cell", "one", at),
            ("material", "name", "one", material),
            ("least_quality", "integer", "one", least_quality),
            ("least_condition", "integer", "one", least_condition),
            ("liquid", "name", "one", liquid),
            ("empty", "bool", "one", empty),
        ])

    def undraft(
        self,
        target: Target,
    ) -> None:
        """
        Lets it go back to its life.
        """
        self._give("undraft", [
            ("target", "entity", "one", target),
        ])

    def unequip(
        self,
        target: Target,
        equipment: str,
    ) -> None:
        """
        Has a creature take something off, and carry it.
        """
        self._give("unequip", [
            ("target", "entity", "one", target),
            ("equipment", "name", "one", equipment),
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

    def unzone(
        self,
        *,
        target: Target | None = None,
        rect: RectLike | None = None,
        floor: int | None = None,
        faction: int | None = None,
    ) -> None:
        """
        Takes a `rect` out of the `target`, or out of all of the faction's zones; or removes the `target`.
        """
        self._give("unzone", [
            ("target", "entity", "one", target),
            ("rect", "rect", "one", rect),
            ("floor", "integer", "one", floor),
            ("faction", "integer", "one", faction),
        ])

    def wound(
        self,
        target: Target,
        wound: str,
        damage: float,
        *,
        part: str | None = None,
    ) -> None:
        """
        Wounds the `target`, past any armour.
        """
        self._give("wound", [
            ("target", "entity", "one", target),
            ("wound", "name", "one", wound),
            ("damage", "decimal", "one", damage),
            ("part", "name", "one", part),
        ])

    def zone(
        self,
        *,
        target: Target | None = None,
        rect: RectLike | None = None,
        floor: int | None = None,
        purpose: Literal["stockpile", "growing", "area"] | None = None,
        accepts: Iterable[str] | None = None,
        priority: int | None = None,
        grows: str | None = None,
        faction: int | None = None,
        id: str | None = None,
        host_value: int | None = None,
    ) -> Made:
        """
        Makes a zone; or, if the `id` or `target` names one, adds cells to it and changes what is given.
        purpose: A `stockpile` unless it `grows` a plant. It cannot be changed.
        accepts: Goods; all if empty.
        priority: It draws goods from lower ones. A store has 0, as has a new zone.
        id: Labels what it makes. A `target` is a label or an entity's number.
        host_value: Of what it makes.
        """
        return self._give("zone", [
            ("target", "entity", "one", target),
            ("rect", "rect", "one", rect),
            ("floor", "integer", "one", floor),
            ("purpose", "word", "one", purpose),
            ("accepts", "name", "list", accepts),
            ("priority", "integer", "one", priority),
            ("grows", "name", "one", grows),
            ("faction", "integer", "one", faction),
            ("id", "text", "one", id),
            ("host_value", "host_value", "one", host_value),
        ])
