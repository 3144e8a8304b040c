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
  const purses = document.getElementById("purses");
  // Listed skills draw on their own purse first, and then on the other.
  const showPurses = (left, onListed) => {
    const bound = Math.max(purses.dataset.bound - onListed, 0);
    const [listed, free] = purses.querySelectorAll("output");
    listed.value = bound;
    free.value = String(left - bound).replace("-", "−");
    purses.classList.toggle("overspent", left < bound);
  };
  const showScore = (input) => {
    const added = input.valueAsNumber || 0;
    const { score, scores } = input.dataset;
    const after = scores ? JSON.parse(scores)[added] : Number(score) + added;
    input.closest("li").querySelector(".after").textContent = added && after !== undefined ? `→ ${after}` : "";
  };
  const count = () => {
    const inputs = [...form.querySelectorAll("[type=number]")];
    const typed = (some) => some.reduce((sum, input) => sum + (input.valueAsNumber || 0), 0);
    const left = pointsLeft.dataset.points - typed(inputs);
    inputs.forEach(showScore);
    if (purses) showPurses(left, typed(inputs.filter((input) => input.closest("#listed"))));
    const wording = wordings.get(plurals.select(Math.abs(left))) ?? wordings.get(plurals.select(100));
    pointsLeft.innerHTML = left < 0 ? wording.tooMany : wording.left;
    pointsLeft.querySelector("output").value = Math.abs(left);
    pointsLeft.classList.toggle("overspent", left < 0);
  };
  form.addEventListener("input", count);
  form.addEventListener("click", ({ target }) => {
    const by = Number(target.dataset.points);
    if (!by || target.type !== "button") return;
    const input = target.parentElement.querySelector("input");
    input.value = Math.min(Math.max((input.valueAsNumber || 0) + by, 0), input.max) || "";
    count();
  });
  count();
}
