// Times, in the reader's own zone.
const times = (() => {
  const style = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
  const thisYear = new Intl.DateTimeFormat(undefined, style);
  const otherYears = new Intl.DateTimeFormat(undefined, { ...style, year: "numeric" });

  function localise(root) {
    for (const time of root.querySelectorAll("time")) {
      const when = new Date(time.dateTime);
      time.textContent = (when.getFullYear() === new Date().getFullYear() ? thisYear : otherYears).format(when);
    }
  }
  localise(document);

  return { localise };
})();
