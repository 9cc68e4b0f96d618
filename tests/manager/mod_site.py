"""A web host on loopback, and what the tests of `thorp mod` share.

Run as a program, it serves a folder and prints its URL, until its input ends.
"""
import hashlib
import http.server
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import unittest
import urllib.parse
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        special = self.server.special.get(urllib.parse.urlsplit(self.path).path)
        try:
            special(self) if special else super().do_GET()
        except ConnectionError:
            pass

    def reply(self, status, body=b"", **headers):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"content_length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def serve(folder):
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), lambda *a: Handler(*a, directory=folder))
    server.requests, server.special, server.url = [], {}, f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
    return server


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def mod_zip(name, version="1", **manifest):
    return zipped({"mod.json": json.dumps({"name": name, "version": version, **manifest}),
                   "items.json": json.dumps({"items": [{"name": f"{name}_item"}]})})


class ManagerTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.mods, self.site = self.folder / "thorp/mods", self.folder / "site"
        self.site.mkdir()
        self.mods.mkdir(parents=True)
        self.server, self.listed = self.host(self.site), []
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("THORP_")}
        self.env.update(XDG_DATA_HOME=str(self.folder), THORP_CONTENT=str(ROOT / "content"), LC_ALL="C")

    def host(self, folder):
        server = serve(folder)
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return server

    def publish(self, name, version="1", **manifest):
        data = mod_zip(name, version, **manifest)
        (self.site / f"{name}-{version}.zip").write_bytes(data)
        self.listed.append({"name": name, "version": version, **manifest, "url": f"{name}-{version}.zip",
                            "size": len(data), "sha256": hashlib.sha256(data).hexdigest()})
        self.write_index()
        self.env["THORP_MOD_INDEX"] = self.server.url

    def write_index(self, **changes):
        self.listed[-1].update(changes)
        (self.site / "index.json").write_text(json.dumps({"mods": self.listed}))

    def start(self, *words):
        return subprocess.Popen([os.environ["THORP_PROGRAM"], *words], cwd=self.folder, env=self.env,
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")

    def thorp(self, *words, status=0):
        program = self.start(*words)
        out, err = program.communicate()
        self.assertEqual(program.returncode, status, out + err)
        return out + err

    def mod(self, *words):
        return json.loads(self.thorp("mod", *words, "--json"))["mods"]

    def changes(self, *words):
        return [f"{mod['action']} {mod['name']} {mod['version']}" for mod in self.mod(*words)]

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")}

    def refused(self, message, *words):
        before = self.files()
        said = self.thorp("mod", *words, status=2)
        self.assertIn(message, said)
        self.assertEqual(self.files(), before)
        return said


if __name__ == "__main__":
    print(serve(sys.argv[1]).url, flush=True)
    sys.stdin.read()
