"""Worlds beside the C program's, and what can be read from them."""
import ctypes
import json
import os
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

import thorp
from thorp._commands import Commands

FIELD = {"map": {"size": [24, 16]}}


def native(*words):
    return json.loads(subprocess.run([os.environ["THORP"], "run", *words, "--json"], check=True,
                                     stdout=subprocess.PIPE).stdout)


class BesideC(unittest.TestCase):
    def test_the_stock_town_has_the_same_digest(self):
        wanted = native("--seed", "7", "--days", "30")
        world = thorp.World(seed=7, steward=True)
        world.step(1234)
        world.step(wanted["tick"] - 1234)
        self.assertEqual(world.digest, wanted["digest"])
        self.assertEqual(world.summary()["stock"], wanted["stock"])

    def test_saves_go_both_ways(self):
        wanted = native("--ticks", "40000")["digest"]
        native("--ticks", "20000", "--save", "c.thorp")
        for save in "c.thorp", Path("c.thorp").read_bytes():
            world = thorp.World.load(save)
            world.step(10000)
            world.save(Path("Zoë's 村.thorp"))
            self.assertEqual(native("--load", "Zoë's 村.thorp", "--ticks", "10000")["digest"], wanted)

    def test_a_scenario_file_brings_its_mods_seed_and_steward(self):
        Path("trial").mkdir()
        Path("trial/fast.json").write_text(json.dumps(
            {"patches": [{"section": "needs", "name": "FOOD", "field": "per_hour", "set": -9}]}))
        Path("trial/start.json").write_text(
            '{"mods": [".\\\\fast.json"], "seed": 5, "steward": true, // a comment\n'
            ' "map": {"size": [32, 32]}, "creatures": [{"at": [3, 3]}],}', "utf-8-sig")
        world = thorp.World(scenario="trial/start.json")
        world.step(3000)
        self.assertEqual(world.digest, native("trial/start.json", "--ticks", "3000")["digest"])

    def test_structs_lie_as_the_compiler_lays_them(self):
        checked = 0
        for struct in json.loads(Path("api.json").read_text())["structs"]:
            made = getattr(thorp.raw, struct["name"][6:].title().replace("_", ""), None)
            if made:
                offsets = [getattr(made, name).offset for name, _ in made._fields_
                           if name[0] != "_" and name != "floor"]
                self.assertEqual(offsets, [field["offset"]["native"] for field in struct["fields"]])
                self.assertEqual(ctypes.sizeof(made), struct["size"]["native"])
                checked += 1
        self.assertGreater(checked, 20)

    def test_no_method_hides_a_command(self):
        self.assertEqual({name for name in vars(Commands) if name[0] != "_"} & set(vars(thorp.World)), set())


