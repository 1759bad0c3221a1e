// Joins the parts of the page. The editor's changes flow to all the others.

import {byId, copyButton, element, icon, iconButton, toggleButton} from "../dom.js";
import {Editor} from "./editor.js";
import {guidesOf} from "./guides.js";
import {Handles} from "./handles.js";
import {keysOf} from "./keyframes.js";
import {Panel} from "./panel.js";
import {Presets} from "./presets.js";
import {Render} from "./render.js";
import {Screen} from "./screen.js";
import {call, messageOf} from "./server.js";

/** @import {Look, Opening} from "./server.js" */

/** @param {unknown} error What has no control to be shown beside. */
function showTrouble(error) {
  Object.assign(byId("trouble"), {textContent: messageOf(error), hidden: false});
}
const pageOrigin = {onError: showTrouble};
addEventListener("unhandledrejection", event => showTrouble(event.reason));

/** @type {Opening} */
const opening = await (await call("open")).json();
const editor = new Editor(opening.choices, await (await call("choose", {choices: opening.choices})).json());

export const screen = new Screen(editor, showTrouble);
const {player, viewer} = screen;
const panel = new Panel(opening.params, editor, player);
const handles = new Handles(panel);
const presets = new Presets(opening.presets, opening.input !== "", editor, pageOrigin);
const render = new Render({bar: byId("render"), output: opening.output, editor, player});
const undo = iconButton("undo", "Undo (Ctrl+Z)", () => editor.go("undo", pageOrigin));
const redo = iconButton("redo", "Redo (Ctrl+Shift+Z)", () => editor.go("redo", pageOrigin));

async function downloadPreset() {
  const href = URL.createObjectURL(await (await call("preset", {choices: editor.latest})).blob());
  element("a", {href, download: "look.toml"}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A button on the timeline for each frame that has a key.
 * @param {Look} look
 */
function keyMarks({texts, clip}) {
  const times = Object.values(texts).flatMap(text => text.split(/[\s=]/)).flatMap(keysOf).map(key => key.time);
  const frames = new Set(times.map(time => Math.round((time - clip.start) * clip.rate)));
  return [...frames].filter(frame => frame >= 0 && frame < clip.frames).slice(0, 200).map(frame => {
    const label = `Go to the key at frame ${frame + 1}`;
    const onclick = () => player.step(frame - player.frame);
    const mark = element("button", {ariaLabel: label, title: label, onclick}, icon("key"));
    mark.style.left = `${100 * frame / (clip.frames - 1)}%`;
    return mark;
  });
}

function showLook() {
  const {clip, command} = editor.look;
  screen.update();
  panel.update();
  presets.update();
  viewer.transport.marks.replaceChildren(...keyMarks(editor.look));
  undo.disabled = !editor.canGo("undo");
  redo.disabled = !editor.canGo("redo");
  // Lines break between flags, and not at their hyphens.
  byId("command").replaceChildren(...command.split(/( )(?=--)/).map(part => element("span", {}, part)));
  byId("subject").textContent =
    [opening.input.split("/").at(-1), `${clip.width}×${clip.height}`, `${Number(clip.rate.toFixed(3))} fps`]
      .filter(part => part).join("  ·  ");
}

editor.addEventListener("change", showLook);
screen.addEventListener("picture", () => {
  const {picture} = screen;
  if (!picture) return;
  byId("trouble").hidden = true;
  handles.show(guidesOf(picture, editor.look.texts, picture.image.width / picture.image.height));
  if (picture.choices === editor.latest) panel.showNumbers(picture.numbers);
});
addEventListener("keydown", event => {
  const key = event.key.toLowerCase();
  // While the user types, the field has its own undo.
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || document.querySelector(".typing")) return;
  event.preventDefault();
  editor.go(key === "y" || event.shiftKey ? "redo" : "undo", pageOrigin);
});
// A button that kept the focus after a click would take Space from the player.
addEventListener("pointerup", () => {
  if (document.activeElement?.matches("button, summary")) {
    /** @type {HTMLElement} */ (document.activeElement).blur();
  }
});

viewer.overlay.append(handles.element);
viewer.tools.append(toggleButton("Handles", isOn => { handles.element.hidden = !isOn; }, true));
byId("picture").append(viewer.element);
byId("actions").append(undo, redo, element("button", {onclick: downloadPreset}, "Save preset"), render.button);
byId("presets").append(...presets.elements);
byId("controls").append(...panel.sections.values());
byId("shell").append(copyButton(byId("command")));
showLook();
player.play();
