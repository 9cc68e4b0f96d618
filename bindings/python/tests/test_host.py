"""Callbacks in Python, and mistakes, none of which may crash."""
import copy
import gc
import signal
import unittest
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import thorp


def world_with(action=lambda call: 10, condition=lambda gnome, parameters: True, steps=("Act",), **more):
    content = {
        "items": [{"name": "pie"}],
        "kinds": [{"name": "gnome"}],
        "goals": [{"name": "Try", "steps": list(steps),
                   "selectors": {"priority": "JOB_NORMAL", "conditions": {"type": "Ready", "level": 3}}}],
    }
    rules = thorp.Rules(content, actions={"Act": action}, conditions={"Ready": condition})
    world = thorp.World(rules, scenario={"map": {"size": [16, 16]}}, **more)
    world.spawn((1, 1), id="nils")
    return world


class Callbacks(unittest.TestCase):
    def test_a_condition_decides_and_gives_its_reason(self):
        world = world_with(condition=lambda gnome, given: (gnome.world.tick > 500, f"level {given['level']} é"))
        world.step(100)
        self.assertIn("level 3 é", world.entity("nils").why(everything=True))
        self.assertIsNone(world.entity("nils").goal)
        world.step(2000)
        self.assertEqual(world.entity("nils").goal, "Try")
        world.audit()

    def test_an_action_walks_and_claims(self):
        seen = []

        def arrive(call):
            pile = next(call.world.entities(thorp.EntityKind.PILE))
            claims = [call.claim("source", thorp.ClaimType.GOODS, pile, goods="pie", amount=n) for n in (9, 2)]
            seen.append((call.creature.at, claims, call.creature.slot("source").amount))
            return 100000

        world = world_with(thorp.Action(lambda call: call.walk(to=(12, 1), within=2), arrive))
        world.add_stock({"pie": 3}, at=(14, 1))
        world.step(1000)
        self.assertEqual(seen, [((10, 1, 0), [False, True], 2)])

    def test_a_score_keeps_a_creature_from_a_job(self):
        content = {"kinds": [{"name": "gnome", "townsfolk": True}],
                   "jobs": [{"name": "dig", "hours": 0, "score": {"host": "East"}}],
                   "goals": [{"name": "Work", "selectors": {"priority": "JOB_NORMAL"},
                              "steps": ["find_job", "go", "work"]}]}
        rules = thorp.Rules(content, scores={"East": lambda gnome, job: 0 if job.at.x > 8 else None})
        world = thorp.World(rules, scenario={"map": {"size": [16, 16]}})
        world.spawn((1, 1))
        for x in 3, 12:
            world.post_job("dig", at=(x, 1))
        self.assertEqual([each.at.x for each in world.step(3000) if each.type == "job_done"], [12])

    def test_a_cancelled_action_hears_of_it(self):
        heard = []
        world = world_with(thorp.Action(lambda call: 1000, cancel=lambda call: heard.append(call.creature.id)))
        world.step(10)
        world.remove("nils")
        self.assertEqual(heard, [world.entity("nils").id])

    def test_rules_live_as_long_as_their_world_and_no_longer(self):
        holder = []
        world = world_with(thorp.Action(lambda call: len(holder), cancel=lambda call: None))
        holder.append(world)
        gc.collect()
        world.step(10)
        rules = weakref.ref(world.rules._handle)
        world = holder = None
        gc.collect()
        gc.collect()
        self.assertIsNone(rules())


