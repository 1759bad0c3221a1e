"""The preview's page, used as a person would use it."""

import base64
import re
import shlex
import subprocess
import tomllib
from statistics import mean

from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from harness import BrowserTest, Preview, set_window, wait_for

WIDTH, HEIGHT = 128, 72
SCENE = ["--size", f"{WIDTH}x{HEIGHT}", "--fps", "10", "--duration", "2"]
PHOTO = ["--input", "photo.png", "--fps", "10", "--duration", "2"]


class PreviewTest(BrowserTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.shell(f"ffmpeg -v error -f lavfi -i testsrc2=s={WIDTH}x{HEIGHT}:r=30:d=8 -g 20 "
                  "footage.mkv -frames 1 photo.png -vf hflip,format=gray -g 20 matte.mkv")

    @classmethod
    def shell(cls, command):
        return subprocess.check_output(["bash", "-c", command], cwd=cls.folder)

    def open(self, *arguments):
        """Starts a preview, and pauses it."""
        self.preview = self.enterContext(Preview(self.folder, "--no-open", *arguments))
        self.addCleanup(self.browser.get, "about:blank")
        self.browser.get(self.preview.address)
        wait_for(lambda: self.find("#after").get_property("width") != 300, "a picture")
        self.button("Play or pause").click()

    def command(self):
        return self.find("#command").get_property("textContent")

    def wait_for_command(self, text, present=True):
        wait_for(lambda: (text in self.command()) == present, f"{text} in the command")

    def control(self, name, part=""):
        """Unfolds its section."""
        row = self.find(f'.control[data-name="{name}"]')
        self.script("arguments[0].closest('details').open = true;"
                    "arguments[0].scrollIntoView({block: 'end'})", row)
        return self.find(f'.control[data-name="{name}"] {part}')

    def enter(self, name, text):
        field = self.control(name, "input[type=text]")
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys(text, Keys.ENTER)

    def value(self, name):
        return self.control(name, "input[type=text]").get_property("value")

    def wait_for_value(self, name, number, within=0.006):
        wait_for(lambda: abs(float(self.value(name)) - number) <= within, f"{name} at {number}")

    def shown_controls(self):
        return self.script("return [...document.querySelectorAll('.control:not([hidden])')]"
                           ".map(row => row.dataset.name)")

    def frame(self):
        return int(self.find(".scrub").get_property("value"))

    def scrub_to(self, frame):
        self.script("arguments[0].value = arguments[1];"
                    "arguments[0].dispatchEvent(new Event('input'))", self.find(".scrub"), frame)

    def pixels(self, canvas="after"):
        return base64.b64decode(self.script("""
            const canvas = arguments[0];
            const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
            copy.drawImage(canvas, 0, 0);
            return btoa(copy.getImageData(0, 0, canvas.width, canvas.height).data
              .reduce((text, byte) => text + String.fromCharCode(byte), ""));
            """, self.find("#" + canvas)))

    def decoded(self, file):
        return self.shell(f"ffmpeg -v error -i {file} -f rawvideo -pix_fmt rgba -")

    def wait_for_picture(self, file, canvas="after"):
        expected = self.decoded(file)
        wait_for(lambda: self.pixels(canvas) == expected, f"{file} on the screen")

    def drag_knob(self, name, right, up):
        """By parts of the picture's width and height."""
        picture = self.find(".overlay").rect
        knob = self.find(f'.knob[aria-label="Move {name}"]')
        self.drag(knob, round(right * picture["width"]), round(-up * picture["height"]))

    def test_plays_in_a_loop_pauses_and_steps(self):
        self.open("--size", "128x72", "--duration", "0.5")
        self.scrub_to(10)
        self.press(" ")
        wait_for(lambda: self.frame() < 10, "the loop to start again")
        self.press(" ")
        self.scrub_to(0)
        self.button("Previous frame").click()
        self.assertEqual(self.frame(), 14)
        self.press(Keys.RIGHT, Keys.RIGHT)
        self.assertEqual(self.frame(), 1)
        self.assertEqual(self.find(".clock").text.split(), ["0.03", "s", "2/15"])

    def test_shows_the_frames_of_the_clip_in_any_order(self):
        look = ["--input", "footage.mkv", "--mask-image", "matte.mkv", "--start", "0.5",
                "--strength", "0.01"]
        self.hazegen(*look, "--out", "hot/%d.png", "--clean-out", "clean/%d.png")
        self.open(*look)
        self.button("Wipe").click()
        for frame in 200, 199, 198, 2, 224, 0:
            self.scrub_to(frame)
            self.wait_for_picture(f"hot/{frame + 15}.png")
            self.wait_for_picture(f"clean/{frame + 15}.png", "before")

    def test_wipes_zooms_and_shows_the_mask(self):
        self.open("--size", "1400x788", "--duration", "1", "--preset", "circle")
        self.assertLess(self.find("#after").get_property("width"), 1400)
        self.button("100%").click()
        wait_for(lambda: self.find("#after").get_property("width") == 1400)
        before = self.find("#after").rect
        self.assertEqual(before["width"], 1400)
        self.button("Handles").click()
        self.drag(self.find(".stage"), 60, 0)
        self.assertEqual(self.find("#after").rect["x"], before["x"] + 60)
        self.button("100%").click()

        self.enter("size", "128x72")
        self.button("Wipe").click()
        self.drag(self.find(".divider"), self.find(".stage").rect["width"] // 4, 0)
        self.assertEqual(self.find(".divider").get_attribute("aria-valuenow"), "75")
        self.button("Mask").click()
        wait_for(lambda: self.find("#mask").get_property("width") == WIDTH)
        alpha = self.pixels("mask")[3::4]
        self.assertEqual((alpha[0], alpha[HEIGHT // 2 * WIDTH + WIDTH // 2]), (0, 255))

    def test_controls_follow_the_look_and_the_command_renders_it(self):
        self.open(*PHOTO, "--out", "same/%d.png")
        shown = self.shown_controls()
        self.assertEqual(shown[:2], ["haze", "strength"])
        self.assertFalse({"input", "sun-x", "mask-x", "sine-rise", "crf"} & set(shown))
        self.assertEqual(self.control("strength", ".unit").text, "widths")

        self.enter("rise", "0.3")
        Select(self.control("haze", "select")).select_by_visible_text("sine")
        wait_for(lambda: "sine-rise" in self.shown_controls())
        self.assertNotIn("rise", self.shown_controls())
        self.assertNotIn("--rise", self.command())
        self.drag(self.control("strength", "input[type=range]"), 10, 0)
        self.wait_for_command("--strength")
        self.control("loop", "input").click()
        self.enter("blur", "2px")
        self.wait_for_command("--loop --blur 2px")
        self.enter("speed", "3")
        self.wait_for_command("--speed 3")
        self.control("speed", ".reset").click()
        self.wait_for_command("--speed", present=False)
        self.assertEqual(self.value("speed"), "1")

        self.button("Copy").click()
        self.button("Copied")
        self.shell(self.clipboard())
        self.scrub_to(7)
        self.wait_for_picture("same/7.png")

    def test_bad_value_shows_its_error_beside_the_control(self):
        self.open(*SCENE)
        before = self.command()
        for text, words in ("7", "0.25"), ("<b>hot</b>", "<b>hot</b>"):
            self.enter("strength", text)
            wait_for(lambda: words in self.control("strength", ".error").text, words)
            self.assertEqual((self.command(), self.value("strength")), (before, text))
        self.enter("strength", "0.002")
        self.wait_for_command("--strength 0.002")
        self.assertFalse(self.control("strength", ".error").is_displayed())

    def test_presets_are_thumbnails(self):
        self.open(*SCENE, "--strength", "0.02", "--seed", "4")
        wait_for(lambda: not self.find_all("#presets canvas:not(.drawn)"), "all the thumbnails")
        tiles = self.script("return [...document.querySelectorAll('#presets canvas')]"
                            ".map(canvas => canvas.toDataURL())")
        self.assertGreater(len(set(tiles)), 10)
        for name in "sunset", "jet", "candle":
            self.button(name).click()
        self.wait_for_command("--preset sunset --preset candle --size")
        self.assertNotIn("--strength", self.command())
        self.assertEqual(self.button("candle").get_attribute("aria-pressed"), "true")
        self.scrub_to(0)
        self.hazegen(*SCENE, "--seed", "4", "--preset", "sunset", "--preset", "candle",
                     "--out", "candle.png")
        self.wait_for_picture("candle.png")

    def test_drive_stays_through_other_presets_until_it_is_clicked_again(self):
        self.open(*SCENE)
        for name, presets in (("candle", "candle"), ("drive", "candle drive"), ("jet", "jet drive"),
                              ("sunset", "sunset drive"), ("drive", "sunset"),
                              ("drive", "sunset drive"), ("classic", "classic")):
            self.button(name).click()
            wait_for(lambda: re.findall(r"--preset (\S+)", self.command()) == presets.split(), name)

    def test_sun_handle_stays_on_the_sun_as_the_camera_turns(self):
        self.open(*SCENE, "--preset", "sunset", "--preset", "drive", "--road", "winding",
                  "--start", "7", "--zoom", "0.8", "--camera-tilt", "1", "--haze", "none",
                  "--cloud-cover", "0", "--sun-y", "0.8", "--sun-colour", "#0000ff")
        self.scrub_to(17)
        self.hazegen(*shlex.split(self.command())[1:], "--out", "turn/%d.png")
        self.wait_for_picture("turn/87.png")
        red, blue = self.pixels()[0::4], self.pixels()[2::4]
        bluest = max(b - r for r, b in zip(red, blue))
        disc = [divmod(i, WIDTH) for i in range(len(red)) if blue[i] - red[i] > 0.8 * bluest]
        knob, picture = self.find(".knob.sun").rect, self.find(".overlay").rect
        for axis, (start, length, pixels) in enumerate((("y", "height", HEIGHT),
                                                        ("x", "width", WIDTH))):
            place = (knob[start] + knob[length] / 2 - picture[start]) / picture[length] * pixels
            self.assertAlmostEqual(place, mean(point[axis] + 0.5 for point in disc), delta=1)

    def test_camera_pan_slider_is_fine_near_zero(self):
        self.open(*SCENE)
        self.drag(self.control("camera-pan", "input[type=range]"), 10, 0)
        self.wait_for_value("camera-pan", 1.25, within=0.75)

    def test_handles_drag_the_horizon_the_sun_and_the_mask(self):
        self.open(*SCENE, "--horizon", "0.4", "--sun-x", "0.7", "--sun-y", "0.8",
                  "--mask", "circle")
        self.drag_knob("horizon", 0, 0.1)
        self.wait_for_value("horizon", 0.5)
        self.drag_knob("sun", -0.4, 0.05)
        self.wait_for_value("sun-x", 0.3)
        self.wait_for_value("sun-y", 0.85)
        self.drag_knob("mask size", 0, -0.375 / 2)
        self.wait_for_value("mask-size", 0.5, within=0.02)
        self.drag_knob("mask", 0.2, -0.1)
        self.wait_for_value("mask-x", 0.2)
        self.wait_for_value("mask-y", -0.1)

    def test_handles_drag_each_plume(self):
        self.open(*PHOTO, "--preset", "candle", "--anchor-scale", "2", "--plume-length", "0.1")
        self.drag_knob("plume 1", 0.2, -0.2)
        self.wait_for_value("plume-x", 0.6)
        self.wait_for_value("plume-y", 0.35)
        self.control("plume", ".fields button").click()
        self.wait_for_command("--plume 'x=0.7 y=0.2'")
        self.find('.knob[aria-label="Move plume 2"]').send_keys(Keys.LEFT)
        self.wait_for_command("--plume 'x=0.698 y=0.2'")
        self.button("Remove plume 1").click()
        wait_for(lambda: self.command().count("--plume ") == 1 == len(self.find_all(".plumes div")))
        self.assertIn("x=0.698", self.command())

    def test_keys_a_value_at_the_present_time(self):
        self.open(*PHOTO, "--strength", "0.002")
        self.scrub_to(5)
        self.control("strength", ".key").click()
        self.wait_for_command("--strength 0.5:0.002")
        self.scrub_to(15)
        self.enter("strength", "0.004")
        self.wait_for_command("--strength 0.5:0.002,1.5:0.004")
        self.scrub_to(10)
        self.wait_for_value("strength", 0.003, within=0)
        self.button("Go to the key at frame 6").click()
        self.assertEqual(self.frame(), 5)
        self.control("strength", ".key").click()
        self.wait_for_command("--strength 1.5:0.004")

        self.control("loop", "input").click()
        self.wait_for_command("--loop")
        self.enter("strength", "0.001")
        self.wait_for_command("--strength 0.5:0.001,1.5:0.004,2:0.001 --loop")
        self.button("Ease").click()
        self.wait_for_command("--strength 0.5:0.001,1.5:0.004,2:0.001,smooth --loop")

    def test_undoes_a_drag_as_one_step_even_after_a_reload(self):
        self.open(*SCENE, "--horizon", "0.4", "--out", "a.mp4")
        first = self.command()
        self.assertFalse(self.button("Undo").is_enabled())
        self.enter("mirage", "12")
        self.wait_for_command("--mirage 12")
        second = self.command()
        knob = self.find('.knob[aria-label="Move horizon"]')
        for horizon in "0.405", "0.41", "0.415":
            place = knob.rect
            knob.send_keys(Keys.UP)
            self.wait_for_command(f"--horizon {horizon} ")
            wait_for(lambda: knob.rect != place)
        third = self.command()

        self.browser.refresh()
        self.wait_for_command(third)
        self.button("Undo").click()
        self.wait_for_command(second)
        self.press(Keys.CONTROL, "z")
        self.wait_for_command(first)
        self.press(Keys.CONTROL, Keys.SHIFT, "z")
        self.wait_for_command(second)

    def test_downloads_a_preset_that_works_from_any_folder(self):
        downloads = self.folder / "downloads"
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                     {"behavior": "allow", "downloadPath": str(downloads)})
        self.open(*PHOTO)
        self.enter("strength", "0.02")
        self.button("Save preset").click()
        preset = downloads / "look.toml"
        wait_for(lambda: preset.exists() and preset.read_text(), "the download")
        self.assertEqual(tomllib.loads(preset.read_text())["strength"], 0.02)
        self.hazegen("--preset", str(preset), "--out", "saved.png")
        self.scrub_to(0)
        self.wait_for_picture("saved.png")

    def test_renders_cancels_and_asks_before_it_replaces(self):
        clip = self.folder / "final.mkv"
        self.open(*SCENE, "--codec", "ffv1", "--out", clip.name)
        self.enter("strength", "0.01")
        self.button("Render").click()
        self.assertIn("20 frames", self.find("#render.done").text)
        self.hazegen(*SCENE, "--codec", "ffv1", "--strength", "0.01", "--out", "expected.mkv")
        self.assertTrue(self.decoded(clip.name) == self.decoded("expected.mkv"))
        finished = clip.read_bytes()

        self.enter("duration", "80000")
        self.button("Render").click()
        self.assertIn("already exists", self.find("#render.asking").text)
        self.button("Replace").click()
        wait_for(lambda: self.find("#render progress").get_property("value") > 0, "progress")
        self.browser.refresh()
        self.button("Cancel").click()
        self.find("#render.cancelled")
        self.assertTrue(clip.read_bytes() == finished)
        self.assertEqual(list(self.folder.glob(".hazegen*")), [])

    def test_names_stay_text(self):
        name = "<img src=x onerror=alert(1)> it's $(touch ran) é.png"
        (self.folder / name).write_bytes((self.folder / "photo.png").read_bytes())
        self.open("--input", name, "--duration", "0.1", "--out", f"out {name}.mp4")
        self.assertIn(name, self.find("#subject").text)
        self.button("Render").click()
        self.assertIn(name, self.find("#render.done").text)
        self.assertEqual(len(self.find_all("img")), 1)
        (self.folder / f"out {name}.mp4").unlink()
        self.shell(self.command())
        self.assertTrue((self.folder / f"out {name}.mp4").exists())
        self.assertFalse((self.folder / "ran").exists())

    def test_says_what_it_cannot_do(self):
        self.open(*SCENE)
        self.button("Render").click()
        self.assertIn("--out", self.find("#render.failed").text)
        self.assertNotIn("--out", self.command())
        self.preview.interrupt()
        self.button("Next frame").click()
        wait_for(lambda: "has stopped" in self.find("#trouble").text)

    def test_keeps_the_picture_in_sight_in_a_narrow_window(self):
        set_window(self.browser, 390, 800)
        self.open(*SCENE)
        self.enter("plants", "2")
        self.wait_for_command("--plants 2")
        self.assert_fits_window()
        self.assertGreater(self.script("return scrollY"), 0)
        picture = self.script("return arguments[0].getBoundingClientRect()", self.find("#after"))
        self.assertGreater(picture["width"], 370)
        self.assertGreaterEqual(picture["top"], 0)
