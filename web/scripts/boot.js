// The shell: what must happen before the wasm runs, and after it has died.
// It blocks the first paint, so that a link never shows the example's numbers.
// The wasm then draws the page anew, since go-app cannot adopt elements that it did not make.

import { keepAddress, resumeAddress } from "./address.js";
import { offerCopy } from "./copy.js";
import { joinHost } from "./frame.js";
import { run } from "./go.js";
import { isStored, loadFreshHosted, loadHosted, noHosted } from "./hosted.js";
import { keepOffline } from "./offline.js";
import { hideFigures, recordEarlyInput, startPreview } from "./preview.js";
import { compile, compileEmbedded, unpack } from "./runtime.js";
import { prepareTasks } from "./tasks.js";

/**
 * What app/internal/browser finds at corehoursShell.
 * @typedef {object} Shell
 * @property {string} base the folder of the site, or the single file's own address
 * @property {boolean} embedded
 * @property {boolean} portable
 * @property {[string, string][]} options the address's query
 * @property {import("./hosted.js").Hosted} hosted
 * @property {Element[]} typed the controls edited before the wasm was ready, in order
 * @property {Element | null} pressed the last button pressed since
 * @property {Status} status
 * @property {(news: Partial<Status>) => void} report changes the status
 * @property {() => void} onstatus set by the wasm
 * @property {() => void} install
 * @property {() => void} update
 * @property {(link: string, figures: string[][]) => void} publish each figure is name, exact, text, unit
 * @property {import("./tasks.js").Send} send
 * @property {boolean} [drawing] set by the wasm between a change and its draw
 * @property {() => void} ready
 */

/** @typedef {"offlineReady" | "canInstall" | "updateReady" | "updating" | "copying" | "copyFailed"} Flag */
/** @typedef {Record<Flag, boolean>} Status */

const root = document.documentElement;
const settings = /** @type {HTMLElement} */ (document.currentScript).dataset;
const portable = !settings.wasm;
const nothing = () => {};
const stopped = "The calculator has stopped, so its figures are hidden. " +
  "Reload to carry on from the link in the address bar.";
const unloaded = "The calculator could not load. Check the connection and reload. " +
  "It needs a browser that allows WebAssembly.";
const tasks = prepareTasks(settings);

/** @type {Shell} */
const shell = {
  base: portable ? location.href.split("#")[0] : new URL(".", location.href).href,
  embedded: root.classList.contains("embedded"),
  portable,
  options: [...new URLSearchParams(location.search)],
  hosted: noHosted(),
  typed: [],
  pressed: null,
  status: {
    offlineReady: portable, canInstall: false, updateReady: false, updating: false, copying: false, copyFailed: false,
  },
  report(news) {
    Object.assign(shell.status, news);
    shell.onstatus();
  },
  onstatus: nothing,
  install: nothing,
  update: () => location.reload(),
  publish: nothing,
  send: tasks.send,
  ready: nothing,
};

/** @type {Promise<unknown>} */
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} fraction */
async function showProgress(fraction) {
  await parsed;
  const bar = /** @type {HTMLProgressElement} */ (document.querySelector("#shell-loading progress"));
  // Each change paints a frame, which takes time from the download on a small machine.
  const eighths = Math.round(fraction * 8) / 8;
  if (bar.value !== eighths) bar.value = eighths;
}

/**
 * @param {string} message
 * @param {unknown} cause
 */
async function fail(message, cause) {
  await parsed;
  if (root.hasAttribute("data-failed")) return;
  root.setAttribute("data-failed", "");
  root.removeAttribute("data-ready");
  hideFigures();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  byId("shell-message").textContent = message;
  byId("shell-cause").textContent = cause instanceof Error ? cause.message : String(cause);
  byId("shell-reload").onclick = () => {
    Object.assign(byId("shell-reload"), { textContent: "Reloading…", ariaDisabled: "true" });
    shell.update();
  };
  byId("shell-failure").hidden = false;
  dispatchEvent(new Event("corehours-failed"));
}

// The page's forms have nowhere to be sent.
function preventSubmission() {
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("keypress", (event) => {
    const field = event.target instanceof HTMLInputElement && !["file", "button"].includes(event.target.type);
    if (field && event.key === "Enter") event.preventDefault();
  });
}

// The fragment is the scenario, so a link within the page must not change it.
function followLinksInPlace() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
    const target = link && document.getElementById(String(link.getAttribute("href")).slice(1));
    if (!target) return;
    event.preventDefault();
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus();
    target.scrollIntoView({ block: "nearest" });
  });
}

async function start() {
  if (!shell.embedded) resumeAddress();
  const early = recordEarlyInput(shell);
  const host = shell.embedded ? joinHost(shell) : null;
  const offline = portable ? null : keepOffline(shell);
  shell.ready = () => {
    early.stop();
    root.classList.remove("formless", "unsettled", "unpriced");
    root.setAttribute("data-ready", "");
    if (host) host.ready();
    else keepAddress();
    // A first visit fetches the worker before the offline copy is made, so that the two do not both download it.
    if (shell.embedded || portable || isStored()) offline?.ready();
    else setTimeout(() => tasks.fetch().then(offline?.ready));
  };

  const module = portable
    ? parsed.then(() => compileEmbedded("shell-wasm"))
    : compile(settings, isStored() ? undefined : showProgress);
  const hosted = portable
    ? parsed.then(() => JSON.parse(String(byId("shell-hosted").textContent)) ?? noHosted())
    : (shell.embedded ? loadFreshHosted : loadHosted)(shell.base);
  if (settings.copy) offerCopy(shell, settings.copy, hosted);
  // The page preloads the forms, and the browser complains if nothing then takes them.
  // With the wasm on the device the wait is short, and drawing a form meanwhile would make it longer.
  const formsFile = portable
    ? null
    : fetch(String(settings.forms)).then((r) => (isStored() ? "{}" : r.text())).catch(() => "{}");
  const unpackForms = () => new Response(unpack("shell-forms")).text();
  const forms = async () => JSON.parse(await (formsFile ?? parsed.then(unpackForms)));
  const preview = startPreview(shell, parsed, forms);
  [, shell.hosted] = await Promise.all([parsed, hosted, Promise.race([module, hosted])]);
  preview.hostedArrived();

  const compiled = await module;
  await early.composed();
  preview.stop();
  Object.assign(globalThis, { corehoursShell: shell });
  await run(compiled, (cause) => fail(stopped, cause));
}

preventSubmission();
followLinksInPlace();
start().catch((cause) => fail(unloaded, cause));
