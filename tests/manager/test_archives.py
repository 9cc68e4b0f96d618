"""Archives as people make them, archives that are refused, and packing."""
import io
import os
import tarfile
import unittest
import warnings
import zipfile

from mod_site import ManagerTest, mod_zip, zipped

MANIFEST = '{"name": "gems", "version": "1"}'


def tarred(*entries):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        for name, kind, data in entries:
            info = tarfile.TarInfo(name)
            info.type, info.mode = kind, 0o4777
            info.size, info.linkname = (len(data), "") if kind == tarfile.REGTYPE else (0, data)
            archive.addfile(info, io.BytesIO(data.encode()))
    return out.getvalue()


class Archives(ManagerTest):
    def put(self, data, name="download.zip"):
        (self.folder / name).write_bytes(data)
        return name

    def installed(self, name="gems"):
        return sorted(str(p.relative_to(self.mods / name)) for p in (self.mods / name).rglob("*") if p.is_file())

    def test_archives_as_people_make_them_install_alike(self):
        for what, data in {
            "flat": zipped({"mod.json": MANIFEST, "art/öl.svg": ""}),
            "wrapped twice": zipped({"README.txt": "", "a/b/mod.json": MANIFEST, "a/b/art/öl.svg": ""}),
            "a repository": zipped({"q/mod/mod.json": MANIFEST, "q/mod/art/öl.svg": "", "q/empty.json": "{}",
                                    "q/renovate.json": '{"extends": ["config:base"]}', "q/torn.json": "{",
                                    "q/package.json": '{"name": "q", "version": "1", "scripts": {}}'}),
            "macOS": zipped({"g/mod.json": MANIFEST, "g/art/öl.svg": "", "g/.DS_Store": "",
                             "__MACOSX/g/._mod.json": "\0"}),
            "backslashes": zipped({"g\\": "", "g\\mod.json": MANIFEST, "g\\art\\": "", "g\\art\\öl.svg": ""}),
            "code page 437": zipped({"mod.json": MANIFEST, "art/#l.svg": ""}).replace(b"art/#l", b"art/\x94l"),
            "UTF-16": zipped({"mod.json": MANIFEST.encode("utf-16"), "art/öl.svg": "", ".thorp-receipt": "{"}),
            "tar": tarred(("./mod.json", tarfile.REGTYPE, MANIFEST), ("./art/öl.svg", tarfile.REGTYPE, "")),
        }.items():
            with self.subTest(what):
                self.mod("install", self.put(data))
                self.assertEqual(self.installed(), [".thorp-receipt", "art/öl.svg", "mod.json"])
                self.assertEqual((self.mods / "gems/mod.json").stat().st_mode & 0o7111, 0)
        self.assertEqual(os.listdir(self.mods), ["gems"])

    def test_a_mod_without_a_manifest_is_named_by_its_folder_or_archive(self):
        self.mod("install", self.put(zipped({"gems/items.json": "{}"}), "gems-1.2.zip"),
                 self.put(zipped({"goals/nap.json": "{}"}), "naps.zip"))
        self.assertIn("items.json", self.installed())
        self.assertIn("goals/nap.json", self.installed("naps"))

    def test_a_mod_without_a_manifest_is_found_in_a_folder_of_any_name(self):
        whole = ["hooks/a.lua", "items.json"]
        for name, prefix, beside, files in [("a", "a/", {}, whole), ("b", "b/", {"README.txt": ""}, whole),
                                            ("c", "x/c/", {}, whole), ("d", "d/", {}, ["data/items.json"]),
                                            ("release", "", {}, ["Goals/nap.json"]),
                                            ("release", "", {}, ["scenarios/a.json"])]:
            with self.subTest(files=files, prefix=prefix):
                self.mod("install", self.put(zipped({**beside, **{prefix + f: "{}" for f in files}}), "release.zip"))
                self.assertEqual(self.installed(name), [".thorp-receipt", *files])
        self.thorp("new", "plain")
        (self.folder / "plain/mod.json").unlink()
        self.mod("pack", "plain", "--out", "packed.zip")
        self.mod("install", "packed.zip")
        self.thorp("check", "thorp/mods/plain")

    def test_bad_archives_are_refused_and_change_nothing(self):
        link = zipfile.ZipInfo("link")
        link.create_system, link.external_attr = 3, 0o120777 << 16
        manifest = ("mod.json", tarfile.REGTYPE, MANIFEST)
        warnings.simplefilter("ignore")
        self.mod("install", self.put(mod_zip("gems")))
        whole = mod_zip("gems", "2")
        for message, data in [
            *(("outside the mod's folder", zipped({"mod.json": MANIFEST, name: "x"}))
              for name in ("../../../x", "a\\..\\..\\x", f"{self.folder}/x", "C:\\x", ".git/../../x")),
            ("is a link", zipped({"mod.json": MANIFEST, link: "../../.."})),
            ("is a link", tarred(manifest, ("a", tarfile.SYMTYPE, ".."), ("a/x", tarfile.REGTYPE, "x"))),
            ("is a link", tarred(manifest, ("a", tarfile.LNKTYPE, "mod.json"))),
            ("special file", tarred(manifest, ("a", tarfile.FIFOTYPE, ""))),
            ("there twice", tarred(manifest, manifest)),
            ("\\u001b[2J\" has a control character", zipped({"mod.json": MANIFEST, "\x1b[2J": ""})),
            ("folders deep", zipped({"a/" * 40 + "mod.json": MANIFEST})),
            ("past the limit of 1048576 bytes", zipped({"mod.json": MANIFEST, "a": bytes(2 << 20)})),
            ("cut short", whole[:whole.index(b"PK\x03\x04", 4)]),
            ("damaged", whole[:45] + b"??" + whole[47:]),
            ("not a zip", b"<html>Not found</html>"),
            ("is not a mod", zipped({"holiday.jpg": ""})),
            ("more than one mod", zipped({"a/mod.json": "{}", "b/mod.json": "{}"})),
            *(("more than one mod", zipped({"extra/mod.json": MANIFEST, name: text}))
              for name, text in [("a.json", '{"items": []}'), ("a.json", '{"patches": []}'), ("goals/a.json", "{}")]),
            ("one mod inside another", zipped({"mod.json": MANIFEST, "optional/hard/mod.json": "{}"})),
            ("cannot be a folder's", mod_zip("../gems")),
            ("game's own content", mod_zip("base")),
            ('did you mean "depends"', mod_zip("gems", depend={})),
            ("update Thorp", mod_zip("gems", format=2)),
            ("download.zip/mod.json:1:", zipped({"mod.json": "{"})),
        ]:
            with self.subTest(message):
                self.refused(message, "install", self.put(data), "--max-size", "1")

    def test_a_packed_folder_is_the_same_each_time_and_installs_whole(self):
        self.thorp("new", "gems")
        for name in "größe.txt", ".env":
            (self.folder / "gems" / name).write_text("x")
        first = self.mod("pack", "gems", "--out", "gems/a.zip")
        os.utime(self.folder / "gems/mod.json", (1e9, 1e9))
        self.assertEqual(self.mod("pack", "gems/", "--out", "gems/a.zip"), first)
        os.rename(self.folder / "gems/a.zip", self.site / "a #1.zip")
        self.assertIn("gems/größe.txt", zipfile.ZipFile(self.site / "a #1.zip").namelist())
        self.assertEqual(self.mod("index", "site")[0]["sha256"], first[0]["sha256"])
        self.mod("install", "gems", "--index", self.server.url)
        from_index = self.installed()
        self.assertNotIn(".env", from_index)
        self.assertEqual(self.mod("list")[0]["source"], self.server.url + "/index.json")
        self.mod("install", "./gems")
        self.assertEqual(self.installed(), from_index)
        self.mod("install", "gems", "--index", "site", "--into", "other/mods")
        self.thorp("check", "other/mods/gems")

    def test_publishing_overwrites_nothing_else_and_takes_no_link(self):
        self.thorp("new", "gems")
        self.refused("gems/mod.json", "pack", "gems", "--out", "gems/mod.json")
        for name in "a.zip", "b.zip":
            (self.site / name).write_bytes(mod_zip("gems"))
        self.refused("both hold gems 1", "index", "site")
        (self.folder / "gems/goals/mod.json").write_text("{}")
        self.refused("one mod inside another", "pack", "gems", "--out", "a.zip")
        self.refused("one mod inside another", "install", "./gems")
        (self.folder / "gems/goals/mod.json").unlink()
        (self.folder / "gems/secret").symlink_to("../site/a.zip")
        self.refused("is a link", "pack", "gems", "--out", "a.zip")
        self.refused("is a link", "install", "gems")


if __name__ == "__main__":
    unittest.main()
