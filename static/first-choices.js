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
  const count = () => {
    const inputs = [...pointsLeft.form.querySelectorAll("[type=number]")];
    const typed = inputs.reduce((sum, input) => sum + (input.valueAsNumber || 0), 0);
    const left = pointsLeft.dataset.points - typed;
    const noun = Math.abs(left) === 1 ? "point" : "points";
    pointsLeft.value = Math.abs(left);
    pointsLeft.nextElementSibling.textContent = `${noun} ${left < 0 ? "too many" : "left"}`;
    pointsLeft.classList.toggle("overspent", left < 0);
  };
  pointsLeft.form.addEventListener("input", count);
  count();
}