class Reading(unittest.TestCase):
    def test_every_form_of_argument_arrives(self):
        world = thorp.World(scenario=FIELD)
        ada = world.spawn(np.array([3, 4]), id="ada", name='Ad"á\\', sex="female", needs={"FOOD": np.float32(20.5)},
                          carrying={"log": np.int64(2)}, statuses=["sick"], host_value=-2 ** 63)
        self.assertEqual((ada.at, ada.name, ada.label, ada.type), ((3, 4, 0), 'Ad"á\\', "ada", "citizen"))
        self.assertEqual((ada.need("FOOD"), ada.inventory, ada.record.host_value), (20.5, {"log": 2}, -2 ** 63))
        self.assertGreater(ada.status_left("sick"), 0)
        for target in ada, ada.id, "ada":
            world.set_need(target, "SLEEP", len(str(target)))
            self.assertEqual(ada.need("SLEEP"), len(str(target)))
        world.set_host_value(ada, 5)
        self.assertEqual(ada.record.host_value, 5)
        self.assertEqual(list(world.entities()), [world.entity("ada")])

    def test_a_batch_runs_on_past_a_refusal(self):
        world = thorp.World(scenario=FIELD)
        with self.assertRaises(thorp.RefusedError), world.batch() as batch:
            batch.spawn((1, 1))
            batch.spawn((99, 99))
            batch.place("barn", (8, 8))
        self.assertEqual([each and each.type for each in batch.made], ["citizen", None, "barn"])
        self.assertEqual(world.building_at((9, 9)), batch.made[2])
        with self.assertRaises(thorp.ClosedError):
            batch.spawn((1, 1))

    def test_a_delve_is_dug_and_read_floor_by_floor(self):
        rules = thorp.Rules(thorp.STOCK, thorp.DELVE)
        world = thorp.World(rules, scenario={"map": {"size": [16, 16], "floors": 3}, "start": {"hour": 9}})
        miner = world.spawn((4, 4))
        world.dig((5, 4, 1, 1), into="stairs")
        world.dig((5, 4, 1, 1), floor=1, into="stairs")
        world.dig(thorp.Rect(6, 4, 2, 1, floor=1))
        self.assertEqual([each.at for each in world.step(3000) if each.type == "dug"][-1], (7, 4, 1))
        self.assertEqual(rules.name("terrain", world.terrain(world.bounds(1))[4, 7]), "cave_floor")
        self.assertEqual(world.terrain((5, -1, 1, 6, 1))[5, 0], rules.number("terrain", "stairs"))

        world.paint((2, 2, 3, 1, 2), "cave_floor")
        world.move(miner, (2, 2, 2))
        self.assertEqual([miner.at, *np.asarray(world.poses())["at"].tolist()], [(2, 2, 2)] * 2)
        world.place_structure("bed", (3, 2, 1, 1, 2))
        zone = world.zone(rect=(4, 2, 1, 1, 2))
        world.add_stock({"bed": 1}, target=miner, quality=3)
        self.assertIn(("bed", 3), [(each.item, each.quality) for each in miner.lots])
        world.step()
        [bed], [room] = world.structures(world.bounds(2)), world.rooms(world.bounds(2))
        self.assertEqual((bed.layer, room.role, room.bounds), (thorp.Layer.FURNITURE, "bedroom", (2, 2, 3, 1, 2)))
        self.assertEqual(world.room_at(bed.at), room)
        self.assertEqual([(each.zone, each.at) for each in world.zone_cells(world.bounds(2))], [(zone, (4, 2, 2))])
        with self.assertRaisesRegex(thorp.RefusedError, "there is no floor 3"):
            world.dig((1, 1, 1, 1, 3))
        with self.assertRaises(OverflowError):
            world.building_at((7, 65540))

    def test_numpy_shares_the_memory_of_each_view(self):
        world = thorp.World()
        for view in world.poses(), world.view():
            array = np.asarray(view)
            self.assertEqual(list(array["id"]), [each.id for each in view])
            array["facing"][-1] = 99
            self.assertEqual(view[-1].facing, 99)
        terrain = world.terrain()
        np.asarray(terrain)[2, 1] = 99
        self.assertEqual(terrain[2, 1], 99)

    def test_views_hold_everything_and_outlive_the_world(self):
        with thorp.World(terrain=np.array([[1, 1, 2], [1, 1, 1]])) as world:
            self.assertEqual(len(np.asarray(world.poses())), 0)
            made = [world.spawn((i % 2, 1)).id for i in range(100)]
            poses, view, terrain = world.poses(), world.view(), world.terrain((1, 0, 3, 1))
        self.assertEqual(sorted(each.id for each in poses), sorted(made))
        self.assertEqual(sorted(each.id for each in view), sorted(made))
        self.assertEqual(terrain.tolist(), [[1, 2, 0]])

    def test_steps_answer_the_inspector_until_the_world_is_closed(self):
        def ask():
            browser = HTTPConnection(address, timeout=60)
            browser.request("GET", f"/why?id={ada.id}")
            with browser.getresponse() as response:
                return json.load(response)

        with thorp.World(scenario=FIELD) as world, ThreadPoolExecutor() as pool:
            ada = world.spawn((1, 1), name="Ada")
            address = urlsplit(world.inspect()).netloc
            answer = pool.submit(ask)
            while not answer.done():
                world.step()
        self.assertEqual(answer.result()["name"], "Ada")
        self.assertRaises(ConnectionRefusedError, HTTPConnection(address).connect)

    def test_a_watched_world_reports_follies(self):
        rules = thorp.Rules(thorp.STOCK, {"common_sense": {"candidates": 1}})
        world = thorp.World(rules, scenario={"map": {"size": [64, 64]}})
        world.watch()
        world.paint((30, 0, 2, 60), "water")
        for x in 33, 4:
            world.place("barn", (x, 2), stock={"fish": 90})
        ada = world.spawn((28, 6), needs={"FOOD": 30})
        follies = [(each.name, each.subject) for each in world.step(750) if each.code == thorp.EventCode.FOLLY]
        self.assertEqual(follies, [("detour", ada)])

    def test_a_long_step_gives_all_its_events(self):
        whole, piecemeal = thorp.World(steward=True), thorp.World(steward=True)
        events = [(each.tick, each.type) for each in whole.step(20000)]
        self.assertEqual(events, [(each.tick, each.type) for _ in range(200) for each in piecemeal.step(100)])
        self.assertIn("built", {kind for _, kind in events})
