// Enhancements only: every page works without this file.
"use strict";

const POLL_MS = 1200;
const DOUBLE_TAP_MS = 500;

const page = () => document.getElementById("page");
const connection = document.getElementById("connection");
const whyUnsent = document.getElementById("why-unsent");
const NO_ANSWER = whyUnsent.textContent;

// Forms that came back refused, or never got through. Their text is the server's echo, not saved.
const refused = new WeakSet();
// Fields that were typed in after their form was last sent.
const typedSinceSent = new WeakSet();
// Taps that got no answer. Each keeps its one-time token, so sending it again cannot double it.
let unsent = [];
let offline = false;
let posting = 0;
let pollInFlight = null;
// The form whose answer is being merged into the page, or null during a poll.
let answered = null;

document.documentElement.classList.add("scripted");

// Following the table

function poll() {
  const url = page().dataset.poll;
  if (url && !document.hidden && !posting && !pollInFlight) {
    htmx.ajax("GET", url, { source: connection, target: "#page" }).catch(() => {});
  }
}
setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);

function showConnection() {
  connection.dataset.state = unsent.length ? "unsent" : "offline";
  connection.hidden = !offline && !unsent.length;
}

// Sending taps

// When each button was last tapped.
const tappedAt = new WeakMap();
// Taps go one at a time, in order, each with the token that the last answer brought.
let lastInLine = Promise.resolve();

document.addEventListener("submit", (event) => {
  const { target: form, timeStamp } = event;
  if (!form.matches("[hx-post]")) return;
  event.preventDefault();
  event.stopPropagation();
  const button = event.submitter ?? form;
  // The second half of a double tap, or an impatient one, must not become a second roll.
  const isEcho = button.ariaBusy || timeStamp - tappedAt.get(button) < DOUBLE_TAP_MS;
  if (isEcho && !button.matches(".counts")) return;
  tappedAt.set(button, timeStamp);
  button.ariaBusy = "true";
  const press = event.submitter?.name ? button.value : "";
  lastInLine = lastInLine
    .then(() => {
      const values = new FormData(form);
      values.set("press", press);
      return send(form, form.getAttribute("hx-post"), values);
    })
    .then(() => button.removeAttribute("aria-busy"));
}, { capture: true });

function send(form, path, values) {
  // htmx sends nothing for an element that an update has taken off the page.
  const source = form.isConnected ? form : connection;
  // `afterTap` reports a failure.
  return htmx.ajax("POST", path, { source, values }).catch(() => {});
}

// A preview, which stores nothing, is not a tap.
const isTap = (request) => request.verb !== "get" && request.elt.matches("form, #connection");
const isPutOff = (status) => status === 429 || status === 503;

function reasonIn(html) {
  const answer = new DOMParser().parseFromString(html, "text/html");
  return answer.querySelector("[data-reason]")?.textContent;
}

document.addEventListener("htmx:beforeRequest", ({ detail: { requestConfig: request, xhr } }) => {
  if (request.verb === "get") {
    pollInFlight = xhr;
    return;
  }
  if (!isTap(request)) return;
  posting += 1;
  pollInFlight?.abort();
  for (const field of request.elt.elements ?? []) typedSinceSent.delete(field);
  xhr.addEventListener("loadend", () => afterTap(request, xhr));
});

function afterTap(request, { status, responseText }) {
  posting -= 1;
  const isSameTap = (other) => ["once", "form", "press"].every(
    (name) => other.formData.get(name) === request.formData.get(name),
  );
  unsent = unsent.filter((other) => !isSameTap(other));
  offline = status === 0;
  if (status === 0 || status >= 500 || isPutOff(status)) {
    unsent.push(request);
    whyUnsent.textContent = (isPutOff(status) && reasonIn(responseText)) || NO_ANSWER;
  }
  refused[status === 0 || status >= 400 ? "add" : "delete"](request.elt);
  showConnection();
}

document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig: request, xhr } }) => {
  if (request.verb !== "get") return;
  pollInFlight = null;
  // A poll that a tap cut short says nothing about the connection.
  if (!posting) offline = xhr.status === 0 || xhr.status >= 500;
  showConnection();
});

function sendAgain() {
  for (const { elt, path, formData } of unsent) {
    lastInLine = lastInLine.then(() => send(elt, path, formData));
  }
  lastInLine = lastInLine.then(() => setTimeout(keepFocus));
}

// Merging an answer into the page

function isEdited(field) {
  if (field.matches("select")) return field.selectedIndex !== Math.max([...field.options].findIndex((each) => each.defaultSelected), 0);
  if (field.matches(":is([type=checkbox], [type=radio])")) return field.checked !== field.defaultChecked;
  return field.matches("input, textarea") && field.value !== field.defaultValue;
}

// Asked of the fields, not of input events, since the Back button restores text without any.
const holdsTyping = (form) => refused.has(form) || [...form.elements].some(isEdited);

