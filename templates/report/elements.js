// Making elements. Text from the results reaches the page only as text nodes.

const COPIED_SHOWN_MS = 1500;

const byId = (id) => document.getElementById(id);
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

function copyable(what, content) {
  const button = element("button", "copy", "Copy");
  Object.assign(button, { type: "button", title: `Copy the ${what}`, ariaLive: "polite" });
  return element("div", "copyable", content, button);
}

async function copy(button) {
  const content = button.previousElementSibling;
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(content.textContent);
  } catch {
    // A page that is served over plain HTTP has no clipboard object.
    getSelection().selectAllChildren(content);
    isCopied = document.execCommand("copy");
  }
  button.textContent = isCopied ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = "Copy"), COPIED_SHOWN_MS);
}

document.addEventListener("click", ({ target }) => target.matches(".copy") && copy(target));
