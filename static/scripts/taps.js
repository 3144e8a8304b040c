// What a tap means.
// Rule: all of it is read off the page at the moment of the tap, and nothing changes it afterwards.
const taps = (() => {
  const LONGEST_QUOTE = 24;

  // `comingModes` are those that earlier taps are still switching on: a secret must not slip out meanwhile.
  function read(form, button, comingModes) {
    const shownModes = document.getElementById("page").dataset.modes.split(".");
    const modes = [...new Set([...shownModes, ...comingModes])].filter(Boolean).sort();
    const body = new URLSearchParams(new FormData(form));
    if (button.name) body.set(button.name, button.value);
    for (const name of ["csrfmiddlewaretoken", "once", "modes"]) body.delete(name);
    const isSecret = modes.includes("secret") && form.matches(".rolling") && !button.value.includes("secret=false");
    const meaning = [body, isSecret, modes.includes("real-dice")].join();
    body.set("modes", modes.join("."));
    body.set("once", crypto.getRandomValues(new Uint32Array(4)).join("-"));
    return { body, meaning, button, says: describe(form, button, isSecret), turnsOn: button.dataset.turnsOn };
  }

  function describe(form, button, isSecret) {
    const name = button.dataset.says ?? button.getAttribute("aria-label") ?? button.textContent.trim();
    const isItsOwn = (field) => !typing.isLasting(field) || button.parentElement.contains(field);
    const options = typing.fieldsOf(form).filter((field) => field.checked || !field.matches("[type=radio], [type=checkbox]"))
      .filter((field) => isItsOwn(field) && (field.matches("select") || typing.isEdited(field)))
      .map((field) => shortened(field.matches("select") ? field.selectedOptions[0].text : field.value));
    if (isSecret) options.push("in secret");
    return options.length ? `${name} (${options.join(", ")})` : name;
  }

  const shortened = (text) => (text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);

  return { read };
})();
