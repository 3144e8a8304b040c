// The red bar.
// Rule: it names every tap that got no answer. With none, it says whether the server can be reached.
const connection = (() => {
  const bar = document.getElementById("connection");
  const why = document.getElementById("why-unanswered");
  const NO_REASON = why.textContent;

  let isLost = false;
  let unanswered = [];

  function draw() {
    bar.dataset.state = unanswered.length ? "unanswered" : "lost";
    bar.hidden = !isLost && !unanswered.length;
  }

  function setLost(value) {
    isLost = value;
    draw();
  }

  function list(taps) {
    unanswered = taps;
    const counts = new Map();
    for (const { says } of taps) counts.set(says, (counts.get(says) ?? 0) + 1);
    const lines = [...counts].map(([says, count]) => (count > 1 ? `${says} × ${count}` : says));
    document.getElementById("unanswered").replaceChildren(
      ...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
    );
    why.textContent = taps.at(-1)?.reason ?? NO_REASON;
    draw();
  }

  return { setLost, list };
})();
