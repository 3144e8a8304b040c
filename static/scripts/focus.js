// The reader's place.
// Rule: the focus moves only when its element is gone, or to the field that a tap was refused for.
const place = (() => {
  // What last had the focus in the page proper, then all that was around it.
  let trail = [];

  document.addEventListener("focusin", (event) => {
    if (event.target.closest("#main")) trail = event.composedPath().filter((node) => node instanceof Element);
  });

  // Safari before 17.4 cannot say, and focus() then simply fails on a hidden one.
  const isShown = (node) => node.checkVisibility?.() ?? node.isConnected;

  function keep() {
    const current = document.activeElement;
    if (current !== document.body && isShown(current)) return;
    for (const node of [...trail, document.getElementById("main")]) {
      const target = node.matches("details") ? node.querySelector("summary") : node;
      if (!isShown(target)) continue;
      if (target.tabIndex < 0) target.tabIndex = -1;
      target.focus({ preventScroll: true });
      if (target === document.activeElement) return;
    }
  }

  function showRefused(element) {
    const current = document.activeElement;
    const isTypingElsewhere = current.matches("input, textarea") && current.form !== element.closest("form");
    if (!isTypingElsewhere) element.focus();
  }

  return { keep, showRefused };
})();
