// Conveniences only: the server checks both forms.

// Picking a score swaps it with the ability that held it, so each is always used once.
for (const group of document.querySelectorAll(".swapping")) {
  const selects = [...group.querySelectorAll("select")];
  const held = new Map(selects.map((select) => [select, select.value]));
  group.addEventListener("change", ({ target }) => {
    const holder = selects.find((other) => other !== target && other.value === target.value);
    if (holder) holder.value = held.get(target);
    for (const select of selects) held.set(select, select.value);
  });
}

const pointsLeft = document.getElementById("points-left");
if (pointsLeft) {
  const form = pointsLeft.closest("form");
  const plurals = new Intl.PluralRules(document.documentElement.lang);
  const wordings = new Map([...form.querySelectorAll("[data-left]")].map((each) => [plurals.select(each.value), each.dataset]));
  const count = () => {
    const inputs = [...form.querySelectorAll("[type=number]")];
    const typed = inputs.reduce((sum, input) => sum + (input.valueAsNumber || 0), 0);
    const left = pointsLeft.dataset.points - typed;
    const wording = wordings.get(plurals.select(Math.abs(left))) ?? wordings.get(plurals.select(100));
    pointsLeft.innerHTML = left < 0 ? wording.tooMany : wording.left;
    pointsLeft.querySelector("output").value = Math.abs(left);
    pointsLeft.classList.toggle("overspent", left < 0);
  };
  form.addEventListener("input", count);
  count();
}
