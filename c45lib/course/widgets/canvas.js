// Shows a widget's HTML, reports clicks on nodes, and pans a tree when it is dragged.
function render({ model, el }) {
  el.classList.add("c45-canvas");
  const tree = () => el.querySelector(".c45-explorer svg:has([data-key])");

  // The selected node's outline is drawn last. It stays put unless the tree changes or hides it.
  const reveal = (always) => {
    const frame = tree()?.parentElement;
    if (!frame) return;
    const box = [...el.querySelectorAll("[data-key]")].at(-1).getBoundingClientRect();
    const view = frame.getBoundingClientRect();
    const hidden = box.left < view.left || box.right > view.right
      || box.top < view.top || box.bottom > view.bottom;
    if (!always && !hidden) return;
    const zoom = view.width / frame.offsetWidth;
    frame.scrollLeft += (box.left + box.width / 2 - view.left - view.width / 2) / zoom;
    frame.scrollTop += (box.top - view.top - view.height / 3) / zoom;
  };
  const draw = () => {
    const { scrollLeft = 0, scrollTop = 0 } = tree()?.parentElement ?? {};
    const before = tree()?.getAttribute("viewBox");
    el.innerHTML = model.get("html");
    tree()?.parentElement.scrollTo(scrollLeft, scrollTop);
    reveal(before !== tree()?.getAttribute("viewBox"));
  };
  model.on("change:html", draw);
  draw();

  let dragged = 0;
  el.addEventListener("pointerdown", () => (dragged = 0));
  el.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1) return;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    event.target.closest("svg")?.parentElement.scrollBy(-event.movementX, -event.movementY);
  });
  el.addEventListener("click", ({ target }) => {
    if (target.dataset.key && dragged < 6) model.send(target.dataset.key);
  });

  // The panel can be reached only once this is on the page, which is when it first has a size.
  const attached = new ResizeObserver(() => {
    const panel = el.closest(".c45-panel");
    if (!panel) return;
    attached.disconnect();
    panel.addEventListener("keydown", keepArrows);
    new MutationObserver(() => nameSliders(panel)).observe(panel, { childList: true, subtree: true });
    nameSliders(panel);
  });
  attached.observe(el);
  return () => attached.disconnect();
}

// JupyterLab would take these keys to move to another cell or slide.
function keepArrows(event) {
  const inControl = event.target.matches("select, .noUi-handle");
  if (inControl && event.key.startsWith("Arrow")) event.stopPropagation();
}

// ipywidgets does not tie a slider to its label.
function nameSliders(panel) {
  for (const handle of panel.querySelectorAll(".noUi-handle")) {
    const label = handle.closest(".widget-slider").querySelector("label");
    handle.setAttribute("aria-label", label.textContent);
  }
}

export default { render };
