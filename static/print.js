// Waits for the display face, or a quick tap would print the headings in a stand-in.
document.querySelector("[data-print]")?.addEventListener("click", async () => {
  await document.fonts.ready;
  window.print();
});
