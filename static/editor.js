// Enhancements for the rules editor, which works without this file.
"use strict";

const editor = document.getElementById("editor");
const SCROLL = "editor-scroll";

document.getElementById("draft").addEventListener("input", () => editor.classList.add("unsaved"));

// The draft is stored nowhere, so leaving the page would lose it.
window.addEventListener("beforeunload", (event) => {
  if (editor.classList.contains("unsaved")) event.preventDefault();
});

editor.addEventListener("submit", ({ submitter }) => {
  editor.classList.remove("unsaved");
  if (!/^do=(review|preview)$/.test(submitter.value)) sessionStorage.setItem(SCROLL, scrollY);
});

// Adding or moving a row reloads the page, which should stay where it was.
if (sessionStorage.getItem(SCROLL)) {
  scrollTo(0, Number(sessionStorage.getItem(SCROLL)));
  sessionStorage.removeItem(SCROLL);
}