// Forms that the answer being merged must leave as they are.
let inUse = new Set();

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const request = detail.requestConfig;
  // The page keeps its token, for when the tap is sent again.
  if (isTap(request) && isPutOff(detail.xhr.status)) detail.shouldSwap = false;
  hadFocus = document.activeElement !== document.body;
  answered = request.verb === "get" ? null : request.elt;
  inUse = new Set([...document.forms].filter((form) => form !== answered && holdsTyping(form)));
});

Object.assign(Idiomorph.defaults.callbacks, {
  beforeNodeMorphed(node) {
    if (!(node instanceof Element)) return true;
    // A tap that got no answer must find the same token when it is made again.
    if (node.name === "once" || node.closest("#tray")) return answered !== null;
    if (!node.matches("input, textarea, select")) return answered !== null || !inUse.has(node);
    if (node.matches("[data-lasting]")) return false;
    return node.form === answered ? !typedSinceSent.has(node) : !inUse.has(node.form);
  },
  beforeAttributeUpdated(name, node, change) {
    if (name === "aria-busy") return false;
    if (name === "tabindex" && node === document.activeElement) return false;
    if (name !== "open") return true;
    if (!answered) return false;
    return change === "update" || (node.matches("[data-closes]") && node.contains(answered));
  },
});

// Keeping the reader's place

let hadFocus = false;
// What last had the focus in the page proper, then all that was around it.
let trail = [];

document.addEventListener("focusin", (event) => {
  if (event.target.closest("#main")) trail = event.composedPath().filter((node) => node instanceof Element);
});

// Safari before 17.4 cannot say, and focus() then simply fails on a hidden one.
const isShown = (node) => node.checkVisibility?.() ?? node.isConnected;

// When a tap takes away its own button, the focus goes to the nearest thing that is left.
function keepFocus() {
  const current = document.activeElement;
  if (current !== document.body && isShown(current)) return;
  for (const node of [...trail, document.getElementById("main")]) {
    const target = node.matches("details") ? node.querySelector("summary") : node;
    if (!isShown(target)) continue;
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus({ preventScroll: true });
    if (target === document.activeElement) return;
  }
}
document.addEventListener("htmx:afterSwap", () => hadFocus && keepFocus());

// Long text is worth a question before it is thrown away. Sending a plain form is not leaving.
let isSubmitting = false;
document.addEventListener("submit", () => { isSubmitting = true; });
window.addEventListener("beforeunload", (event) => {
  const written = [...document.querySelectorAll("[hx-post] textarea")].some(isEdited);
  if (written && !isSubmitting && !posting) event.preventDefault();
});

function showLocalTimes() {
  const style = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  const thisYear = new Intl.DateTimeFormat(undefined, style);
  const otherYears = new Intl.DateTimeFormat(undefined, { ...style, year: "numeric" });
  for (const time of document.querySelectorAll("time")) {
    const when = new Date(time.dateTime);
    const format = when.getFullYear() === new Date().getFullYear() ? thisYear : otherYears;
    const text = format.format(when);
    // Writing even the same text into the tray would have it read aloud again.
    if (time.textContent !== text) time.textContent = text;
  }
}
showLocalTimes();
document.addEventListener("htmx:afterSwap", showLocalTimes);

// Small controls

function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // The clipboard API exists only on HTTPS and localhost, and a table's LAN is neither.
  button.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
}

function step(button) {
  const field = button.form.elements.modifier;
  const value = (parseInt(field.value.replace("−", "-"), 10) || 0) + Number(button.dataset.step);
  field.value = value > 0 ? `+${value}` : value || "";
  typedSinceSent.add(field);
}

function tapIn(button) {
  const field = button.form.elements.dice;
  const faces = field.value.match(/[^\s,;]+/g) ?? [];
  const edited = button.dataset.face ? [...faces, button.dataset.face] : faces.slice(0, -1);
  field.value = edited.map((face) => `${face} `).join("");
  field.scrollLeft = field.scrollWidth;
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  if (!control) return;
  if (control.dataset.copy) copy(control);
  if (control.dataset.step) step(control);
  if (control.matches("[data-face], [data-rub-out]")) tapIn(control);
  if (control.matches("[data-retry]")) sendAgain();
  if (control.matches("[data-give-up]")) {
    unsent = [];
    showConnection();
  }
  if (control.matches("[data-dismiss]")) {
    event.preventDefault();
    document.getElementById("tray").replaceChildren();
  }
  if (control.matches("[data-dismiss], [data-give-up]")) keepFocus();
});

document.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  typedSinceSent.add(target);
  if (target.matches("[data-instant] select")) target.form.requestSubmit();
});

// Enter in a row of the sheet rolls that row.
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches(".target input")) {
    target.closest(".target").querySelector("button").click();
  }
});
