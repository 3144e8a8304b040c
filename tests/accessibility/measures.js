// What axe-core does not ask: sideways scrolling, and tap targets that are covered or under 44 px.
() => {
  const TAP = 43.5;
  const isShown = (each) => each.checkVisibility({ visibilityProperty: true }) && !each.closest("[aria-hidden=true]");
  const isInSentence = (each) => each.matches("a") && getComputedStyle(each).display === "inline"
    && each.parentElement.textContent.trim() !== each.textContent.trim();
  // A tap on a label counts as one on the box inside it.
  const areaOf = (each) => each.matches("[type=checkbox], [type=radio]") && each.closest("label") || each;
  // The dock, and the panels that open one at a time, are meant to lie over the page.
  const isCover = (hit, area) => hit && !area.contains(hit) && !hit.closest("#dock, details[name][open]");

  const faults = [];
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push(`scrolls ${scrollWidth - clientWidth} px sideways`);
  for (const each of document.querySelectorAll("a[href], button, input, select, textarea, summary")) {
    if (!isShown(each) || isInSentence(each)) continue;
    const area = areaOf(each);
    const { x, y, width, height } = area.getBoundingClientRect();
    if (isCover(document.elementFromPoint(x + width / 2, y + height / 2), area)) faults.push(`covered: ${each.outerHTML.slice(0, 160)}`);
    if (Math.min(width, height) < TAP) faults.push(`${width} by ${height} px: ${each.outerHTML.slice(0, 160)}`);
  }
  return faults;
}
