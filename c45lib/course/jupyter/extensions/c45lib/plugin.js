// The course's commands. ../../labconfig puts them in the toolbar and the File menu.
import { download } from "./export.js";
import { SlideShow } from "./slides.js";

const isNotebook = (widget) => widget?.hasClass("jp-NotebookPanel") ?? false;
const isRunning = (cell) => cell.promptNode?.textContent.includes("*");

function addSlideShow({ commands, shell }) {
  let show;
  commands.addCommand("c45lib:slides", {
    label: "Slides",
    caption: "Show this notebook as slides, from the selected cell",
    execute() {
      show?.leave();
      show = new SlideShow(shell.currentWidget, commands);
    },
  });
  // A link to another lesson carries the show on there. A link to anything else ends it.
  shell.currentChanged.connect(async (_, { newValue: opened }) => {
    if (!show?.running) return;
    show.leave();
    if (!isNotebook(opened)) return;
    await opened.revealed;
    if (opened === shell.currentWidget) commands.execute("c45lib:slides");
  });
}

function addExport({ commands, shell }) {
  commands.addCommand("c45lib:export", {
    label: "Save and Export as HTML",
    isEnabled: () => isNotebook(shell.currentWidget),
    async execute() {
      const { content, context, title } = shell.currentWidget;
      try {
        if (content.widgets.some(isRunning)) {
          throw new Error("cells are still running. Wait for them to finish, and export again");
        }
        await download(content, title.label.replace(/\.ipynb$/, ""));
      } catch (error) {
        const message = `Not exported: ${error.message}.`;
        commands.execute("apputils:notify", {
          message,
          type: "error",
          options: { autoClose: false },
        });
      }
      await context.save();
    },
  });
}

// JupyterLab would take these keys from a dropdown or a slider, and move to another cell.
function keepArrowsInWidgets(event) {
  const inWidget = event.target.closest(".jupyter-widgets");
  if (inWidget && event.key?.startsWith("Arrow")) event.stopPropagation();
}

export const plugin = {
  id: "c45lib:course",
  autoStart: true,
  activate(app) {
    const href = import.meta.resolve("./slides.css");
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href }),
    );
    document.body.addEventListener("keydown", keepArrowsInWidgets);
    addSlideShow(app);
    addExport(app);
  },
};
