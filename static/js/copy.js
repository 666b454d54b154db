// A button on each listing that copies its code, without call-out markers, or its commands.
"use strict";
{
  /** @param {Element} listing */
  const textOf = (listing) => {
    const commands = [...listing.querySelectorAll("kbd")];
    if (commands.length) return commands.map((command) => `${command.textContent}\n`).join("");
    const edited = listing.querySelector("textarea");
    if (edited && edited.value !== edited.defaultValue) return `${edited.value}\n`;
    // An excerpt comes with the rest of its file that it needs.
    const whole = listing.querySelector("template.whole");
    if (whole instanceof HTMLTemplateElement) return whole.content.textContent ?? "";
    const code = /** @type {Element} */ (listing.querySelector("code")?.cloneNode(true));
    for (const marker of code.querySelectorAll(".callout")) marker.remove();
    return code.textContent ?? "";
  };

  for (const listing of navigator.clipboard ? document.querySelectorAll(".snippet") : []) {
    const button = document.createElement("button");
    button.type = "button";
    button.className = "copy";
    button.textContent = Words.say("copy");
    button.setAttribute("aria-live", "polite");
    button.addEventListener("click", async () => {
      button.textContent = await navigator.clipboard.writeText(textOf(listing)).then(
        () => Words.say("copied"),
        () => Words.say("copy_refused"),
      );
      setTimeout(() => button.replaceChildren(Words.say("copy")), 2000);
    });
    listing.append(button);
  }
}