class Mistakes(unittest.TestCase):
    def test_an_exception_in_a_callback_comes_out_of_the_step_and_the_world_goes_on(self):
        for place in "action", "condition":
            for exception in ZeroDivisionError, SystemExit:
                pending = [exception]

                def fail_once(*_):
                    if pending:
                        raise pending.pop()
                    return 1

                world = world_with(**{place: fail_once})
                with self.assertRaises(exception):
                    world.step(10 ** 6)
                self.assertLessEqual(world.tick, 600)
                world.step(3000)
                self.assertEqual(world.entity("nils").goal, "Try")
                world.audit()

    def test_what_a_callback_may_not_do(self):
        cases = [
            (RuntimeError, {"action": lambda call: call.world.close()}),
            (RuntimeError, {"action": lambda call: call.world.step()}),
            (RuntimeError, {"condition": lambda gnome, _: gnome.world.remove(gnome)}),
            (TypeError, {"action": lambda call: None}),
            (TypeError, {"action": lambda call: False}),
            (TypeError, {"condition": lambda *_: None}),
            (OverflowError, {"action": lambda call: 2 ** 32}),
            (IndexError, {"action": lambda call: call.state[0]}),
            (AttributeError, {"action": lambda call: setattr(call, "state", b"x")}),
            (thorp.ThorpError, {"action": lambda call: len(call.world.to_bytes())}),
            (thorp.ThorpError, {"action": lambda call: call.world.audit()}),
        ]
        for number, (exception, callback) in enumerate(cases):
            world = world_with(**callback)
            with self.subTest(number), self.assertRaises(exception):
                world.step(10)

    def test_a_condition_that_asks_why_is_stopped_at_once(self):
        calls = []

        def ask(gnome, _):
            calls.append(gnome)
            return len(calls) > 1000 or bool(gnome.why())

        with self.assertRaisesRegex(RecursionError, "set one another off"):
            world_with(condition=ask).step(30)
        self.assertLess(len(calls), 1000)

    def test_a_call_that_was_kept_is_closed(self):
        kept = []
        world = world_with(lambda call: kept.append(call) or 100)
        world.step(10)
        with self.assertRaises(thorp.ClosedError):
            kept[0].walk(to=(3, 3))

    def test_ctrl_c_stops_a_step_without_failing_an_action(self):
        # A shell's background job starts with the signal ignored.
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        interrupted = world_with(lambda call: signal.raise_signal(signal.SIGINT) or 5000)
        with self.assertRaises(KeyboardInterrupt):
            interrupted.step(10 ** 6)
        calm = world_with(lambda call: 5000)
        calm.step(interrupted.tick)
        self.assertEqual(interrupted.digest, calm.digest)

    def test_a_closed_world(self):
        world = world_with()
        nils = world.entity("nils")
        world.close()
        world.close()
        for use in (world.step, world.poses, world.view, world.terrain, world.summary, world.to_bytes, nils.why,
                    lambda: world.digest, lambda: nils.at, lambda: world.spawn((1, 1)), lambda: world.save("x")):
            self.assertRaises(thorp.ClosedError, use)

    def test_a_stale_id(self):
        world = thorp.World(scenario={"map": {"size": [8, 8]}})
        gone = world.spawn((1, 1))
        world.remove(gone)
        world.spawn((1, 1))
        for entity in gone, world.entity(2 ** 64 - 1), world.entity(0):
            self.assertFalse(entity.exists)
            for member in "at", "name", "type", "goal", "job", "route", "inventory":
                self.assertRaises(thorp.NotFoundError, getattr, entity, member)
            self.assertRaises(thorp.NotFoundError, entity.need, "FOOD")
            self.assertRaises(thorp.NotFoundError, entity.why)
        self.assertRaises(thorp.RefusedError, world.move, gone, (2, 2))
        with self.assertRaisesRegex(thorp.NotFoundError, 'did you mean "berries"'):
            world.stock("beries")

    def test_wrong_types_and_values_change_nothing(self):
        world = world_with()
        before = world.digest
        cases = {
            TypeError: [lambda: world.step(1.5), lambda: world.spawn("11"), lambda: world.spawn((1.5, 1)),
                        lambda: world.spawn((1, 1), id=5), lambda: world.spawn((1, 1), traits="brave"),
                        lambda: world.add_stock(["pie"]), lambda: world.set_need("nils", "FOOD", "5"),
                        lambda: world.steer("nils", off="no"), lambda: world.entity(None), lambda: world.save(3),
                        lambda: world.set_chunk("a", 5), lambda: thorp.World("rules"), lambda: thorp.Rules(5),
                        lambda: thorp.Rules(actions={"Act": 5}), lambda: thorp.World.load(None),
                        lambda: thorp.World(terrain=[1, 1]), lambda: copy.copy(world)],
            ValueError: [lambda: world.step(-1), lambda: world.spawn((1, 1, 1, 1)), lambda: world.entity("nils\0"),
                         lambda: world.save("a\0b"), lambda: world.terrain((0, 0, -1, -1)),
                         lambda: world.terrain((0, 0, 100000, 100000)),
                         lambda: world.set_need("nils", "FOOD", float("nan")), lambda: thorp.World(terrain=[[1], []]),
                         lambda: thorp.World(terrain=[[257]]), lambda: thorp.World(terrain=[[200]]),
                         lambda: thorp.World(terrain=[[]]), lambda: thorp.World(scenario={"mods": 5})],
            OverflowError: [lambda: world.spawn((2 ** 32 + 1, 1)), lambda: thorp.World(seed=-1),
                            lambda: world.step(2 ** 64 + 1)],
        }
        for exception, uses in cases.items():
            for number, use in enumerate(uses):
                with self.subTest(exception=exception, number=number):
                    self.assertRaises(exception, use)
        self.assertEqual(world.digest, before)

    def test_bad_content_and_saves(self):
        with self.assertRaises(thorp.ContentError) as caught:
            thorp.Rules(thorp.STOCK, {"itmes": [], "kinds": [{"name": "elf", "needs": ["MANA"]}]})
        self.assertEqual(sum(each.is_error for each in caught.exception.diagnostics), 2)
        self.assertRaises(OSError, thorp.World.load, "nowhere.thorp")
        thorp.World(seed=1).save("first.thorp")
        save = Path("first.thorp").read_bytes()
        for damaged in b"", b"junk", save[:100], save[:-1]:
            self.assertRaises(thorp.SaveError, thorp.World.load, damaged)
        self.assertRaises(FileExistsError, thorp.World(seed=2).save, "first.thorp")
        self.assertEqual(Path("first.thorp").read_bytes(), save)

    def test_threads_take_turns_at_one_world(self):
        shared, alone = thorp.World(steward=True), thorp.World(steward=True)
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: (shared.step(100), shared.view(), shared.summary()), range(100)))
        alone.step(10000)
        self.assertEqual(shared.digest, alone.digest)
