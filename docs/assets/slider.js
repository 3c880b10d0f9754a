// Shows the frames that the build drew for each figure.slider. It computes nothing.

async function start(figure) {
  const controls = figure.querySelector(".controls");
  const inputs = [...controls.querySelectorAll("input")];
  const outputs = controls.querySelectorAll("output");
  const readout = controls.querySelector(".readout");
  const still = figure.querySelector("img");

  const response = await fetch(figure.dataset.src);
  const { labels, frames } = await response.json();
  const position = () =>
    inputs.reduce((index, input, i) => index * labels[i].length + input.valueAsNumber, 0);

  let shown = still.cloneNode(); // The still stays in the page, for print.
  shown.classList.add("frame");
  shown.removeAttribute("loading");

  async function show() {
    inputs.forEach((input, i) => {
      outputs[i].textContent = labels[i][input.value];
      input.setAttribute("aria-valuetext", labels[i][input.value]);
    });
    const index = position();
    const next = shown.cloneNode();
    next.src = frames[index].src;
    await next.decode(); // Only a decoded picture goes in, so nothing flickers.
    if (index !== position()) return;
    shown.replaceWith(next);
    shown = next;
    readout.textContent = frames[index].readout;
  }

  await show();
  still.before(shown);
  controls.addEventListener("input", show);
  controls.hidden = false;
}

const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      nearScreen.unobserve(target);
      start(target).catch(() => {
        target.querySelector(".hint").textContent =
          "図を動かすためのデータを読み込めませんでした。ページを読み込み直してください。";
      });
    }
  },
  { rootMargin: "600px" },
);
document.querySelectorAll("figure.slider").forEach((figure) => nearScreen.observe(figure));
