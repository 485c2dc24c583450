// Shows the frames that Python draws, and reports where the handles are. No k-means happens here.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function add(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

async function render({ model: view, el }) {
  const model = await view.widget_manager.get_model(view.get("screen_id"));
  const { alt, width, chart, name, box, xlim, ylim } = model.get("setup");
  const root = add(el, "div", "kt-screen");
  root.style.width = `${width}px`;
  const stage = add(root, "div", "kt-stage");
  const image = Object.assign(add(stage, "img", chart ? "kt-chart" : ""), { alt, draggable: false });
  const caption = add(root, "p", "kt-caption");
  caption.setAttribute("aria-live", "polite");

  function showFrame() {
    image.src = `data:image/jpeg;base64,${model.get("frame")}`;
  }
  function showCaption() {
    caption.textContent = model.get("error") || model.get("caption");
    caption.classList.toggle("kt-error", Boolean(model.get("error")));
  }
  model.on("change:frame", showFrame);
  model.on("change:caption change:error", showCaption);
  showFrame();
  showCaption();
  image.addEventListener("load", () => mendControls(el.closest(".widget-vbox")));
  if (model.get("handles").length) addHandles(model, stage, name, box, xlim, ylim);
}

// JupyterLab would take these keys from the control. All others, such as Ctrl+S, are left to it.
function keepOwnKeys(event) {
  const own = event.key in ARROWS || event.key === "Enter" || event.key === " ";
  if (own && !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey)) event.stopPropagation();
}

// ipywidgets leaves the arrow keys to JupyterLab, and tells screen readers a slider's position only.
function mendControls(box) {
  box?.querySelectorAll("select, button").forEach((c) => c.addEventListener("keydown", keepOwnKeys));
  box?.querySelectorAll(".widget-slider").forEach((slider) => {
    const handle = slider.querySelector("[role=slider]");
    handle?.setAttribute("aria-label", slider.querySelector("label").textContent);
    handle?.setAttribute("aria-valuetext", slider.querySelector(".widget-readout").textContent);
  });
}

function addHandles(model, stage, name, [left, bottom, width, height], xlim, ylim) {
  const area = add(stage, "div", "kt-area");
  const percent = (fraction) => `${100 * fraction}%`;
  Object.assign(area.style, {
    left: percent(left), bottom: percent(bottom), width: percent(width), height: percent(height),
  });
  // Positions here are fractions of the area, from its bottom left corner.
  const fraction = (value, [low, high]) => (value - low) / (high - low);
  const value = (part, [low, high]) => low + Math.min(1, Math.max(0, part)) * (high - low);
  const positions = () => model.get("handles").map(([x, y]) => [fraction(x, xlim), fraction(y, ylim)]);

  function move(index, [across, up]) {
    const moved = [value(across, xlim), value(up, ylim)];
    model.set("handles", model.get("handles").map((old, j) => (j === index ? moved : old)));
    model.save_changes();
  }

  const buttons = positions().map((_, index) => {
    const button = add(area, "button", "kt-handle");
    button.setAttribute("aria-label", `${name} ${index}: drag it, or use the arrow keys, with Shift for speed`);
    button.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      event.stopPropagation();
      const pixels = event.shiftKey ? 15 : 2;
      const [across, up] = positions()[index];
      move(index, [
        across + (pixels * arrow[0]) / area.clientWidth,
        up + (pixels * arrow[1]) / area.clientHeight,
      ]);
    });
    return button;
  });

  function pointer(event) {
    const rect = area.getBoundingClientRect();
    return [(event.clientX - rect.left) / rect.width, (rect.bottom - event.clientY) / rect.height];
  }
  // A press on a handle picks it up where it is. A press elsewhere brings the nearest handle there.
  let held = null;
  let grip = [0, 0];
  area.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    const [across, up] = pointer(event);
    const gaps = positions().map(([x, y]) =>
      Math.hypot((x - across) * area.clientWidth, (y - up) * area.clientHeight));
    held = gaps.indexOf(Math.min(...gaps));
    const [x, y] = positions()[held];
    const onHandle = buttons.includes(event.target);
    grip = onHandle ? [x - across, y - up] : [0, 0];
    area.setPointerCapture(event.pointerId);
    buttons[held].focus({ preventScroll: true });
    if (!onHandle) move(held, [across, up]);
  });
  area.addEventListener("pointermove", (event) => {
    if (held !== null) move(held, pointer(event).map((part, axis) => part + grip[axis]));
  });
  area.addEventListener("lostpointercapture", () => (held = null));

  function place() {
    positions().forEach(([across, up], index) =>
      Object.assign(buttons[index].style, { left: percent(across), bottom: percent(up) }));
  }
  model.on("change:handles", place);
  place();
}

export default { render };
