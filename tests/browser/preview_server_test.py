"""The preview's server, asked directly: how it starts and ends, and what it refuses."""

import http.client
import json
import os
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from harness import HAZEGEN, Preview, wait_for

SMALL = ["--size", "64x36", "--duration", "0.2"]


def choices(presets=(), **values):
    values = {"size": "64x36", "duration": "0.2", **values}
    return {"presets": list(presets), "values": values}


class ServerTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(self, *arguments, **options):
        self.preview = self.enterContext(Preview(self.folder, *arguments, **options))
        self.address = urlsplit(self.preview.address)

    def request(self, path, body=None, **headers):
        """Gives the status and the body. A path with no leading slash comes after the token."""
        path = path if path.startswith("/") else self.address.path + path
        with closing(http.client.HTTPConnection("127.0.0.1", self.address.port)) as connection:
            connection.request("GET" if body is None else "POST", path, body,
                               {"Content-Type": "application/json", **headers})
            self.response = connection.getresponse()
            return self.response.status, self.response.read()

    def call(self, name, **body):
        status, answer = self.request(name, json.dumps(body))
        self.assertEqual(status, 200, answer)
        return json.loads(answer)

    def refusal(self, name, **body):
        status, answer = self.request(name, json.dumps(body))
        self.assertEqual(status, 400, body)
        return json.loads(answer)["error"]

    def outcome(self):
        wait_for(lambda: self.call("status")["state"] != "running", "the render")
        return self.call("status")["state"]

    def failed_start(self, *arguments):
        result = subprocess.run([HAZEGEN, "preview", "--no-open", *arguments], cwd=self.folder,
                                input="", capture_output=True, text=True, timeout=60)
        self.assertEqual(result.stdout, "")
        return result.returncode, result.stderr

    def test_listens_on_loopback_alone(self):
        self.start("--no-open", *SMALL)
        self.assertRegex(self.preview.address, r"^http://127\.0\.0\.1:\d+/[0-9a-f]{32}/$")
        sockets = [line.split() for table in Path("/proc/net").glob("tcp*")
                   for line in table.read_text().splitlines()[1:]]
        port = f":{self.address.port:04X}"
        listening = [row[1] for row in sockets if row[1].endswith(port) and row[3] == "0A"]
        self.assertEqual(listening, ["0100007F" + port])

    def test_needs_its_token_host_and_origin(self):
        self.start("--no-open", *SMALL, "--out", "a.mp4")
        host, token = self.address.netloc, self.address.path
        render = json.dumps({"choices": choices()})
        self.assertEqual(self.request("")[0], 200)
        self.assertIn("default-src 'self'", self.response.headers["Content-Security-Policy"])
        self.assertEqual(self.request("open", "{}", Origin=f"http://{host}")[0], 200)
        self.assertEqual(self.request("", Host=f"localhost:{self.address.port}")[0], 200)

        for folder in "/", f"/{'0' * 32}/", token[:-2] + "/", token[:-1]:
            self.assertEqual(self.request(folder)[0], 403, folder)
            self.assertEqual(self.request(folder + "render", render)[0], 403, folder)
        for other in f"site.invalid:{self.address.port}", "127.0.0.1", f"{host}.site.invalid", "":
            self.assertEqual(self.request("", Host=other)[0], 403, other)
            self.assertEqual(self.request("render", render, Host=other)[0], 403, other)
        for other in "http://site.invalid", "null", "http://127.0.0.1", f"https://{host}":
            self.assertEqual(self.request("render", render, Origin=other)[0], 403, other)
        self.assertEqual(self.call("status")["state"], "idle")

    def test_serves_only_its_own_files(self):
        (self.folder / "notes.html").write_text("private")
        self.start("--no-open", *SMALL)
        for path in "notes.html", "../notes.html", "%2e%2e/notes.html", "preview/../notes.html":
            self.assertEqual(self.request(path)[0], 404, path)

    def test_page_names_no_file_and_no_encoder_option(self):
        (self.folder / "mine.toml").write_text("strength = 0.01\n")
        self.start("--no-open", *SMALL, "--out", "a.mp4")
        table = json.loads(subprocess.check_output([HAZEGEN, "params", "--json"]))
        closed = {row["name"] for row in table
                  if row["type"] in ("path", "text") or row["group"] == "Encoding"}
        self.assertLessEqual({"input", "overlay", "encoder-option", "encoder-preset"}, closed)
        self.assertFalse(closed & {row["name"] for row in self.call("open")["params"]})
        frame = {"frame": 0, "width": 64, "height": 36}
        for call in "choose", "frame", "thumbnail", "preset", "render":
            for name in *closed, "mask_image", "start-number":
                self.assertIn("only on the command line",
                              self.refusal(call, choices=choices(**{name: "1"}), **frame))
            self.refusal(call, choices=choices(out="b.mp4"), **frame)
            self.refusal(call, choices=choices(plume="input=mine.toml"), **frame)
            self.assertIn("not a built-in",
                          self.refusal(call, choices=choices(["mine.toml"]), **frame))
        self.call("render", choices=choices(), out="b.mp4")
        self.assertEqual(self.outcome(), "done")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.mp4", "mine.toml"])

    def test_outlives_bad_requests(self):
        self.start("--no-open", *SMALL)
        for body in "", "[]", "{", '{"choices": 3}', "[" * 100_000, '{"choices": {"presets": [1]}}':
            self.assertEqual(self.request("choose", body)[0], 400, body[:20])
        good = {"choices": choices(), "frame": 5, "width": 64, "height": 36}
        for bad in ({"frame": 6}, {"frame": -1}, {"frame": 1e300}, {"width": 0}, {"width": "64"},
                    {"width": 16384, "height": 16384}, {"choices": choices(strength="9")}):
            self.refusal("frame", **{**good, **bad})
        status, pixels = self.request("frame", json.dumps({**good, "clean": True, "mask": True}))
        self.assertEqual((status, len(pixels)), (200, 64 * 36 * 9))

    def test_agreement_covers_only_the_files_asked_about(self):
        first, second = self.folder / "0000.png", self.folder / "0001.png"
        first.write_text("old")
        self.start("--no-open", *SMALL, "--out", "%04d.png")
        self.assertEqual(self.call("render", choices=choices(), agrees=True)["state"], "asking")
        second.write_text("old")
        self.assertIn("1 more", self.call("render", choices=choices(), agrees=True)["message"])
        self.assertEqual((first.read_text(), second.read_text()), ("old", "old"))
        self.call("render", choices=choices(), agrees=True)
        self.assertEqual(self.outcome(), "done")
        self.assertEqual(second.read_bytes()[1:4], b"PNG")

    def test_overwrite_flag_asks_nothing(self):
        (self.folder / "a.y4m").write_text("old")
        self.start("--no-open", *SMALL, "-y", "--out", "a.y4m")
        self.call("render", choices=choices())
        self.assertEqual(self.outcome(), "done")
        self.assertEqual((self.folder / "a.y4m").read_bytes()[:9], b"YUV4MPEG2")

    def test_ctrl_c_leaves_no_file_and_gives_the_last_command(self):
        self.start("--no-open", *SMALL, "--out", "a.mp4")
        long = choices(duration="80000", strength="0.004")
        self.call("choose", choices=long)
        self.call("render", choices=long)
        wait_for(lambda: self.call("status")["done"] > 0)
        self.assertIn("--strength 0.004 --out a.mp4", self.preview.interrupt())
        self.assertEqual(os.listdir(self.folder), [])

    def test_opens_the_browser_with_an_address_that_works_once(self):
        opener, opened = self.folder / "xdg-open", self.folder / "opened"
        opener.write_text('#!/bin/sh\necho "$1" >half && mv half opened\n')
        opener.chmod(0o755)
        self.start(*SMALL, environment={**os.environ, "PATH": f"{self.folder}:/usr/bin:/bin"})
        wait_for(opened.exists)
        once = urlsplit(opened.read_text().strip())
        self.assertEqual(once.netloc, self.address.netloc)
        self.assertEqual(self.request(once.path)[0], 302)
        self.assertEqual(self.response.headers["Location"], self.address.path)
        self.assertEqual(self.request(once.path)[0], 403)

    def test_takes_the_port_that_is_asked_for_unless_it_is_in_use(self):
        self.start("--no-open", *SMALL)
        first = self.address
        status, message = self.failed_start("--port", str(first.port))
        self.assertEqual(status, 1)
        self.assertIn("already in use", message)
        self.preview.interrupt()
        self.start("--no-open", *SMALL, "--port", str(first.port))
        self.assertEqual(self.address.port, first.port)
        self.assertNotEqual(self.address.path, first.path)

    def test_refuses_to_start_on_what_it_could_not_play_or_render(self):
        for arguments, status, words in (
            (["--input", "-"], 2, "is a pipe"),
            (["--input", "missing.mp4"], 1, "missing.mp4"),
            (["--out", "-"], 2, "must be a file"),
            (["--out", "a.txt"], 2, "ends in .mp4"),
            (["--port", "70000"], 2, "--port"),
        ):
            result = self.failed_start(*arguments)
            self.assertEqual(result[0], status, result[1])
            self.assertIn(words, result[1])
