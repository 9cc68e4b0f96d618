"""Nexus Mods, played by a mock of its API and another of its download host."""
import unittest

from mod_site import ManagerTest, mod_zip

KEY = "Zm9yIHRlc3Rz+/=--only"
FILES = "/v1/games/thorp/mods/7/files"
LINK = "nxm://Thorp/mods/7/files/10?key=gr%2Bant&expires=99&user_id=3"


class Nexus(ManagerTest):
    def setUp(self):
        super().setUp()
        self.api, self.premium = self.host(self.site), False
        self.env.update(THORP_NEXUS_GAME="thorp", THORP_NEXUS_API=self.api.url + "/v1")
        (self.folder / "thorp/nexus-key").write_text(f"\ufeff{KEY}\r\n", "utf-8")
        self.answer("/v1/users/validate", lambda _: (200, {"is_premium": self.premium, "key": KEY}))
        self.upload(10, "1")

    def answer(self, path, make, **headers):
        self.api.special[path] = lambda h: h.reply(
            *(make(h) if h.headers["apikey"] == KEY else (401, {"message": "Please provide a valid API Key"})),
            **headers)

    def upload(self, file, version, name="gems"):
        data = mod_zip(name, version)
        (self.site / f"Gems {version}.zip").write_bytes(data)
        mirrors = [{"URI": f"{self.server.url}/{name}.zip?md5=x"} for name in ("down", f"Gems {version}")]
        self.answer(f"{FILES}/{file}", lambda _: (200, {"file_name": "Gems-7.zip", "size_in_bytes": len(data)}))
        self.answer(f"{FILES}/{file}/download_link", lambda h: (200, mirrors)
                    if self.premium or h.path.endswith("?key=gr%2Bant&expires=99") else (403, {"message": "No"}))
        self.answer(FILES, lambda _: (200, {"file_updates": [
            {"old_file_id": old, "new_file_id": old + 1} for old in range(file - 1, 9, -1)]}))

    def test_a_link_installs_and_the_key_goes_nowhere_else(self):
        self.env["http_proxy"] = self.server.url
        said = self.thorp("mod", "install", LINK) + self.thorp("mod", "list", "--json")
        self.assertIn("installed gems 1", said)
        self.assertEqual({h.headers["application-name"] for h in self.api.requests}, {"Thorp"})
        self.assertEqual(len(self.server.requests), 2)
        seen = said + "".join(h.path + str(h.headers) for h in self.server.requests)
        seen += (self.mods / "gems/.thorp-receipt").read_text()
        self.assertNotIn(KEY, seen)
        self.assertNotIn("gr%2Bant", seen)

    def test_the_key_follows_no_redirect(self):
        self.answer(f"{FILES}/10", lambda _: (302, b""), location=self.server.url)
        self.refused("status 302", "install", LINK)
        self.assertEqual(self.server.requests, [])

    def test_the_key_needs_https_or_loopback(self):
        self.env["THORP_NEXUS_API"] = self.site.as_uri()
        self.refused("only over HTTPS", "install", LINK)

    def test_each_refusal_is_explained_without_the_secrets(self):
        self.refused("without a premium account", "install", LINK.split("?")[0])
        for message, status, body in [
            ("used up; try again after 2027-01-01T00:00:00", 429, {}), ("link has expired", 410, {}),
            ("is offline", 521, b"<html>"), ("in time", 202, {}), ("cannot be reached", 200, b"<html>"),
            ("no such mod or file (status 404: File not found)", 404, {"error": "File not found"}),
            ("only for the account", 400, {"message": f"bad key {KEY}"}), ("named no server", 200, []),
        ]:
            with self.subTest(message):
                self.answer(f"{FILES}/10/download_link", lambda _: (status, body),
                            x_rl_hourly_reset="2027-01-01T00:00:00")
                self.assertNotIn(KEY, self.refused(message, "install", LINK))
        self.env["THORP_NEXUS_KEY"] = "wrong"
        self.refused("does not accept your API key", "install", LINK)

    def test_what_cannot_work_asks_nothing(self):
        self.refused('for the game "skyrim"', "install", "nxm://skyrim/mods/7/files/10")
        self.refused("not a link to a mod's file", "install", "nxm://thorp/collections/x/revisions/1")
        self.env["THORP_NEXUS_KEY"] = "two\r\nlines"
        self.refused("one word", "install", LINK)
        del self.env["THORP_NEXUS_GAME"]
        self.refused("Set THORP_NEXUS_GAME", "install", LINK)
        self.assertEqual(self.api.requests, [])

    def test_an_update_follows_the_chain_of_files(self):
        self.mod("install", LINK)
        self.assertEqual(self.changes("update"), [])
        self.upload(12, "3")
        self.assertIn("has a newer file", self.mod("update")[0]["reason"])
        self.premium = True
        self.assertEqual(self.changes("update"), ["updated gems 3"])
        self.upload(13, "4", "jewels")
        self.assertEqual(self.changes("update"), ["held gems 3"])

    def test_trouble_there_holds_back_only_its_own_mods(self):
        self.publish("ore")
        self.mod("install", LINK, "ore")
        for version, reason, answer in [("2", "is offline", lambda h: h.reply(502)),
                                        ("3", "Cannot fetch", lambda h: None)]:
            self.publish("ore", version)
            self.api.special[FILES] = answer
            self.assertEqual(self.changes("update"), ["held gems 1", f"updated ore {version}"])
            self.assertIn(reason, self.mod("update")[0]["reason"])
            self.assertIn(reason, self.refused("Cannot update gems: ", "update", "gems"))


if __name__ == "__main__":
    unittest.main()
