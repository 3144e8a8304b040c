// The chances on a sheet.
// Rule: they show only while the roll's options are the ones that the server worked them out for.
const odds = (() => {
  const option = (name) => document.getElementById("roll").elements[name];
  // The form has only the options that its rules use.
  const workedOutFor = () => new Map(
    [...new URLSearchParams(document.querySelector("[data-odds-for]")?.dataset.oddsFor)].filter(([name]) => option(name)),
  );
  const areStale = () => [...workedOutFor()].some(([name, value]) => option(name).value !== value);

  // Those that will still hold once `sent`, the body of a tap if any, has been answered.
  function optionsAfter(sent) {
    const isRoll = sent && typing.formOf(sent)?.id === "roll";
    const holds = (name) => !isRoll || option(name).matches?.("[data-lasting]");
    return new URLSearchParams([...workedOutFor().keys()].filter(holds).map((name) => [name, option(name).value]));
  }

  const hideIfStale = () => document.body.classList.toggle("stale-odds", areStale());

  return { optionsAfter, hideIfStale };
})();
