// Chooses the form's file: by upload, or by a path that is sent again on every Enter.
// An upload goes in pieces, because the server drops a message of over 10 MiB without a word.
const PIECE = 256 * 1024;
const PATIENCE = 4000; // ms to wait for the kernel to take a piece
const SILENCE = "No answer yet. If no cell is running, this server may refuse uploads: "
  + "put the file in the notebook's folder, run the cell again and type the file's name.";

const isNames = (file) => file.name.endsWith(".names");
const stem = (file) => file.name.replace(/\.[^.]*$/, "");

function refusal([table, ...others], limit) {
  const withItsNames = others.length === 1 && isNames(others[0]) && stem(others[0]) === stem(table);
  if (isNames(table) || (others.length && !withItsNames)) {
    return "Choose one file, or a .data file together with its .names file.";
  }
  if ([table, ...others].some((file) => file.size > limit)) {
    return `${table.name}: it holds over ${limit / 2 ** 20} MB. Read it with pandas instead.`;
  }
}

function render({ model, el }) {
  const add = (tag, properties) => el.appendChild(Object.assign(document.createElement(tag), properties));
  const button = add("button", { textContent: "Upload a file", className: "jupyter-widgets jupyter-button" });
  const files = add("input", { type: "file", multiple: true, hidden: true });
  const path = add("input", { placeholder: "or type a path, then Enter", ariaLabel: "path", size: 24 });
  const progress = add("output");
  path.style.cssText = "font:inherit;margin:0 0.5em";

  let answered = () => {};
  model.on("msg:custom", () => answered());
  async function send(message, buffers = []) {
    const warning = setTimeout(() => (progress.textContent = SILENCE), PATIENCE);
    await new Promise((resolve) => {
      answered = resolve;
      model.send(message, undefined, buffers);
    });
    clearTimeout(warning);
  }

  let latest; // an upload stops when another file is chosen
  async function upload(chosen) {
    latest = chosen;
    const refused = refusal(chosen, model.get("limit"));
    await send({ notice: refused ?? `Uploading ${chosen[0].name} …` });
    if (refused) return;
    for (const file of chosen) {
      for (let start = 0; start <= file.size; start += PIECE) {
        const piece = await file.slice(start, start + PIECE).arrayBuffer();
        if (latest !== chosen) return;
        progress.textContent = `${Math.round((100 * start) / (file.size || 1))}%`;
        await send({ piece: file.name }, [piece]);
      }
    }
    model.send({ uploaded: chosen[0].name });
  }

  button.addEventListener("click", () => files.click());
  files.addEventListener("change", async () => {
    const chosen = [...files.files].sort((a, b) => isNames(a) - isNames(b));
    if (!chosen.length) return;
    files.value = path.value = ""; // so that the same file can be chosen again
    await upload(chosen).catch((error) => send({ notice: `${chosen[0].name}: ${error.message}` }));
    progress.textContent = "";
  });
  path.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !path.value.trim()) return;
    latest = undefined;
    progress.textContent = "";
    model.send({ path: path.value });
  });
}

export default { render };
