// JupyterLab expects an extension to register `init` and `get` here. A bundler usually writes
// them. These import our modules as they are, so there is nothing to build.
window._JUPYTERLAB ??= {};
window._JUPYTERLAB.c45lib = {
  init() {},
  async get(path) {
    const { plugin } = await import(path);
    return () => plugin;
  },
};
