"""Installing, updating and removing from an index on loopback."""
import itertools
import json
import random
import signal
import threading
import unittest

from mod_site import ManagerTest, mod_zip


class Indexes(ManagerTest):
    def publish_three(self):
        self.publish("ore", "0.9")
        self.publish("ore", "0.10", depends={"base": "0.1"})
        self.publish("tools", description="Picks and Shovels")
        self.publish("mine", depends={"tools": "1", "ore": "0.9"})

    def test_a_mod_comes_with_its_two_dependencies_and_loads_in_the_listed_order(self):
        self.publish_three()
        self.assertEqual([mod["name"] for mod in self.mod("search", "shovel")], ["tools"])
        before = self.files()
        plan = self.changes("install", "mine", "--dry-run")
        self.assertEqual(self.files(), before)
        self.assertEqual(plan, ["installed tools 1", "installed ore 0.10", "installed mine 1"])
        self.assertEqual(self.changes("install", "mine"), plan)
        self.thorp("check", *(self.mods / mod["folder"] for mod in self.mod("list")))
        self.assertIn("unchanged mine 1", self.changes("install", "mine"))
        self.refused("mine 1 needs ore", "remove", "ore")
        self.assertEqual(self.changes("remove", "ore", "mine"), ["removed mine 1", "removed ore 0.10"])
        self.assertEqual([path.name for path in self.mods.iterdir()], ["tools"])

    def test_nothing_goes_online_without_need(self):
        self.publish_three()
        (self.folder / "a.zip").write_bytes(mod_zip("a"))
        for words in ("install", "a.zip"), ("list",), ("remove", "a"):
            self.mod(*words)
        self.assertEqual(self.server.requests, [])
        (self.site / "a.zip").write_bytes(mod_zip("a", depends={"tools": "1"}))
        self.assertEqual(self.changes("install", f"{self.server.url}/a.zip"), ["installed tools 1", "installed a 1"])

    def test_a_bad_download_changes_nothing(self):
        self.publish_three()
        good, data = dict(self.listed[-1]), (self.site / "mine-1.zip").read_bytes()
        for message, changes in [("wrong SHA-256", {"sha256": "0" * 64}), ("larger than its stated", {"size": 9}),
                                 ("cut short", {"size": 9999}), ("larger than the limit", {"size": 1 << 40}),
                                 ("status 404", {"url": "gone.zip"}), ('needs a "sha256"', {"sha256": "abc"}),
                                 ("must be on HTTP", {"url": (self.site / "mine-1.zip").as_uri()}),
                                 ("where the index says mine 2", {"version": "2"}),
                                 ("cannot be a folder's", {"name": "../mine"})]:
            with self.subTest(message):
                self.write_index(**{**good, **changes})
                self.refused(message, "install", "mine")
        self.write_index(**good)
        self.server.special["/mine-1.zip"] = lambda h: h.reply(200, data[:99], content_length=len(data))
        self.refused("cut short after 99 bytes", "install", "mine")
        self.server.special["/mine-1.zip"] = lambda h: h.reply(302, location=(self.site / "mine-1.zip").as_uri())
        self.refused("only HTTP and HTTPS", "install", "mine")
        self.server.special["/index.json"] = lambda h: h.reply(200, b"<html>")
        said = self.refused("is a web page", "search", "--index", self.server.url.replace("//", "//me:hush@"))
        self.assertNotIn("hush", said)

    def test_a_stalled_download_holds_the_folder_and_stops_on_request(self):
        self.publish_three()
        asked, done = threading.Event(), threading.Event()
        self.server.special["/mine-1.zip"] = lambda _: (asked.set(), done.wait())
        self.addCleanup(done.set)
        before = self.files()
        program = self.start("mod", "install", "mine")
        self.assertTrue(asked.wait(60))
        self.refused("Another program", "install", "tools")
        self.assertEqual(self.mod("list"), [])
        self.assertTrue((self.mods / ".thorp-work").exists())
        program.send_signal(signal.SIGINT)
        self.assertIn("nothing was changed", program.communicate()[1])
        self.assertEqual((program.returncode, self.files()), (130, before))

    def test_what_cannot_be_resolved_is_explained(self):
        self.publish_three()
        for name, needs in ("a", "b"), ("b", "c"), ("c", "a"), ("lost", "orr"):
            self.publish(name, depends={needs: "1"})
        self.publish("future", depends={"base": "9"})
        self.publish("greedy", depends={"ore": "3"})
        self.publish("rival", conflicts="tools")
        self.refused("cycle: c needs a needs b needs c", "install", "a")
        self.refused("lost 1 needs orr 1 or later, which is neither installed nor in an index; did you mean \"ore\"",
                     "install", "lost")
        self.refused("future 1 needs base 9 or later, and not 0.1", "install", "future")
        self.refused("That has ore 0.9, ore 0.10", "install", "greedy")
        self.refused("tools 1 conflicts with rival 1", "install", "rival", "mine")
        self.mod("install", "mine")
        self.refused("conflicts with tools 1, which is installed", "install", "rival")

    def test_the_manifest_counts_where_the_index_says_less(self):
        self.publish_three()
        self.write_index(depends=None)
        self.assertEqual(len(self.mod("install", "mine")), 3)

    def test_a_dead_end_does_not_try_the_versions_of_unrelated_mods(self):
        self.publish("first", "1")
        self.publish("first", "2", conflicts=["last"])
        self.publish("last")
        names = [f"m{i}" for i in range(30)]
        self.listed += [{**self.listed[0], "name": name, "version": v} for name in names for v in "123"]
        self.write_index()
        plan = self.changes("install", "first", *names, "last", "--dry-run")
        self.assertEqual(plan[:2], ["installed first 1", "installed m0 3"])

    def test_a_choice_is_found_whenever_trying_all_finds_one(self):
        def works(choice):
            chosen = {mod["name"]: mod for mod in choice if mod}
            return "a" in chosen and all(
                not set(mod["conflicts"]) & set(chosen) and
                all(name in chosen and chosen[name]["version"] >= least for name, least in mod["depends"].items())
                for mod in chosen.values())

        self.publish("a")
        model, chance, outcomes = self.listed[0], random.Random(1), set()
        for _ in range(25):
            self.listed = [{**model, "name": name, "version": version,
                            "depends": {n: chance.choice("123") for n in "bcde" if n > name and chance.random() < .6},
                            "conflicts": [n for n in "abcde" if n != name and chance.random() < .25]}
                           for name in "abcde" for version in "123"]
            self.write_index()
            options = [[None, *self.listed[i:i + 3]] for i in range(0, 15, 3)]
            best = max((c[0]["version"] for c in itertools.product(*options) if works(c)), default=None)
            outcomes.add(best)
            if best:
                plan = self.mod("install", "a", "--dry-run")
                self.assertTrue(works(plan))
                self.assertEqual(plan[-1]["version"], best)
            else:
                self.thorp("mod", "install", "a", "--dry-run", status=2)
        self.assertEqual(outcomes, {None, "1", "2", "3"})

    def test_updates_come_from_the_remembered_index_and_spare_edits(self):
        self.publish_three()
        self.mod("install", "mine", "ore@0.9")
        self.publish("tools", "2")
        self.publish("mine", "2", depends={"base": "9"})
        del self.env["THORP_MOD_INDEX"]
        (self.mods / "tools/items.json").write_text("{}")
        (self.mods / "tools/notes.txt").write_text("mine")
        (self.mods / "ore/.DS_Store").write_text("")
        self.assertEqual(self.mod("list")[0]["edited"], ["items.json", "notes.txt"])
        self.refused('you have edited "items.json" and 1 more. --force', "update", "tools")
        said = self.thorp("mod", "update")
        self.assertIn("held      tools 1: you have edited", said)
        self.assertIn("held      mine 1: mine 2 needs base 9", said)
        self.assertIn("updated   ore 0.10, from 0.9", said)
        self.assertEqual(self.changes("update", "tools", "--force"), ["updated tools 2"])
        self.assertEqual((self.mods / ".replaced/tools/notes.txt").read_text(), "mine")

    def test_a_mod_put_there_by_hand_counts_and_is_never_lost(self):
        self.publish_three()
        for folder, manifest in ("ore-main", '{"name": "ore", "version": "0.9"}'), ("torn", "{"):
            (self.mods / folder).mkdir()
            (self.mods / folder / "mod.json").write_text(manifest)
        self.assertIn("unchanged ore 0.9", self.changes("install", "mine"))
        self.assertIn("torn/mod.json:1:", self.mod("list")[-1]["problem"])
        self.refused("by hand", "install", "ore")
        self.refused("by hand", "remove", "torn")
        self.mod("install", "ore", "--force")
        self.assertTrue((self.mods / ".replaced/ore-main/mod.json").exists())
        self.assertEqual([mod["folder"] for mod in self.mod("list")], ["tools", "ore", "mine", "torn"])

    def test_an_update_asks_both_the_named_index_and_the_remembered_one(self):
        self.publish("ore")
        (self.folder / "other").mkdir()
        (self.folder / "other/a.zip").write_bytes(mod_zip("a"))
        self.mod("index", "other")
        self.mod("install", "ore", "a", "--index", self.server.url, "--index", "other")
        (self.folder / "other/a.zip").write_bytes(mod_zip("a", "2"))
        self.mod("index", "other")
        self.assertEqual(self.changes("update"), ["updated a 2"])
        (self.folder / "other/index.json").unlink()
        self.publish("ore", "2")
        self.assertEqual(self.changes("update"), ["held a 2", "updated ore 2"])
        self.publish("ore", "3")
        del self.env["THORP_MOD_INDEX"]
        self.assertEqual(self.changes("update"), ["held a 2", "updated ore 3"])
        self.assertIn("other/index.json", self.mod("update")[0]["reason"])
        self.assertIn("other/index.json", self.refused("Cannot update a: ", "update", "a"))

    def test_an_archive_that_cannot_be_had_holds_back_only_its_own_update(self):
        for version in "1", "2":
            self.publish("ore", version)
            self.publish("tools", version)
        self.mod("install", "ore@1", "tools@1")
        (self.site / "ore-2.zip").unlink()
        self.refused("ore-2.zip", "update", "ore")
        self.assertEqual(self.changes("update"), ["held ore 1", "updated tools 2"])
        self.assertIn("status 404", self.mod("update")[0]["reason"])

    def test_urls_are_relative_to_where_a_redirect_leads(self):
        self.publish("ore")
        self.server.special["/old/index.json"] = lambda h: h.reply(302, location="/index.json")
        self.assertEqual(self.changes("install", "ore", "--index", self.server.url + "/old"), ["installed ore 1"])
        self.assertEqual(self.mod("list")[0]["source"], self.server.url + "/old/index.json")

    def test_indexing_keeps_what_was_written_by_hand(self):
        for name, url in ("far", f"{self.server.url}/far.zip"), ("below", "old/below.zip"):
            self.publish(name, homepage="x")
            self.write_index(url=url)
        (self.site / "far-1.zip").unlink()
        self.publish("own", description="Zo\u00eb's", homepage="y")
        self.publish("gone")
        (self.site / "gone-1.zip").unlink()
        index = self.site / "index.json"
        index.write_text(json.dumps({"title": "Ours", "mods": self.listed}), "utf-8-sig")
        for _ in range(2):
            self.mod("index", "site")
            self.assertEqual(json.loads(index.read_bytes()), {"format": 1, "title": "Ours", "mods": self.listed[:3]})
        (self.site / "own-1.zip").write_bytes(mod_zip("own", description="New"))
        own = self.mod("index", "site")[2]
        self.assertEqual((own["description"], own["homepage"]), ("New", "y"))
        (self.site / "far.zip").write_bytes(mod_zip("far"))
        self.refused("lists another file for far 1", "index", "site")
        for message, text in [("index.json:1:", '{"mods": [{'), ("index.json:1:", '{"mods": [3]}'),
                              ("newer format", '{"format": 2, "mods": []}')]:
            index.write_text(text)
            self.refused(message, "index", "site")

    def test_a_later_index_cannot_take_over_a_name(self):
        self.publish("ore")
        (self.folder / "other").mkdir()
        (self.folder / "other/ore.zip").write_bytes(mod_zip("ore", "99"))
        self.mod("index", "other")
        self.assertEqual(self.changes("install", "ore", "--index", self.server.url, "--index", "other"),
                         ["installed ore 1"])


if __name__ == "__main__":
    unittest.main()
