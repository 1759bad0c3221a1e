// Small helpers for both pages. Text only ever enters a page as text nodes and properties.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** Outlines on a grid of 16 by 16. */
const ICONS = {
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M5 3v10M11 3v10",
  previous: "M3.5 3v10M12.5 3v10L6 8z",
  next: "M12.5 3v10M3.5 3v10L10 8z",
  undo: "M5.5 2.5l-3 3 3 3M3 5.5h6.5a4 4 0 0 1 0 8H6",
  redo: "M10.5 2.5l3 3-3 3M13 5.5H6.5a4 4 0 0 0 0 8H10",
  reset: "M2.5 2.5V6H6M2.9 6A5.5 5.5 0 1 1 2.7 9.5",
  key: "M8 3l5 5-5 5-5-5z",
  close: "M4 4l8 8M12 4l-8 8",
};

/** @param {keyof ICONS} name */
export function icon(name) {
  return svgElement("svg", {viewBox: "0 0 16 16", class: "icon"}, svgElement("path", {d: ICONS[name]}));
}

/**
 * @param {keyof ICONS} name
 * @param {string} label What it does, for its tooltip and for screen readers.
 * @param {() => void} onclick
 */
export function iconButton(name, label, onclick) {
  const properties = {className: `icon-button ${name}`, title: label, ariaLabel: label, onclick};
  return element("button", properties, icon(name));
}

/**
 * A button that stays pressed until it is clicked again.
 * @param {string} label
 * @param {(isOn: boolean) => void} onToggle
 */
export function toggleButton(label, onToggle, isOn = false) {
  const button = element("button", {ariaPressed: String(isOn)}, label);
  button.onclick = () => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    onToggle(button.ariaPressed === "true");
  };
  return button;
}

/**
 * A button that copies the text of `source`. If the browser refuses, it selects the text.
 * @param {HTMLElement} source
 */
export function copyButton(source) {
  const button = element("button", {className: "copy"}, "Copy");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(source);
      button.textContent = "Selected";
    }
    setTimeout(() => { button.textContent = "Copy"; }, 1500);
  };
  return button;
}

/**
 * Follows a drag by mouse, pen or finger that has just begun, wherever the pointer goes.
 * @param {PointerEvent} start
 * @param {(event: PointerEvent) => void} onMove
 * @param {() => void} [onEnd]
 */
export function followDrag(start, onMove, onEnd) {
  if (start.button !== 0) return;
  start.preventDefault();
  start.stopPropagation();
  const drag = new AbortController();
  const end = () => {
    drag.abort();
    onEnd?.();
  };
  addEventListener("pointermove", onMove, {signal: drag.signal});
  addEventListener("pointerup", end, {signal: drag.signal});
  addEventListener("pointercancel", end, {signal: drag.signal});
}

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export function clamp(value, min, max) {
  return Math.min(Math.max(value, min), max);
}
