// Conveniences only: every page works without this file.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

for (const button of all("[data-copy]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    const text = button.closest(".copyable").querySelector("pre");
    // The clipboard API is missing over plain HTTP, which is how a classroom reaches us.
    if (navigator.clipboard) {
      await navigator.clipboard.writeText(text.textContent);
    } else {
      getSelection().selectAllChildren(text);
      document.execCommand("copy");
    }
    button.textContent = button.dataset.copy;
    setTimeout(() => (button.textContent = label), 1500);
  });
}

for (const zone of all(".drop")) {
  const input = zone.querySelector("input");
  const checkSize = () => {
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    input.setCustomValidity(size > Number(input.dataset.limit) ? input.dataset.tooLarge : "");
    input.reportValidity();
    if (pasted) pasted.value = "";
  };
  input.addEventListener("change", checkSize);
  // The form takes a file or pasted text, so the later of the two clears the other.
  const pasted = input.form.querySelector("textarea[name=text]");
  pasted?.addEventListener("input", () => {
    input.value = "";
    input.setCustomValidity("");
  });
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change"));
  });
}

// What is published is what was previewed.
document.querySelector("#knobs")?.addEventListener("input", () => {
  for (const button of all("#publish button[name=action]")) button.disabled = true;
  document.querySelector("#outdated").hidden = false;
});

// The form and the commands follow the test that was last downloaded or chosen, or that a file is named after.
for (const select of all("select[name=test]")) {
  const first = all("option", select).find((option) => option.defaultSelected);
  const commands = all(".commands pre").map((pre) => [pre, pre.textContent]);
  const follow = () => {
    const option = select.selectedOptions[0];
    if (!first?.dataset.file || !option.dataset.file) return;
    for (const [pre, text] of commands) {
      pre.textContent = text
        .replace(first.dataset.file, option.dataset.file)
        .replaceAll(`/tests/${first.value}/`, `/tests/${option.value}/`);
    }
  };
  select.addEventListener("change", follow);
  select.form.querySelector(".drop input")?.addEventListener("change", ({ target: { files } }) => {
    const namesake = all("option[data-file]", select).find((option) => files[0]?.name.startsWith(option.dataset.file.slice(0, -"in".length)));
    if (namesake) select.value = namesake.value;
    follow();
  });
  for (const link of all("a[data-test]")) {
    link.addEventListener("click", () => {
      select.value = link.dataset.test;
      follow();
    });
  }
}

for (const stepper of all(".stepper")) {
  const figure = stepper.closest("figure");
  const [slider, steps, moves] = [stepper.querySelector("input"), all(".route > *", figure), all(".moves li", figure)];
  const show = () => {
    const now = slider.valueAsNumber;
    steps.forEach((step, index) => {
      step.classList.toggle("later", index > now);
      step.classList.toggle("now", index === now);
    });
    stepper.querySelector("output").textContent = `${now} · ${moves[now].textContent}`;
  };
  slider.addEventListener("input", show);
  for (const button of all("button", stepper)) {
    button.addEventListener("click", () => {
      slider.valueAsNumber = (slider.valueAsNumber + Number(button.dataset.by) + steps.length) % steps.length;
      show();
    });
  }
  stepper.hidden = false;
  figure.querySelector(".moves").open = false;
  show();
}

for (const button of all("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

for (const field of all("input[name=timezone]")) {
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

// Only the time zone comes from the browser.
function showLocalTimes(root) {
  const format = { year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23", timeZoneName: "short" };
  for (const time of all("time[datetime]", root)) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, format);
  }
}
showLocalTimes(document);
