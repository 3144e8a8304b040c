// Double taps.
// Rule: a press in the same place within half a second of the last is that press again, whatever is
// under the finger by then, on this page or the next. Only counters and tick boxes take it as new.
(() => {
  const WITHIN_MS = 500;
  const WITHIN_PX = 32;
  const STORED_AS = "last-press";

  let lastControl = null;

  function isSecondHalf(press, last, control) {
    if (!last || Math.abs(press.at - last.at) >= WITHIN_MS || (press.counts && last.counts)) return false;
    if (!press.point || !last.point) return control === lastControl;
    return control === lastControl || Math.hypot(press.point.x - last.point.x, press.point.y - last.point.y) < WITHIN_PX;
  }

  document.addEventListener("click", (event) => {
    const control = event.target.closest("button, a, summary, label");
    if (!control) return;
    const press = {
      // The page may have been busy since the finger came up.
      at: Date.now() - (performance.now() - event.timeStamp),
      // A key press has no place.
      point: event.detail ? { x: event.clientX, y: event.clientY } : null,
      counts: control.matches(".counts, label"),
    };
    if (isSecondHalf(press, JSON.parse(sessionStorage.getItem(STORED_AS)), control)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    lastControl = control;
    sessionStorage.setItem(STORED_AS, JSON.stringify(press));
  }, { capture: true });
})();
