// Filters the page by model. The choice is kept in the address, and follows the links to the causes.
const modelFilter = document.getElementById("models");

function withModel(address, model) {
  const url = new URL(address);
  url.search = model ? new URLSearchParams({ model }) : "";
  return url.href;
}

function showModel(model) {
  for (const button of modelFilter.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button.value === model);
  }
  for (const part of document.querySelectorAll("[data-model]")) {
    part.hidden = model !== "" && part.dataset.model !== model;
    if (part.tagName === "DETAILS") part.open = part.dataset.model === model;
  }
  for (const link of document.querySelectorAll("#causes a")) link.href = withModel(link.href, model);
}

if (modelFilter) {
  const buttons = [...modelFilter.querySelectorAll("button")];
  const asked = new URLSearchParams(location.search).get("model");
  modelFilter.hidden = false;
  showModel(buttons.some((button) => button.value === asked) ? asked : "");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      const before = button.getBoundingClientRect().top;
      showModel(button.value);
      scrollBy(0, button.getBoundingClientRect().top - before);
      history.replaceState(null, "", withModel(location.href, button.value));
    });
  }
}
