// A notebook as one HTML file that needs no network. JupyterLab's own renderers write the text and
// typeset the formulas, so the file shows what the student saw.
const PICTURES = ["image/png", "image/jpeg", "image/gif", "image/svg+xml"];
const MARKUP = ["text/html", "text/markdown", "text/latex"];
const BORROWED_STYLES = /mjx|ͼ/i; // the names of MathJax's rules, and of the colours of code
const TERMINAL_COLOURS = /\x1b\[[\d;]*m/g;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const plain = (text) => element("pre", { textContent: text.replace(TERMINAL_COLOURS, "") });

function asDataUrl(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(blob);
  });
}

async function embedded(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`there is no file ${decodeURI(new URL(url).pathname)}`);
  return asDataUrl(await response.blob());
}

function pictureUrl(data) {
  const type = PICTURES.find((type) => type in data);
  if (type === "image/svg+xml") return asDataUrl(new Blob([data[type]], { type }));
  return type && `data:${type};base64,${data[type].replace(/\s/g, "")}`;
}

async function rendered(rendermime, type, text, trusted = false) {
  const renderer = rendermime.createRenderer(type);
  await renderer.renderModel(rendermime.createModel({ data: { [type]: text }, trusted }));
  return renderer.node;
}

/** An output's best form that needs no kernel: for a widget, that is its still. */
async function outputPart(rendermime, output, trusted) {
  const { data, metadata, text, traceback } = output;
  if (!data) return plain(text ?? traceback.join("\n"));
  const markup = MARKUP.find((type) => type in data);
  if (markup) return rendered(rendermime, markup, data[markup], trusted);
  const [src, alt] = [await pictureUrl(data), data["text/plain"] ?? ""];
  if (!src) return plain(alt);
  const width = metadata?.["image/png"]?.width;
  return element("img", { src, alt, ...(width && { width }) });
}

async function cellPart(rendermime, model) {
  const { attachments = {}, outputs = [] } = model.toJSON();
  let source = model.sharedModel.getSource();
  for (const [name, data] of Object.entries(attachments)) {
    source = source.replaceAll(`attachment:${encodeURI(name)}`, await pictureUrl(data));
  }
  if (model.type !== "markdown") source = `~~~~~~~~python\n${source}\n~~~~~~~~`;
  const part = element("section", { className: model.type });
  part.append(await rendered(rendermime, "text/markdown", source));
  for (const output of outputs) part.append(await outputPart(rendermime, output, model.trusted));
  return part;
}

/** Formulas are typeset to match the text around them, so that text must be in a page. */
async function typeset(rendermime, main) {
  const offstage = element("div", { style: "position: fixed; width: 900px; visibility: hidden" });
  document.body.appendChild(offstage).append(main);
  await rendermime.latexTypesetter.typeset(main);
  offstage.remove();
}

/** Take in the pictures that JupyterLab serves, and undo the links that only it could follow. */
async function detach(main) {
  const served = (url) => url.startsWith(`${location.origin}/`);
  for (const image of main.querySelectorAll("img")) {
    if (served(image.src)) image.src = await embedded(image.src);
  }
  for (const link of main.querySelectorAll("a[href]")) {
    if (link.matches(".jp-InternalAnchorLink")) link.remove();
    else if (served(link.href)) link.replaceWith(...link.childNodes);
  }
}

async function styles() {
  const rules = [...document.querySelectorAll("style")].flatMap((style) => [
    ...style.sheet.cssRules,
  ]);
  const borrowed = rules.map((rule) => rule.cssText).filter((rule) => BORROWED_STYLES.test(rule));
  let css = borrowed.join("\n");
  for (const [whole, font] of css.matchAll(/url\("(.+?)"\)/g)) {
    css = css.replace(whole, `url("${await embedded(new URL(font, location))}")`);
  }
  return css + (await (await fetch(import.meta.resolve("./export.css"))).text());
}

export async function download(notebook, name) {
  const { rendermime, model } = notebook;
  const main = element("main");
  for (const cell of model.cells) {
    if (cell.sharedModel.getSource().trim()) main.append(await cellPart(rendermime, cell));
  }
  await typeset(rendermime, main);
  await detach(main);
  const page = [
    '<!DOCTYPE html><meta charset="utf-8"><meta name="viewport" content="width=device-width">',
    element("title", { textContent: name }).outerHTML,
    element("style", { textContent: await styles() }).outerHTML,
    main.outerHTML,
  ];
  const href = URL.createObjectURL(new Blob(page, { type: "text/html" }));
  element("a", { href, download: `${name}.html` }).click();
}
