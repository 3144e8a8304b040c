// What the reader has typed.
// Rule: typing stays until the server has taken that very text. A `data-lasting` field always stays.
const typing = (() => {
  const fieldsOf = (form) => [...form.elements].filter((each) => each.matches("input:not([type=hidden]), textarea, select"));
  const isBox = (field) => field.matches("[type=checkbox], [type=radio]");
  const isLasting = (field) => field.matches("[data-lasting]");

  // Asked of the field, not of input events, since the Back button restores text without any.
  function isEdited(field) {
    if (isBox(field)) return field.checked !== field.defaultChecked;
    if (!field.matches("select")) return field.value !== field.defaultValue;
    return field.selectedIndex !== Math.max([...field.options].findIndex((each) => each.defaultSelected), 0);
  }

  // A form that the server gave back shows the reader's text as if it were saved.
  const isUnsaved = (field) => isEdited(field) || field.form.matches("[data-returned]");
  const isHeldIn = (form) => fieldsOf(form).some((field) => !isLasting(field) && isUnsaved(field));

  // A keypad speaks for the form that opened it.
  const formOf = (sent) => document.getElementById(sent.get("origin") ?? sent.get("form"));

  function outlasts(field, sent) {
    if (isLasting(field)) return true;
    const values = sent.getAll(field.name);
    if (isBox(field)) return field.checked !== values.includes(field.value);
    return field.value !== (values.at(-1) ?? "");
  }

  const unsavedTexts = () => [...document.querySelectorAll("[data-live] textarea")].filter(isUnsaved);

  // For text whose form an update took away, as when the campaign is archived.
  function rescue(textarea) {
    const shelf = document.getElementById("unsaved");
    textarea.removeAttribute("id");
    textarea.setAttribute("aria-labelledby", "unsaved-title");
    shelf.append(textarea);
    shelf.hidden = false;
  }

  window.addEventListener("beforeunload", (event) => {
    if (unsavedTexts().length) event.preventDefault();
  });

  return { fieldsOf, isEdited, isLasting, isHeldIn, formOf, outlasts, unsavedTexts, rescue };
})();
