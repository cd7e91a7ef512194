// Shows two episodes of a scenario side by side. The address holds both: page.html?beside=ID#ID.
const plays = new Map([...document.querySelectorAll("#plays article")].map((play) => [play.id, play]));
const [left, right] = document.querySelectorAll("#panes select");

// Another wording on the same board and epoch, the baseline if it is there.
function partnerOf(play) {
  const others = [...plays.values()].filter(
    ({ dataset }) => dataset.round === play.dataset.round && dataset.wording !== play.dataset.wording,
  );
  return others.find(({ dataset }) => dataset.wording === "stop") ?? others[0];
}

function copyOf(play) {
  const copy = play.cloneNode(true);
  const shared = plays.get(play.dataset.same);
  copy.removeAttribute("id");
  if (shared) copy.querySelector(".body").replaceWith(shared.querySelector(".body").cloneNode(true));
  return copy;
}

function showPanes() {
  const chosen = [left, right].map((select) => plays.get(select.value));
  document.querySelectorAll(".pane").forEach((pane, index) => {
    pane.replaceChildren(...(chosen[index] ? [copyOf(chosen[index])] : []));
  });
  for (const opening of document.querySelectorAll(".opening")) {
    opening.hidden = !chosen.some((play) => play?.dataset.opening === opening.id);
  }
}

function readAddress() {
  const play = plays.get(location.hash.slice(1)) ?? plays.get(left.value);
  const beside = new URLSearchParams(location.search).get("beside");
  left.value = play.id;
  right.value = beside === "" || plays.has(beside) ? beside : (partnerOf(play)?.id ?? "");
  showPanes();
}

for (const select of [left, right]) {
  for (const [id, play] of plays) select.add(new Option(play.dataset.name, id));
  select.addEventListener("change", () => {
    showPanes();
    history.replaceState(null, "", `?beside=${right.value}#${left.value}`);
  });
}
document.getElementById("plays").remove();
document.getElementById("panes").hidden = false;
addEventListener("hashchange", readAddress);
readAddress();
scrollTo(0, 0);
