// The script of a site that `uscript doc` writes: the search, the theme, and the lists that open.
// It makes elements and sets their text, and never reads a string as markup.

(() => {
  "use strict";

  /**
   * @typedef {[kind: string, name: string, anchor?: string]} MemberEntry
   * @typedef {[
   *   head: [kind: string, name: string, packageName: string], page: string, parent: number | null,
   *   isReference: boolean, summary: string, members: MemberEntry[],
   * ]} ClassEntry
   * @typedef {{
   *   name: string, packageName: string, page: string, isReference: boolean, summary: string,
   *   parent: Class | undefined, heirs: number, self: Item | undefined, members: Item[],
   * }} Class
   * @typedef {{ kind: string, name: string, key: string, anchor: string, owner: Class }} Item
   */

  const MOST_RESULTS = 60;
  /** How many ancestors are searched for `Class.Member`. */
  const MOST_ANCESTORS = 64;
  const THEME_KEY = "uscript-theme";

  const html = document.documentElement;
  const root = html.dataset.root ?? "";

  /**
   * @param {string} tag
   * @param {Record<string, string>} attributes
   * @param {(Node | string)[]} children
   * @returns {HTMLElement}
   */
  function element(tag, attributes, children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    for (const child of children) made.append(child);
    return made;
  }

  // The index

  /** @type {Promise<Class[]> | undefined} */
  let loading;

  /** @returns {Promise<Class[]>} */
  function loadIndex() {
    loading ??= new Promise((resolve, reject) => {
      document.addEventListener("search-index", (event) => {
        resolve(readIndex(/** @type {CustomEvent<ClassEntry[]>} */ (event).detail));
      });
      const script = element("script", { src: `${root}search-index.js` }, []);
      script.addEventListener("error", () => {
        loading = undefined;
        reject(new Error("The file search-index.js could not be loaded."));
      });
      document.head.append(script);
    });
    return loading;
  }

  /**
   * @param {ClassEntry[]} entries
   * @returns {Class[]}
   */
  function readIndex(entries) {
    const classes = entries.map(([[kind, name, packageName], page, , isReference, summary, members]) => {
      /** @type {Class} */
      const owner = { name, packageName, page, isReference, summary, parent: undefined, heirs: 0, self: undefined, members: [] };
      owner.self = { kind, name, key: name.toLowerCase(), anchor: "", owner };
      owner.members = members.map(([kind, name, anchor]) => {
        // A member of a state, struct or enum is found by its own name.
        const key = name.slice(name.indexOf(".") + 1).toLowerCase();
        return { kind, name, key, anchor: anchor ?? name, owner };
      });
      return owner;
    });
    classes.forEach((owner, place) => (owner.parent = classes[entries[place]?.[2] ?? -1]));
    for (const owner of classes) for (const above of lineage(owner)) above.heirs += 1;
    return classes;
  }

  /**
   * @param {Class} owner
   * @returns {Class[]} The class, then its ancestors.
   */
  function lineage(owner) {
    const line = [owner];
    for (let above = owner.parent; above && line.length <= MOST_ANCESTORS; above = above.parent) line.push(above);
    return line;
  }

  /**
   * @param {Item} item
   * @returns {string}
   */
  function addressOf(item) {
    return root + item.owner.page + (item.anchor ? `#${item.anchor}` : "");
  }

  /**
   * `Damage` finds any name that has it. `Pawn.Damage` keeps to a class with its ancestors, a
   * package, a state, a struct or an enum.
   *
   * @param {Class[]} classes
   * @param {string} query
   * @returns {Item[]}
   */
  function find(classes, query) {
    // As code has it: `TakeDamage(…)`, `class'Pawn'`, `Pawn.uc`.
    const bare = query.toLowerCase().replace(/\s*\(.*|\.uc$/g, "").replace(/^\w*'([^']*)'?$/, "$1");
    const found = findScoped(classes, bare);
    // `take damage` names no class.
    return found.length === 0 && /\s/.test(bare) ? findScoped(classes, bare.replace(/\s/g, "")) : found;
  }

  /**
   * @param {Class[]} classes
   * @param {string} query In lower case.
   * @returns {Item[]}
   */
  function findScoped(classes, query) {
    const [word = "", scope] = query.split(/\s*(?:\.|::|\s)\s*/).reverse();
    const named = classes.filter((owner) => owner.self?.key === scope);
    const distances = new Map(named.flatMap((owner) => lineage(owner).map((above, steps) => [above, steps])));
    /** @type {[rank: number, item: Item][]} */
    const found = [];
    for (const owner of classes) {
      const distance = distances.get(owner);
      const inPackage = owner.packageName.toLowerCase() === scope;
      for (const item of owner.self ? [owner.self, ...owner.members] : []) {
        const at = item.key.indexOf(word);
        if (at < 0) continue;
        const isClass = item === owner.self;
        const inScope = inPackage || (!isClass && (distance !== undefined || item.name.toLowerCase().startsWith(`${scope ?? ""}.`)));
        if (scope !== undefined && !inScope) continue;
        // The better match, a class, the shorter name, outside a state, the user's own, the class that more inherit from.
        const nearness = distance ?? 127 - Math.round(6 * Math.log2(owner.heirs));
        const match = item.key === word ? 0 : at === 0 ? 1 : 2;
        const ranks = [match, Number(!isClass), word ? item.key.length : 0, Number(item.name.includes(".")), Number(owner.isReference), nearness];
        found.push([ranks.reduce((all, rank) => all * 128 + Math.min(rank, 127)), item]);
      }
    }
    return found.sort(([a], [b]) => a - b).map(([, item]) => item);
  }

  // The search box

  /**
   * @param {Item} item
   * @param {number} place
   * @returns {HTMLElement}
   */
  function resultRow(item, place) {
    const { owner } = item;
    const [prefix, note] = item === owner.self ? [owner.packageName, owner.summary] : [owner.name, owner.packageName];
    return element("a", { href: addressOf(item), role: "option", id: `-result-${String(place)}`, tabindex: "-1" }, [
      element("span", { class: "kind" }, [item.kind]),
      element("code", {}, [element("span", { class: "c" }, [`${prefix}.`]), element("b", {}, [item.name])]),
      element("span", { class: "note" }, [note]),
    ]);
  }

  /**
   * @param {HTMLInputElement} input
   * @param {HTMLElement} results
   * @returns {void}
   */
  function setUpSearch(input, results) {
    let selected = 0;
    /** The search for the latest text, which Enter waits for. */
    let pending = Promise.resolve();

    /** @type {(isShown: boolean) => void} */
    const show = (isShown) => {
      results.hidden = !isShown;
      input.setAttribute("aria-expanded", String(isShown));
    };
    /** @type {(place: number) => void} */
    const select = (place) => {
      const rows = [...results.querySelectorAll("a")];
      selected = (place + rows.length) % Math.max(rows.length, 1);
      for (const row of rows) row.setAttribute("aria-selected", String(row === rows[selected]));
      input.setAttribute("aria-activedescendant", rows[selected]?.id ?? "");
      rows[selected]?.scrollIntoView({ block: "nearest" });
    };
    /** @type {(text: string) => HTMLElement} */
    const note = (text) => element("p", { class: "note", role: "status" }, [text]);
    /** @type {() => Promise<void>} */
    const search = async () => {
      try {
        const classes = await loadIndex();
        const query = input.value.trim();
        const found = query ? find(classes, query) : [];
        results.replaceChildren(...found.slice(0, MOST_RESULTS).map(resultRow));
        const more = found.length - MOST_RESULTS;
        if (more > 0) results.append(note(`${String(more)} more. Narrow it with a class, as in Class.Member.`));
        if (query && found.length === 0) results.append(note("No class or member has this in its name."));
      } catch (error) {
        results.replaceChildren(note(String(error)));
      }
      show(results.hasChildNodes() && document.activeElement === input);
      select(0);
    };

    for (const name of ["focus", "input"]) input.addEventListener(name, () => { pending = search(); });
    input.addEventListener("blur", () => { show(false); });
    // The box keeps the focus, so that the list is still there when the click ends.
    results.addEventListener("mousedown", (event) => { event.preventDefault(); });
    results.addEventListener("click", (event) => {
      if (!event.ctrlKey && !event.metaKey) input.blur();
    });
    input.addEventListener("keydown", (event) => {
      if (event.key === "ArrowDown" || event.key === "ArrowUp") select(selected + (event.key === "ArrowDown" ? 1 : -1));
      else if (event.key === "Enter") void pending.then(() => results.querySelectorAll("a")[selected]?.click());
      else if (event.key === "Escape") input.blur();
      else return;
      event.preventDefault();
    });
    document.addEventListener("keydown", (event) => {
      const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
      if (isPlain && event.target !== input && ["/", "s", "S"].includes(event.key)) {
        event.preventDefault();
        input.focus();
        input.select();
      }
    });
  }

  // The lists that open

  /**
   * Lists an ancestor's members by kind. Those that a nearer class declares again are left out.
   *
   * @param {HTMLElement} list
   * @returns {Promise<void>}
   */
  async function listInherited(list) {
    const classes = await loadIndex();
    const [ancestor, heir] = [list.dataset.class, list.dataset.heir].map((place) => classes[Number(place)]);
    if (!ancestor || !heir || list.children.length > 1) return;
    const line = lineage(heir);
    /** @type {(item: Item) => string} */
    const groupOf = (item) => (item.kind === "event" ? "function" : item.kind);
    const nearer = line.slice(0, line.indexOf(ancestor)).flatMap((owner) => owner.members);
    const hidden = new Set(nearer.map((item) => `${groupOf(item)} ${item.name.toLowerCase()}`));
    const members = ancestor.members
      .filter((item) => !item.name.includes(".") && item.kind !== "operator" && !hidden.has(`${groupOf(item)} ${item.key}`))
      .sort((a, b) => a.key.localeCompare(b.key));
    for (const group of ["constant", "enum", "struct", "variable", "delegate", "function", "state"]) {
      const links = members
        .filter((item) => groupOf(item) === group)
        .map((item) => element("li", {}, [element("a", { href: addressOf(item) }, [item.name])]));
      const title = `${group.charAt(0).toUpperCase()}${group.slice(1)}s`;
      if (links.length > 0) list.append(element("h4", {}, [title]), element("ul", { class: "names" }, links));
    }
    if (members.length === 0) list.append(element("p", { class: "note" }, ["Nearer classes declare all its members again."]));
  }

  /** @returns {void} */
  function revealTarget() {
    const target = location.hash ? document.getElementById(location.hash.slice(1)) : null;
    if (!target?.closest(".tree")) return;
    let list = target.querySelector("details") ?? target.closest("details");
    for (; list; list = list.parentElement?.closest("details") ?? null) list.open = true;
    target.scrollIntoView({ block: "start" });
  }

  // The theme. A browser may refuse storage to a page in a folder, and the choice then lasts for the page.

  /** @returns {void} */
  function restoreTheme() {
    try {
      html.dataset.theme = localStorage.getItem(THEME_KEY) ?? "";
    } catch {
      html.dataset.theme = "";
    }
  }

  /** @returns {void} */
  function switchTheme() {
    const isDark = html.dataset.theme ? html.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    html.dataset.theme = isDark ? "light" : "dark";
    try {
      localStorage.setItem(THEME_KEY, html.dataset.theme);
    } catch {
      return;
    }
  }

  /** @returns {void} */
  function setUp() {
    /** @type {(selector: string, act: (event: MouseEvent, on: HTMLElement) => void) => void} */
    const onClick = (selector, act) => {
      const found = document.querySelector(selector);
      if (found instanceof HTMLElement) found.addEventListener("click", (event) => { act(event, found); });
    };
    /** @type {(isOpen: boolean) => void} */
    const showMenu = (isOpen) => document.querySelector(".menu")?.setAttribute("aria-expanded", String(isOpen));

    const [input, results] = [document.querySelector("input"), document.getElementById("-results")];
    if (input && results) setUpSearch(input, results);
    onClick(".theme", switchTheme);
    onClick(".menu", (_, menu) => { showMenu(menu.getAttribute("aria-expanded") !== "true"); });
    addEventListener("keydown", ({ key }) => { if (key === "Escape") showMenu(false); });
    onClick(".columns", () => { showMenu(false); });
    onClick(".expand", (_, button) => {
      const opens = button.textContent === "Expand all";
      for (const list of document.querySelectorAll("details")) list.open = opens;
      button.textContent = opens ? "Collapse all" : "Expand all";
    });
    // A line's number is drawn in its padding.
    onClick(".source", ({ target, offsetX }, source) => {
      const isLine = target instanceof HTMLElement && target.parentElement === source;
      if (isLine && offsetX < parseFloat(getComputedStyle(target).paddingLeft)) location.hash = target.id;
    });
    for (const list of document.querySelectorAll("details")) {
      if (list.dataset.class) list.addEventListener("toggle", () => void listInherited(list));
    }
    addEventListener("hashchange", revealTarget);
    revealTarget();
  }

  restoreTheme();
  document.addEventListener("DOMContentLoaded", setUp);
})();
