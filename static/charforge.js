// Enhancements only: every page works without this file.
"use strict";

const POLL_MS = 1200;
const DOUBLE_TAP_MS = 500;

const page = () => document.getElementById("page");
const connection = document.getElementById("connection");

// Forms that hold typing which the server has not taken. Updates leave them alone.
const unsaved = new WeakSet();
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

// htmx tracks only the buttons inside a form, and most of ours join theirs by attribute.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const pressed = detail.triggeringEvent?.submitter;
  if (pressed?.name) detail.formData.set(pressed.name, pressed.value);
});

let lastTap = { what: null, at: 0 };

document.addEventListener("htmx:beforeRequest", (event) => {
  const { requestConfig: request, xhr } = event.detail;
  if (request.verb === "get") {
    pollInFlight = xhr;
    return;
  }
  // An answer can bring a new token before the second half of a double tap lands.
  const what = `${request.formData.get("form")} ${request.formData.get("press")}`;
  if (request.triggeringEvent && what === lastTap.what && Date.now() - lastTap.at < DOUBLE_TAP_MS) {
    event.preventDefault();
    return;
  }
  lastTap = { what, at: Date.now() };
  posting += 1;
  pollInFlight?.abort();
  unsaved.delete(request.elt);
  xhr.addEventListener("loadend", () => afterTap(request, xhr.status));
});

function afterTap(request, status) {
  posting -= 1;
  const isSameTap = (other) => ["once", "form", "press"].every(
    (name) => other.formData.get(name) === request.formData.get(name),
  );
  unsent = unsent.filter((other) => !isSameTap(other));
  offline = status === 0;
  if (status === 0 || status >= 500) unsent.push(request);
  if (status === 0 || status >= 400) unsaved.add(request.elt);
  showConnection();
}

document.addEventListener("htmx:afterRequest", ({ detail: { requestConfig: request, xhr } }) => {
  if (request.verb !== "get") return;
  pollInFlight = null;
  // A poll that a tap cut short says nothing about the connection.
  if (!posting) offline = xhr.status === 0 || xhr.status >= 500;
  showConnection();
});

async function sendAgain() {
  for (const request of unsent) {
    const source = request.elt.isConnected ? request.elt : connection;
    await htmx.ajax("POST", request.path, { source, values: request.formData }).catch(() => {});
  }
}

// Merging an answer into the page

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isPoll = detail.requestConfig.verb === "get";
  answered = isPoll ? null : { form: detail.requestConfig.elt, worked: detail.xhr.status < 400 };
});

Idiomorph.defaults.callbacks.beforeNodeMorphed = (node) => {
  if (!(node instanceof Element)) return true;
  if (node.name === "once") return answered !== null;
  if (node.id === "tray" || node.closest("#tray")) return answered !== null;
  return !(node.matches("input, textarea, select") && unsaved.has(node.form));
};

Idiomorph.defaults.callbacks.beforeNodeRemoved = (node) =>
  !(node instanceof Element && answered === null && unsaved.has(node.closest("form")));

Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node, change) => {
  if (name !== "open") return true;
  if (!answered) return false;
  return change === "update" || (node.matches("[data-closes]") && node.contains(answered.form));
};

function showLocalTimes() {
  const style = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  const thisYear = new Intl.DateTimeFormat(undefined, style);
  const otherYears = new Intl.DateTimeFormat(undefined, { ...style, year: "numeric" });
  for (const time of document.querySelectorAll("time")) {
    const when = new Date(time.dateTime);
    const format = when.getFullYear() === new Date().getFullYear() ? thisYear : otherYears;
    time.textContent = format.format(when);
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
  unsaved.add(button.form);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("button, a");
  if (!control) return;
  if (control.dataset.copy) copy(control);
  if (control.dataset.step) step(control);
  if (control.matches("[data-retry]")) sendAgain();
  if (control.matches("[data-give-up]")) {
    unsent = [];
    showConnection();
  }
  if (control.matches("[data-dismiss]")) {
    event.preventDefault();
    document.getElementById("tray").replaceChildren();
  }
});

document.addEventListener("input", ({ target }) => {
  if (!target.form) return;
  unsaved.add(target.form);
  if (target.matches("[data-instant] select")) target.form.requestSubmit();
});

// Enter in a row of the sheet rolls that row.
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches(".target input")) {
    target.closest(".target").querySelector("button").click();
  }
});
