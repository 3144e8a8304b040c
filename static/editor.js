// Enhancements for the rules editor and its review, which work without this file.
//
// The server stores no draft, so this browser keeps the form's fields until they are saved or
// discarded. An editor that opens afresh sends them back, and shows the form that it gets.

const PREVIEW_AFTER_MS = 600;
const SCROLL = "editor-scroll";
// The tab's own draft comes first. The last one typed in any tab outlasts a closed tab.
const STORES = [sessionStorage, localStorage];
const { draftKey, savedDraft, askToDiscard } = document.querySelector("[data-draft-key]").dataset;

// Looked up each time, since reopening a draft replaces the form.
const editor = () => document.getElementById("editor");

// Keeping the draft

const keptDraft = () => STORES.map((store) => store.getItem(draftKey)).find(Boolean);

function keep() {
  const fields = new URLSearchParams(new FormData(editor()));
  for (const token of ["csrfmiddlewaretoken", "once"]) fields.delete(token);
  for (const store of STORES) store.setItem(draftKey, fields);
}

function forget(id) {
  for (const store of STORES) {
    if (new URLSearchParams(store.getItem(draftKey) ?? "").get("draft") === id) store.removeItem(draftKey);
  }
}

function keepIfUnsaved() {
  // The browser would put old text back by name, into rows that may have moved since.
  editor().autocomplete = "off";
  if (editor().matches(".unsaved")) keep();
  else forget(editor().elements.draft.value);
}

// The element that `selector` finds in the server's answer, or null if something else answered.
async function ask(fields, action, selector) {
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", editor().elements.csrfmiddlewaretoken.value);
  body.set("press", `do=${action}`);
  const html = await fetch(editor().action, { method: "POST", body }).then((answer) => answer.text()).catch(() => "");
  return new DOMParser().parseFromString(html, "text/html").querySelector(selector);
}

async function reopen(fields) {
  editor().inert = true;
  const form = await ask(fields, "reopen", "#editor");
  if (form) {
    editor().replaceWith(form);
    keepIfUnsaved();
  } else {
    // Editing the saved rules now would overwrite the draft.
    editor().hidden = true;
    const notice = document.getElementById("not-reopened");
    notice.querySelector("[data-discards]").dataset.discards = new URLSearchParams(fields).get("draft");
    notice.hidden = false;
  }
}

// The preview

let previewTimer;
let lastAsked;

async function showPreview() {
  const asked = (lastAsked = ask(new FormData(editor()), "tryout", "#tryout"));
  document.getElementById("tryout").ariaBusy = "true";
  const tryout = await asked;
  // It stays dimmed while it is behind the draft.
  if (tryout && asked === lastAsked) document.getElementById("tryout").replaceWith(tryout);
}

// Wiring

document.addEventListener("input", ({ target }) => {
  if (!target.closest("#editor")) return;
  if (target.closest("#draft")) {
    editor().classList.add("unsaved");
    clearTimeout(previewTimer);
    previewTimer = setTimeout(showPreview, PREVIEW_AFTER_MS);
  }
  keepIfUnsaved();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("#roll-again")) showPreview();
  const discarding = event.target.closest("[data-discards]");
  if (!discarding || !keptDraft()) return;
  if (confirm(askToDiscard)) forget(discarding.dataset.discards);
  else event.preventDefault();
});

// Adding or moving a row reloads the page, which should stay where it was.
document.addEventListener("submit", ({ target, submitter }) => {
  if (target === editor() && !/^do=(review|preview|open|add-part)(&|$)/.test(submitter.value)) sessionStorage.setItem(SCROLL, scrollY);
});
if (editor() && sessionStorage.getItem(SCROLL)) {
  if (!editor().querySelector("#section-more > h2[autofocus]")) scrollTo(0, Number(sessionStorage.getItem(SCROLL)));
  sessionStorage.removeItem(SCROLL);
}

// Back to the answer to a form would ask to send it again. This makes it a plain visit.
history.replaceState(null, "", location.href);
// A page that the browser kept whole may hold an older draft.
window.addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

if (savedDraft) forget(savedDraft);
if (editor()?.matches(".fresh") && keptDraft()) reopen(keptDraft());
else if (editor()) keepIfUnsaved();
