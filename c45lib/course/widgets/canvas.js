// Shows the explorer's SVG, reports clicks on nodes, and pans when dragged.
function render({ model, el: frame }) {
  // An element of our own, since ipywidgets resets the frame's styles.
  const el = frame.appendChild(document.createElement("div"));
  el.style.cssText = "overflow:auto;height:100%;background:#fff;cursor:grab;user-select:none";
  let dragged = 0;
  const centre = () => {
    const node = el.querySelector(`[data-key="${model.get("selected")}"]`);
    if (!node) return;
    const [box, view] = [node.getBoundingClientRect(), el.getBoundingClientRect()];
    el.scrollLeft += box.left + box.width / 2 - (view.left + view.width / 2);
    el.scrollTop += box.top - (view.top + view.height / 3);
  };
  const draw = () => {
    el.innerHTML = model.get("svg");
    centre();
  };
  el.addEventListener("pointerdown", () => (dragged = 0));
  el.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1) return;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    el.scrollBy(-event.movementX, -event.movementY);
  });
  el.addEventListener("click", (event) => {
    const key = event.target.dataset.key;
    if (key && dragged < 6) model.send(key);
  });
  const watcher = new ResizeObserver(centre);
  watcher.observe(el);
  model.on("change:svg", draw);
  draw();
  return () => watcher.disconnect();
}
export default { render };
