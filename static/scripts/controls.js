// Small controls, none of which talks to the server.
(() => {
  document.documentElement.classList.add("scripted");

  function copy(button) {
    document.getElementById(button.dataset.copy).select();
    // The clipboard API exists only on HTTPS and localhost, and a table's LAN is neither.
    button.textContent = document.execCommand("copy") ? button.dataset.copied : button.dataset.notCopied;
  }

  function step(button) {
    const field = button.form.elements.modifier;
    const typed = field.value.trim().replace("−", "-");
    // Anything else is left for the server to explain.
    if (!/^([-+]?\d+)?$/.test(typed)) return;
    const value = Number(typed) + Number(button.dataset.step);
    field.value = value > 0 ? `+${value}` : value || "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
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
    if (control.matches("[data-close]")) control.closest("dialog").close();
    if (control.matches("[data-dismiss]")) {
      event.preventDefault();
      document.getElementById("tray").replaceChildren();
      place.keep();
    }
  });

  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-instant] select")) target.form.requestSubmit();
  });

  document.addEventListener("keydown", ({ key, target, isComposing }) => {
    if (key !== "Enter" || isComposing || !target.matches("input")) return;
    if (target.closest(".target")) {
      target.closest(".target").querySelector("button").click();
    } else if (target.enterKeyHint === "next") {
      const fields = typing.fieldsOf(target.form);
      fields[fields.indexOf(target) + 1]?.focus();
    }
  });
})();
