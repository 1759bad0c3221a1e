"""The live preview in headless Chromium: how soon a change shows, and how fast it plays."""
import statistics

from benchmarks.bench import FFMPEG, Bench, row, table
from tests.browser.harness import Preview, set_window, start_browser, wait_for

# Moves a slider to and fro while the clip plays. Each time runs from the input event until the
# browser has painted a picture with the new value.
TIME_CHANGES = """
const [name, count] = arguments;
const slider = document.querySelector(`[data-name="${name}"] input[type=range]`);
return import("./preview/main.js").then(async ({screen}) => {
  const times = [];
  for (let i = 0; i < count; ++i) {
    await new Promise(resolve => setTimeout(resolve, 100 + 7 * i % 33));
    const old = screen.picture.numbers[name], start = performance.now();
    slider.valueAsNumber += i % 2 ? -0.05 : 0.05;
    slider.dispatchEvent(new Event("input"));
    while (screen.picture.numbers[name] === old) {
      await new Promise(resolve => screen.addEventListener("picture", resolve, {once: true}));
    }
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
  }
  return times;
});
"""

# Gives the pictures shown in a second, and the seconds of clip that pass in one.
TIME_PLAYBACK = """
const [seconds] = arguments;
return import("./preview/main.js").then(async ({screen}) => {
  const {frames, rate} = screen.player, shown = [];
  screen.addEventListener("picture", () => shown.push([performance.now(), screen.picture.frame]));
  await new Promise(resolve => setTimeout(resolve, 1000 * seconds));
  const elapsed = (shown.at(-1)[0] - shown[0][0]) / 1000;
  const steps = shown.slice(1).map(([, frame], i) => (frame - shown[i][1] + frames) % frames);
  return [steps.length / elapsed, steps.reduce((a, b) => a + b) / rate / elapsed];
});
"""


def preview(bench: Bench) -> None:
    table("The preview at 1280x720 and 30 frames/s", "Look", "Change", "Median, ms", "Slowest, ms",
          "Frames shown/s", "Of real time")
    bench.run(f"{FFMPEG} -i {bench.footage} -s 1280x720 -preset veryfast footage-720.mp4")
    still = ["--input", bench.still("1280x720")]
    with start_browser() as browser:
        set_window(browser, 1600, 940)  # The picture fits at 100%.
        for name, look, changed, view in (
            ("Desert", ["--size", "1280x720"], "strength", "single"),
            ("Desert", ["--size", "1280x720"], "sun-x", "single"),
            ("Still", still, "strength", "single"),
            ("Still, `candle`", [*still, "--preset", "candle"], "plume-x", "single"),
            ("Footage", ["--input", "footage-720.mp4"], "strength", "single"),
            ("Footage, with the wipe", ["--input", "footage-720.mp4"], "strength", "wipe"),
        ):
            with Preview(bench.folder, "--no-open", *look, program="hazegen") as server:
                browser.get(server.address)
                wait_for(lambda: bool(browser.execute_script(
                    "return window.after?.width == 1280 &&"
                    " !document.querySelector('#presets canvas:not(.drawn)')")))
                browser.execute_script(f"document.querySelector('[value={view}]').click()")
                times = browser.execute_script(TIME_CHANGES, changed, 20)
                shown, pace = browser.execute_script(TIME_PLAYBACK, 5)
                browser.get("about:blank")
            row(name, f"`{changed}`", f"{statistics.median(times):.0f}", f"{max(times):.0f}",
                f"{shown:.1f}", f"{pace:.2f}")
