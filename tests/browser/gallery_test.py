"""A sweep's index.html, opened from its file as users open it."""

import shutil
import subprocess

from harness import ROOT, BrowserTest, set_window, wait_for
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

SMALL = ("--scene", "stripes", "--size", "64x36", "--fps", "10", "--duration", "1")


class GalleryTest(BrowserTest):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.hazegen("sweep", *SMALL, "--vary", "seed=1:3", "--vary", "strength=1px,2px",
                    "--out", "grid/{seed}_{strength}.mp4")

    def open(self, folder: str, address: str = "") -> None:
        self.browser.get("about:blank")
        self.browser.get((self.folder / folder / "index.html").as_uri() + address)

    def texts(self, selector: str) -> list[str]:
        return list(self.script("""return [...document.querySelectorAll(arguments[0])]
                                   .map(e => e.textContent)""", selector))

    def boxes(self, selector: str) -> list[dict[str, float]]:
        return list(self.script("""return [...document.querySelectorAll(arguments[0])]
                                   .map(e => e.getBoundingClientRect().toJSON())""", selector))

    def filter(self, name: str) -> Select:
        return Select(self.find(f"#filter-{name}"))

    def compare(self, first: int, second: int) -> None:
        for index in (first, second):
            self.script("arguments[0].click()", self.find_all(".pick")[index])
        self.find("dialog[open] .viewer:not([hidden])")

    def go_to_frame(self, frame: int) -> None:
        self.find(".scrub").send_keys(Keys.END, Keys.HOME, *[Keys.RIGHT] * frame)

    def video_times(self) -> list[float]:
        return list(self.script(
            "return [...document.querySelectorAll('dialog video')].map(v => v.currentTime)"))

    def test_two_clips_are_compared_large_and_in_step(self) -> None:
        self.open("grid")
        self.find(".screen video")
        self.screenshot("gallery-grid")
        self.button("Compare").click()
        self.assertIn("seed = 1, strength = 1px", self.find("#picked").text)
        # A pick outlasts a filter.
        self.filter("seed").select_by_visible_text("3")
        self.find_all(".screen")[1].click()
        self.find("dialog video")
        self.assertEqual(self.texts(".label"),
                         ["seed = 1, strength = 1px", "seed = 3, strength = 2px"])
        self.assertEqual([box["width"] for box in self.boxes("dialog video")], [640, 640])
        self.assertEqual(self.find_all(".screen video"), [])
        wait_for(lambda: min(self.video_times()) > 0.2, "both to play")

        self.browser.switch_to.active_element.send_keys(Keys.SPACE)
        self.assertTrue(self.script(
            "return [...document.querySelectorAll('video')].every(v => v.paused)"))
        self.go_to_frame(3)
        self.button("Next frame").click()
        self.assertEqual([int(time * 10) for time in self.video_times()], [4, 4])
        self.assertIn("5/10", self.find(".clock").text)

        self.button("Wipe").click()
        left, right = self.boxes("dialog video")
        self.assertEqual(left, right)
        self.assertGreater(left["width"], 1200)
        self.browser.refresh()
        self.find("dialog video")
        self.browser.switch_to.active_element.send_keys(Keys.ESCAPE)
        self.find(".screen video")
        self.assertEqual(self.find_all("dialog[open]"), [])
        self.button("Clear").click()
        self.assertFalse(self.find("#picked").is_displayed())

    def test_filters_live_in_the_address_and_never_shrink_a_clip(self) -> None:
        self.open("grid")
        whole = self.boxes(".screen")[0]["width"]
        self.assertEqual(self.texts("h3"), ["seed = 1", "seed = 2", "seed = 3"])
        self.filter("strength").select_by_visible_text("2px")
        self.assertGreaterEqual(self.boxes(".screen")[0]["width"], whole)
        self.filter("seed").select_by_visible_text("2")
        self.assertGreater(self.boxes(".screen")[0]["width"], whole)
        self.assertEqual(self.texts("#counts"), ["1 of 6 match: 1 done"])

        self.browser.back()
        wait_for(lambda: len(self.texts(".values")) == 3, "the earlier filter")
        self.browser.get("about:blank")
        self.browser.back()
        self.assertEqual(self.filter("seed").first_selected_option.text, "all")
        self.assertEqual(self.filter("strength").first_selected_option.text, "2px")
        self.assertEqual(self.texts(".file"), ["1_2px.mp4", "2_2px.mp4", "3_2px.mp4"])

        self.open("grid", "#seed=9&page=7&pick=gone.mp4")
        self.assertEqual(self.filter("seed").first_selected_option.text, "9")
        self.assertEqual(self.texts("#counts"), ["0 of 6 match"])

    def test_pages_live_in_the_address(self) -> None:
        self.hazegen("sweep", "--scene", "stripes", "--size", "16x9", "--vary", "seed=1:201",
                     "--out", "many/{seed}.png")
        self.open("many")
        self.button("Next").click()
        self.browser.refresh()
        self.assertEqual(self.texts("#place"), ["page 2 of 2"])
        self.assertEqual(self.texts(".file"), [f"{seed}.png" for seed in range(121, 202)])
        self.find("#filter-seed").send_keys("77", Keys.ENTER)
        self.assertEqual(self.texts(".file"), ["77.png"])
        self.browser.back()
        wait_for(lambda: self.texts(".file")[0] == "121.png", "the second page")

    def test_a_narrow_window_wraps_the_columns(self) -> None:
        set_window(self.browser, 390, 800)
        self.open("grid")
        self.find("summary").click()
        self.assertGreater(min(box["width"] for box in self.boxes(".screen")), 330)
        self.assert_fits_window()
        self.compare(0, 1)
        self.assertEqual(self.texts(".label"), ["strength = 1px", "strength = 2px"])
        self.assertEqual([box["width"] for box in self.boxes("dialog video")], [390, 390])

    def test_the_copied_command_renders_the_clip(self) -> None:
        self.open("grid")
        self.find("summary").click()
        self.clipboard()
        self.button("Copy").click()
        self.button("Copied")
        self.assertEqual(self.clipboard(), self.texts("code")[0])
        command = self.clipboard().replace("grid/1_1px.mp4", "again.mp4")
        subprocess.run(["bash", "-c", command + " -q"], cwd=self.folder, check=True)
        self.assertTrue((self.folder / "again.mp4").exists())

    def test_portrait_clips_get_portrait_cells(self) -> None:
        self.hazegen("--scene", "stripes", "--size", "36x64", "--out", "tall.png")
        self.hazegen("sweep", "--input", "tall.png", "--duration", "0.2", "--vary", "seed=1,2",
                     "--out", "tall/{seed}.mp4")
        self.open("tall")
        wait_for(lambda: len(self.find_all("video")) == 2, "the clips")
        for box in self.boxes(".screen"):
            self.assertAlmostEqual(box["width"] / box["height"], 36 / 64, places=2)
            self.assertTrue(400 < box["height"] < 800)

    def test_sweeps_into_one_folder_are_told_apart(self) -> None:
        still = ("sweep", "--scene", "stripes", "--size", "16x9")
        self.hazegen(*still, "--wind", "0.1", "--vary", "seed=1,2", "--out", "two/a{seed}.png")
        self.hazegen(*still, "--wind", "0.2", "--vary", "seed=1,2", "--out", "two/b{seed}.png")
        for shard, flags in (("0/2", ()), ("1/2", ("-y", "--threads", "1"))):
            self.hazegen(*still, *flags, "--shard", shard, "--vary", "preset=sine,circle",
                         "--out", "two/c{preset}.png")
        self.open("two")
        self.assertEqual(self.texts("h2"),
                         ["Sweep 1, of seed", "Sweep 2, of seed", "Sweep 3, of preset"])
        self.assertEqual(self.texts(".sweep > p"), ["--wind 0.1", "--wind 0.2", ""])
        self.compare(0, 2)
        self.assertEqual(self.texts(".label"), ["a1.png", "b1.png"])
        self.button("Close").click()
        self.filter("sweep").select_by_visible_text("2")
        self.assertEqual(self.texts(".file"), ["b1.png", "b2.png"])

    def test_headings_give_flags_as_typed_and_values_where_those_agree(self) -> None:
        still = ("sweep", "--size", "16x9", "--vary", "seed=1,2")
        keys = ",".join(f"{time}:0.125" for time in range(60))
        self.hazegen(*still, "--preset", "sunset", "--out", "typed/a{seed}.png")
        for name, wind in (("b", 0.1), ("c", 0.2)):
            (self.folder / "my --look.toml").write_text(f"wind = {wind}")
            self.hazegen(*still, "--preset", "my --look.toml", "--out", f"typed/{name}{{seed}}.png")
        self.hazegen(*still, "--wind", keys, "--out", "typed/d{seed}.png")
        self.open("typed")
        self.assertEqual(self.texts(".sweep > p"), [
            "--preset sunset", "--preset 'my --look.toml', wind = 0.1",
            "--preset 'my --look.toml', wind = 0.2", f"--wind {keys}"[:100] + "…"])
        self.assertEqual(self.texts("figure code")[-1].split()[1:], [
            "--size", "16x9", "--wind", keys, "--seed", "2", "--out", "typed/d2.png"])

    def test_each_problem_is_named(self) -> None:
        subprocess.run("ffmpeg -v error -f lavfi -i testsrc2=s=64x36:d=0.3 -f lavfi -i sine=d=0.3 "
                       "sound.mp4".split(), cwd=self.folder, check=True)
        (self.folder / "bad.mp4").write_text("no video")
        self.hazegen("sweep", "--vary", "input=sound.mp4,bad.mp4", "--vary", "codec=prores,h264",
                     "--out", "odd/{input}_{codec}.mov", check=False)
        for extension in ("png", "y4m"):
            self.hazegen("sweep", *SMALL[:4], "--frames", "1", "--vary", "seed=1,2",
                         "--out", "odd/{seed}." + extension)
        for name in ("sound_h264.mov", "1.png", "1.y4m"):
            (self.folder / "odd" / name).unlink()
        set_window(self.browser, 1280, 3000)
        self.open("odd")
        wait_for(lambda: len(self.find_all(".screen > *")) == 8, "every file")
        problems = self.script("""return Object.fromEntries([...document.querySelectorAll("figure")]
            .map(cell => [cell.querySelector(".file").textContent,
                          cell.querySelector("strong")?.textContent]))""")
        unplayable, missing = "This browser cannot show this format", "The file is missing"
        self.assertEqual(problems, {
            "sound_prores.mov": unplayable, "sound_h264.mov": missing,
            "bad_prores.mov": "This job failed", "bad_h264.mov": "This job failed",
            "1.png": missing, "2.png": None, "1.y4m": missing, "2.y4m": unplayable})
        self.assertIn("bad.mp4", self.find(".failed .problem").text)

        self.open("odd", "#pick=1.png&pick=2.png")
        self.assertIn(missing, self.find("dialog .problem").text)

    def test_names_stay_text_and_sequences_step(self) -> None:
        name = "<img src=x onerror=alert(1)><!--&pick=#%41 'é"
        for stem in (name, "plain"):
            self.hazegen(*SMALL[:4], "--out", stem + ".png")
        self.hazegen("sweep", *SMALL[4:], "--start-number", "8",
                     "--vary", f"input={name}.png,plain.png",
                     "--out", "text/{input}/%%3_%d_3.png")
        self.open("text")
        self.filter("input").select_by_index(1)
        self.browser.refresh()
        self.assertEqual(self.texts(".values"), [f"input = {name}.png"])
        self.find(".screen img")
        self.assertEqual(len(self.find_all("img")), 1)

        self.filter("input").select_by_index(0)
        self.compare(0, 1)
        self.go_to_frame(3)
        wait_for(lambda: self.script("""return [...document.querySelectorAll("dialog img")]
            .filter(image => image.src.endsWith("/%253_11_3.png"))
            .filter(image => image.complete && image.naturalWidth === 64).length""") == 2)

    def test_a_manifest_of_0_1_0_gives_a_whole_gallery(self) -> None:
        self.hazegen(*SMALL, "--out", "old/good_1/%04d.png")
        shutil.copytree(self.folder / "old/good_1", self.folder / "old/good_2")
        shutil.copy(ROOT / "tests/cli/manifest-by-0.1.0.json", self.folder / "old/manifest.json")
        self.hazegen("sweep", *SMALL, "--vary", "wind=0", "--out", "old/{wind}.mp4")
        self.open("old")
        self.assertEqual(self.texts("#counts"), ["5 of 5 match: 3 done, 2 failed"])
        self.assertEqual(len(self.texts("h2")), 2)
        self.assertIn("the file is truncated", self.texts(".failed .problem")[0])

        # A video leads, and a shorter sequence holds its last frame.
        self.open("old", "#pick=good_1/%252504d.png&pick=0.mp4")
        self.find("dialog video")
        self.go_to_frame(0)
        self.assertIn("/good_1/0000.png", self.find("dialog img").get_attribute("src"))
        self.go_to_frame(5)
        self.assertIn("/good_1/0002.png", self.find("dialog img").get_attribute("src"))
