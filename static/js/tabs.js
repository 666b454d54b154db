// Listings in tabs. What the reader picks holds for every page of the site, and every open window.
"use strict";
{
  /** @typedef {{button: HTMLElement, panel: HTMLElement, name: string, language: string}} Tab */
  /** @typedef {{languages: string[], names: string[]}} Picks The latest comes first. */

  const MOST_PICKS = 20;
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const saved = new Saved("");
  saved.key = `puzzlesite:${new URL("..", script.src).pathname}#tabs_`;

  /** @type {(value?: any) => Picks} */
  const picksOf = (value) => ({
    languages: Array.isArray(value?.languages) ? value.languages : [],
    names: Array.isArray(value?.names) ? value.names : [],
  });
  let picks = picksOf(saved.load());

  /** @param {Tab[]} group @param {Tab} chosen */
  const show = (group, chosen) => {
    for (const { button, panel } of group) {
      panel.hidden = panel !== chosen.panel;
      button.tabIndex = panel.hidden ? -1 : 0;
      button.setAttribute("aria-selected", `${!panel.hidden}`);
    }
  };

  /** The tab in the language that was picked last. Among several, their names decide.
   * @param {Tab[]} group */
  const favourite = (group) => {
    const language = picks.languages.find((each) => group.some((tab) => tab.language === each));
    const tabs = group.filter((tab) => !language || tab.language === language);
    const name = picks.names.find((each) => tabs.some((tab) => tab.name === each));
    return tabs.find((tab) => tab.name === name) ?? tabs[0];
  };

  /** What the address points at. */
  const target = () => {
    const id = location.hash.slice(1);
    try {
      return document.getElementById(id) ?? document.getElementById(decodeURIComponent(id));
    } catch {
      return null; // a stray % names nothing
    }
  };

  /** @param {Tab[]} [settled] A group to leave as it is. */
  const follow = (settled) => {
    for (const group of groups) if (group !== settled) show(group, favourite(group));
    // Or a reload would go back to the tab that the reader has left.
    if (target()?.closest(".tab-panel[hidden]"))
      history.replaceState(history.state, "", location.href.split("#")[0]);
  };

  /** @param {Tab[]} group @param {Tab} tab */
  const pick = (group, tab) => {
    /** @type {(first: string, list: string[]) => string[]} */
    const led = (first, list) => [...new Set([first, ...list])].slice(0, MOST_PICKS);
    picks.names = led(tab.name, picks.names);
    // A choice between two Python listings says nothing of the reader's language.
    if (group.some((other) => other.language !== tab.language))
      picks.languages = led(tab.language, picks.languages);
    saved.save(picks);
    const { top } = tab.button.getBoundingClientRect();
    show(group, tab);
    follow(group);
    scrollBy(0, tab.button.getBoundingClientRect().top - top); // the groups above have changed too
    tab.button.focus();
  };

  /** @param {Tab[]} group @param {number} index @param {KeyboardEvent} event */
  const onKey = (group, index, event) => {
    const step = getComputedStyle(group[index].button).direction === "rtl" ? -1 : 1;
    const next = { ArrowRight: index + step, ArrowLeft: index - step, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    pick(group, group[(next + group.length) % group.length]);
  };

  const groups = [...document.querySelectorAll(".code-tabs")].map((root, number) => {
    const list = document.createElement("div");
    list.setAttribute("role", "tablist");
    list.setAttribute("aria-label", Words.say("tabs_label"));
    const panels = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(":scope > .tab-panel")]);
    /** @type {Tab[]} */
    const group = panels.map((panel, index) => {
      const name = panel.querySelector(".tab-name")?.textContent ?? "";
      const button = document.createElement("button");
      const id = `tab_${number + 1}_${index + 1}`;
      Object.assign(button, { type: "button", id, textContent: name });
      Object.assign(panel, { id: `${id}_panel`, tabIndex: 0 });
      button.setAttribute("role", "tab");
      button.setAttribute("aria-controls", panel.id);
      panel.setAttribute("role", "tabpanel");
      panel.setAttribute("aria-labelledby", id);
      button.addEventListener("click", () => pick(group, group[index]));
      button.addEventListener("keydown", (event) => onKey(group, index, event));
      list.append(button);
      return { button, panel, name, language: panel.dataset.language ?? "" };
    });
    root.prepend(list);
    show(group, favourite(group));
    return group;
  });

  /** A link into a tab opens it, but is not the reader's choice of a language. */
  const openTarget = () => {
    const element = target();
    if (!element?.closest(".tab-panel[hidden]")) return false;
    for (const group of groups) {
      const holder = group.find((tab) => tab.panel.contains(element));
      if (holder) show(group, holder);
    }
    return true;
  };
  addEventListener("hashchange", () => openTarget() && target()?.scrollIntoView());
  openTarget(); // the browser is yet to scroll there

  const catchUp = () => {
    const latest = picksOf(saved.load() ?? picks);
    if (JSON.stringify(latest) === JSON.stringify(picks)) return;
    picks = latest;
    follow();
  };
  saved.watch(catchUp);
  addEventListener("pageshow", catchUp); // after Back, to a page that the browser kept as it was
}
