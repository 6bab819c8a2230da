// Light or dark. A classic script for the page's head, so that it runs before the first paint.
// The address (?theme=dark) comes first, then the reader's last choice, then the device's setting.
{
  const root = document.documentElement;
  const device = matchMedia("(prefers-color-scheme: dark)");
  // Browsers that block storage throw on any use of it; the choice then lasts for this visit.
  const stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  let chosen = new URLSearchParams(location.search).get("theme");
  if (!chosen) chosen = stored((storage) => storage.getItem("theme"));

  const apply = () => (root.dataset.theme = chosen || (device.matches ? "dark" : "light"));
  apply();
  device.addEventListener("change", apply);
  addEventListener("switch-theme", () => {
    chosen = root.dataset.theme === "dark" ? "light" : "dark";
    stored((storage) => storage.setItem("theme", chosen));
    apply();
  });
  addEventListener("beforeprint", () => (root.dataset.theme = "light"));
  addEventListener("afterprint", apply);
}
