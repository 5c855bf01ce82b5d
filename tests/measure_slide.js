// The present slide: its title, its scale and unscaled height, its smallest text in pixels, the
// scale of its most shrunken picture, and any text that is cut off or outside the window.
() => {
  const stage = document.querySelector(".c45-show .jp-WindowedPanel-viewport");
  const scale = stage.getBoundingClientRect().width / stage.offsetWidth;
  const visible = (selector) =>
    [...stage.querySelectorAll(`.c45-shown ${selector}`)].filter((part) =>
      part.checkVisibility({ visibilityProperty: true }),
    );
  const words = (part) => part.textContent.trim().slice(0, 40);
  const hasText = (part) => [...part.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
  const texts = visible("*").filter(
    (part) => hasText(part) && !part.closest("mjx-container, sub, sup"),
  );
  const size = (part) =>
    parseFloat(getComputedStyle(part).fontSize) *
    (part.getScreenCTM ? Math.hypot(part.getScreenCTM().a, part.getScreenCTM().b) : scale);
  const inView = (part) => {
    const box = part.getBoundingClientRect();
    return Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom) > -2;
  };
  // A widget may pan a large tree within a frame of its own.
  const fixed = [...texts, ...visible("img"), ...visible("mjx-math")].filter(
    (part) => !part.closest(".jupyter-widgets svg"),
  );
  const sizes = texts.map((part) => ({ size: size(part), words: words(part) }));
  const pictures = visible("img").map((image) => {
    const intended = Number(image.getAttribute("width")) || image.naturalWidth;
    return image.getBoundingClientRect().width / intended;
  });
  return {
    title: visible(":is(h1, h2, h3)")[0]?.innerText ?? "",
    scale,
    height: stage.offsetHeight,
    text: sizes.sort((a, b) => a.size - b.size)[0] ?? { size: Infinity, words: "" },
    picture: Math.min(Infinity, ...pictures),
    hidden: fixed.filter((part) => !inView(part)).map(words),
  };
};
